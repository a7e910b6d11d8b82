import { LIMITS } from "../audit/limits";
import { cached } from "../audit/memoize";
import { isInScope, spelledAs } from "../evidence/entries";
import type { Entries, Entry, FileContent, Tree, Unknowable } from "../evidence/repository";
import { SourceText } from "../evidence/source-text";
import { Blobs } from "./blobs";
import { contentCache, contentOf, fingerprintOf } from "./content";
import { probe, readLink, readWithin } from "./disk";
import type { Git } from "./git";
import { IGNORE_FILES } from "./ignore-rules";
import { ATTRIBUTES_FILE, type Listing, listWorkingTree, lookAt } from "./listing";
import { coveredBy } from "./paths";

/** A change to one of these says something of other files. */
const RULE_FILES = [...IGNORE_FILES, ATTRIBUTES_FILE];
const FILES_BETWEEN_BREAKS = 50;

export class WorkingTree implements Tree {
  version = 0;
  /** Rises with each change on disk. */
  diskVersion = 0;
  readonly blobs: Blobs | undefined;
  private latest: { listing: Promise<Listing>; takenAt: number } | undefined;
  private readonly converted = new WeakMap<Entry, Promise<FileContent>>();
  private readonly contents = contentCache();
  private readonly prints = new Map<string, Int32Array | undefined>();
  private readonly buffers = new Map<string, SourceText>();

  constructor(
    private readonly root: string,
    private readonly git: Git | undefined,
  ) {
    this.blobs = git && new Blobs(git, this);
  }

  get unsaved(): string[] {
    return [...this.buffers.keys()];
  }

  /** The bytes on disk, with no conversion undone. */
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

  /** Each path may be a folder. With no paths, anything may have changed. */
  changedOnDisk(paths?: string[]): void {
    this.version++;
    this.diskVersion++;
    const isChanged = paths ? coveredBy(paths) : () => true;
    for (const cache of [this.contents, this.prints])
      for (const path of [...cache.keys()].filter(isChanged)) cache.delete(path);
    for (const [path, buffer] of this.buffers) if (this.isSaved(path, buffer)) this.buffers.delete(path);
    const latest = this.latest;
    this.latest = undefined;
    if (paths && latest)
      this.keep(
        latest.listing.then((listing) => this.updated(listing, paths)),
        latest.takenAt,
      );
  }

  /** Saving a plain file that is already listed needs no new listing. */
  private updated(listing: Listing, paths: string[]): Listing | Promise<Listing> {
    const isSave = (path: string): boolean =>
      listing.entries.get(path)?.kind === "file" &&
      !listing.misread.has(path) &&
      !RULE_FILES.some((name) => path.endsWith(name)) &&
      probe(this.root, path).kind === "file";
    if (!paths.every(isSave)) return listWorkingTree(this.root, this.git);
    const fresh = { ...listing, entries: new Map(listing.entries) };
    lookAt(this.root, fresh, paths);
    return fresh;
  }

  private keep(listing: Promise<Listing>, takenAt: number): Promise<Listing> {
    const latest = { listing, takenAt };
    this.latest = latest;
    listing.catch(() => {
      if (this.latest === latest) this.latest = undefined;
    });
    return listing;
  }

  /** `since` asks for a listing that does not depend on having been told of every change before then. */
  listing(since = 0): Promise<Listing> {
    return this.latest && this.latest.takenAt >= since
      ? this.latest.listing
      : this.keep(listWorkingTree(this.root, this.git), Date.now());
  }

  async entries(since = 0): Promise<Entries> {
    return (await this.listing(since)).entries;
  }

  /** What git would store for a file that it cannot vouch for. */
  async stored({ conversion }: Entry, diskName: string): Promise<Buffer | Unknowable> {
    if (conversion === "built-in") return (await this.git?.stored(diskName)) ?? "encoded";
    if (conversion) return conversion === "lfs" ? "lfs" : "filtered";
    const bytes = readWithin(this.root, diskName, LIMITS.searchFileBytes);
    return Buffer.isBuffer(bytes) ? bytes : "unreadable";
  }

  private read(path: string): FileContent {
    const bytes = readWithin(this.root, path, LIMITS.citedFileBytes);
    return Buffer.isBuffer(bytes) ? contentOf(bytes) : bytes;
  }

  private async unconverted(entry: Entry, diskName: string): Promise<FileContent> {
    if (entry.id && this.blobs) return this.blobs.content(entry.id, diskName);
    return cached(this.converted, entry, async () => {
      const bytes = await this.stored(entry, diskName);
      return Buffer.isBuffer(bytes) ? contentOf(bytes) : { kind: bytes };
    }).catch((error: unknown) => {
      this.converted.delete(entry);
      throw error;
    });
  }

  async file(written: string): Promise<FileContent> {
    const { entries, diskNames } = await this.listing();
    const path = spelledAs(entries, written);
    const entry = entries.get(path);
    const diskName = diskNames.get(path) ?? path;
    const buffer = this.buffers.get(diskName);
    if (!entry && [...diskNames.keys()].some((each) => isInScope(each, path))) return { kind: "folder" };
    if (entry?.kind === "link") return { kind: "link" };
    if (!entry?.conversion) return buffer ?? this.saved(diskName);
    if (!buffer) return this.unconverted(entry, diskName);
    // An editor has decoded the file, but nothing has undone a filter.
    return entry.conversion === "built-in" ? buffer : this.unconverted({ ...entry, id: undefined }, diskName);
  }

  async linkTarget(path: string): Promise<string | undefined> {
    const entry = (await this.entries()).get(path);
    if (entry?.kind !== "link") return undefined;
    const stored = entry.id === undefined ? undefined : await this.blobs?.content(entry.id, path);
    return stored?.kind === "text" ? stored.text : readLink(this.root, path);
  }

  async fingerprints(paths: string[]): Promise<Map<string, Int32Array>> {
    const { misread } = await this.listing();
    const result = new Map<string, Int32Array>();
    let read = 0;
    for (const path of paths) {
      if (!this.prints.has(path)) {
        if (++read % FILES_BETWEEN_BREAKS === 0) await new Promise(setImmediate);
        const content = misread.has(path) ? await this.file(path) : (this.buffers.get(path) ?? this.read(path));
        this.prints.set(path, fingerprintOf(path, content));
      }
      const print = this.prints.get(path);
      if (print) result.set(path, print);
    }
    return result;
  }
}
