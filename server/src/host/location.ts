// Finds a repository by its `.git`, without asking git: a repository's config may name any folder as its work tree.
import { existsSync, readdirSync, readFileSync, readlinkSync, realpathSync, statSync } from "node:fs";
import nativePaths, { basename, dirname, join, type PlatformPath, resolve } from "node:path";

/** As on Linux. */
const MOST_LINKS = 40;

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

/** Like `realPath`, but it also follows a link to a file that does not exist yet. */
export function linkTarget(path: string): string {
  let target = realPath(resolve(path));
  try {
    for (let links = 0; links < MOST_LINKS; links++) target = realPath(resolve(dirname(target), readlinkSync(target)));
  } catch {
    // It is not a link, so it is the end.
  }
  return target;
}

export function withSlashes(path: string, { sep }: PlatformPath = nativePaths): string {
  return path.split(sep).join("/");
}

/** The path from the root with `/`, if it is inside. */
export function pathWithin(root: string, path: string, paths: PlatformPath = nativePaths): string | undefined {
  const inner = paths.relative(root, path);
  const leaves = inner === ".." || inner.startsWith(`..${paths.sep}`) || paths.isAbsolute(inner);
  return leaves ? undefined : withSlashes(inner, paths);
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
