// What a review mark remembers of a claim: `LEVELS.WORDS.EVIDENCE.EVIDENCE…`, a part for each so that it can say which changed.
//
// Evidence that was as at its commit when it was read is remembered by that commit and its place. `statusOf` then says
// whether it still is, at no cost. Evidence that differed has no commit, so it is remembered by its code and context.

import { createHash } from "node:crypto";
import { levelsClaimed, type Reviewable, termsClaimed, wordsClaimed } from "../audit/claims";
import { VersionedCache } from "../audit/memoize";
import type { Audit, Citation, Evidence, Place, Search } from "../audit/model";
import { pinOf, printPlace } from "../audit/values";
import type { CheckContext, Verdicts } from "./check";
import { codePrint, hitsPrint, statementsAround } from "./context/print";
import { heldSince, withoutHoldMark } from "./held-search";
import { type OpenLead, presentPlaceOfLead } from "./leads/status";
import type { Tree } from "./repository";
import type { HiddenFile } from "./search-hidden-hits";
import { presentLines, type SearchVerdict } from "./searches";
import type { SourceText } from "./source-text";

export interface Fingerprint {
  levels: string;
  words: string;
  evidence: string[];
}

export const [AT_COMMIT, AS_READ, LEAD] = ["c", "r", "n"];

/** 62 bits, in base 36. */
const DIGEST_LENGTH = 12;

export function digest(value: unknown): string {
  const number = createHash("sha256").update(JSON.stringify(value)).digest().readBigUInt64BE();
  return number.toString(36).padStart(DIGEST_LENGTH, "0").slice(-DIGEST_LENGTH);
}

export function printFingerprint({ levels, words, evidence }: Fingerprint): string {
  return [levels || "x", words, ...evidence].join(".");
}

export function parseFingerprint(text: string): Fingerprint {
  const [levels = "", words = "", ...evidence] = text.split(".");
  return { levels: levels === "x" ? "" : levels, words, evidence };
}

export function claimParts(claim: Reviewable, audit: Audit): Omit<Fingerprint, "evidence"> {
  // A gap or a step keeps its mark when its number changes.
  const name = claim.criterion ? claim.target : claim.type;
  return { levels: levelsClaimed(claim), words: digest([name, wordsClaimed(claim, audit), [...termsClaimed(claim)]]) };
}

function noteOf(item: Evidence): string {
  return (withoutHoldMark(item.note) ?? "").replace(/\s+/g, " ");
}

export function partAtCommit(audit: Audit, verdicts: Verdicts, item: Evidence): string {
  const verdict = item.type === "citation" ? verdicts.citations.get(item) : undefined;
  const what =
    item.type === "search"
      ? [heldSince(item) ?? pinOf(audit), item.command.value, item.scope.value, item.hits.value]
      : [verdict?.awaiting?.commit ?? pinOf(audit), printPlace(verdict?.place ?? item.place)];
  return AT_COMMIT + digest([...what, noteOf(item)]);
}

const codePrints = new VersionedCache<SourceText, Tree, Promise<string>>();

function codeDigest({ repository, present }: CheckContext, place: Place, file: SourceText): Promise<string> {
  const key = { first: file, second: present, version: String(present.version), key: printPlace(place) };
  return codePrints.get(key, () => codePrint(repository, present, place, file).then(digest));
}

async function citationAsRead(citation: Citation, verdicts: Verdicts, context: CheckContext): Promise<unknown> {
  const { place = citation.place, location, file, reasons = [] } = verdicts.citations.get(citation) ?? {};
  if (!location || !file) return printPlace(place);
  // Code that has left a file that is still there may be a copy that nothing reaches, which only the reasons say.
  const hasLeft = location.path !== place.path && (await context.present.entries()).has(place.path);
  // Where edited lines begin and end is a guess, which depends on how they are wrapped.
  const statements = await statementsAround(context.repository, location, file);
  return [await codeDigest(context, statements, file), hasLeft && [location.path, reasons.length]];
}

/** The changed files that a search passes over, since its hits were last read. */
export function hiddenFrom(verdict: SearchVerdict | undefined): HiddenFile[] {
  return [...(verdict?.hidden ?? []), ...(verdict?.hold?.toPin.hidden ?? [])];
}

function hiddenAsRead(files: HiddenFile[]): string[] {
  const prints = files.map(({ path, hits }) => JSON.stringify([path, hits.map(({ text }) => text.trim())]));
  return [...new Set(prints)].sort();
}

async function searchAsRead(search: Search, verdicts: Verdicts, context: CheckContext): Promise<unknown> {
  const { repository, present } = context;
  const verdict = verdicts.searches.get(search);
  const lines = await presentLines(search, present, context);
  return [
    search.command.value,
    search.scope.value,
    verdict?.now?.count !== undefined && verdict.now.missingPaths,
    lines && (await hitsPrint(repository, present, lines)),
    hiddenAsRead(hiddenFrom(verdict)),
  ];
}

export async function partAsRead(verdicts: Verdicts, item: Evidence, context: CheckContext): Promise<string> {
  const what = item.type === "search" ? searchAsRead(item, verdicts, context) : citationAsRead(item, verdicts, context);
  return AS_READ + digest([await what, noteOf(item)]);
}

/** One for each statement, since a formatter may spread its matches over several lines. */
export async function leadParts(leads: OpenLead[], context: CheckContext): Promise<string[]> {
  const parts = new Map<string, string>();
  for (const lead of leads) {
    const place = presentPlaceOfLead(lead);
    const file = place && (await context.present.file(place.path));
    const statement = place && file?.kind === "text" && (await statementsAround(context.repository, place, file));
    const where = printPlace(statement || lead.place);
    const code = statement && file.kind === "text" ? await codeDigest(context, statement, file) : where;
    parts.set(`${lead.title} ${where}`, LEAD + digest([lead.title, code]));
  }
  return [...parts.values()];
}
