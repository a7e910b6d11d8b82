import { likeness, weight } from "./blocks";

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

/** The old quote as the lines now spell it, or else the line that has most of its words. */
export function renewQuote(old: string, lines: string[]): string | undefined {
  const spelling = [...old.replace(/\s/g, "")].map((mark) =>
    /["']/.test(mark) ? `["']` : mark.replace(/\W/u, (each) => `\\u{${each.codePointAt(0)?.toString(16)}}`),
  );
  const respelt = old.length <= 2 * LONGEST_QUOTE && RegExp(spelling.join("[ \\t]*"), "u").exec(lines.join("\n"))?.[0];
  const closest = lines.toSorted((a, b) => likeness([old], [b]) - likeness([old], [a]))[0] ?? "";
  return respelt || pickQuote(likeness([old], [closest]) > 0 ? [closest] : lines);
}
