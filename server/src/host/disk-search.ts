// Searches the saved files of the working tree. After a save, only the saved files are searched again.
import { LRUCache } from "lru-cache";
import { LIMITS } from "../audit/limits";
import { isInScope } from "../evidence/entries";
import type { Hit } from "../evidence/repository";
import type { SearchPlan } from "../evidence/search-command";
import { Copies } from "./copies";
import { probe, readWithin } from "./disk";
import { Jobs } from "./jobs";
import { scan } from "./ripgrep";
import { scanTogether } from "./shared-scan";

const MOST_FILES_RESCANNED = 50;

interface Scanned {
  hits: Hit[];
  /** When the last scan of the whole scope began. */
  takenAt: number;
  /** How many of the changes it has seen. */
  seen: number;
}

export class DiskSearch {
  private readonly jobs = new Jobs<Scanned>();
  private readonly latest = new LRUCache<string, Scanned>({ max: 2000 });
  /** The paths that changed since the last time that everything did. */
  private changes: string[] = [];

  constructor(private readonly root: string) {}

  changed(paths?: string[]): void {
    this.jobs.clear();
    if (paths && this.changes.length + paths.length < 10_000) this.changes.push(...paths);
    else {
      this.changes = [];
      this.latest.clear();
    }
  }

  /** `since` asks for hits that do not depend on having been told of every change before then. */
  async hits(plan: SearchPlan, rules: string, signal: AbortSignal | undefined, since = 0): Promise<Hit[]> {
    const key = `${plan.key}\0${rules}`;
    const work = async (cancelled: AbortSignal): Promise<Scanned> => {
      const { changes } = this;
      const previous = this.latest.get(key);
      const scanned = await this.scan(
        plan,
        rules,
        previous && previous.takenAt >= since ? previous : undefined,
        cancelled,
      );
      if (changes === this.changes) this.latest.set(key, scanned);
      return scanned;
    };
    const scanned = await this.jobs.run(key, work, signal);
    return (scanned.takenAt >= since ? scanned : await this.jobs.run(`${key}\0${since}`, work, signal)).hits;
  }

  private async scan(
    plan: SearchPlan,
    rules: string,
    previous: Scanned | undefined,
    signal: AbortSignal,
  ): Promise<Scanned> {
    const seen = this.changes.length;
    const isNear = (path: string): boolean =>
      plan.paths.some((scope) => isInScope(path, scope) || isInScope(scope, path));
    const changed = [...new Set(this.changes.slice(previous?.seen ?? seen))].filter(isNear);
    const updated =
      previous && changed.length <= MOST_FILES_RESCANNED
        ? await this.rescan(plan, rules, previous.hits, changed, signal)
        : undefined;
    if (previous && updated) return { ...previous, hits: updated, seen };

    const takenAt = Date.now();
    const paths = plan.paths.filter((path) => ["file", "folder"].includes(probe(this.root, path).kind));
    return { hits: await scanTogether(this.root, plan, rules, paths, signal), takenAt, seen };
  }

  /** Copies are searched, since ripgrep applies no filter to a file that it is given by name. None if a folder changed. */
  private async rescan(
    plan: SearchPlan,
    rules: string,
    hits: Hit[],
    changed: string[],
    signal: AbortSignal,
  ): Promise<Hit[] | undefined> {
    if (changed.length === 0) return hits;
    const copies = new Copies();
    try {
      for (const path of changed) {
        const bytes = readWithin(this.root, path, LIMITS.citedFileBytes);
        if (Buffer.isBuffer(bytes)) copies.write(path, bytes);
        else if (bytes.kind !== "missing") return undefined;
      }
      const kept = hits.filter((hit) => !changed.some((path) => isInScope(hit.path, path)));
      return [...kept, ...(await scan(copies.folder, plan, rules, copies.present(plan.paths), signal))];
    } finally {
      copies.dispose();
    }
  }
}
