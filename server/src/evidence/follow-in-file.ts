// Looks for the cited lines in their own file. follow.ts explains the notation of the cases.

import { type BlockMatch, FIRM_CONTEXT, findBlock } from "./blocks";
import { type Census, type CitedBlock, type Sighting, undecided } from "./cited-block";
import { editBetweenNeighbours, replacementOf } from "./replacement";
import type { SourceText } from "./source-text";

function noneVanished({ twins, matches }: Census): boolean {
  return matches.length > twins.length;
}

function fitsBetterThanTwins(cited: CitedBlock, match: BlockMatch, { twins }: Census): boolean {
  const own = cited.context(match);
  return twins.every((twin) => cited.context(match, twin) < own);
}

// The diff pairs the cited lines with the match. It pairs any equal lines, so that alone is not enough.
//
//   before               after
//   a [X] b c X d        a [X] b        a twin went, but the neighbours decide
//   a [X] b c X d        e X f          gone: either may be left
//   a [X] b c X d        e [X] f X g    both are left, in their order
//   a [pass] b           c d [pass] e   the only one, before and after
//   a [}] b              c d } e        gone: a brace alone says nothing
//   a [}] b              c [}] d        unless it is on the same line
function isConfirmedInPlace(cited: CitedBlock, match: BlockMatch, census: Census): boolean {
  if (cited.context(match) > 0) return noneVanished(census) || fitsBetterThanTwins(cited, match, census);
  const isOnlyMatch = census.matches.length === 1 && cited.weight > 0;
  return noneVanished(census) && (cited.isDistinct || isOnlyMatch || match.start === cited.start);
}

// The match is out of the diff's order.
//
//   before               after
//   a [X] b c d e        a b c d e [X]      distinct text, and no twin went
//   a [X] b X c d e      a b c d e X        gone: either may have moved
//   a [}] b c d e f g    d e f g a [}] b    its neighbours went along
//   a [pass] b c d       a b c d pass       gone: too common to be known alone
function isConfirmedMove(cited: CitedBlock, match: BlockMatch, census: Census): boolean {
  const hasOwnNeighbours = cited.context(match) >= FIRM_CONTEXT && fitsBetterThanTwins(cited, match, census);
  return hasOwnNeighbours || (cited.isDistinct && noneVanished(census));
}

export function findInFile(cited: CitedBlock, path: string, after: SourceText): Sighting {
  const matches = findBlock(path, after, cited.lines);
  if (matches.length === 0) return { kind: "absent" };
  const census = { matches, twins: cited.twinsIn(cited.path, cited.file) };
  const open = cited.unclaimed(matches, census.twins);
  const { closest, context } = cited.closest(open);
  const edit = context < FIRM_CONTEXT ? editBetweenNeighbours(cited, after)?.run : undefined;
  // New lines on both sides of the cited ones are no edit of them.
  if (edit && !closest.some(({ start }) => edit.start <= start && start < edit.end)) return { kind: "absent" };

  const aligned = closest.find((match) => cited.isAligned(match));
  if (aligned && isConfirmedInPlace(cited, aligned, census)) return { kind: "found", match: aligned };
  if (replacementOf(cited, after)?.isEdit) return { kind: "absent" };
  const [match, second] = closest;
  if (match && !second && isConfirmedMove(cited, match, census)) return { kind: "found", match };
  return undecided(cited.isDistinct || context > 0 ? open : []);
}
