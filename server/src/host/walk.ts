// Lists a folder's files. Unlike ripgrep, it tells of each link and of each folder that it could not read.
import { type Dirent, readdirSync } from "node:fs";
import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { codeOf } from "./file-errors";

const SKIPPED = new Set([".git", "node_modules"]);
/** Reading without the thread pool is faster, but an editor must get its turn. */
const LONGEST_TURN_MILLISECONDS = 8;

export interface Listing {
  files: string[];
  /** Not followed. */
  links: string[];
  closed: { path: string; error: unknown }[];
}

function entriesOf(path: string, closed: Listing["closed"]): Dirent[] {
  try {
    return readdirSync(path, { withFileTypes: true });
  } catch (error) {
    // A name that is not UTF-8 cannot be spelt, so such a folder only seems to have been deleted meanwhile.
    if (codeOf(error) !== "ENOENT" || path.includes("\uFFFD")) closed.push({ path, error });
    return [];
  }
}

/** A depth of 1 lists the folder alone. */
export async function walk(folder: string, isWanted: (name: string) => unknown, depth = Infinity): Promise<Listing> {
  const listing: Listing = { files: [], links: [], closed: [] };
  const queue = [{ path: folder, levels: depth }];
  let turnStarted = Date.now();
  for (const { path, levels } of queue) {
    for (const entry of entriesOf(path, listing.closed)) {
      if (SKIPPED.has(entry.name)) continue;
      if (entry.isSymbolicLink()) listing.links.push(join(path, entry.name));
      else if (entry.isDirectory() && levels > 1) queue.push({ path: join(path, entry.name), levels: levels - 1 });
      else if (entry.isFile() && isWanted(entry.name)) listing.files.push(join(path, entry.name));
    }
    if (Date.now() - turnStarted < LONGEST_TURN_MILLISECONDS) continue;
    await nextTurn();
    turnStarted = Date.now();
  }
  return listing;
}
