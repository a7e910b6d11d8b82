// Follows cited lines from one tree to another. "Same" and "moved" let a re-pin approve evidence without a person,
// so they are given only for identical text that is also the cited occurrence of that text.
//
// Each heuristic lists its cases, with a file on one line: a small letter is a line that occurs once, X is a block of
// code and X' is X after an edit. Brackets mark the cited lines, and where they are found. The tests run these cases.

import { VersionedCache } from "../audit/memoize";
import type { Place } from "../audit/model";
import { printPlace, samePlace } from "../audit/values";
import { surroundings } from "./alignment";
import { type BlockMatch, FIRM_CONTEXT } from "./blocks";
import { CitedBlock, type Sighting } from "./cited-block";
import { arrivalsWithNeighbours, findInOtherFiles, type Home } from "./follow-across-files";
import { findInFile } from "./follow-in-file";
import { renamedTo } from "./relocation";
import { editBetweenNeighbours, type Replacement, replacementOf } from "./replacement";
import type { Tree } from "./repository";
import type { SourceText } from "./source-text";
import { hasEditedNeighbour, mayBeTwin, type Trees } from "./twins";

export interface Followed {
  now: "same" | "moved" | "changed" | "gone";
  /** The present place, or the nearest range of changed lines. */
  location?: Place;
  /** The places that have the text, when nothing shows which is meant. */
  candidates?: Place[];
  /** The file's present name, where it still exists. */
  path?: string;
  /** For lines that are gone from their file, the line that is now where they were. */
  replacedAt?: number;
}

const MOST_CANDIDATES = 10;

async function homeOf(cited: Place, before: SourceText, { from, to, mayEnter }: Trees): Promise<Home | undefined> {
  const isInPlace = (await to.file(cited.path)).kind === "text";
  const path = isInPlace ? cited.path : await renamedTo(from, to, cited.path, before, mayEnter);
  if (path === undefined) return undefined;
  const file = await to.file(path);
  return file.kind === "text" ? { path, file } : undefined;
}

/** A match that has lost its neighbours holds only if no other file explains it better. */
async function findAtHome(cited: CitedBlock, home: Home, trees: Trees): Promise<Sighting> {
  const sighting = findInFile(cited, home.path, home.file);
  if (sighting.kind !== "found" || cited.context(sighting.match) >= FIRM_CONTEXT) return sighting;
  const others = await arrivalsWithNeighbours(cited, home, trees);
  const isInDoubt =
    others.length > 0 ||
    (!hasEditedNeighbour(cited, sighting.match) && (await mayBeTwin(cited, sighting.match, trees)));
  return isInDoubt ? { kind: "ambiguous", candidates: [sighting.match, ...others] } : sighting;
}

function intact(cited: CitedBlock, match: BlockMatch, home: Home | undefined): Followed {
  const location = cited.placeOf(match);
  return { now: samePlace(location, cited.placeOf(cited)) ? "same" : "moved", location, path: home?.path };
}

function lost(cited: CitedBlock, sighting: Sighting, home: Home | undefined, replacement?: Replacement): Followed {
  const matches = sighting.kind === "ambiguous" ? sighting.candidates : [];
  const candidates = matches.slice(0, MOST_CANDIDATES).map((match) => cited.placeOf(match));
  if (!home) return { now: "gone", candidates };
  const { path, file } = home;
  if (!replacement || matches.length > 1)
    return { now: "gone", candidates, path, replacedAt: surroundings(cited.file, file, cited.run).fresh.start + 1 };
  const { start, end } = replacement.run;
  return { now: "changed", location: { path, start: start + 1, end }, candidates, path };
}

// An edit in place wins over the old text in another file.
//
//   before           after
//   x.py: a [X] b    x.py: a X' b   y.py: X      changed
//   x.py: a [X] b    x.py: a c b    y.py: [X]    moved
async function trace(place: Place, before: SourceText, trees: Trees): Promise<Followed> {
  const home = await homeOf(place, before, trees);
  if (home?.path === place.path && home.file.text === before.text)
    return { now: "same", location: place, path: place.path };
  const cited = new CitedBlock(place, before);
  const inFile: Sighting = home ? await findAtHome(cited, home, trees) : { kind: "absent" };
  if (inFile.kind === "found") return intact(cited, inFile.match, home);

  const replacement = home && (editBetweenNeighbours(cited, home.file) ?? replacementOf(cited, home.file));
  if (inFile.kind === "ambiguous" || replacement?.isEdit) return lost(cited, inFile, home, replacement);
  const elsewhere = await findInOtherFiles(cited, home, trees);
  return elsewhere.kind === "found" ? intact(cited, elsewhere.match, home) : lost(cited, elsewhere, home, replacement);
}

const results = new VersionedCache<SourceText, Tree, Promise<Followed>>();

/** `before` is the file of `from` that holds the place. */
export function follow(
  from: Tree,
  to: Tree,
  place: Place,
  before: SourceText,
  mayEnter?: Trees["mayEnter"],
): Promise<Followed> {
  const version = `${from.commit} ${from.version} ${to.version}`;
  return results.get({ first: before, second: to, version, key: `${printPlace(place)} ${!mayEnter}` }, () =>
    trace(place, before, { from, to, mayEnter }),
  );
}

export function isIntact({ now }: { now: string }): boolean {
  return now === "same" || now === "moved";
}
