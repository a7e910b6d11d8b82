// Looks for the cited lines in other files than their own. follow.ts explains the notation of the cases.

import { type BlockMatch, FIRM_CONTEXT, findBlock, hasLine, sharedNeighbours, weight } from "./blocks";
import { type Census, type CitedBlock, type Sighting, undecided } from "./cited-block";
import { filesHolding } from "./relocation";
import type { SourceText } from "./source-text";
import { mayBeTwin, type Trees } from "./twins";

/** The cited file as it is now, under its present name. */
export interface Home {
  path: string;
  file: SourceText;
}

/** More than the few imports that two files have in common. */
const DUPLICATE_CONTEXT = 200;

function isOpenTo(path: string, home: Home | undefined, { mayEnter }: Trees): boolean {
  return path !== home?.path && (mayEnter?.(path) ?? true);
}

/** Empty where the old file cannot be read, since nobody can then say that a match is new. */
async function censusOf(cited: CitedBlock, path: string, { from, to }: Trees): Promise<Census> {
  const [old, fresh] = await Promise.all([from.file(path), to.file(path)]);
  if (old.kind !== "text" && old.kind !== "missing") return { matches: [], twins: [] };
  return {
    matches: fresh.kind === "text" ? findBlock(path, fresh, cited.lines) : [],
    twins: old.kind === "text" ? cited.twinsIn(path, old) : [],
  };
}

// The matches that a file did not have before.
//
//   y.py before    after
//   c d            c d X      new
//   c X d          c X d X    the second is new
//   c X d e f      c d e f X  none: its own X has moved
function arrivalsIn(cited: CitedBlock, { matches, twins }: Census): BlockMatch[] {
  return matches.length > twins.length ? cited.unclaimed(matches, twins) : [];
}

// Code that moves takes its neighbours along. Where they have stayed behind too, the match is a backup or a fork.
//
//   before             after
//   x.py: a [X] b      x.py: a b   y.py: a X b c     a fork
//   x.py: [X]          x.py: c     y.py: X           a backup of the whole file
//   x.py: a [X] b c    x.py: c     y.py: a [X] b     moved
function isDuplicate(cited: CitedBlock, match: BlockMatch, home: Home): boolean {
  const neighbours = sharedNeighbours(cited, match, cited.lines.length);
  if (match.file.text === cited.file.text && weight(neighbours) < FIRM_CONTEXT) return true;
  const stayed = weight(neighbours.filter((line) => hasLine(home.file, line)));
  return stayed >= Math.min(DUPLICATE_CONTEXT, weight(cited.file.lines) / 3) && stayed > weight(neighbours) / 2;
}

// The cited lines went to another file with their neighbours, so a lone match in their own file may be a copy.
//
//   before           after
//   x.py: a [X] b    x.py: X   y.py: a X b
export async function arrivalsWithNeighbours(cited: CitedBlock, home: Home, trees: Trees): Promise<BlockMatch[]> {
  const paths = await cited.filesWithNeighbourOf(cited, (block) => filesHolding(trees.from, trees.to, block));
  const perFile = await Promise.all(
    paths.filter((path) => isOpenTo(path, home, trees)).map((path) => censusOf(cited, path, trees)),
  );
  return perFile
    .flatMap(({ matches, twins }) => cited.unclaimed(matches, twins))
    .filter((match) => cited.context(match) >= FIRM_CONTEXT && !isDuplicate(cited, match, home));
}

//   before             after
//   x.py: a [X] b      x.py: a b   y.py: [X]                 the only arrival
//   x.py: a [X] b c    x.py: b c   y.py: a [X]   z.py: X     its neighbour decides
//   x.py: a [X] b      x.py: a b   y.py: X       z.py: X     gone: either may be it
//   x.py: a [}] b      x.py: a b   y.py: }                   gone: too common to be known alone
export async function findInOtherFiles(cited: CitedBlock, home: Home | undefined, trees: Trees): Promise<Sighting> {
  if (!cited.isDistinct) return { kind: "absent" };
  const paths = (await filesHolding(trees.from, trees.to, cited.lines)).filter((path) => isOpenTo(path, home, trees));
  const arrivals = (await Promise.all(paths.map((path) => censusOf(cited, path, trees))))
    .flatMap((census) => arrivalsIn(cited, census))
    .filter((match) => !(home && isDuplicate(cited, match, home)));
  const { closest, context } = cited.closest(arrivals);
  const [match, second] = closest;
  if (!match || second || (arrivals.length > 1 && context < FIRM_CONTEXT)) return undecided(arrivals);
  return (await mayBeTwin(cited, match, trees)) ? undecided(arrivals) : { kind: "found", match };
}
