// The cited lines, and how to compare them with a match: a place that has their text now.
// A twin is another place that had the same text before.

import type { Place } from "../audit/model";
import { pairedLines, type Run } from "./alignment";
import { type BlockMatch, findBlock, margins, sharedContext, weight } from "./blocks";
import type { SourceText } from "./source-text";

export type Sighting =
  { kind: "found"; match: BlockMatch } | { kind: "ambiguous"; candidates: BlockMatch[] } | { kind: "absent" };

/** Where one file had the text, apart from the cited lines, and where it has it now. */
export interface Census {
  twins: BlockMatch[];
  matches: BlockMatch[];
}

/** Below this weight a block such as `}` or `return None` is known only by its surroundings. */
const DISTINCT_WEIGHT = 16;
/** Comparing matches with twins is quadratic; beyond this many pairs only the diff decides. */
const MOST_PAIRS = 40_000;

export function undecided(candidates: BlockMatch[]): Sighting {
  return candidates.length > 0 ? { kind: "ambiguous", candidates } : { kind: "absent" };
}

export class CitedBlock implements BlockMatch {
  readonly path: string;
  readonly start: number;
  readonly run: Run;
  readonly lines: string[];
  readonly weight: number;
  readonly isDistinct: boolean;

  constructor(
    place: Place,
    readonly file: SourceText,
  ) {
    this.path = place.path;
    this.start = place.start - 1;
    this.run = { start: this.start, end: place.end };
    this.lines = file.slice(place);
    this.weight = weight(this.lines);
    this.isDistinct = this.weight >= DISTINCT_WEIGHT;
  }

  placeOf({ path, start }: BlockMatch): Place {
    return { path, start: start + 1, end: start + this.lines.length };
  }

  /** `old` is a file of the cited tree. */
  twinsIn(path: string, old: SourceText): BlockMatch[] {
    return findBlock(path, old, this.lines).filter(({ start }) => path !== this.path || start !== this.start);
  }

  /** How much of its surroundings a match shares with the cited lines, or with a twin. */
  context(match: BlockMatch, origin: BlockMatch = this): number {
    return sharedContext(origin, match, this.lines.length);
  }

  /** The files that may have the block beside one of the match's neighbours: far fewer than have a short block. */
  async filesWithNeighbourOf(match: BlockMatch, holding: (block: string[]) => Promise<string[]>): Promise<string[]> {
    const { above, below } = margins(match, this.lines.length);
    const sides = [above, below].filter((side) => weight(side) > 0);
    const paths = await Promise.all(sides.map((side) => holding([...side, ...this.lines])));
    return [...new Set(paths.flat())];
  }

  /** Whether the diff pairs most of what the block says: it may pair braces and blank lines with any others. */
  isAligned(match: BlockMatch, origin: BlockMatch = this): boolean {
    const run = { start: origin.start, end: origin.start + this.lines.length };
    const paired = pairedLines(origin.file, match.file, run, match.start);
    return paired.length === this.lines.length || weight(paired) > this.weight / 2;
  }

  // The matches that no twin has a better claim to: by more context, or by as much and the diff.
  //
  //   before                   after
  //   g a [X] b e a X d        g b e a X d [X]            the first is the twin's, by its neighbours
  //   a [X] b c X d g h i j    a b c e X f g h i j [X]    the first is the twin's, by the diff
  unclaimed(matches: BlockMatch[], twins: BlockMatch[]): BlockMatch[] {
    if (matches.length * twins.length > MOST_PAIRS) return matches.filter((match) => this.isAligned(match));
    return matches.filter((match) => {
      const own = this.context(match);
      return !twins.some((twin) => {
        const other = this.context(match, twin);
        return other > own || (other === own && this.isAligned(match, twin));
      });
    });
  }

  /** The matches with the most context in common with the cited lines. */
  closest(matches: BlockMatch[]): { closest: BlockMatch[]; context: number } {
    const contexts = matches.map((match) => this.context(match));
    const context = contexts.reduce((most, each) => Math.max(most, each), 0);
    return { closest: matches.filter((_, index) => contexts[index] === context), context };
  }
}
