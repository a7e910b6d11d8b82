// Counts at a commit without checking it out: ripgrep treats each file alone, so the working tree serves for the
// files that are the commit's, and only the others are written out.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { cached, memoize } from "../audit/memoize";
import { differingFiles, foldersOf, isInScope, kindOf, pathsWhere, spelledAs } from "../evidence/entries";
import type { Entries, Hit } from "../evidence/repository";
import { planVariant, type SearchPlan } from "../evidence/search-command";
import type { Blobs } from "./blobs";
import type { CommitTree } from "./commit-tree";
import { Copies } from "./copies";
import { isLink, probe } from "./disk";
import { DiskSearch } from "./disk-search";
import { ignoreRules } from "./ignore-rules";
import { Jobs } from "./jobs";
import type { Listing } from "./listing";
import { MisreadSearch } from "./misread-search";
import { folded } from "./paths";
import { Renewable } from "./scratch";
import { UnknowableFile } from "./unknowable-files";
import type { WorkingTree } from "./working-tree";

/** A count at a commit is kept for good, so it must not rest on a file watcher having told of every change. */
const FRESH_MILLISECONDS = 2000;

function inOrder(hits: Hit[]): Hit[] {
  return hits.sort((a, b) => (a.path === b.path ? (a.line ?? 0) - (b.line ?? 0) : a.path < b.path ? -1 : 1));
}

/** `--crlf` teaches `$` and `.` the other line end, but not a `\n` that the pattern spells out. */
function forCrlf(plan: SearchPlan): SearchPlan {
  const spansLines = plan.matching.includes("--multiline") && !plan.matching.includes("--fixed-strings");
  const widened = (flag: string): string =>
    flag.replace(/\[(?:\\.|[^\]\\])*\]|\\./g, (part) => (part === "\\n" ? "(?:\\r?\\n)" : part));
  return planVariant(plan, { matching: [...(spansLines ? plan.matching.map(widened) : plan.matching), "--crlf"] });
}

function spelledFor(plan: SearchPlan, entries: Entries): SearchPlan {
  const paths = plan.paths.map((path) => spelledAs(entries, path));
  return paths.every((path, index) => path === plan.paths[index]) ? plan : planVariant(plan, { paths });
}

/** What another repository inside this one holds is in no checkout of it. A link may be a plain file on disk. */
function isOwn({ entries, foreign, misread }: Listing, path: string): boolean {
  const kind = kindOf(entries, path);
  return kind !== "submodule" && kind !== "link" && !foreign.has(path) && !misread.has(path);
}

const ownHits = memoize((hits: Hit[]) =>
  memoize((listing: Listing) => inOrder(hits.filter(({ path }) => isOwn(listing, path)))),
);

/** The files whose hits on disk are under another spelling, or would be if ripgrep had found their scope there. */
function spelledOtherwise(root: string, plan: SearchPlan, pinned: Entries, onDisk: Hit[]): string[] {
  // Where the disk ignores case, one file may also be all that is there of two that the commit has.
  const ignoresCase = existsSync(join(root, ".GIT"));
  const strangers = new Set(onDisk.flatMap(({ path }) => (pinned.has(path) && !ignoresCase ? [] : path)));
  const unseen = plan.paths.filter((scope) => !["file", "folder"].includes(probe(root, scope).kind));
  if (strangers.size + unseen.length === 0) return [];
  const twins = [...strangers].flatMap(
    (name) =>
      byFoldedName(pinned)
        .get(folded(name))
        ?.filter((path) => path !== name) ?? [],
  );
  return [...twins, ...unseen.flatMap((scope) => pathsWhere(pinned, (_, path) => isInScope(path, scope)))];
}

const byFoldedName = memoize((entries: Entries): Map<string, string[]> => {
  const names = new Map<string, string[]>();
  for (const path of entries.keys()) cached(names, folded(path), () => []).push(path);
  return names;
});

const filesWithCr = memoize((hits: Hit[]) => [...new Set(hits.flatMap(({ path, hasCr }) => (hasCr ? path : [])))]);
const mergedHits = memoize((_strict: Hit[]) => new WeakMap<Hit[], Hit[]>());

function withFetchAdvice(error: unknown, commit: string): unknown {
  return error instanceof UnknowableFile && error.kind === "not-fetched"
    ? new UnknowableFile(error.path, error.kind, `get it with: git fetch --refetch --no-filter origin ${commit}`)
    : error;
}

export class Searcher {
  private readonly disk: DiskSearch;
  private readonly atCommits = new Jobs<Hit[]>();
  private readonly copies = new Map<string, Renewable<Copies>>();
  private readonly misread: MisreadSearch;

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
    this.misread = new MisreadSearch(working);
  }

  changed(paths?: string[]): void {
    this.disk.changed(paths);
    if (paths) return;
    this.atCommits.forgetFailures();
    for (const copies of this.copies.values()) if (copies.current?.lacksBlobs) copies.discard();
  }

  /** The hits on disk, and the files in which a CRLF may have had a say in them. */
  private async onDisk(
    plan: SearchPlan,
    rules: string,
    signal: AbortSignal | undefined,
    since?: number,
  ): Promise<{ hits: Hit[]; crlfFiles: string[] }> {
    const listing = planVariant(plan, { matching: ["--regexp=\\r$"], output: ["--files-with-matches"] });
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

  async now(written: SearchPlan, signal?: AbortSignal): Promise<Hit[]> {
    const listing = await this.working.listing();
    const plan = spelledFor(written, listing.entries);
    const rules = await ignoreRules(this.working, plan);
    const onDisk = await this.withoutAddedLineEnds(plan, rules, listing.entries, signal);
    const plain = ownHits(onDisk)(listing);
    const misread = await this.misread.hits(plan, rules, listing, onDisk, signal);
    return misread.length === 0 ? plain : cached(mergedHits(plain), misread, () => inOrder([...plain, ...misread]));
  }

  private async withoutAddedLineEnds(
    plan: SearchPlan,
    rules: string,
    entries: Entries,
    signal?: AbortSignal,
  ): Promise<Hit[]> {
    const { hits, crlfFiles } = await this.onDisk(plan, rules, signal);
    if (crlfFiles.length === 0) return hits;
    const lenient = await this.disk.hits(forCrlf(plan), rules, signal);
    const known = mergedHits(hits);
    const merged = known.get(lenient) ?? (await this.withOwnLineEnds(hits, lenient, crlfFiles, entries));
    return cached(known, lenient, () => merged);
  }

  at(plan: SearchPlan, tree: CommitTree, signal?: AbortSignal): Promise<Hit[]> {
    return this.atCommits.run(
      `${tree.commit} ${plan.key}`,
      (cancelled) =>
        this.searchCommit(plan, tree, cancelled).catch((error: unknown) => {
          throw withFetchAdvice(error, tree.commit);
        }),
      signal,
    );
  }

  private async searchCommit(written: SearchPlan, tree: CommitTree, signal: AbortSignal): Promise<Hit[]> {
    const since = Date.now() - FRESH_MILLISECONDS;
    const { diskVersion } = this.working;
    const pinned = await tree.entries();
    const plan = spelledFor(written, pinned);
    const rules = await ignoreRules(tree, plan);
    const [differing, { hits: onDisk, crlfFiles }] = await Promise.all([
      this.working.listing(since).then(({ entries, misread }) => [...this.notOnDisk(pinned)(entries), ...misread]),
      this.onDisk(plan, rules, signal, since),
    ]);
    const isPinned = (path: string): boolean =>
      pinned.get(path)?.kind === "file" && plan.paths.some((scope) => isInScope(path, scope));
    // What changed during the scan may have been read in either state.
    const doubtful =
      this.working.diskVersion === diskVersion ? [] : differingFiles(await this.working.entries(), pinned);
    const others = new Set(
      [...differing, ...doubtful, ...crlfFiles, ...spelledOtherwise(this.root, plan, pinned, onDisk)].filter(isPinned),
    );
    const shared = onDisk.filter(({ path }) => isPinned(path) && !others.has(path));
    if (others.size === 0) return inOrder(shared);

    const isFolder = (path: string): boolean => kindOf(pinned, path) === "folder";
    const kept = cached(this.copies, tree.commit, () => new Renewable(() => new Copies(isFolder)));
    const files = [...others].map((path): [string, string] => [path, pinned.get(path)?.id ?? ""]);
    const copied = await kept.use(async (copies) => {
      await copies.add(tree.blobs, files);
      return copies.scan(plan, rules, signal, (path) => others.has(path));
    });
    return inOrder([...shared, ...copied]);
  }
}
