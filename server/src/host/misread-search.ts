// Searches the files of the working tree that ripgrep would misread on disk: as git would store them, under git's names.
import { isInScope, kindOf } from "../evidence/entries";
import { type Entry, type Hit, Interruption } from "../evidence/repository";
import type { SearchPlan } from "../evidence/search-command";
import { Copies } from "./copies";
import { Jobs } from "./jobs";
import type { Listing } from "./listing";
import { Renewable } from "./scratch";
import { UnknowableFile } from "./unknowable-files";
import type { WorkingTree } from "./working-tree";

/** Only its filter could say what git would store for it. */
function isEditedBehindFilter(entry: Entry | undefined): boolean {
  return entry?.conversion === "filter" && entry.id === undefined;
}

/** Such a file has a count only where the disk and the index agree on its hits. Otherwise the filter may be the cause. */
function requireAgreement(paths: string[], stored: Hit[], onDisk: Hit[], { diskNames }: Listing): void {
  const linesOf = (hits: Hit[], name: string): string =>
    JSON.stringify(hits.flatMap(({ path, text }) => (path === name ? text : [])));
  const disputed = paths.find((path) => linesOf(stored, path) !== linesOf(onDisk, diskNames.get(path) ?? path));
  if (disputed) throw new UnknowableFile(disputed, "filtered", "its hits on disk are not those that git has stored");
}

export class MisreadSearch {
  private readonly copies = new Renewable(
    () => new Copies((path) => this.listing !== undefined && kindOf(this.listing.entries, path) === "folder"),
  );
  private readonly jobs = new Jobs<Hit[]>();
  /** What the copies and results are of. */
  private listing: Listing | undefined;

  constructor(private readonly working: WorkingTree) {}

  /** `onDisk` is what ripgrep found in the files as they are. */
  async hits(
    plan: SearchPlan,
    rules: string,
    listing: Listing,
    onDisk: Hit[],
    signal: AbortSignal | undefined,
  ): Promise<Hit[]> {
    const paths = [...listing.misread].filter((path) => plan.paths.some((scope) => isInScope(path, scope)));
    if (paths.length === 0) return [];
    // The save of a plain file keeps this set.
    if (listing.misread !== this.listing?.misread) {
      this.jobs.clear();
      this.copies.discard();
    }
    this.listing = listing;
    const work = (cancelled: AbortSignal): Promise<Hit[]> =>
      this.copies.use(async (copies) => {
        if (listing.misread !== this.listing?.misread) throw new Interruption("the files changed during the search");
        await this.write(copies, listing, paths);
        return copies.scan(plan, rules, cancelled);
      });
    const stored = await this.jobs.run(`${plan.key}\0${rules}`, work, signal);
    requireAgreement(
      paths.filter((path) => isEditedBehindFilter(listing.entries.get(path))),
      stored,
      onDisk,
      listing,
    );
    return stored;
  }

  private async write(copies: Copies, { entries, diskNames, staged }: Listing, paths: string[]): Promise<void> {
    const vouched: [string, string][] = [];
    for (const path of paths) {
      const entry = entries.get(path);
      if (!entry || copies.has(path)) continue;
      const id = isEditedBehindFilter(entry) ? staged.get(path) : entry.id;
      if (id) vouched.push([path, id]);
      else if (isEditedBehindFilter(entry)) copies.write(path, Buffer.alloc(0));
      else copies.write(path, await this.working.stored(entry, diskNames.get(path) ?? path));
    }
    if (this.working.blobs) await copies.add(this.working.blobs, vouched);
  }
}
