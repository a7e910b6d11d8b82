// Whether a match may have come from a twin of the cited lines. follow.ts explains the notation of the cases.

import { type BlockMatch, EDITED_LIKENESS, FIRM_CONTEXT, findBlock, likeness, margins } from "./blocks";
import type { CitedBlock } from "./cited-block";
import { allFilesHolding, filesHolding } from "./relocation";
import type { Tree } from "./repository";

export interface Trees {
  from: Tree;
  to: Tree;
  /** Which other files the cited lines may have moved to. By default, any. */
  mayEnter?: (path: string) => boolean;
}

async function twinsIn(cited: CitedBlock, from: Tree, path: string): Promise<BlockMatch[]> {
  const old = await from.file(path);
  return old.kind === "text" ? cited.twinsIn(path, old) : [];
}

// Another place has lost the same text, and fits the match at least as well. In a changed file that still has the
// text, a twin must fit better.
//
//   before                          after
//   x.py: a [X] b   y.py: c X d     x.py: a b   y.py: c d   z.py: X
//   x.py: a [X] b   y.py: c X d     x.py: a b X   y.py: c d
//   x.py: a [X] b c X d             x.py: a b c d           z.py: X
//   x.py: a [X] b   y.py: a X b c   x.py: (empty)   y.py: e X   z.py: a X b c
async function hasOtherOrigin(cited: CitedBlock, match: BlockMatch, { from, to }: Trees): Promise<boolean> {
  const own = cited.context(match);
  for (const path of await filesHolding(to, from, cited.lines)) {
    const [twins, fresh] = await Promise.all([twinsIn(cited, from, path), to.file(path)]);
    const left = fresh.kind === "text" ? findBlock(path, fresh, cited.lines).length : 0;
    const enough = left < twins.length ? own : Math.max(own + 1, FIRM_CONTEXT);
    if (twins.some((twin) => cited.context(match, twin) >= enough)) return true;
  }
  return false;
}

export function hasEditedNeighbour(cited: CitedBlock, match: BlockMatch): boolean {
  const [old, fresh] = [margins(cited, cited.lines.length), margins(match, cited.lines.length)];
  return Math.max(likeness(old.above, fresh.above), likeness(old.below, fresh.below)) >= EDITED_LIKENESS;
}

// The match has a twin's neighbours and not those of the cited lines, so it is that twin or a copy of it.
// This reads the whole tree once, so a match that has its own neighbours is spared it.
//
//   before                          after
//   x.py: a [X] b   y.py: c X d     x.py: c X d   y.py: (empty)
//   x.py: a [X] b   y.py: c X d     x.py: a b     y.py: c X d     z.py: c X d
async function hasNeighboursOfTwin(cited: CitedBlock, match: BlockMatch, from: Tree): Promise<boolean> {
  if (cited.context(match) >= FIRM_CONTEXT) return false;
  const paths = await cited.filesWithNeighbourOf(match, (block) => allFilesHolding(from, block));
  const twins = await Promise.all(paths.map((path) => twinsIn(cited, from, path)));
  return twins.flat().some((twin) => cited.context(match, twin) >= FIRM_CONTEXT);
}

export async function mayBeTwin(cited: CitedBlock, match: BlockMatch, trees: Trees): Promise<boolean> {
  // Any large change loses a brace somewhere, which says nothing about this one.
  if (cited.isDistinct && (await hasOtherOrigin(cited, match, trees))) return true;
  return hasNeighboursOfTwin(cited, match, trees.from);
}
