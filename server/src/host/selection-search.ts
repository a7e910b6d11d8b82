// Searches chosen files of a tree, as text and under no ignore rule, to find what a search of the tree passes over.
import { LRUCache } from "lru-cache";
import { cached } from "../audit/memoize";
import type { Hit, Tree } from "../evidence/repository";
import type { SearchPlan, Selection } from "../evidence/search-command";
import { CommitTree } from "./commit-tree";
import { Copies } from "./copies";
import { Renewable } from "./scratch";
import { UnknowableFile } from "./unknowable-files";
import type { WorkingTree } from "./working-tree";

const UTF_16_MARK = /^(\xfe\xff|\xff\xfe(?!\0\0))/;
const UTF_32_MARK = /^(\0\0\xfe\xff|\xff\xfe\0\0)/;
const IDLE_MILLISECONDS = 60_000;

/** ripgrep decodes UTF-16 that has a byte order mark. Without its NULs, ASCII in any other wide encoding is ASCII. */
function asText(bytes: Buffer): Buffer {
  const text = bytes.toString("latin1");
  if (UTF_16_MARK.test(text)) return bytes;
  return Buffer.from(text.replace(UTF_32_MARK, "").replaceAll("\0", "").replaceAll("\r\n", "\n"), "latin1");
}

export class SelectionSearch {
  private readonly filled = new WeakMap<Copies, Promise<void>>();
  /** Every save makes new selections, so the copies of old ones are let go. */
  private readonly copies = new LRUCache<Selection, Renewable<Copies>>({
    max: 500,
    ttl: IDLE_MILLISECONDS,
    ttlAutopurge: true,
    updateAgeOnGet: true,
    dispose: (copies) => copies.discard(),
  });

  constructor(private readonly working: WorkingTree) {}

  private async fill(copies: Copies, selection: Selection, tree: Tree): Promise<void> {
    const entries = await tree.entries();
    const diskNames = tree instanceof CommitTree ? undefined : (await this.working.listing()).diskNames;
    const namesById = new Map<string, string[]>();
    for (const [name, path] of selection) {
      const entry = path === undefined ? undefined : entries.get(path);
      if (path === undefined || !entry) copies.write(name, Buffer.alloc(0));
      else if (entry.id) cached(namesById, entry.id, () => []).push(name);
      else {
        const bytes = await this.working.stored(entry, diskNames?.get(path) ?? path);
        if (!Buffer.isBuffer(bytes)) throw new UnknowableFile(path, bytes);
        copies.write(name, asText(bytes));
      }
    }
    const { blobs } = this.working;
    await blobs?.each(await blobs.sizes([...namesById.keys()]), (id, bytes) => {
      for (const name of namesById.get(id) ?? []) copies.write(name, asText(bytes));
    });
    for (const name of selection.keys()) copies.write(name, "not-fetched");
  }

  async hits(plan: SearchPlan, selection: Selection, tree: Tree, signal?: AbortSignal): Promise<Hit[]> {
    if (selection.size === 0) return [];
    return cached(this.copies, selection, () => new Renewable(() => new Copies(() => false))).use(async (copies) => {
      await cached(this.filled, copies, () => this.fill(copies, selection, tree));
      return copies.scan(plan, "", signal);
    });
  }
}
