import { weight } from "./blocks";

const LONGEST_QUOTE = 80;
const QUOTABLE_WEIGHT = 8;
const COMMENT = /^(#|\/\/|\/?\*|"""|''')/;

/** A literal from the lines: the first line of code that says something. */
export function pickQuote(lines: string[]): string | undefined {
  const trimmed = lines.map((line) =>
    [...line.trim().slice(0, 2 * LONGEST_QUOTE)].slice(0, LONGEST_QUOTE).join("").trimEnd(),
  );
  const quotable = trimmed.filter((line) => weight([line]) >= QUOTABLE_WEIGHT);
  return quotable.find((line) => !COMMENT.test(line)) ?? quotable[0] ?? trimmed.find(Boolean);
}
