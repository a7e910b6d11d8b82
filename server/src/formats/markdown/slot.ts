import { rubric } from "../../../../rubric";
import type { Slot } from "../../audit/slot";
import { lineStart } from "../../audit/text";
import { CAPABILITY_STATES, STATUSES } from "../../audit/values";
import { printCapabilityState } from "./print";

const REACH = 2000;

/** By the text before the cursor, since a half-typed line does not parse. */
export function markdownSlot(text: string, offset: number): Slot | undefined {
  const line = text.slice(lineStart(text, offset), offset);
  const before = line.slice(-REACH);
  const startOf = (word: string | undefined): number => offset - (word?.length ?? 0);
  const words = (word: string | undefined, choices: readonly string[]): Slot => ({
    kind: "words",
    start: startOf(word),
    words: choices.map((each) => ({ text: each })),
  });

  const level = /^\s*[-*+]\s+\*\*([A-Z]) ([\w?]{0,2})$/.exec(before);
  if (level) return { kind: "level", parameter: level[1], prefix: "L", start: startOf(level[2]) };
  const cap = /\*\*Cap:\*\* ([\w-]*)$/i.exec(before);
  if (cap) return { kind: "cap", start: startOf(cap[1]) };
  const category = /^\*\*Category:\*\* (.*)$/i.exec(before);
  if (category) return words(category[1], Object.values(rubric.categories));
  const surface = /^\*\*Agent surface.* ([\w?-]*)$/i.exec(before);
  if (surface) return words(surface[1], CAPABILITY_STATES.map(printCapabilityState));
  const session = /Same default session\? (\w*)$/i.exec(before);
  if (session) return words(session[1], ["Yes", "No"]);

  const isRating = /^\s*[-*+]\s+\*\*/.test(line.slice(0, 20));
  const inParentheses = /\s\((?:[A-Z]+\d+, ?)*(\w*)$/.exec(before);
  if (inParentheses && isRating) return words(inParentheses[1], STATUSES);
  if (inParentheses && /^[-*+]\s/.test(line)) return { kind: "owasp", start: startOf(inParentheses[1]) };
  const path = /(?:(?:\s[—–-]|Evidence:|\);|`;|\sin)\s+[[`]?|\s\[)([^\s:`\]]*)$|(?<![^\s(`])([\w.@-]+\/[^\s:`]*)$/.exec(
    before,
  );
  return path && !/\sin\s+[^`]*$/.test(path[0]) ? { kind: "path", start: startOf(path[1] ?? path[2]) } : undefined;
}
