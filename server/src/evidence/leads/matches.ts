// Where the rubric's watched leads match in a file's text, and which matches an edit left alone. Nothing is parsed here.
import { type Lead, rubric } from "../../../../rubric";
import { cached, memoize } from "../../audit/memoize";
import { lineEnd, lineStart } from "../../audit/text";
import { countWhile } from "../../syntax/token-stream";
import type { SourceText } from "../source-text";
import { importedCalls } from "./aliases";

export interface Match {
  lead: Lead;
  line: number;
  start: number;
  end: number;
  /** Matches with the same setting are the same code, and are either both live or both not. */
  setting: string;
}

/** A name, and the line break that a formatter put between it and its member. */
const SPLIT_CHAIN = /\b(\w+)(\n[ \t]*)(?=\.\w)/g;
/** A pattern may take quadratic time on a minified line, so text is read in overlapping parts. */
const [PART, OVERLAP] = [8000, 300];
export const LONGEST_CODE = 2000;
/** What may open or close a comment, a string or a test far above a match. */
const DELIMITERS = [/"""/g, /'''/g, /\/\*|\*\//g, /^[^`\n]*`[^`\n]*$/gm, /r#+"|"#/g, /#!?\[.*test/g];

const EXTENSIONS = new Set(Object.values(rubric.languages).flat());

export function mayHoldLeads(path: string): boolean {
  return EXTENSIONS.has(path.slice(path.lastIndexOf(".") + 1));
}

export const expressionOf = memoize((lead: Lead) => new RegExp(lead.patterns.join("|"), lead.ignoreCase ? "im" : "m"));

const everyMatchOf = memoize((lead: Lead) => new RegExp(expressionOf(lead), `${expressionOf(lead).flags}g`));

type LeadSpan = Pick<Match, "lead" | "start" | "end">;

function spansIn(text: string): LeadSpan[] {
  // The name moves down to its member, and every offset stays as it is.
  const joined = text.replace(SPLIT_CHAIN, "$2$1");
  const spans: LeadSpan[] = [];
  for (let from = 0; from < joined.length; from += PART) {
    const base = Math.max(0, from - OVERLAP);
    const part = joined.slice(base, from + PART + OVERLAP);
    for (const lead of rubric.leads.filter(({ watch }) => watch))
      for (const { 0: found, index } of part.matchAll(everyMatchOf(lead))) {
        // A pattern may take in the character before its word.
        const start = base + index + Math.max(0, found.search(/\w/));
        if (from <= start && start < from + PART) spans.push({ lead, start, end: base + index + found.length });
      }
  }
  return [...spans, ...aliasedSpans(joined, spans)];
}

/** The calls that match once they are spelt with the name of their module, and do not match as they are. */
function aliasedSpans(text: string, known: LeadSpan[]): LeadSpan[] {
  const leadsOf = new Map<string, Lead[]>();
  const matching = (call: string): Lead[] =>
    cached(leadsOf, call, () => rubric.leads.filter((lead) => lead.watch && expressionOf(lead).test(call)));
  return importedCalls(text).flatMap(({ start, end, inFull }) =>
    matching(inFull)
      .filter((lead) => !known.some((span) => span.lead === lead && span.start < end && start < span.end))
      .map((lead) => ({ lead, start, end })),
  );
}

/** From the line above the match to the line below the one on which its brackets close. */
function textAround(text: string, start: number): string {
  let [end, depth] = [start, 0];
  for (; end < text.length && end < start + LONGEST_CODE && (depth > 0 || text[end] !== "\n"); end++)
    depth += "([".includes(text.charAt(end)) ? 1 : ")]".includes(text.charAt(end)) ? -1 : 0;
  const above = lineStart(text, Math.max(0, lineStart(text, start) - 1));
  return text.slice(Math.max(above, start - LONGEST_CODE), Math.min(lineEnd(text, end + 1), end + LONGEST_CODE));
}

export function matchesIn({ text }: SourceText): Match[] {
  const spans = spansIn(text);
  if (spans.length === 0) return [];
  const offsetsOf = (pattern: RegExp): number[] => Array.from(text.matchAll(pattern), ({ index }) => index);
  const [breaks, delimiters] = [offsetsOf(/\n/g), DELIMITERS.map(offsetsOf)];
  return spans.map((span) => {
    const countBefore = (offsets: number[]): number => countWhile(offsets, (at) => at < span.start);
    const nearest = delimiters.map((offsets) => {
      const count = countBefore(offsets);
      const at = offsets[count - 1];
      return at === undefined ? "" : `${count % 2} ${text.slice(Math.max(lineStart(text, at), at - OVERLAP), at + 3)}`;
    });
    const setting = [span.lead.title, ...nearest, textAround(text, span.start)].join("\0");
    return { ...span, line: countWhile(breaks, (at) => at < span.end - 1) + 1, setting };
  });
}

/** Each old match with the one that it has become, where the text alone shows that. Syntax has to decide the rest. */
export function untouchedMatches(old: Match[], fresh: Match[]): Map<Match, Match> {
  const bySetting = new Map<string, { old: Match[]; fresh: Match[] }>();
  const alike = ({ setting }: Match) => cached(bySetting, setting, () => ({ old: [], fresh: [] }));
  for (const match of old) alike(match).old.push(match);
  for (const match of fresh) alike(match).fresh.push(match);
  return new Map(
    [...bySetting.values()].flatMap((each) =>
      each.old.length === each.fresh.length
        ? each.old.map((match, index) => [match, each.fresh[index] as Match] as const)
        : [],
    ),
  );
}
