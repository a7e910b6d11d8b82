// The two verdicts of a citation or mention.

import { otherCommit } from "../audit/drafts";
import type { Audit, Citation, Place } from "../audit/model";
import { isFullSha } from "../audit/values";
import { type LinkRepair, linkFault, linksElsewhere, repairsAtPin, repairsWithin } from "./citation-link";
import { kindOf, resolveMention, spelledAs } from "./entries";
import { type Fault, inspect } from "./inspect";
import type { Located } from "./locate";
import { likelyLines } from "./lost-commit";
import { isTree, isUnknowable, type Repository, type Tree, type Unknowable } from "./repository";
import type { SourceText } from "./source-text";
import { trace } from "./trace";

export interface CitationVerdict extends Omit<Located, "now"> {
  atPin: "valid" | "invalid" | "unchecked";
  now: Located["now"] | "unchecked";
  /** With a mention's path in full. */
  place: Place;
  /** The commit that the cited text was read from, and its file. */
  source?: { tree: Tree; file: SourceText };
  /** At the pin; or on the working tree, where the pin could not be read. */
  fault?: Fault;
  faultIsUnconfirmed?: boolean;
  linkFault?: string;
  linkRepairs?: LinkRepair[];
  /** A sparse checkout lacks the file, so its present state is not known. */
  isLeftOut?: boolean;
  /** Why the file's text cannot be known at the cited commit, or in the working tree. */
  unknowable?: { where: "commit" | "working-tree"; kind: Unknowable };
  /** The earlier commit that the citation still points at, and where its lines are at the pin. */
  awaiting?: { commit: string; atPin?: Located; pinnedFiles?: Map<string, SourceText> };
}

export interface CitationContext {
  audit: Audit;
  repository: Repository;
  pin: Tree | undefined;
  /** The working tree, unless a re-pin looks ahead. */
  present: Tree;
}

/** None for a reference in prose that turns out to name no file of this repository. */
async function placeOf(citation: Citation, audit: Audit, tree: Tree): Promise<Place | undefined> {
  const { kind, link } = citation;
  const entries = await tree.entries();
  const place = { ...citation.place, path: spelledAs(entries, citation.place.path) };
  if (kind === "evidence" || link) return place;
  const path = resolveMention(entries, place.path, audit.subpath?.value);
  return path === undefined ? undefined : { ...place, path };
}

/** What the commit's text lacks may be in the text that a filter makes of it. */
async function filterBehind(tree: Tree, working: Tree, { path }: Place): Promise<Unknowable | undefined> {
  const [stored, present] = await Promise.all([tree.entries(), working.entries()]);
  return stored.has(path) && present.get(path)?.conversion === "filter" ? "filtered" : undefined;
}

async function followToPin(
  repository: Repository,
  tree: Tree,
  pin: Tree,
  place: Place,
  file: SourceText,
): Promise<Omit<NonNullable<CitationVerdict["awaiting"]>, "commit">> {
  const atPin = await trace(repository, tree, pin, place, file);
  const pinnedFiles = new Map<string, SourceText>();
  for (const { path } of [atPin.location ?? [], atPin.candidates ?? []].flat()) {
    const pinned = await pin.file(path);
    if (pinned.kind === "text") pinnedFiles.set(path, pinned);
  }
  return { atPin, pinnedFiles };
}

export async function checkCitation(
  citation: Citation,
  { audit, repository, pin, present }: CitationContext,
): Promise<CitationVerdict | undefined> {
  const commit = otherCommit(audit, citation);
  if (citation.kind === "mention" && linksElsewhere(citation, audit)) return undefined;
  const own = commit && isFullSha(commit) ? await repository.commit(commit) : undefined;
  const tree = commit ? (isTree(own) ? own : undefined) : pin;
  // A reference that names its own commit was held back as a mention, whether or not its file can be found.
  const place = (await placeOf(citation, audit, tree ?? pin ?? present)) ?? (commit ? citation.place : undefined);
  if (!place) return undefined;

  const quote = citation.quote?.value;
  const verdict: CitationVerdict = {
    atPin: "unchecked",
    now: "unchecked",
    place,
    reasons: [],
    linkFault: linkFault(citation, audit),
  };
  const inspected = tree && (await inspect(tree, place, quote, commit ? "at its own commit" : "at the pin"));
  const { file, fault } = inspected ?? {};
  const unknowable = inspected?.unknowable ?? (tree && fault && (await filterBehind(tree, repository.working, place)));
  if (!tree || unknowable) {
    if (unknowable) verdict.unknowable = { where: "commit", kind: unknowable };
    verdict.fault = (await inspect(present, place, quote, "in the working tree")).fault;
    verdict.faultIsUnconfirmed = true;
  } else {
    verdict.fault = fault;
    verdict.atPin = fault ? "invalid" : "valid";
  }
  const kindNow = file && (await present.file(place.path)).kind;
  if (tree && file && kindNow && (unknowable || isUnknowable(kindNow))) {
    if (isUnknowable(kindNow)) verdict.unknowable ??= { where: "working-tree", kind: kindNow };
    verdict.source = { tree, file };
  } else if (tree && file) {
    const followed = await trace(repository, tree, present, place, file);
    const isUnseen = followed.now !== "same" && kindOf(await present.entries(), place.path) === "sparse";
    Object.assign(verdict, isUnseen ? { isLeftOut: true } : followed, { source: { tree, file } });
  }
  if (commit)
    verdict.awaiting = { commit, ...(tree && pin && file && (await followToPin(repository, tree, pin, place, file))) };
  const isLost = own !== undefined && !isTree(own) && own.reason === "no-commit" && !verdict.linkFault;
  const atPin = commit && pin && isLost ? await likelyLines(pin, commit, place, citation) : undefined;
  if (commit && atPin?.file) verdict.awaiting = { commit, atPin, pinnedFiles: new Map([[place.path, atPin.file]]) };
  if (tree && verdict.linkFault) verdict.linkRepairs = await repairsWithin(tree, citation, place);
  else if (pin && commit && !isFullSha(commit) && citation.link && !verdict.linkFault)
    verdict.linkRepairs = await repairsAtPin(repository, pin, commit, place);
  if (commit || verdict.linkFault) verdict.atPin = "invalid";
  return verdict;
}

/** Where to take the reader in the working tree. */
export function presentPlace(verdict: CitationVerdict): Place | undefined {
  if (verdict.now !== "unchecked") return verdict.location;
  return verdict.fault?.about === "file" || verdict.isLeftOut ? undefined : verdict.place;
}
