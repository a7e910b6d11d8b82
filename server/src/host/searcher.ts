// Counts at a commit without checking it out: ripgrep treats each file alone, so the working tree serves for the
// files that are the commit's, and only the others are written out.

import { cached, memoize } from "../audit/memoize";
import { differingFiles, foldersOf, isInScope, kindOf, pathsWhere } from "../evidence/entries";
import type { Entries, Hit } from "../evidence/repository";
import type { SearchPlan } from "../evidence/search-command";
import type { Blobs } from "./blobs";
import type { CommitTree } from "./commit-tree";
import { Copies } from "./copies";
import { isLink, probe } from "./disk";
import { DiskSearch } from "./disk-search";
import { ignoreRules } from "./ignore-rules";
import { Jobs } from "./jobs";
import type { WorkingTree } from "./working-tree";

/** A count at a commit is kept for good, so it must not rest on a file watcher having told of every change. */
const FRESH_MILLISECONDS = 2000;

function inOrder(hits: Hit[]): Hit[] {
  return hits.sort((a, b) => (a.path === b.path ? (a.line ?? 0) - (b.line ?? 0) : a.path < b.path ? -1 : 1));
}

function variant(plan: SearchPlan, changes: Partial<SearchPlan>): SearchPlan {
  return { ...plan, ...changes, key: plan.key + JSON.stringify(changes) };
}

/** `--crlf` teaches `$` and `.` the other line end, but not a `\n` that the pattern spells out. */
function forCrlf(plan: SearchPlan): SearchPlan {
  const spansLines = plan.matching.includes("--multiline") && !plan.matching.includes("--fixed-strings");
  const widened = (flag: string): string =>
    flag.replace(/\[(?:\\.|[^\]\\])*\]|\\./g, (part) => (part === "\\n" ? "(?:\\r?\\n)" : part));
  return variant(plan, { matching: [...(spansLines ? plan.matching.map(widened) : plan.matching), "--crlf"] });
}

/** What another repository inside this one holds is in no checkout of it. */
const ownHits = memoize((hits: Hit[]) =>
  memoize((entries: Entries) => inOrder(hits.filter(({ path }) => kindOf(entries, path) !== "submodule"))),
);

const filesWithCr = memoize((hits: Hit[]) => [...new Set(hits.flatMap(({ path, hasCr }) => (hasCr ? path : [])))]);
const mergedHits = memoize((_strict: Hit[]) => new WeakMap<Hit[], Hit[]>());

export class Searcher {
  private readonly disk: DiskSearch;
  private readonly atCommits = new Jobs<Hit[]>();
  private readonly copies = new Map<string, Copies>();

  /** A commit's files that ripgrep cannot read on disk. Git looks through a link that has replaced a folder; it does not. */
  private readonly notOnDisk = memoize((pinned: Entries) =>
    memoize((present: Entries): string[] => {
      const links = [...foldersOf(pinned)].filter((folder) => isLink(`${this.root}/${folder}`));
      const behindLinks = links.flatMap((link) => pathsWhere(pinned, (_, path) => isInScope(path, link)));
      return [...differingFiles(present, pinned), ...behindLinks];
    }),
  );

  constructor(
    private readonly root: string,
    private readonly working: WorkingTree,
    private readonly blobs: Blobs | undefined,
  ) {
    this.disk = new DiskSearch(root, working);
  }

  changed(paths?: string[]): void {
    this.disk.changed(paths);
    if (!paths) this.atCommits.forgetFailures();
  }

  /** The hits on disk, and the files in which a CRLF may have had a say in them. */
  private async onDisk(
    plan: SearchPlan,
    rules: string,
    signal: AbortSignal | undefined,
    since?: number,
  ): Promise<{ hits: Hit[]; crlfFiles: string[] }> {
    const listing = variant(plan, { matching: ["--regexp=\\r$"], output: ["--files-with-matches"] });
    const [hits, listed] = await Promise.all([
      this.disk.hits(plan, rules, signal, since),
      plan.hidesLineEnds && this.disk.hits(listing, rules, signal, since),
    ]);
    return { hits, crlfFiles: listed ? listed.map(({ path }) => path) : filesWithCr(hits) };
  }

  /** A CRLF that the checkout added does not count. One that is committed does, as it would at the pin. */
  private async withOwnLineEnds(strict: Hit[], lenient: Hit[], crlfFiles: string[], entries: Entries): Promise<Hit[]> {
    const idOf = (path: string): string => entries.get(path)?.id ?? "";
    const sizes = await this.blobs?.sizes(crlfFiles.map(idOf).filter(Boolean));
    const converted = new Set(
      crlfFiles.filter((path) => {
        const file = probe(this.root, path);
        return file.kind !== "file" || file.size !== sizes?.get(idOf(path));
      }),
    );
    return [...strict.filter(({ path }) => !converted.has(path)), ...lenient.filter(({ path }) => converted.has(path))];
  }

  async now(plan: SearchPlan, signal?: AbortSignal): Promise<Hit[]> {
    const rules = await ignoreRules(this.working, plan.ignoreFiles);
    const [entries, { hits, crlfFiles }] = await Promise.all([
      this.working.entries(),
      this.onDisk(plan, rules, signal),
    ]);
    if (crlfFiles.length === 0) return ownHits(hits)(entries);
    const lenient = await this.disk.hits(forCrlf(plan), rules, signal);
    const known = mergedHits(hits);
    const merged = known.get(lenient) ?? (await this.withOwnLineEnds(hits, lenient, crlfFiles, entries));
    return ownHits(cached(known, lenient, () => merged))(entries);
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
    const pinned = await tree.entries();
    const [differing, { hits: onDisk, crlfFiles }] = await Promise.all([
      this.working.entries(since).then((present) => this.notOnDisk(pinned)(present)),
      this.onDisk(plan, rules, signal, since),
    ]);
    const isPinned = (path: string): boolean =>
      pinned.get(path)?.kind === "file" && plan.paths.some((scope) => isInScope(path, scope));
    // What changed during the scan may have been read in either state.
    const doubtful =
      this.working.diskVersion === diskVersion ? [] : differingFiles(await this.working.entries(), pinned);
    const others = new Set([...differing, ...doubtful, ...crlfFiles].filter(isPinned));
    const shared = onDisk.filter(({ path }) => isPinned(path) && !others.has(path));
    if (others.size === 0) return inOrder(shared);

    const copies = cached(this.copies, tree.commit, () => new Copies((path) => kindOf(pinned, path) === "folder"));
    await copies.add(tree, [...others]);
    const written = await copies.scan(plan, rules, signal);
    return inOrder([...shared, ...written.filter(({ path }) => others.has(path))]);
  }
}
