// Finds the files that text may have moved to. It goes by content, so an uncommitted rename counts like any other.

import { VersionedCache } from "../audit/memoize";
import { baseName, differingFiles } from "./entries";
import type { Tree } from "./repository";
import { fingerprint, type SourceText } from "./source-text";

type Fingerprints = Map<string, Int32Array>;

const RENAME_LIKENESS = 0.5;
const SAME_NAME_BONUS = 0.05;
const LETTER_OR_DIGIT = /[\p{L}\p{N}]/u;

const changes = new VersionedCache<Tree, Tree, Promise<Fingerprints>>();
const renames = new VersionedCache<SourceText, Fingerprints, Promise<string | undefined>>();

/** The files of `to` that are new or may have changed. */
function changedFiles(from: Tree, to: Tree): Promise<Fingerprints> {
  return changes.get({ first: from, second: to, version: `${from.version} ${to.version}` }, async () => {
    const [old, fresh] = await Promise.all([from.entries(), to.entries()]);
    const unsaved = [...from.unsaved, ...to.unsaved].filter((path) => fresh.has(path));
    return to.fingerprints([...new Set([...differingFiles(old, fresh), ...unsaved])]);
  });
}

function pathsHolding(files: Fingerprints, block: string[]): string[] {
  const longest = block.toSorted((a, b) => b.length - a.length).slice(0, 3);
  const hashes = [...fingerprint(`${longest.join("\n")}\n`)];
  return [...files].flatMap(([path, lines]) => (hashes.every((hash) => lines.includes(hash)) ? path : []));
}

/** The new and changed files of `to` that may hold the block. The order of its lines is not looked at. */
export async function filesHolding(from: Tree, to: Tree, block: string[]): Promise<string[]> {
  return pathsHolding(await changedFiles(from, to), block);
}

const wholeTrees = new VersionedCache<Tree, Tree, Promise<Fingerprints>>();

/** Every file that may hold the block. The first call reads the whole tree. */
export async function allFilesHolding(tree: Tree, block: string[]): Promise<string[]> {
  const files = await wholeTrees.get({ first: tree, second: tree, version: `${tree.version}` }, async () =>
    tree.fingerprints([...(await tree.entries()).keys()]),
  );
  return pathsHolding(files, block);
}

function nameBonus(path: string, other: string): number {
  return baseName(path) === baseName(other) ? SAME_NAME_BONUS : 0;
}

// A missing file was renamed to the one new file that has most of its lines. A letter is a line here.
//
//   before                 after
//   x.py: a b c d          y.py: a b c e                   renamed to y.py
//   x.py: a b c d          y.py: a e f g                   no: too little is kept
//   x.py: a b              y.py: a b c d e f g h i         no: mostly other code
//   x.py: a b c d          y.py: a b c d   z.py: a b c d   no: either may be it
//   x.py: a b  y.py: a b   y.py: a b c                     no: y.py is not new
async function findRename(
  from: Tree,
  to: Tree,
  path: string,
  before: SourceText,
  mayEnter?: (path: string) => boolean,
): Promise<string | undefined> {
  const worded = new Set(fingerprint(before.lines.filter((line) => LETTER_OR_DIGIT.test(line)).join("\n")));
  const [oldEntries, files] = await Promise.all([from.entries(), changedFiles(from, to)]);
  const scored = [...files].flatMap(([candidate, lines]) => {
    if (oldEntries.has(candidate) || mayEnter?.(candidate) === false) return [];
    const sizes = Math.min(lines.length, before.lineCount) / Math.max(lines.length, before.lineCount);
    if (sizes < RENAME_LIKENESS / 2) return [];
    const kept = new Set(lines.filter((hash) => worded.has(hash))).size / worded.size;
    if (kept < RENAME_LIKENESS) return [];
    return { candidate, score: kept + sizes / 100 + nameBonus(candidate, path) };
  });
  const [best, second] = scored.sort((a, b) => b.score - a.score);
  if (!best || best.score === second?.score) return undefined;
  return (await hasCloserOrigin(from, to, best.candidate, path, files)) ? undefined : best.candidate;
}

// Of two look-alike files that are both gone, only the closer one was renamed to the new file.
//
//   before                          after
//   x.py: a b c d   y.py: a b c e   z.py: a b c e   y.py was renamed, and x.py deleted
//   x.py: a b c d   y.py: a b c d   z.py: a b c d   either may have been renamed
async function hasCloserOrigin(
  from: Tree,
  to: Tree,
  candidate: string,
  path: string,
  files: Fingerprints,
): Promise<boolean> {
  const lines = new Set(files.get(candidate));
  const [present, oldFiles] = await Promise.all([to.entries(), changedFiles(to, from)]);
  const closeness = (origin: string, old: Int32Array): number =>
    new Set(old.filter((hash) => lines.has(hash))).size / Math.max(new Set(old).size, lines.size) +
    nameBonus(origin, candidate);
  const own = closeness(path, oldFiles.get(path) ?? new Int32Array());
  // Shorter files cannot be as close, which saves comparing them.
  const fewestLines = lines.size * (own - SAME_NAME_BONUS);
  return [...oldFiles].some(
    ([origin, old]) =>
      origin !== path && !present.has(origin) && old.length >= fewestLines && closeness(origin, old) >= own,
  );
}

/** The new file that has taken over most of a missing one, if one clearly has. */
export async function renamedTo(
  from: Tree,
  to: Tree,
  path: string,
  before: SourceText,
  mayEnter?: (path: string) => boolean,
): Promise<string | undefined> {
  const files = await changedFiles(from, to);
  return renames.get({ first: before, second: files, key: `${path} ${!mayEnter}` }, () =>
    findRename(from, to, path, before, mayEnter),
  );
}
