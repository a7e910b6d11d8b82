// Finds the files that text may have moved to. It goes by content, so an uncommitted rename counts like any other.

import { cached, memoize } from "../audit/memoize";
import { baseName, differingFiles } from "./entries";
import type { Tree } from "./repository";
import { fingerprint, type SourceText } from "./source-text";

const RENAME_LIKENESS = 0.5;

const changes = memoize((_from: Tree) => memoize((_to: Tree) => new Map<string, Promise<Map<string, Int32Array>>>()));

/** The fingerprints of the files of `to` that are new or may have changed. */
function changedFiles(from: Tree, to: Tree): Promise<Map<string, Int32Array>> {
  const known = changes(from)(to);
  const version = `${from.version} ${to.version}`;
  if (!known.has(version)) known.clear();
  return cached(known, version, async () => {
    try {
      const [old, fresh] = await Promise.all([from.entries(), to.entries()]);
      const unsaved = [...from.unsaved, ...to.unsaved].filter((path) => fresh.has(path));
      return await to.fingerprints([...new Set([...differingFiles(old, fresh), ...unsaved])]);
    } catch (error) {
      known.clear();
      throw error;
    }
  });
}

/** The new and changed files of `to` that may hold the block. */
export async function filesHolding(from: Tree, to: Tree, block: string[]): Promise<string[]> {
  const longest = block.toSorted((a, b) => b.length - a.length).slice(0, 3);
  const hashes = [...fingerprint(`${longest.join("\n")}\n`)];
  return [...(await changedFiles(from, to))].flatMap(([path, lines]) =>
    hashes.every((hash) => lines.includes(hash)) ? path : [],
  );
}

async function findRename(from: Tree, to: Tree, path: string, before: SourceText): Promise<string | undefined> {
  const telling = new Set(fingerprint(before.lines.filter((line) => /[\p{L}\p{N}]/u.test(line)).join("\n")));
  const [oldEntries, files] = await Promise.all([from.entries(), changedFiles(from, to)]);
  const scored = [...files].flatMap(([candidate, lines]) => {
    if (oldEntries.has(candidate) || lines.length < telling.size * RENAME_LIKENESS) return [];
    const kept = new Set(lines.filter((hash) => telling.has(hash))).size / telling.size;
    const sizes = Math.min(lines.length, before.lineCount) / Math.max(lines.length, before.lineCount);
    if (kept < RENAME_LIKENESS || sizes < RENAME_LIKENESS / 2) return [];
    return { candidate, score: kept + sizes / 100 + (baseName(candidate) === baseName(path) ? 0.05 : 0) };
  });
  const [best, second] = scored.sort((a, b) => b.score - a.score);
  return best && best.score !== second?.score && !(await hasCloserOrigin(from, to, best.candidate, path, files))
    ? best.candidate
    : undefined;
}

/** Of two look-alike files that are both gone, only the closer one was renamed to the new file. */
async function hasCloserOrigin(
  from: Tree,
  to: Tree,
  candidate: string,
  path: string,
  files: Map<string, Int32Array>,
): Promise<boolean> {
  const lines = new Set(files.get(candidate));
  const [present, oldFiles] = await Promise.all([to.entries(), changedFiles(to, from)]);
  const closeness = (origin: string, old: Int32Array): number =>
    new Set(old.filter((hash) => lines.has(hash))).size / Math.max(new Set(old).size, lines.size) +
    (baseName(origin) === baseName(candidate) ? 0.05 : 0);
  const own = closeness(path, oldFiles.get(path) ?? new Int32Array());
  return [...oldFiles].some(
    ([origin, old]) =>
      origin !== path &&
      !present.has(origin) &&
      old.length >= lines.size * (own - 0.05) &&
      closeness(origin, old) >= own,
  );
}

const renames = memoize((_before: SourceText) =>
  memoize((_files: object) => new Map<string, Promise<string | undefined>>()),
);

/** The new file that has taken over most of a missing one, if one clearly has. */
export async function renamedTo(from: Tree, to: Tree, path: string, before: SourceText): Promise<string | undefined> {
  const known = renames(before)(await changedFiles(from, to));
  return cached(known, path, () => findRename(from, to, path, before));
}
