// Finds the fixed parts of a heading, cell or line among whatever its author has written around them.
//
//   **0.47**[^1] (alt) up from 0.30    parts: 0.47, (alt)    remarks: [^1], up from 0.30
//   (was 0.30) 0.47                    parts: 0.47           remarks: (was 0.30)
import type { Span } from "../../audit/model";
import { anyOf } from "../../audit/regexp";
import { groupSpan, slice, trim } from "../../audit/text";
import { FOOTNOTE } from "./patterns";

export interface Part {
  /** None where the part is missing. The spans are then empty, at the place where it belongs. */
  text?: string;
  /** The pattern's first group. */
  value: Span;
  /** With the words and punctuation that go with the value. */
  whole: Span;
  /** It opens parentheses that a remark closes, as in `(alt, see below)`. */
  sharesParentheses?: boolean;
}

export interface Parted<Name extends string> {
  parts: Record<Name, Part>;
  remarks: Span[];
}

/** Text in parentheses, which may hold one more level of them. */
export const IN_PARENTHESES = String.raw`(?:[^()]|\([^()]{0,500}\)){0,1000}`;
/** No part starts inside one of these. */
const ASIDE = new RegExp(
  anyOf(
    FOOTNOTE,
    String.raw`\(${IN_PARENTHESES}\)`,
    String.raw`\[[^[\]]{0,500}\](?<!^\[[^[\]]*\](?=\())`, // but a link that opens a cell is its figure
    "~~[^~]{1,200}~~",
    "<!--.{0,500}?-->",
  ),
  "gs",
);
const MAY_HAVE_ASIDE = /[([~<]/;
/** Bold and code marks, and italics that open and close. A lone `*` is a footnote. */
const MARKUP = /(?<!\\)(?:\*\*|__|`)|(?<![\w\\*])([*_])(?=[^\s*_])([^*_]{1,200})\1/g;
const ONLY_PUNCTUATION = /^[\s.,;:()[\]·|/—–-]*$/;
/** What joins a remark to the part before or after it. */
const OPENING_JOINT = /^[\s.,;:)·—–-]*/;

export function partPattern(source: string): RegExp {
  return new RegExp(source, "dgis");
}

/** These words, however they are spaced, emphasised or escaped. */
export function wordsPattern(words: string): string {
  const escaped = words.replace(/[^\w\s]/g, (mark) => (mark === "&" ? String.raw`\\?&(?:amp;)?` : `\\${mark}`));
  return String.raw`(?<![a-z\d])${escaped.replaceAll(" ", String.raw`[\s*_]+`)}(?![a-z\d])`;
}

export function withoutAsides(source: string): string {
  return source.replace(ASIDE, (aside) => " ".repeat(aside.length));
}

/** What is written in `span` outside the parts, which are in order. */
export function remarksAround(text: string, span: Span, parts: Span[]): Span[] {
  const gaps: Span[] = [];
  for (let index = 0; index <= parts.length; index++) {
    const gap = { start: parts[index - 1]?.end ?? span.start, end: parts[index]?.start ?? span.end };
    if (!ONLY_PUNCTUATION.test(slice(text, gap))) gaps.push(gap);
  }
  if (gaps.length === 0) return [];
  const unmarked = slice(text, span).replace(MARKUP, (marks, _, inner?: string) =>
    inner ? ` ${inner} ` : " ".repeat(marks.length),
  );
  return gaps.flatMap(({ start, end }) => {
    const words = unmarked.slice(start - span.start, end - span.start);
    if (ONLY_PUNCTUATION.test(words)) return [];
    // Marks that touch a part are its own emphasis.
    const closing = start > span.start ? (/^(?:\*\*|__|`)*/.exec(text.slice(start, end))?.[0].length ?? 0) : 0;
    const joint = OPENING_JOINT.exec(text.slice(start + closing, end))?.[0].length ?? 0;
    return trim(text, { start: start + closing + joint, end });
  });
}

/** Each part is looked for after the one before it. Of several patterns for one part, the first that matches is taken. */
export function findParts<Name extends string>(
  text: string,
  span: Span,
  patterns: Record<Name, RegExp | RegExp[]>,
): Parted<Name> {
  const source = slice(text, span);
  const asides = MAY_HAVE_ASIDE.test(source) ? [...source.matchAll(ASIDE)] : [];
  // A part may itself be in parentheses.
  const isInAside = (at: number): boolean =>
    asides.some(({ index, 0: aside }) => index + (aside[0] === "(" ? 1 : 0) <= at && at < index + aside.length);
  const search = (pattern: RegExp, from: number): RegExpExecArray | undefined => {
    pattern.lastIndex = from;
    for (let match = pattern.exec(source); match; match = pattern.exec(source)) {
      const first = match.index + match[0].length - match[0].trimStart().length;
      if (!isInAside(first)) return match;
      pattern.lastIndex = first + 1;
    }
    return undefined;
  };

  const parts = {} as Record<Name, Part>;
  const found: Span[] = [];
  let position = 0;
  for (const name of Object.keys(patterns) as Name[]) {
    let match: RegExpExecArray | undefined;
    for (const pattern of [patterns[name]].flat() as RegExp[]) match ??= search(pattern, position);
    if (match) {
      const whole = groupSpan(match, 0, span.start);
      parts[name] = {
        text: match[1] ?? match[0],
        value: match[1] === undefined ? whole : groupSpan(match, 1, span.start),
        whole,
        sharesParentheses: /\([^)]*$/.test(match[0]),
      };
      found.push(whole);
      position = whole.end - span.start;
    } else {
      const closing =
        position > 0 ? (/^(?:\*\*|__|`)*/.exec(source.slice(position, position + 6))?.[0].length ?? 0) : 0;
      const place = { start: span.start + position + closing, end: span.start + position + closing };
      parts[name] = { value: place, whole: place };
    }
  }
  return { parts, remarks: remarksAround(text, span, found) };
}
