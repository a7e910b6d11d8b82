// The two verdicts of a citation or mention.
import { otherCommit } from "../audit/drafts";
import type { Audit, Citation, Place } from "../audit/model";
import { parsePermalink, sameRepository } from "../audit/permalink";
import { clip, isFullSha, plural, printLines, printPlace } from "../audit/values";
import { kindOf, namesakes, resolveMention, spelledAs } from "./entries";
import { type Followed, follow } from "./follow";
import { realPathIn } from "./links";
import { isTree, isUnknowable, type Repository, type Tree, type Unknowable } from "./repository";
import type { SourceText } from "./source-text";
import { describeNoText } from "./wording";

export interface Fault {
  about: "file" | "range" | "quote";
  message: string;
  /** Where the quote is; for a fault about the file, where its symbolic link leads. */
  suggestions?: Place[];
}

export interface CitationVerdict extends Omit<Followed, "now"> {
  atPin: "valid" | "invalid" | "unchecked";
  now: Followed["now"] | "unchecked";
  /** With a mention's path in full. */
  place: Place;
  /** The commit that the cited text was read from, and its file. */
  source?: { tree: Tree; file: SourceText };
  /** At the pin; or on the working tree, where the pin could not be read. */
  fault?: Fault;
  faultIsUnconfirmed?: boolean;
  linkFault?: string;
  /** A sparse checkout lacks the file, so its present state is not known. */
  isLeftOut?: boolean;
  /** Why the file's text cannot be known at the cited commit, or in the working tree. */
  unknowable?: { where: "commit" | "working-tree"; kind: Unknowable };
  /** The earlier commit that the citation still points at, and where its lines are at the pin. */
  awaiting?: { commit: string; atPin?: Followed; pinnedFiles?: Map<string, SourceText> };
}

const MOST_SUGGESTIONS = 3;

function linkFault({ link, place, form }: Citation, audit: Audit): string | undefined {
  if (!link) return undefined;
  const target = parsePermalink(link.value);
  const repoUrl = audit.repoUrl?.value ?? "";
  if (!target) return "The link is not a permalink to a file at a commit";
  if (!sameRepository(target.repoUrl, repoUrl))
    return `The link goes to ${clip(target.repoUrl)}, but the audit is of ${clip(repoUrl)}`;
  if (target.path.normalize() !== place.path.normalize())
    return `The link goes to ${clip(target.path, 120)}, but its label says ${clip(place.path, 120)}`;
  if (!target.lines) return `The link names no lines, but its label says ${printLines(place)}`;
  if (form === "link" && printLines(target.lines) !== printLines(place))
    return `The link goes to lines ${printLines(target.lines)}, but its label says ${printLines(place)}`;
  return undefined;
}

/** The cited file, and what is wrong with the citation in that tree. */
export async function inspect(
  tree: Tree,
  place: Place,
  quote: string | undefined,
  where: string,
): Promise<{ file?: SourceText; fault?: Fault; unknowable?: Unknowable }> {
  const path = clip(place.path, 200);
  const file = await tree.file(place.path);
  if (file.kind !== "text") {
    const alike = file.kind === "missing" && tree.commit ? namesakes(await tree.entries(), place.path) : [];
    const hint = alike.length === 1 ? ` Paths start at the repository's root: did you mean ${alike[0]}?` : "";
    const message = `${path} ${describeNoText(file.kind)}${file.kind === "missing" ? ` ${where}` : ""}.${hint}`;
    const real = file.kind === "link" ? await realPathIn(tree, place.path) : undefined;
    return {
      fault: { about: "file", message, suggestions: real === undefined ? undefined : [{ ...place, path: real }] },
      unknowable: isUnknowable(file.kind) ? file.kind : undefined,
    };
  }

  const suggestions = (): Place[] =>
    quote ? file.find(quote, MOST_SUGGESTIONS).map((lines) => ({ path: place.path, ...lines })) : [];
  const rangeFault = (message: string): { fault: Fault } => ({
    fault: { about: "range", message, suggestions: suggestions() },
  });
  if (place.start < 1) return rangeFault("Lines are counted from 1, so there is no line 0.");
  if (place.end < place.start)
    return rangeFault(`The range ${place.start}-${place.end} runs backwards. Write the first line first.`);
  if (place.end > file.lineCount) {
    const size = file.lineCount === 0 ? "is empty" : `has ${plural(file.lineCount, "line")}`;
    return rangeFault(`${path} ${size} ${where}, so ${printLines(place)} lies past its end.`);
  }
  if (!quote || file.holds(place, quote)) return { file };
  const found = suggestions();
  const hint =
    found.length > 0 ? `It stands at line ${found.map(printLines).join(", ")}.` : "It is nowhere in that file.";
  return {
    file,
    fault: {
      about: "quote",
      message: `"${clip(quote)}"${quote === quote.trim() ? "" : ", with the spaces around it,"} is not in ${printPlace(place)} ${where}. ${hint}`,
      suggestions: found,
    },
  };
}

export interface CitationContext {
  audit: Audit;
  repository: Repository;
  pin: Tree | undefined;
}

/** None for a reference in prose that turns out to name no file of this repository. */
async function placeOf(citation: Citation, audit: Audit, tree: Tree): Promise<Place | undefined> {
  const { kind, form, link } = citation;
  const entries = await tree.entries();
  const place = { ...citation.place, path: spelledAs(entries, citation.place.path) };
  if (kind === "evidence" || form === "link") return place;
  if (link)
    return sameRepository(parsePermalink(link.value)?.repoUrl ?? "", audit.repoUrl?.value ?? "") ? place : undefined;
  const path = resolveMention(entries, place.path, audit.subpath?.value);
  return path === undefined ? undefined : { ...place, path };
}

/** What the commit's text lacks may be in the text that a filter makes of it. */
async function filterBehind(tree: Tree, working: Tree, { path }: Place): Promise<Unknowable | undefined> {
  const [stored, present] = await Promise.all([tree.entries(), working.entries()]);
  return stored.has(path) && present.get(path)?.conversion === "filter" ? "filtered" : undefined;
}

async function followToPin(
  tree: Tree,
  pin: Tree,
  place: Place,
  file: SourceText,
): Promise<Omit<NonNullable<CitationVerdict["awaiting"]>, "commit">> {
  const atPin = await follow(tree, pin, place, file);
  const pinnedFiles = new Map<string, SourceText>();
  for (const { path } of [atPin.location ?? [], atPin.candidates ?? []].flat()) {
    const pinned = await pin.file(path);
    if (pinned.kind === "text") pinnedFiles.set(path, pinned);
  }
  return { atPin, pinnedFiles };
}

export async function checkCitation(
  citation: Citation,
  { audit, repository, pin }: CitationContext,
): Promise<CitationVerdict | undefined> {
  const { working } = repository;
  const commit = otherCommit(audit, citation);
  const own = commit && isFullSha(commit) ? await repository.commit(commit) : undefined;
  const tree = commit ? (isTree(own) ? own : undefined) : pin;
  // A reference that names its own commit was held back as a mention, whether or not its file can be found.
  const place =
    (await placeOf(citation, audit, tree ?? pin ?? working)) ?? (commit && !citation.link ? citation.place : undefined);
  if (!place) return undefined;

  const quote = citation.quote?.value;
  const verdict: CitationVerdict = {
    atPin: "unchecked",
    now: "unchecked",
    place,
    linkFault: linkFault(citation, audit),
  };
  const inspected = tree && (await inspect(tree, place, quote, commit ? "at its own commit" : "at the pin"));
  const { file, fault } = inspected ?? {};
  const unknowable = inspected?.unknowable ?? (tree && fault && (await filterBehind(tree, working, place)));
  if (!tree || unknowable) {
    if (unknowable) verdict.unknowable = { where: "commit", kind: unknowable };
    verdict.fault = (await inspect(working, place, quote, "in the working tree")).fault;
    verdict.faultIsUnconfirmed = true;
  } else {
    verdict.fault = fault;
    verdict.atPin = fault ? "invalid" : "valid";
  }
  const present = file && (await working.file(place.path)).kind;
  if (tree && file && present && (unknowable || isUnknowable(present))) {
    if (isUnknowable(present)) verdict.unknowable ??= { where: "working-tree", kind: present };
    verdict.source = { tree, file };
  } else if (tree && file) {
    const followed = await follow(tree, working, place, file);
    const isUnseen = followed.now !== "same" && kindOf(await working.entries(), place.path) === "sparse";
    Object.assign(verdict, isUnseen ? { isLeftOut: true } : followed, { source: { tree, file } });
  }
  if (commit) verdict.awaiting = { commit, ...(tree && pin && file && (await followToPin(tree, pin, place, file))) };
  if (commit || verdict.linkFault) verdict.atPin = "invalid";
  return verdict;
}

/** Where to take the reader in the working tree. */
export function presentPlace(verdict: CitationVerdict): Place | undefined {
  if (verdict.now !== "unchecked") return verdict.location;
  return verdict.fault?.about === "file" || verdict.isLeftOut ? undefined : verdict.place;
}
