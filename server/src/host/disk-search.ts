// Searches the saved files of the working tree. After a save, only the saved files are searched again.
import { LRUCache } from "lru-cache";
import { isInScope } from "../evidence/entries";
import type { Hit, Tree } from "../evidence/repository";
import type { SearchPlan } from "../evidence/search-command";
import { withCopiesOf } from "./copies";
import { probe } from "./disk";
import { Jobs } from "./jobs";
import { scan } from "./ripgrep";
import { SharedScans } from "./shared-scan";

/** Below this many, a scan costs little more than starting ripgrep. */
const FILES_WORTH_SHARING = 1000;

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

  private readonly shared: SharedScans;

  constructor(
    private readonly root: string,
    private readonly working: Tree,
  ) {
    this.shared = new SharedScans(root);
  }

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
    if (previous && changed.length === 0) return { ...previous, seen };
    const fresh = previous && (await withCopiesOf(this.root, changed, (copies) => copies.scan(plan, rules, signal)));
    if (previous && fresh) {
      const kept = previous.hits.filter((hit) => !changed.some((path) => isInScope(hit.path, path)));
      return { ...previous, hits: [...kept, ...fresh], seen };
    }

    const takenAt = Date.now();
    const paths = plan.paths.filter((path) => ["file", "folder"].includes(probe(this.root, path).kind));
    const isLarge = (await this.working.entries()).size >= FILES_WORTH_SHARING;
    const shared = isLarge ? await this.shared.hits(plan, rules, paths, signal) : undefined;
    return { hits: shared ?? (await scan(this.root, plan, rules, paths, signal)), takenAt, seen };
  }
}
