// Finds a repository by its `.git`, without asking git: a repository's config may name any folder as its work tree.
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";

export interface Location {
  root: string;
  /** None for a folder that is in no repository. */
  git?: { dir: string; commonDir: string };
}

/** With symbolic links resolved as far as the path exists, and the letter case that the disk has. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    const parent = dirname(path);
    return parent === path ? path : join(realPath(parent), basename(path));
  }
}

/** The path from the root with `/`, if it is inside. */
export function pathWithin(root: string, path: string): string | undefined {
  const inner = relative(root, path);
  return inner === ".." || inner.startsWith(`..${sep}`) || isAbsolute(inner) ? undefined : inner.split(sep).join("/");
}

/** A short file of git's own, or nothing. */
export function readSmall(path: string): string {
  try {
    const stats = statSync(path);
    return stats.isFile() && stats.size < 1_000_000 ? readFileSync(path, "utf8") : "";
  } catch {
    return "";
  }
}

function repositoryAt(root: string): Location | undefined {
  const marker = join(root, ".git");
  const pointer = /^gitdir: (.+)/.exec(readSmall(marker))?.[1];
  const dir = pointer ? resolve(root, pointer.trim()) : marker;
  if (!existsSync(join(dir, "HEAD"))) return undefined;
  return { root, git: { dir, commonDir: resolve(dir, readSmall(join(dir, "commondir")).trim()) } };
}

/** The repository that holds a folder, or else the folder alone. */
export function locate(folder: string): Location {
  const start = realPath(resolve(folder));
  for (let each = start; ; each = dirname(each)) {
    const found = repositoryAt(each);
    if (found || dirname(each) === each) return found ?? { root: start };
  }
}

/** The clones that lie directly in a folder. */
export function clonesIn(folder: string): string[] {
  try {
    const children = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isDirectory());
    return children.map((entry) => join(folder, entry.name)).filter((path) => repositoryAt(path));
  } catch {
    return [];
  }
}
