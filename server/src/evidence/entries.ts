// Questions about a tree's list of files.
import { pathAndParents } from "../audit/values";
import { memoize } from "./memoize";
import type { Entries, NoText } from "./repository";

export function foldersIn(entries: Entries): Set<string> {
  const folders = new Set<string>(["."]);
  for (const path of entries.keys()) {
    for (
      let end = path.lastIndexOf("/");
      end > 0 && !folders.has(path.slice(0, end));
      end = path.lastIndexOf("/", end - 1)
    ) {
      folders.add(path.slice(0, end));
    }
  }
  return folders;
}

const foldersOf = memoize(foldersIn);

export function kindOf(entries: Entries, path: string): "file" | NoText {
  const kind = entries.get(path)?.kind;
  if (kind) return kind;
  const above = pathAndParents(path)
    .map((each) => entries.get(each)?.kind)
    .find(Boolean);
  if (above && above !== "file") return above;
  return foldersOf(entries).has(path) ? "folder" : "missing";
}

export const sparseFiles = memoize((entries: Entries): string[] => {
  const paths: string[] = [];
  for (const [path, { kind }] of entries) if (kind === "sparse") paths.push(path);
  return paths;
});

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

const pathsByName = memoize((entries: Entries): Map<string, string[]> => {
  const byName = new Map<string, string[]>();
  for (const [path, { kind }] of entries) {
    if (kind !== "file") continue;
    const name = baseName(path);
    const paths = byName.get(name);
    if (paths) paths.push(path);
    else byName.set(name, [path]);
  }
  return byName;
});

export function namesakes(entries: Entries, path: string): string[] {
  return pathsByName(entries).get(baseName(path)) ?? [];
}

/** The file that a mention names: by its full path, or by an ending that no other file has. */
export function resolveMention(entries: Entries, written: string): string | undefined {
  if (entries.get(written)?.kind === "file") return written;
  const matches = namesakes(entries, written).filter((path) => path.endsWith(`/${written}`));
  return matches.length === 1 ? matches[0] : undefined;
}

const differences = memoize((from: Entries) =>
  memoize((to: Entries): string[] => {
    const paths: string[] = [];
    for (const [path, { kind, id }] of to)
      if (kind === "file" && (id === undefined || id !== from.get(path)?.id)) paths.push(path);
    return paths;
  }),
);

/** The files of `to` that are new, or may differ from those of `from`. */
export function differingFiles(from: Entries, to: Entries): string[] {
  return differences(from)(to);
}

export function isInScope(path: string, scope: string): boolean {
  return scope === "." || path === scope || path.startsWith(`${scope}/`);
}
