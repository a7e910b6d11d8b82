// Questions about a tree's list of files.

import { cached, memoize } from "../audit/memoize";
import { normalizePath, pathAndParents } from "../audit/values";
import type { Entries, Entry, NoText } from "./repository";

/** By `forEach`, since a listing is long and `for…of` makes a pair for each entry. */
export function pathsWhere(entries: Entries, test: (entry: Entry, path: string) => boolean): string[] {
  const paths: string[] = [];
  entries.forEach((entry, path) => {
    if (test(entry, path)) paths.push(path);
  });
  return paths;
}

export const foldersOf = memoize((entries: Entries): Set<string> => {
  const folders = new Set<string>(["."]);
  entries.forEach((_, path) => {
    let end = path.lastIndexOf("/");
    for (; end > 0 && !folders.has(path.slice(0, end)); end = path.lastIndexOf("/", end - 1))
      folders.add(path.slice(0, end));
  });
  return folders;
});

const NOT_ASCII = /[^\0-\x7f]/;

const byComposedName = memoize((entries: Entries): Map<string, string> => {
  const accented = [...entries.keys(), ...foldersOf(entries)].filter((path) => NOT_ASCII.test(path));
  return new Map(accented.map((path) => [path.normalize(), path]));
});

/** A path as the tree spells it: `é` may be one character (NFC) or two (NFD), and nobody can see which. */
export function spelledAs(entries: Entries, path: string): string {
  if (!NOT_ASCII.test(path) || entries.has(path) || foldersOf(entries).has(path)) return path;
  return byComposedName(entries).get(path.normalize()) ?? path;
}

export function kindOf(entries: Entries, written: string): "file" | NoText {
  const path = spelledAs(entries, written);
  const kind = entries.get(path)?.kind;
  if (kind) return kind;
  const above = pathAndParents(path)
    .map((each) => entries.get(each)?.kind)
    .find(Boolean);
  if (above && above !== "file") return above;
  return foldersOf(entries).has(path) ? "folder" : "missing";
}

export const sparseFiles = memoize((entries: Entries) => pathsWhere(entries, (entry) => entry.kind === "sparse"));

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

const pathsByName = memoize((entries: Entries): Map<string, string[]> => {
  const byName = new Map<string, string[]>();
  entries.forEach((entry, path) => {
    if (entry.kind === "file") cached(byName, baseName(path).normalize(), () => []).push(path);
  });
  return byName;
});

export function namesakes(entries: Entries, path: string): string[] {
  return pathsByName(entries).get(baseName(path).normalize()) ?? [];
}

/**
 * The file that a mention names: by its full path, or by an ending that no other file has. Where several have it, the
 * audit's subpath decides: the path from there, or else the only one in there.
 */
export function resolveMention(entries: Entries, written: string, subpath?: string): string | undefined {
  const full = spelledAs(entries, written);
  if (entries.get(full)?.kind === "file") return full;
  const ending = `/${written.normalize()}`;
  const matches = namesakes(entries, written).filter((path) => path.normalize().endsWith(ending));
  if (matches.length <= 1 || !subpath) return matches.length === 1 ? matches[0] : undefined;
  const folder = normalizePath(subpath)
    .replace(/^\/+|\/+$/g, "")
    .normalize();
  const within = matches.filter((path) => isInScope(path.normalize(), folder));
  return within.length === 1 ? within[0] : within.find((path) => path.normalize() === folder + ending);
}

const differences = memoize((from: Entries) =>
  memoize((to: Entries) =>
    pathsWhere(to, ({ kind, id }, path) => kind === "file" && (id === undefined || id !== from.get(path)?.id)),
  ),
);

/** The files of `to` that are new, or may differ from those of `from`. */
export function differingFiles(from: Entries, to: Entries): string[] {
  return differences(from)(to);
}

export function isInScope(path: string, scope: string): boolean {
  return scope === "." || path === scope || path.startsWith(`${scope}/`);
}
