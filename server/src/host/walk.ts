// Lists a folder's files. Unlike ripgrep, it tells of each link and of each folder that it could not read.
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { codeOf } from "./file-errors";

const SKIPPED = new Set([".git", "node_modules"]);

export interface Listing {
  files: string[];
  /** Not followed. */
  links: string[];
  closed: { path: string; error: unknown }[];
}

/** A depth of 1 lists the folder alone. */
export async function walk(folder: string, isWanted: (name: string) => unknown, depth = Infinity): Promise<Listing> {
  const listing: Listing = { files: [], links: [], closed: [] };
  const visit = async (path: string, levels: number): Promise<void> => {
    const entries = await readdir(path, { withFileTypes: true }).catch((error: unknown) => {
      // A name that is not UTF-8 cannot be spelt, so such a folder only seems to have been deleted meanwhile.
      if (codeOf(error) !== "ENOENT" || path.includes("\uFFFD")) listing.closed.push({ path, error });
      return [];
    });
    const below: Promise<void>[] = [];
    for (const entry of entries) {
      if (SKIPPED.has(entry.name)) continue;
      if (entry.isSymbolicLink()) listing.links.push(join(path, entry.name));
      else if (entry.isDirectory() && levels > 1) below.push(visit(join(path, entry.name), levels - 1));
      else if (entry.isFile() && isWanted(entry.name)) listing.files.push(join(path, entry.name));
    }
    await Promise.all(below);
  };
  await visit(folder, depth);
  return listing;
}
