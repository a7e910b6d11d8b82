import { LIMITS } from "../audit/limits";
import { cached } from "../audit/memoize";
import type { Entries, Entry, FileContent, Tree } from "../evidence/repository";
import { SourceText } from "../evidence/source-text";
import { contentCache, contentOf, fingerprintOf } from "./content";
import { probe, readWithin } from "./disk";
import type { Git } from "./git";
import { IGNORE_FILES } from "./ignore-rules";
import { NotInstalled } from "./process";
import { listFiles } from "./ripgrep";

const FILES_BETWEEN_BREAKS = 50;

export class WorkingTree implements Tree {
  version = 0;
  /** Rises with each change on disk. */
  diskVersion = 0;
  private listing: { entries: Promise<Entries>; takenAt: number } | undefined;
  private readonly contents = contentCache();
  private readonly prints = new Map<string, Int32Array | undefined>();
  private readonly buffers = new Map<string, SourceText>();

  constructor(
    private readonly root: string,
    private readonly git: Git | undefined,
  ) {}

  get unsaved(): string[] {
    return [...this.buffers.keys()];
  }

  saved(path: string): FileContent {
    return cached(this.contents, path, () => this.read(path));
  }

  private isSaved(path: string, { text }: SourceText): boolean {
    const saved = this.saved(path);
    // An editor shows the bytes of a file that is not UTF-8 as replacement characters.
    return (
      saved.kind === "text" &&
      (saved.text === text || (text.includes("\uFFFD") && Buffer.from(saved.text, "latin1").toString() === text))
    );
  }

  /** Only text that differs from the disk is held, so an open file still follows a checkout. Returns whether anything changed. */
  setBuffer(path: string, text: string | undefined): boolean {
    const buffer = text === undefined || text.length > LIMITS.citedFileBytes ? undefined : new SourceText(text);
    if (buffer && !this.isSaved(path, buffer)) this.buffers.set(path, buffer);
    else if (!this.buffers.delete(path)) return false;
    this.prints.delete(path);
    this.version++;
    return true;
  }

  /** With no paths, anything may have changed. */
  changedOnDisk(paths?: string[]): void {
    this.version++;
    this.diskVersion++;
    for (const cache of [this.contents, this.prints]) {
      if (!paths) cache.clear();
      for (const path of paths ?? []) cache.delete(path);
    }
    for (const [path, buffer] of this.buffers) if (this.isSaved(path, buffer)) this.buffers.delete(path);
    const listing = this.listing;
    this.listing = undefined;
    if (!paths || !listing) return;
    // Saving a file that is already listed needs no new listing.
    const isSave = (entries: Entries, path: string): boolean =>
      entries.has(path) && !IGNORE_FILES.some((name) => path.endsWith(name));
    const updated = listing.entries.then((entries) =>
      paths.every((path) => isSave(entries, path)) ? this.withUnsure(new Map(entries), paths) : this.list(),
    );
    this.keep(updated, listing.takenAt);
  }

  private keep(entries: Promise<Entries>, takenAt: number): Promise<Entries> {
    const listing = { entries, takenAt };
    this.listing = listing;
    entries.catch(() => {
      if (this.listing === listing) this.listing = undefined;
    });
    return entries;
  }

  /** Looks at the paths that git cannot vouch for. */
  private withUnsure(entries: Map<string, Entry>, paths: string[]): Entries {
    for (const listed of paths) {
      const path = listed.replace(/\/$/, "");
      const { kind } = probe(this.root, path);
      // Git lists a folder only where it is another repository.
      if (kind === "file" || kind === "link" || listed.endsWith("/"))
        entries.set(path, { kind: kind === "file" || kind === "link" ? kind : "submodule" });
      else if (entries.get(path)?.kind !== "sparse") entries.delete(path);
    }
    return entries;
  }

  private async list(): Promise<Entries> {
    const listed = await this.git?.workingFiles(IGNORE_FILES).catch((error: unknown) => {
      if (!(error instanceof NotInstalled)) throw error;
    });
    if (listed) return this.withUnsure(listed.entries, listed.unsure);
    return new Map((await listFiles(this.root)).map((path) => [path, { kind: "file" }]));
  }

  /** `since` asks for a listing that does not depend on having been told of every change before then. */
  entries(since = 0): Promise<Entries> {
    return this.listing && this.listing.takenAt >= since ? this.listing.entries : this.keep(this.list(), Date.now());
  }

  private read(path: string): FileContent {
    const bytes = readWithin(this.root, path, LIMITS.citedFileBytes);
    return Buffer.isBuffer(bytes) ? contentOf(bytes) : bytes;
  }

  async file(path: string): Promise<FileContent> {
    return this.buffers.get(path) ?? this.saved(path);
  }

  async fingerprints(paths: string[]): Promise<Map<string, Int32Array>> {
    const result = new Map<string, Int32Array>();
    let read = 0;
    for (const path of paths) {
      if (!this.prints.has(path)) {
        if (++read % FILES_BETWEEN_BREAKS === 0) await new Promise(setImmediate);
        this.prints.set(path, fingerprintOf(path, this.buffers.get(path) ?? this.read(path)));
      }
      const print = this.prints.get(path);
      if (print) result.set(path, print);
    }
    return result;
  }
}
