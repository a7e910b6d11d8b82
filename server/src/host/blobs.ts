// Blobs by id. Requests that are made together share one git process.
import { createHash } from "node:crypto";
import { LIMITS, MEGABYTE } from "../audit/limits";
import { cached } from "../audit/memoize";
import type { FileContent } from "../evidence/repository";
import { contentCache, contentOf } from "./content";
import type { Git } from "./git";

const BATCH_BYTES = 8 * MEGABYTE;

export class Blobs {
  private readonly contents = contentCache();
  private readonly loading = new Map<string, Promise<FileContent>>();
  private batch: { ids: string[]; loaded: Promise<Map<string, FileContent>> } | undefined;
  readonly fingerprints = new Map<string, Int32Array | undefined>();

  constructor(
    private readonly git: Git,
    private readonly working: { saved(path: string): FileContent },
  ) {}

  /** A fetch may have brought what was missing. */
  forgetMissing(): void {
    for (const [id, content] of [...this.contents.entries()])
      if (content.kind === "not-fetched") this.contents.delete(id);
  }

  /** Of the blobs that the clone has. */
  async sizes(ids: string[]): Promise<Map<string, number>> {
    return ids.length > 0 ? this.git.sizes([...new Set(ids)]) : new Map();
  }

  /** A few megabytes at a time, so that memory does not grow with the repository. */
  async each(sizes: Iterable<[string, number]>, visit: (id: string, bytes: Buffer) => void): Promise<void> {
    const batches: string[][] = [];
    let room = 0;
    for (const [id, size] of sizes) {
      if (size > room || batches.length === 0) {
        batches.push([]);
        room = BATCH_BYTES;
      }
      batches.at(-1)?.push(id);
      room -= size;
    }
    for (const ids of batches) for (const [id, bytes] of await this.git.blobs(ids)) visit(id, bytes);
  }

  /** Visits every id, with the reason where it has no text. */
  async eachContent(ids: string[], visit: (id: string, content: FileContent) => void): Promise<void> {
    const sizes = await this.sizes(ids);
    for (const id of ids) {
      const size = sizes.get(id);
      if (size === undefined || size > LIMITS.citedFileBytes)
        visit(id, { kind: size === undefined ? "not-fetched" : "too-large" });
    }
    await this.each(
      [...sizes].filter(([, size]) => size <= LIMITS.citedFileBytes),
      (id, bytes) => visit(id, contentOf(bytes)),
    );
  }

  private async loadBatch(ids: string[]): Promise<Map<string, FileContent>> {
    await new Promise(setImmediate);
    this.batch = undefined;
    const loaded = new Map<string, FileContent>();
    try {
      await this.eachContent(ids, (id, content) => {
        loaded.set(id, content);
        this.contents.set(id, content);
      });
    } finally {
      for (const id of ids) this.loading.delete(id);
    }
    return loaded;
  }

  /** Most cited files are on disk as they were pinned, which their hash proves with no process started. */
  private fromDisk(id: string, path: string): FileContent | undefined {
    const saved = this.working.saved(path);
    if (saved.kind !== "text") return undefined;
    const hash = createHash(id.length === 40 ? "sha1" : "sha256").update(`blob ${Buffer.byteLength(saved.text)}\0`);
    return hash.update(saved.text).digest("hex") === id ? cached(this.contents, id, () => saved) : undefined;
  }

  /** `path` is where the working tree may have the same content. */
  content(id: string, path: string): FileContent | Promise<FileContent> {
    return (
      this.contents.get(id) ??
      this.loading.get(id) ??
      this.fromDisk(id, path) ??
      cached(this.loading, id, async () => {
        if (!this.batch) {
          const ids: string[] = [];
          this.batch = { ids, loaded: this.loadBatch(ids) };
        }
        this.batch.ids.push(id);
        return (await this.batch.loaded).get(id) ?? { kind: "not-fetched" };
      })
    );
  }
}
