// Counts at a commit without checking it out: ripgrep treats each file alone, so the working tree serves for the
// files that are the commit's, and only the others are written out.
import { differingFiles, isInScope, kindOf } from "../evidence/entries";
import { cached, memoize } from "../evidence/memoize";
import type { Entries, Hit } from "../evidence/repository";
import type { SearchPlan } from "../evidence/search-command";
import type { CommitTree } from "./commit-tree";
import { Copies } from "./copies";
import { DiskSearch } from "./disk-search";
import { ignoreRules } from "./ignore-rules";
import { Jobs } from "./jobs";
import { scan } from "./ripgrep";
import type { WorkingTree } from "./working-tree";

/** A count at a commit is kept for good, so it must not rest on a file watcher having told of every change. */
const FRESH_MILLISECONDS = 2000;

function inOrder(hits: Hit[]): Hit[] {
  return hits.sort((a, b) => (a.path === b.path ? (a.line ?? 0) - (b.line ?? 0) : a.path < b.path ? -1 : 1));
}

function variant(plan: SearchPlan, changes: Partial<SearchPlan>): SearchPlan {
  return { ...plan, ...changes, key: plan.key + JSON.stringify(changes) };
}

/** What another repository inside this one holds is in no checkout of it. */
const ownHits = memoize((hits: Hit[]) =>
  memoize((entries: Entries) => inOrder(hits.filter(({ path }) => kindOf(entries, path) !== "submodule"))),
);

export class Searcher {
  private readonly disk: DiskSearch;
  private readonly atCommits = new Jobs<Hit[]>();
  private readonly copies = new Map<string, Copies>();

  constructor(
    root: string,
    private readonly working: WorkingTree,
  ) {
    this.disk = new DiskSearch(root);
  }

  changed(paths?: string[]): void {
    this.disk.changed(paths);
    if (!paths) this.atCommits.forgetFailures();
  }

  /** The files in the search's scope that have a CRLF, where the search could tell. */
  private async crlfFiles(
    plan: SearchPlan,
    rules: string,
    signal: AbortSignal | undefined,
    since?: number,
  ): Promise<Set<string>> {
    if (!plan.seesLineEnds) return new Set();
    const listing = variant(plan, { matching: ["--regexp=\\r$"], output: ["--files-with-matches"] });
    return new Set((await this.disk.hits(listing, rules, signal, since)).map((hit) => hit.path));
  }

  async now(plan: SearchPlan, signal?: AbortSignal): Promise<Hit[]> {
    const rules = await ignoreRules(this.working, plan.ignoreFiles);
    const [entries, hits, crlf] = await Promise.all([
      this.working.entries(),
      this.disk.hits(plan, rules, signal),
      this.crlfFiles(plan, rules, signal),
    ]);
    if (crlf.size === 0) return ownHits(hits)(entries);
    // Line ends do not count: a line that matches with either kind is a hit.
    const lenient = await this.disk.hits(variant(plan, { matching: [...plan.matching, "--crlf"] }), rules, signal);
    return ownHits(lenient)(entries);
  }

  at(plan: SearchPlan, tree: CommitTree, signal?: AbortSignal): Promise<Hit[]> {
    return this.atCommits.run(
      `${tree.commit} ${plan.key}`,
      (cancelled) => this.searchCommit(plan, tree, cancelled),
      signal,
    );
  }

  private async searchCommit(plan: SearchPlan, tree: CommitTree, signal: AbortSignal): Promise<Hit[]> {
    const since = Date.now() - FRESH_MILLISECONDS;
    const { diskVersion } = this.working;
    const rules = await ignoreRules(tree, plan.ignoreFiles);
    const [pinned, present, onDisk, crlf] = await Promise.all([
      tree.entries(),
      this.working.entries(since),
      this.disk.hits(plan, rules, signal, since),
      this.crlfFiles(plan, rules, signal, since),
    ]);
    const isPinned = (path: string): boolean =>
      pinned.get(path)?.kind === "file" && plan.paths.some((scope) => isInScope(path, scope));
    // What changed during the scan may have been read in either state.
    const doubtful =
      this.working.diskVersion === diskVersion ? [] : differingFiles(await this.working.entries(), pinned);
    const others = new Set([...differingFiles(present, pinned), ...doubtful, ...crlf].filter(isPinned));
    const shared = onDisk.filter(({ path }) => isPinned(path) && !others.has(path));
    if (others.size === 0) return inOrder(shared);

    const copies = cached(this.copies, tree.commit, () => new Copies());
    await copies.add(tree, [...others]);
    const written = await scan(copies.folder, plan, rules, copies.present(plan.paths), signal);
    return inOrder([...shared, ...written.filter(({ path }) => others.has(path))]);
  }
}
