import { leavesRepository } from "../audit/values";
import { kindOf, spelledAs } from "../evidence/entries";
import type { Entries, FileContent, Tree } from "../evidence/repository";
import type { Blobs } from "./blobs";
import { fingerprintOf } from "./content";

export class CommitTree implements Tree {
  readonly version = 0;
  readonly unsaved = [];

  constructor(
    readonly commit: string,
    private readonly listing: Entries,
    readonly blobs: Blobs,
  ) {}

  async entries(): Promise<Entries> {
    return this.listing;
  }

  async linkTarget(path: string): Promise<string | undefined> {
    const entry = this.listing.get(path);
    const target = entry?.kind === "link" ? await this.blobs.content(entry.id ?? "", path) : undefined;
    return target?.kind === "text" ? target.text : undefined;
  }

  async file(written: string): Promise<FileContent> {
    const path = spelledAs(this.listing, written);
    const kind = leavesRepository(path) ? "outside" : kindOf(this.listing, path);
    return kind === "file" ? this.blobs.content(this.listing.get(path)?.id ?? "", path) : { kind };
  }

  async fingerprints(paths: string[]): Promise<Map<string, Int32Array>> {
    const known = this.blobs.fingerprints;
    const files = paths.flatMap((path) => {
      const entry = this.listing.get(path);
      return entry?.kind === "file" && entry.id ? { path, id: entry.id } : [];
    });
    const unknown = new Map(files.filter(({ id }) => !known.has(id)).map(({ id, path }) => [id, path]));
    await this.blobs.eachContent([...unknown.keys()], (id, content) =>
      known.set(id, fingerprintOf(unknown.get(id) ?? "", content)),
    );
    return new Map(files.flatMap(({ path, id }) => (known.get(id) ? [[path, known.get(id) as Int32Array]] : [])));
  }
}
