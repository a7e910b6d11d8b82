// What is now where the cited lines were. follow.ts explains the notation of the cases.

import { type Run, surroundings } from "./alignment";
import { EDITED_LIKENESS, findBlock, hasLine, likeness, mostAlike, weight } from "./blocks";
import type { CitedBlock } from "./cited-block";
import type { SourceText } from "./source-text";

export interface Replacement {
  run: Run;
  /** These are the cited lines after an edit, so their old text elsewhere is only a copy. */
  isEdit: boolean;
}

/** How many lines around the cited ones may have changed with them in an edit. */
const EDIT_MARGIN = 4;

function isAlike(cited: CitedBlock, lines: string[]): boolean {
  return likeness(cited.lines, lines) >= EDITED_LIKENESS || lines.join("").trim() === cited.lines.join("").trim();
}

/** Old lines that only came closer together are no new version of the block, unless it has lost some. */
function isNewVersion(cited: CitedBlock, lines: string[]): boolean {
  const isNew = lines.some((line) => !hasLine(cited.file, line)) || lines.length < cited.lines.length;
  return isNew && isAlike(cited, lines);
}

function longestReplacement(cited: CitedBlock): number {
  return 2 * cited.lines.length + 5;
}

//   before                 after
//   a [X] b                a X' b       an edit
//   a [X] b                a c b        replaced by other code
//   a [X] b c d e g f      a X' f       look-alike lines in a rewritten part: no edit
//   a [X }] b              a } b        nothing: the diff only kept a brace
export function replacementOf(cited: CitedBlock, after: SourceText): Replacement | undefined {
  const { old, fresh } = surroundings(cited.file, after, cited.run);
  if (fresh.end <= fresh.start) return undefined;
  const isWhole =
    old.start === cited.run.start && old.end === cited.run.end && fresh.end - fresh.start <= longestReplacement(cited);
  const run = isWhole ? fresh : mostAlike(after, fresh, cited.lines, fresh.start + cited.start - old.start);
  const lines = after.lines.slice(run.start, run.end);
  const isLeftover = cited.weight > 0 && weight(lines) === 0 && lines.every((line) => hasLine(cited.file, line));
  if (isLeftover) return undefined;
  const staysPut = old.end - old.start <= cited.lines.length + EDIT_MARGIN;
  return { run, isEdit: staysPut && isNewVersion(cited, lines) };
}

// An edit between the block's two neighbours, which the diff misses if it pairs the cited lines with a copy of them,
// or if the neighbours have moved.
//
//   before           after
//   a [X] b          X a X' b
//   a [X] b c d e    c d e a X' b     and X in another file
export function editBetweenNeighbours(cited: CitedBlock, after: SourceText): Replacement | undefined {
  const follow = (from: number, step: number): number | undefined => {
    let at = from;
    while (cited.file.lines[at]?.trim() === "") at += step;
    const line = cited.file.lines.slice(Math.max(at, 0), at + 1);
    const [only, second] = findBlock(cited.path, after, line);
    return only && !second ? only.start + from - at : undefined;
  };
  const [above, below] = [follow(cited.start - 1, -1), follow(cited.run.end, 1)];
  if (above === undefined || below === undefined) return undefined;
  const run = { start: above + 1, end: below };
  // The bound spares comparing the words of a long run.
  if (run.end <= run.start || run.end - run.start > longestReplacement(cited)) return undefined;
  return isNewVersion(cited, after.lines.slice(run.start, run.end)) ? { run, isEdit: true } : undefined;
}
