// Reads inside a folder, and only there.
import { lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { LIMITS } from "../audit/limits";
import { cached } from "../audit/memoize";
import type { NoText } from "../evidence/repository";
import { realPath } from "./location";
import { compareWithReal, folded, placeIn } from "./paths";

export type OnDisk = { kind: "file"; size: number } | { kind: NoText };

export function isLink(path: string): boolean {
  try {
    return lstatSync(path).isSymbolicLink();
  } catch {
    return false;
  }
}

/** The root must be a real path. A symbolic link anywhere below it is not followed. */
export function probe(root: string, path: string): OnDisk {
  const full = placeIn(root, path);
  if (!full) return { kind: "outside" };
  try {
    const stats = lstatSync(full);
    const real = compareWithReal(full, realPath(full));
    if (stats.isSymbolicLink() || real === "behind-link") return { kind: "link" };
    // On a disk that ignores letter case, ripgrep knows the file by its other name.
    if (real === "other-case") return { kind: "missing" };
    return stats.isFile()
      ? { kind: "file", size: stats.size }
      : { kind: stats.isDirectory() ? "folder" : "unreadable" };
  } catch (error) {
    return { kind: (error as NodeJS.ErrnoException).code === "EACCES" ? "unreadable" : "missing" };
  }
}

export function readWithin(root: string, path: string, mostBytes: number): Buffer | { kind: NoText } {
  const found = probe(root, path);
  if (found.kind !== "file") return found;
  try {
    return found.size > mostBytes ? { kind: "too-large" } : readFileSync(join(root, path));
  } catch {
    return { kind: "unreadable" };
  }
}

/** Empty where it cannot be read. */
export function readText(root: string, path: string): string {
  const bytes = readWithin(root, path, LIMITS.citedFileBytes);
  return Buffer.isBuffer(bytes) ? bytes.toString() : "";
}

/** What a symbolic link holds. It is not followed. */
export function readLink(root: string, path: string): string | undefined {
  try {
    return readlinkSync(join(root, path));
  } catch {
    return undefined;
  }
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

/** Gives the name that a path has in its folders' listings, whatever its letter case or Unicode form there. */
export function spellingsOnDisk(root: string): (path: string) => string | undefined {
  const listings = new Map<string, string[]>();
  return (path) => {
    const found: string[] = [];
    for (const name of path.split("/")) {
      const folder = join(root, ...found);
      const names = cached(listings, folder, () => namesIn(folder));
      const wanted = folded(name);
      const spelling = names.includes(name) ? name : names.find((each) => folded(each) === wanted);
      if (spelling === undefined) return undefined;
      found.push(spelling);
    }
    return found.join("/");
  };
}
