// Blocks of lines: where they are, how much they say, and how alike their surroundings are.

import { cached, memoize } from "../audit/memoize";
import type { Run } from "./alignment";
import type { SourceText } from "./source-text";

/** One place in a file that has a block's text. */
export interface BlockMatch {
  path: string;
  file: SourceText;
  /** Counted from 0. */
  start: number;
}

const CONTEXT_REACH = 40;
/** Shared surroundings of this weight are no accident. */
export const FIRM_CONTEXT = 12;

/** Lines that are this much alike are versions of each other. */
export const EDITED_LIKENESS = 0.5;

/** Both at the start of their files, or both at the end, is a little in common too. */
const FILE_EDGE = "\n_";

const linesByText = memoize((file: SourceText): Map<string, number[]> => {
  const index = new Map<string, number[]>();
  file.lines.forEach((line, at) => {
    cached(index, line, () => []).push(at);
  });
  return index;
});

export function findBlock(path: string, file: SourceText, block: string[]): BlockMatch[] {
  const index = linesByText(file);
  const places = block.map((line) => index.get(line) ?? []);
  const rarest = places.reduce((best, each, at) => (each.length < (places[best]?.length ?? 0) ? at : best), 0);
  return (places[rarest] ?? [])
    .map((at) => ({ path, file, start: at - rarest }))
    .filter(({ start }) => start >= 0 && block.every((line, offset) => file.lines[start + offset] === line));
}

export function hasLine(file: SourceText, line: string): boolean {
  return linesByText(file).has(line);
}

function words(lines: string[]): string[] {
  return lines.join("\n").match(/[\p{L}\p{N}_]+/gu) ?? [];
}

/** How much a block says: its letters and digits. `}` and blank lines say nothing. */
export function weight(lines: string[]): number {
  return words(lines).reduce((total, word) => total + word.length, 0);
}

/** The lines around two matches that are the same, up to the first difference on each side. */
export function sharedNeighbours(a: BlockMatch, b: BlockMatch, height: number): string[] {
  const side = (from: number, step: number): string[] => {
    const shared: string[] = [];
    for (let offset = from; shared.length < CONTEXT_REACH; offset += step) {
      const line = a.file.lines[a.start + offset];
      if (line !== b.file.lines[b.start + offset]) break;
      shared.push(line ?? FILE_EDGE);
      if (line === undefined) break;
    }
    return shared;
  };
  return [...side(-1, -1), ...side(height, 1)];
}

/** The weight of the shared neighbours. */
export function sharedContext(a: BlockMatch, b: BlockMatch, height: number): number {
  return weight(sharedNeighbours(a, b, height).map((line) => line.slice(0, 200)));
}

/** The lines from a match up to the nearest one that says something, above it and below it. */
export function margins({ file, start }: BlockMatch, height: number): { above: string[]; below: string[] } {
  const isSilent = (at: number): boolean => file.lines[at] !== undefined && weight(file.lines.slice(at, at + 1)) === 0;
  let [first, last] = [start - 1, start + height];
  while (isSilent(first)) first--;
  while (isSilent(last)) last++;
  return { above: file.lines.slice(Math.max(first, 0), start), below: file.lines.slice(start + height, last + 1) };
}

/** From 0 to 1: the share of their words that two blocks have in common. */
export function likeness(a: string[], b: string[]): number {
  const [first, second] = [new Set(words(a)), new Set(words(b))];
  const shared = [...first].filter((word) => second.has(word)).length;
  return (2 * shared) / (first.size + second.size || 1);
}

/** The part of a run that is most like the block, looking near `expected`. */
export function mostAlike(file: SourceText, within: Run, block: string[], expected: number): Run {
  const last = within.end - block.length;
  const from = Math.max(within.start, Math.min(last, expected) - CONTEXT_REACH);
  const starts = Array.from(
    { length: Math.max(1, Math.min(last, from + 2 * CONTEXT_REACH) - from + 1) },
    (_, step) => from + step,
  );
  const sample = block.slice(0, CONTEXT_REACH);
  const scored = starts.map((start) => ({
    start,
    score: likeness(sample, file.lines.slice(start, start + sample.length)),
  }));
  const [best] = scored.sort(
    (a, b) => b.score - a.score || Math.abs(a.start - expected) - Math.abs(b.start - expected),
  );
  const start = best?.start ?? within.start;
  return { start, end: Math.min(within.end, start + block.length) };
}
