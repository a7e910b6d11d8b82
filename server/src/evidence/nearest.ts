// The lines to offer in place of cited ones that were edited. Nothing is better than a guess.
import { contains, type Node } from "../syntax/node";
import { namedScopes, namePathOf, scopesAround } from "../syntax/scopes";
import type { Syntax } from "../syntax/syntax";
import type { LineRange } from "../syntax/token-stream";
import { TEXT } from "../syntax/tokenizer";
import type { SourceText } from "./source-text";

export interface Version {
  file: SourceText;
  syntax?: Syntax;
}

/** The share of their words that lines must have in common with the cited ones. */
const ALIKE_IN_FUNCTION = 0.45;
const ALIKE_ELSEWHERE = 0.7;
const MOST_COMPARISONS = 2_000_000;

const WORD = /[\p{L}\p{N}_]+/gu;

/** Code is compared with code: a comment or a docstring that speaks of it is not its new version. */
function wordsOn({ file, syntax }: Version, line: number, isCode: boolean): string[] {
  if (!syntax || !isCode) return file.lines[line - 1]?.match(WORD) ?? [];
  const leaves = syntax.leavesOn({ start: line, end: line });
  const isText = (leaf: Node): boolean =>
    leaf.type === TEXT && (syntax.language.is("prose", leaf.parent) || syntax.lineOf(leaf.parent as Node) < line);
  return leaves.flatMap((leaf) => (isText(leaf) ? [] : (syntax.source(leaf).match(WORD) ?? [])));
}

function wordsByLine(version: Version, { start, end }: LineRange, isCode: boolean): string[][] {
  return Array.from({ length: end - start + 1 }, (_, index) => wordsOn(version, start + index, isCode));
}

/** Twice the letters that the two have in common, over all their letters. Of equals, the nearest to `expected`. */
function bestWindow(
  cited: string[][],
  lines: string[][],
  first: number,
  expected: number,
): LineRange & { score: number } {
  const wanted = new Map<string, number>();
  for (const word of cited.flat()) wanted.set(word, (wanted.get(word) ?? 0) + 1);
  const size = cited.flat().join("").length;
  const tallest = 3 * cited.length + 5;
  let best = { start: first, end: first, score: 0 };
  for (let top = 0; top < lines.length && lines.length * tallest < MOST_COMPARISONS; top++) {
    if (!lines[top]?.some((word) => wanted.has(word))) continue;
    const left = new Map(wanted);
    let [shared, total] = [0, size];
    lines.slice(top, top + tallest).forEach((words, offset) => {
      for (const word of words) {
        total += word.length;
        if (left.get(word)) shared += word.length;
        left.set(word, Math.max(0, (left.get(word) ?? 0) - 1));
      }
      const [score, start] = [(2 * shared) / total, first + top];
      const isNearer = score === best.score && Math.abs(start - expected) < Math.abs(best.start - expected);
      if (score > best.score || isNearer) best = { start, end: start + offset, score };
    });
  }
  return best;
}

/** The innermost function or class around the cited lines that the file still has, before and after. */
function sameScope(before: Syntax, after: Syntax, place: LineRange): [LineRange, LineRange] | undefined {
  const leaves = before.leavesOn(place);
  const [first, last] = [leaves[0], leaves.at(-1)];
  const linesOf = (syntax: Syntax, scope: Node): LineRange => ({
    start: syntax.lineOf(scope),
    end: syntax.lastLineOf(scope),
  });
  for (const scope of last ? scopesAround(before, last) : []) {
    const name = namePathOf(before, scope).join(".");
    const isNamed = namedScopes(before).includes(scope);
    const isAround = first && (contains(scope, first) || before.lineOf(scope) - place.start < 3);
    const same =
      isNamed && isAround && namedScopes(after).findLast((each) => namePathOf(after, each).join(".") === name);
    if (same) return [linesOf(before, scope), linesOf(after, same)];
  }
  return undefined;
}

function hasSameNeighbours(before: SourceText, after: SourceText, place: LineRange, lines: LineRange): boolean {
  const neighbours = ({ lines: all }: SourceText, { start, end }: LineRange): string =>
    [
      all.slice(Math.max(0, start - 5), start - 1).findLast((line) => line.trim()),
      all.slice(end, end + 4).find((line) => line.trim()),
    ].join("\n");
  return neighbours(before, place) === neighbours(after, lines);
}

//   cited                        offered
//   a whole function             the function of that name
//   lines between a and b        what is now between a and b
//   lines of a function          the most alike lines of that function
//   other lines                  lines of the file that are much alike
export function nearestLines(
  before: Version,
  after: Version,
  place: LineRange,
  inItsPlace: LineRange | undefined,
  expected: number,
): LineRange | undefined {
  const [oldScope, scope] = (before.syntax && after.syntax && sameScope(before.syntax, after.syntax, place)) || [];
  if (oldScope && scope && place.start <= oldScope.start && place.end >= oldScope.end) {
    // The cited lines above a function are its decorators or its comment.
    const above = after.file.slice({
      start: Math.max(1, scope.start - (oldScope.start - place.start)),
      end: scope.start - 1,
    });
    return { ...scope, start: scope.start - (above.length - 1 - above.findLastIndex((line) => !line.trim())) };
  }
  const isCode = wordsByLine(before, place, true).some((words) => words.length > 0);
  const isFilled = inItsPlace && wordsByLine(after, inItsPlace, isCode).some((words) => words.length > 0);
  if (inItsPlace && isFilled && hasSameNeighbours(before.file, after.file, place, inItsPlace)) return inItsPlace;

  const cited = wordsByLine(before, place, isCode);
  const near = inItsPlace && {
    start: Math.max(1, inItsPlace.start - 3),
    end: Math.min(after.file.lineCount, inItsPlace.end + 3),
  };
  const regions: [LineRange | undefined, number][] = [
    [scope ?? near, ALIKE_IN_FUNCTION],
    [{ start: 1, end: after.file.lineCount }, ALIKE_ELSEWHERE],
  ];
  const oldLines = new Set(before.file.lines.toSpliced(place.start - 1, place.end - place.start + 1));
  for (const [region, least] of regions) {
    const { score, ...lines } = region
      ? bestWindow(cited, wordsByLine(after, region, isCode), region.start, expected)
      : { score: 0, start: 0, end: 0 };
    // Lines that the file had all along are a look-alike, and not a new version.
    if (score >= least && !after.file.slice(lines).every((line) => oldLines.has(line))) return lines;
  }
  return undefined;
}
