// Files written to the temporary folder for ripgrep to search.
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { LIMITS, printMegabytes } from "../audit/limits";
import { cached } from "../audit/memoize";
import { Refusal } from "../audit/refusal";
import { clip, leavesRepository } from "../audit/values";
import type { Hit } from "../evidence/repository";
import type { SearchPlan } from "../evidence/search-command";
import type { CommitTree } from "./commit-tree";
import { probe, readWithin } from "./disk";
import { scan } from "./ripgrep";
import { remove, scratchFolder } from "./scratch";

/** Beyond this many, copying files costs more than a scan of the whole scope. */
const MOST_FILES_COPIED = 100;

export class Copies {
  readonly folder = scratchFolder();
  private readonly written = new Set<string>();
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly isFolderInOriginal: (path: string) => boolean) {}

  write(path: string, bytes: Buffer): void {
    // An old tree may hold any name, and on Windows a backslash or colon in one would lead elsewhere.
    if (leavesRepository(path) || (process.platform === "win32" && /[\\:]/.test(path))) {
      throw new Refusal(`the commit holds a file with the unsafe name ${clip(path)}`);
    }
    const target = join(this.folder, path);
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, bytes, { flag: "wx" });
    this.written.add(path);
  }

  /** Writes those of a commit's files that are not here yet. */
  add(tree: CommitTree, paths: string[]): Promise<void> {
    const added = this.queue.then(() =>
      this.writeMissing(
        tree,
        paths.filter((path) => !this.written.has(path)),
      ),
    );
    this.queue = added.catch(() => undefined);
    return added;
  }

  private async writeMissing(tree: CommitTree, paths: string[]): Promise<void> {
    const entries = await tree.entries();
    const pathsById = new Map<string, string[]>();
    for (const path of paths) cached(pathsById, entries.get(path)?.id ?? "", () => []).push(path);
    const sizes = await tree.blobs.sizes([...pathsById.keys()]);
    let bytes = 0;
    for (const [id, copies] of pathsById) {
      const size = sizes.get(id);
      if (size === undefined)
        throw new Refusal(
          `${copies[0]} is not in this partial clone; get it with: git fetch --refetch --no-filter origin ${tree.commit}`,
        );
      bytes += size * copies.length;
    }
    if (paths.length > LIMITS.searchFiles || bytes > LIMITS.searchFileBytes) {
      throw new Refusal(
        `more than ${LIMITS.searchFiles} files or ${printMegabytes(LIMITS.searchFileBytes)} differ from the working tree; check that commit out`,
      );
    }
    await tree.blobs.each(sizes, (id, content) => {
      for (const path of pathsById.get(id) ?? []) this.write(path, content);
    });
  }

  scan(plan: SearchPlan, rules: string, signal: AbortSignal): Promise<Hit[]> {
    // Given only files, ripgrep reads binary ones in another way, so a folder is kept even if it is empty here.
    for (const path of plan.paths.filter(this.isFolderInOriginal))
      mkdirSync(join(this.folder, path), { recursive: true });
    const present = plan.paths.filter((path) => existsSync(join(this.folder, path)));
    return scan(this.folder, plan, rules, present, signal);
  }
}

/**
 * To search some files of the working tree as a scan of their folders would: ripgrep applies no filter to a file that
 * it is given by name. None if the files are too many, or one is a folder.
 */
export async function withCopiesOf<T>(
  root: string,
  files: string[],
  use: (copies: Copies) => Promise<T>,
): Promise<T | undefined> {
  if (files.length > MOST_FILES_COPIED) return undefined;
  const copies = new Copies((path) => probe(root, path).kind === "folder");
  try {
    for (const path of new Set(files)) {
      const bytes = readWithin(root, path, LIMITS.citedFileBytes);
      if (Buffer.isBuffer(bytes)) copies.write(path, bytes);
      else if (bytes.kind !== "missing") return undefined;
    }
    return await use(copies);
  } finally {
    // Nobody waits for this, and an exit removes the folder too.
    setTimeout(() => remove(copies.folder), 100).unref();
  }
}
