// Reads inside a folder, and only there.
import { lstatSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { leavesRepository } from "../audit/values";
import type { NoText } from "../evidence/repository";
import { realPath } from "./location";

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
  if (leavesRepository(path)) return { kind: "outside" };
  try {
    const full = resolve(root, path);
    const stats = lstatSync(full);
    const real = realPath(full);
    if (stats.isSymbolicLink() || real.toLowerCase().normalize() !== full.toLowerCase().normalize())
      return { kind: "link" };
    // On a disk that ignores letter case, the file has been renamed.
    if (real.normalize() !== full.normalize()) return { kind: "missing" };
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
