// Places worth reading, found by the rubric's own patterns.
import { join } from "shlex";
import { type Lead, rubric } from "../../../rubric";
import { COMMENT_OR_IMPORT } from "../evidence/leads/hits";
import { expressionOf, mayHoldLeads } from "../evidence/leads/matches";

const MOST_LENSES = 8;
const LINES_BETWEEN_LENSES = 15;
const LONGEST_LINE = 400;

export function leadCommand({ criterion, ignoreCase, patterns }: Lead): string {
  const files = criterion ? Object.keys(rubric.languages).flatMap((language) => ["-t", language]) : ["--hidden"];
  return join(["rg", "-n", ...(ignoreCase ? ["-i"] : []), ...files, patterns.join("|")]);
}

/** Few enough to read past: spread out, and the rarer kinds of lead first. Lines are counted from 1. */
export function leadsInFile(
  path: string,
  lines: string[],
  skip: (line: number) => boolean,
): { line: number; lead: Lead }[] {
  if (!mayHoldLeads(path)) return [];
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
