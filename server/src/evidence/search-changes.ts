// What changed between two trees, as far as it bears on which files a search reads.
import { posix } from "node:path";
import { cached, VersionedCache } from "../audit/memoize";
import { baseName, pathsWhere } from "./entries";
import type { Entries, Tree } from "./repository";
import { fingerprint } from "./source-text";

const RENAME_LIKENESS = 0.5;
/** A line that more of the lost files have, such as one of a licence, says nothing of where any of them went. */
const MOST_FILES_WITH_LINE = 20;
/** More new files that are equally like a lost one are boilerplate. */
const MOST_HEIRS = 3;
const LETTER_OR_DIGIT = /[\p{L}\p{N}]/u;

const changes = new VersionedCache<Entries, Entries, string[]>();

/** The files, links and submodules of `to` that are new, or may differ from those of `from`. */
export function changedPaths(from: Entries, to: Entries): string[] {
  return changes.get({ first: from, second: to }, () =>
    pathsWhere(to, ({ kind, id }, path) => {
      const old = from.get(path);
      // With no id, another repository lies in the working tree untracked.
      if (kind === "sparse" || (kind === "submodule" && id === undefined)) return false;
      return id === undefined || id !== old?.id || kind !== old.kind;
    }),
  );
}

/** For each lost file, the new one that has most of its lines. */
async function pairByContent(lost: string[], added: string[], from: Tree, to: Tree): Promise<[string, string][]> {
  const [files, prints] = await Promise.all([
    Promise.all(lost.map(async (path) => from.file(path))),
    to.fingerprints(added),
  ]);
  const olds = files.flatMap((file, index) => {
    if (file.kind !== "text") return [];
    const lines = new Set(fingerprint(file.lines.filter((line) => LETTER_OR_DIGIT.test(line)).join("\n")));
    return { path: lost[index] ?? "", lines, height: file.lineCount, best: { score: 0, paths: [] as string[] } };
  });
  const holders = new Map<number, typeof olds>();
  for (const old of olds) for (const line of old.lines) cached(holders, line, () => []).push(old);
  for (const [path, lines] of prints) {
    const shared = new Map<(typeof olds)[number], number>();
    for (const line of new Set(lines)) {
      const holding = holders.get(line) ?? [];
      if (holding.length <= MOST_FILES_WITH_LINE)
        for (const old of holding) shared.set(old, (shared.get(old) ?? 0) + 1);
    }
    for (const [old, count] of shared) {
      const kept = count / old.lines.size;
      const sizes = Math.min(lines.length, old.height) / Math.max(lines.length, old.height);
      const score = kept + sizes / 100;
      if (kept < RENAME_LIKENESS || sizes < RENAME_LIKENESS / 2 || score < old.best.score) continue;
      old.best = { score, paths: score > old.best.score ? [path] : [...old.best.paths, path] };
    }
  }
  // The closest origin comes last, and so wins.
  return olds
    .sort((a, b) => a.best.score - b.best.score)
    .flatMap((old) => old.best.paths.slice(0, MOST_HEIRS).map((path): [string, string] => [path, old.path]));
}

/** Where the only lost file and the only new file that have some name in common. */
function pairByName(lost: string[], added: string[], nameOf: (path: string) => string): [string, string][] {
  const grouped = (paths: string[]): Map<string, string[]> => {
    const groups = new Map<string, string[]>();
    for (const path of paths) cached(groups, nameOf(path), () => []).push(path);
    return groups;
  };
  const origins = grouped(lost);
  return [...grouped(added)].flatMap(([name, [path, another]]): [string, string][] => {
    const [origin, rival] = origins.get(name) ?? [];
    return path && origin && !another && !rival ? [[path, origin]] : [];
  });
}

const withoutExtension = (path: string): string => path.slice(0, path.length - posix.extname(path).length);

const renames = new VersionedCache<Entries, Entries, Promise<Map<string, string>>>();

/**
 * The old name of each file that may have been renamed. Unlike `renamedTo`, it pairs all files in one pass, and takes
 * a doubtful pair too: nothing is approved by it.
 *
 *   before              after
 *   src/a.py: a b c     lib/b.py: a b c d    most lines are kept
 *   src/a.py: a b c     lib/a.py: x y        the only lost and new files of that name
 *   src/a.py: a b c     src/a.pyw: x y       the same, but for the extension
 */
export async function formerNames(from: Tree, to: Tree): Promise<Map<string, string>> {
  const [old, fresh] = await Promise.all([from.entries(), to.entries()]);
  return renames.get({ first: old, second: fresh }, async () => {
    const lost = pathsWhere(old, ({ kind }, path) => kind === "file" && !fresh.has(path));
    const added = changedPaths(old, fresh).filter((path) => fresh.get(path)?.kind === "file" && !old.has(path));
    if (lost.length === 0 || added.length === 0) return new Map();
    return new Map([
      ...pairByName(lost, added, baseName),
      ...pairByName(lost, added, withoutExtension),
      ...(await pairByContent(lost, added, from, to)),
    ]);
  });
}
