// Finds cited lines again after a formatter, by their tokens. A re-pin carries these without a person, so the tokens
// must be the same, nest the same, and be the cited occurrence of them.
import { memoize } from "../audit/memoize";
import { closest, type Node } from "../syntax/node";
import type { Syntax } from "../syntax/syntax";
import { addWords, type Extent, GAP, type LineRange, TokenStream } from "../syntax/token-stream";
import type { SourceText } from "./source-text";

export interface Reformatted {
  lines: LineRange;
  /** The cited code within those lines. None for words. */
  extent?: Extent;
}

/** Tokens of this length in common around two occurrences are no accident. */
const FIRM_SURROUNDINGS = 40;
const REACH = 4000;
const DISTINCT_LENGTH = 16;
const MOST_OCCURRENCES = 200;

function occurrences(text: string, needle: string): number[] {
  const found: number[] = [];
  for (let at = text.indexOf(needle); at >= 0 && found.length <= MOST_OCCURRENCES; at = text.indexOf(needle, at + 1))
    found.push(at);
  return found;
}

function sharedSurroundings(a: string, atA: number, b: string, atB: number, length: number): number {
  let [before, after] = [0, 0];
  while (before < REACH && before < atA && a[atA - before - 1] === b[atB - before - 1]) before++;
  while (after < REACH && atA + length + after < a.length && a[atA + length + after] === b[atB + length + after])
    after++;
  return before + after;
}

//   before             after
//   a [X] b            a [X] b       the one with its neighbours
//   a [X] b c X d      a b c X d     none: the twin has a better claim
//   a [X] b            c [X] d       the only one before and after, if it says enough
//   a [)] b            c ) d         none
function counterpart(
  before: TokenStream,
  after: TokenStream,
  cited: Extent,
  needsNeighbours: boolean,
): number | undefined {
  if (before.text === after.text) return cited.from;
  const needle = before.slice(cited);
  const [olds, news] = [occurrences(before.text, needle), occurrences(after.text, needle)];
  if (olds.length > MOST_OCCURRENCES || news.length > MOST_OCCURRENCES) return undefined;
  const score = (old: number, fresh: number): number =>
    sharedSurroundings(before.text, old, after.text, fresh, needle.length);
  const [best, second] = news.map((at) => ({ at, score: score(cited.from, at) })).sort((a, b) => b.score - a.score);
  if (!best || best.score === second?.score) return undefined;
  if (olds.some((old) => old !== cited.from && score(old, best.at) >= best.score)) return undefined;
  const isOnlyOne = !needsNeighbours && olds.length === 1 && !second && needle.length >= DISTINCT_LENGTH;
  return best.score >= FIRM_SURROUNDINGS || isOnlyOne ? best.at : undefined;
}

interface Match {
  cited: Extent;
  found: Extent;
  lines: LineRange;
  /** Both, with the rest of the lines that `found` is on. */
  widened: [Extent, Extent];
}

function endsToken({ text }: TokenStream, { to }: Extent): boolean {
  return (text[to] ?? GAP) === GAP;
}

/** A formatter may join the cited lines with their neighbours. Anything else on those lines is an edit. */
function match(before: TokenStream, after: TokenStream, place: LineRange, needsNeighbours: boolean): Match | undefined {
  const cited = before.extentOf(place);
  const at = cited && cited.to > cited.from ? counterpart(before, after, cited, needsNeighbours) : undefined;
  if (!cited || at === undefined) return undefined;
  const found = { from: at, to: at + cited.to - cited.from };
  const lines = after.linesOf(found);
  const whole = after.extentOf(lines) ?? found;
  const old = { from: cited.from - (found.from - whole.from), to: cited.to + (whole.to - found.to) };
  // `10` is the start of `100`.
  const endsAlike = endsToken(before, old) || !endsToken(after, whole);
  const isSame = old.from >= 0 && before.slice(old) === after.slice(whole) && endsAlike;
  return isSame ? { cited, found, lines, widened: [old, whole] } : undefined;
}

/** The lines of an extent, with the optional brackets and closing quotes that belong to it alone. */
function withBrackets(syntax: Syntax, extent: Extent): LineRange {
  const leaves = syntax.code.within(extent);
  const isWithin = (node: Node | undefined): boolean =>
    node?.parent !== undefined && node.from >= extent.from && node.to <= extent.to;
  const outermost = (leaf: Node | undefined): Node | undefined => closest(leaf, (node) => !isWithin(node.parent));
  const [first, last] = [outermost(leaves[0]?.node), outermost(leaves.at(-1)?.node)];
  return first && last ? { start: syntax.lineOf(first), end: syntax.lastLineOf(last) } : syntax.code.linesOf(extent);
}

/** Comment lines at the edges of a citation stay a part of it. */
function withRemarks(before: Syntax, after: Syntax, place: LineRange, lines: LineRange): LineRange {
  const code = before.code.linesOf(before.code.extentOf(place) as Extent);
  const edge = (range: LineRange): LineRange | undefined =>
    range.end < range.start || before.code.onLines(range).length > 0
      ? undefined
      : match(before.remarks, after.remarks, range, false)?.lines;
  const isClear = (start: number, end: number): boolean =>
    start <= end + 1 && after.code.onLines({ start, end }).length === 0;
  const [above, below] = [edge({ ...place, end: code.start - 1 }), edge({ ...place, start: code.end + 1 })];
  return {
    start: above && isClear(above.start, lines.start - 1) ? above.start : lines.start,
    end: below && isClear(lines.end + 1, below.end) ? below.end : lines.end,
  };
}

/** `needsNeighbours` is for text that the file still has, but that could not be told from a twin by its lines. */
export function reformattedCode(
  before: Syntax,
  after: Syntax,
  place: LineRange,
  needsNeighbours: boolean,
): Reformatted | undefined {
  if (!before.code.extentOf(place)) {
    const lines = match(before.remarks, after.remarks, place, needsNeighbours)?.lines;
    return lines && { lines };
  }
  const found = match(before.code, after.code, place, needsNeighbours);
  if (!found || before.shapeOf(found.widened[0]) !== after.shapeOf(found.widened[1])) return undefined;
  const [old, fresh] = [withBrackets(before, found.cited), withBrackets(after, found.found)];
  const lines = {
    start: old.start >= place.start ? Math.min(fresh.start, found.lines.start) : found.lines.start,
    end: old.end <= place.end ? Math.max(fresh.end, found.lines.end) : found.lines.end,
  };
  return { lines: withRemarks(before, after, place, lines), extent: found.found };
}

export const wordsOf = memoize((file: SourceText): TokenStream => {
  const words = new TokenStream();
  addWords(words, file.text, 1);
  return words;
});

export function reformattedProse(
  before: SourceText,
  after: SourceText,
  place: LineRange,
  needsNeighbours: boolean,
): Reformatted | undefined {
  const lines = match(wordsOf(before), wordsOf(after), place, needsNeighbours)?.lines;
  return lines && { lines };
}
