// Which lines of one version of a file are which lines of another. Lines are counted from 0 here.
import { diffArrays } from "diff";
import { VersionedCache } from "../audit/memoize";
import type { SourceText } from "./source-text";

/** A diff is quadratic in its edits. A bound on them, unlike one on time, gives every machine the same answer. */
const MOST_EDITS = 1500;
const UNMATCHED = -1;

function pairableIndices(lines: string[], others: string[], from: number, to: number): number[] {
  const present = new Set(others);
  const shared: number[] = [];
  for (let index = from; index < to; index++) if (present.has(lines[index] as string)) shared.push(index);
  return shared;
}

function align(before: string[], after: string[]): Int32Array {
  const map = new Int32Array(before.length).fill(UNMATCHED);
  const shortest = Math.min(before.length, after.length);
  let head = 0;
  for (; head < shortest && before[head] === after[head]; head++) map[head] = head;
  let tail = 0;
  for (; head + tail < shortest && before.at(-1 - tail) === after.at(-1 - tail); tail++) {
    map[before.length - 1 - tail] = after.length - 1 - tail;
  }

  // A line that only one side has cannot match, and leaving it out makes a rewritten file cheap.
  const old = pairableIndices(before, after.slice(head, after.length - tail), head, before.length - tail);
  const fresh = pairableIndices(after, before.slice(head, before.length - tail), head, after.length - tail);
  const changes = diffArrays(
    old.map((index) => before[index]),
    fresh.map((index) => after[index]),
    { maxEditLength: MOST_EDITS },
  );
  let oldAt = 0;
  let freshAt = 0;
  for (const { added, removed, count } of changes ?? []) {
    if (!added && !removed)
      for (let step = 0; step < count; step++) map[old[oldAt + step] as number] = fresh[freshAt + step] as number;
    if (!added) oldAt += count;
    if (!removed) freshAt += count;
  }
  return map;
}

const alignments = new VersionedCache<SourceText, SourceText, Int32Array>();

function alignmentOf(before: SourceText, after: SourceText): Int32Array {
  return alignments.get({ first: before, second: after }, () => align(before.lines, after.lines));
}

/** From `start` up to, but not including, `end`. */
export interface Run {
  start: number;
  end: number;
}

/** The lines of the run that the diff pairs with the run at `start`. */
export function pairedLines(before: SourceText, after: SourceText, run: Run, start: number): string[] {
  const map = alignmentOf(before, after);
  return before.lines.slice(run.start, run.end).filter((_, offset) => map[run.start + offset] === start + offset);
}

/** The run widened to the nearest lines that the diff keeps, on both sides of it. */
export function surroundings(before: SourceText, after: SourceText, run: Run): { old: Run; fresh: Run } {
  const map = alignmentOf(before, after);
  let { start, end } = run;
  const kept = (line: number): number => map[line] ?? UNMATCHED;
  const first = kept(start);
  const last = kept(end - 1);
  if (first === UNMATCHED) while (start > 0 && kept(start - 1) === UNMATCHED) start--;
  if (last === UNMATCHED) while (end < map.length && kept(end) === UNMATCHED) end++;
  return {
    old: { start, end },
    fresh: {
      start: first !== UNMATCHED ? first : start > 0 ? kept(start - 1) + 1 : 0,
      end: last !== UNMATCHED ? last + 1 : end < map.length ? kept(end) : after.lines.length,
    },
  };
}
