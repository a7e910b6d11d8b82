// Places worth reading, found by the rubric's own patterns.
import { join, quote } from "shlex";
import { type Lead, rubric } from "../../../rubric";
import type { SearchDraft } from "../audit/editor";
import { memoize } from "../audit/memoize";
import type { Audit } from "../audit/model";
import { Refusal } from "../audit/refusal";
import { pinOf } from "../audit/values";
import type { Hit, Repository } from "../evidence/repository";
import { planSearch } from "../evidence/search-command";
import { countHits } from "../evidence/searches";
import { auditTest } from "../formats/detect";
import { treeOf } from "./cite";

const MOST_LENSES = 8;
const LINES_BETWEEN_LENSES = 15;
const LONGEST_LINE = 400;
const COMMENT_OR_IMPORT = /^\s*(#(?!\[)|\/\/|\/?\*|import\b|from\b|use\b)/;

export interface Found {
  search: SearchDraft;
  hits: Hit[];
}

/** Runs a search at the pin, and gives it the true count. */
export async function searchAtPin(
  audit: Audit,
  repository: Repository,
  command: string,
  scope: string,
): Promise<Found> {
  const plan = planSearch(command, scope);
  if (typeof plan === "string") throw new Refusal(`This search cannot be recorded: ${plan}.`);
  const result = await countHits(plan, await treeOf(repository, pinOf(audit)), { repository, auditTest });
  if (result.count === undefined) throw new Refusal(`This search has no count at the pin: ${result.failure}.`);
  return { search: { type: "search", command, scope, hits: result.count }, hits: result.hits };
}

/** What was typed is either a whole command or a pattern, which ignores case unless it has a capital. */
export function searchCommand(typed: string): string {
  if (/^rg\s/.test(typed)) return typed.trim();
  return `rg -n -S ${typed.startsWith("-") ? "-e " : ""}${quote(typed)}`;
}

export function defaultScope(audit: Audit): string {
  return quote(audit.subpath?.value || ".");
}

export function leadCommand({ criterion, ignoreCase, patterns }: Lead): string {
  const files = criterion ? Object.keys(rubric.languages).flatMap((language) => ["-t", language]) : ["--hidden"];
  return join(["rg", "-n", ...(ignoreCase ? ["-i"] : []), ...files, patterns.join("|")]);
}

const expressionOf = memoize((lead: Lead) => new RegExp(lead.patterns.join("|"), lead.ignoreCase ? "i" : ""));

/** Few enough to read past: spread out, and the rarer kinds of lead first. Lines are counted from 1. */
export function leadsInFile(
  path: string,
  lines: string[],
  skip: (line: number) => boolean,
): { line: number; lead: Lead }[] {
  const extension = path.slice(path.lastIndexOf(".") + 1);
  if (!Object.values(rubric.languages).flat().includes(extension)) return [];
  const code = lines.map((line) => (line.length > LONGEST_LINE || COMMENT_OR_IMPORT.test(line) ? "" : line));
  const whole = code.join("\n");
  const perLead = rubric.leads.map((lead) => {
    const expression = expressionOf(lead);
    return expression.test(whole)
      ? code.flatMap((text, index) => (expression.test(text) && !skip(index + 1) ? { line: index + 1, lead } : []))
      : [];
  });
  const inTurn = perLead
    .flatMap((hits) => hits.map((hit, nth) => ({ hit, rank: nth * lines.length + hits.length })))
    .sort((a, b) => a.rank - b.rank);
  const chosen: { line: number; lead: Lead }[] = [];
  for (const { hit } of inTurn) {
    if (chosen.length < MOST_LENSES && chosen.every(({ line }) => Math.abs(line - hit.line) >= LINES_BETWEEN_LENSES))
      chosen.push(hit);
  }
  return chosen.sort((a, b) => a.line - b.line);
}
