// Files written to the temporary folder for ripgrep to search.
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { LIMITS, printMegabytes } from "../audit/limits";
import { cached } from "../audit/memoize";
import { Refusal } from "../audit/refusal";
import { clip, pathAndParents } from "../audit/values";
import { isInScope } from "../evidence/entries";
import type { Hit, Unknowable } from "../evidence/repository";
import type { SearchPlan } from "../evidence/search-command";
import type { Blobs } from "./blobs";
import { standInKind } from "./content";
import { probe, readWithin } from "./disk";
import { folded, placeIn } from "./paths";
import { scan } from "./ripgrep";
import { remove, scratchFolder, type Temporary } from "./scratch";
import { dependsOnContent, placeholderFor, UnknowableFile } from "./unknowable-files";

/** Beyond this many, copying files costs more than a scan of the whole scope. */
const MOST_FILES_COPIED = 100;

/** A folder in which no two names differ only in their case, which the disk may ignore. */
interface Layer {
  folder: string;
  /** Each file and folder, by its folded path. */
  spellings: Map<string, string>;
}

export class Copies implements Temporary {
  readonly path = scratchFolder();
  private readonly layers: Layer[] = [];
  /** How many names were written in each folder on disk. */
  private readonly ledger = new Map<string, number>([[this.path, 0]]);
  private readonly written = new Set<string>();
  /** Each has a placeholder, so that ripgrep can say whether a search would open it. */
  private readonly unknowable = new Map<string, Unknowable>();
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly isFolderInOriginal: (path: string) => boolean) {}

  get lacksBlobs(): boolean {
    return [...this.unknowable.values()].includes("not-fetched");
  }

  isWhole(): boolean {
    try {
      return [...this.ledger].every(([folder, count]) => readdirSync(folder).length >= count);
    } catch {
      return false;
    }
  }

  /** With no bytes, a folder. */
  private create(target: string, bytes?: Buffer): void {
    if (bytes) writeFileSync(target, bytes, { flag: "wx" });
    else {
      mkdirSync(target);
      this.ledger.set(target, 0);
    }
    this.ledger.set(dirname(target), (this.ledger.get(dirname(target)) ?? 0) + 1);
  }

  private layerFor(steps: string[]): Layer {
    const found = this.layers.find(({ spellings }) =>
      steps.every((step) => (spellings.get(folded(step)) ?? step) === step),
    );
    if (found) return found;
    const layer = { folder: join(this.path, String(this.layers.length)), spellings: new Map<string, string>() };
    this.create(layer.folder);
    this.layers.push(layer);
    return layer;
  }

  private put(path: string, bytes?: Buffer): void {
    const steps = pathAndParents(path);
    const { folder, spellings } = this.layerFor(steps);
    for (const step of steps.filter((each) => !spellings.has(folded(each)))) {
      const target = placeIn(folder, step);
      if (!target) throw new Refusal(`the commit holds a file with the unsafe name ${clip(path)}`);
      this.create(target, step === path ? bytes : undefined);
      spellings.set(folded(step), step);
    }
  }

  has(path: string): boolean {
    return this.written.has(path);
  }

  write(path: string, content: Buffer | Unknowable): void {
    if (this.written.has(path)) return;
    this.put(path, Buffer.isBuffer(content) ? content : placeholderFor(path));
    if (!Buffer.isBuffer(content)) this.unknowable.set(path, content);
    this.written.add(path);
  }

  /** Writes those of the files, each a path and a blob's id, that are not here yet. */
  add(blobs: Blobs, files: [string, string][]): Promise<void> {
    const added = this.queue.then(() =>
      this.writeBlobs(
        blobs,
        files.filter(([path]) => !this.written.has(path)),
      ),
    );
    this.queue = added.catch(() => undefined);
    return added;
  }

  private async writeBlobs(blobs: Blobs, files: [string, string][]): Promise<void> {
    const pathsById = new Map<string, string[]>();
    for (const [path, id] of files) cached(pathsById, id, () => []).push(path);
    const sizes = await blobs.sizes([...pathsById.keys()]);
    const bytes = files.reduce((sum, [, id]) => sum + (sizes.get(id) ?? 0), 0);
    if (files.length > LIMITS.searchFiles || bytes > LIMITS.searchFileBytes) {
      throw new Refusal(
        `more than ${LIMITS.searchFiles} files or ${printMegabytes(LIMITS.searchFileBytes)} differ from the working tree; check that commit out`,
      );
    }
    await blobs.each(sizes, (id, content) => {
      for (const path of pathsById.get(id) ?? []) this.write(path, standInKind(content) ?? content);
    });
    for (const [path] of files) if (!this.written.has(path)) this.write(path, "not-fetched");
  }

  private async scanLayers(plan: SearchPlan, rules: string, signal: AbortSignal | undefined): Promise<Hit[]> {
    const scans = this.layers.map(({ folder, spellings }) => {
      const present = plan.paths.filter((path) => path === "." || spellings.get(folded(path)) === path);
      return scan(folder, plan, rules, present, signal);
    });
    return (await Promise.all(scans)).flat();
  }

  /** Rejects if the search would read a file whose content is not known. `only` picks the files that count. */
  async scan(
    plan: SearchPlan,
    rules: string,
    signal: AbortSignal | undefined,
    only: (path: string) => boolean = () => true,
  ): Promise<Hit[]> {
    // Given only files, ripgrep reads binary ones in another way, so a folder is kept even if it is empty here.
    for (const path of plan.paths.filter(this.isFolderInOriginal)) {
      if (path === ".") this.layerFor([]);
      else this.put(path);
    }
    const doubts = [...this.unknowable].filter(
      ([path]) => only(path) && plan.paths.some((scope) => isInScope(path, scope)) && dependsOnContent(plan, path),
    );
    if (doubts.length > 0) {
      const listed = await this.scanLayers({ ...plan, matching: [], output: ["--files"] }, rules, signal);
      const opened = new Set(listed.map(({ path }) => path));
      const doubt = doubts.find(([path]) => opened.has(path));
      if (doubt) throw new UnknowableFile(...doubt);
    }
    return (await this.scanLayers(plan, rules, signal)).filter(({ path }) => only(path));
  }
}

/**
 * To search some files of the working tree as a scan of their folders would: ripgrep applies no filter to a file that
 * it is given by name. None if the files are too many, one is a folder, or the copies were removed meanwhile.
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
    const result = await use(copies);
    return copies.isWhole() ? result : undefined;
  } catch (error) {
    if (copies.isWhole()) throw error;
    return undefined;
  } finally {
    // Nobody waits for this, and an exit removes the folder too.
    setTimeout(() => remove(copies.path), 100).unref();
  }
}
