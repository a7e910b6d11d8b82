import { type FSWatcher, watch } from "node:fs";
import { join } from "node:path";
import { LRUCache } from "lru-cache";
import { cached } from "../audit/memoize";
import { messageOf } from "../audit/refusal";
import type { Hit, Repository, Tree, Unavailable } from "../evidence/repository";
import { isTree } from "../evidence/repository";
import type { SearchPlan } from "../evidence/search-command";
import type { Blobs } from "./blobs";
import { CommitTree } from "./commit-tree";
import { Git } from "./git";
import type { Location } from "./location";
import { NotInstalled } from "./process";
import { remoteAddresses } from "./remotes";
import { Searcher } from "./searcher";
import { SelectionSearch } from "./selection-search";
import { parse } from "./tree-sitter";
import { WorkingTree } from "./working-tree";

/** A repository on disk, or a plain folder that stands in for one. */
export class Clone implements Repository {
  readonly root: string;
  readonly working: WorkingTree;
  readonly parse = parse;
  private readonly git: Git | undefined;
  private readonly blobs: Blobs | undefined;
  private readonly searcher: Searcher;
  private readonly selections: SelectionSearch;
  private readonly commits = new LRUCache<string, Promise<Tree | Unavailable>>({ max: 16 });
  private readonly missing = new Map<string, Unavailable>();
  private head: Promise<string | undefined> | undefined;
  private remoteUrls: Promise<string[]> | undefined;

  constructor(readonly location: Location) {
    const { root, git } = location;
    this.root = root;
    this.git = git && new Git(root, git.dir, git.commonDir);
    this.working = new WorkingTree(root, this.git);
    this.blobs = this.working.blobs;
    this.searcher = new Searcher(root, this.working, this.blobs);
    this.selections = new SelectionSearch(this.working);
  }

  /** Each path may be a folder. With no paths, or the root among them, anything may have changed, refs and objects included. */
  changedOnDisk(changed?: string[]): void {
    const paths = changed?.some((path) => path === "." || path === "") ? undefined : changed;
    this.working.changedOnDisk(paths);
    this.searcher.changed(paths);
    if (paths) return;
    this.head = this.remoteUrls = undefined;
    this.git?.forgetConfig();
    this.missing.clear();
    this.blobs?.forgetMissing();
  }

  /** Starts what every check asks for, so that git works while the audit is read. */
  async prepare(): Promise<void> {
    if (this.git) await Promise.allSettled([this.working.entries(), this.resolve("HEAD")]);
  }

  private async load(sha: string): Promise<Tree | Unavailable> {
    if (!this.git || !this.blobs) return { reason: "no-repository" };
    try {
      const entries = await this.git.tree(sha);
      return entries ? new CommitTree(sha, entries, this.blobs) : { reason: "no-commit" };
    } catch (error) {
      return error instanceof NotInstalled ? { reason: "no-git" } : { reason: "failed", detail: messageOf(error) };
    }
  }

  async commit(sha: string): Promise<Tree | Unavailable> {
    const result = this.missing.get(sha) ?? (await cached(this.commits, sha, () => this.load(sha)));
    if (!isTree(result)) {
      this.commits.delete(sha);
      if (result.reason !== "failed") this.missing.set(sha, result);
    }
    return result;
  }

  private async ask<T>(question: (git: Git) => Promise<T>): Promise<T | undefined> {
    try {
      return this.git && (await question(this.git));
    } catch (error) {
      if (error instanceof NotInstalled) return undefined;
      this.head = this.remoteUrls = undefined;
      throw error;
    }
  }

  resolve(revision: string): Promise<string | undefined> {
    const resolve = (): Promise<string | undefined> => this.ask((git) => git.resolve(revision));
    if (revision !== "HEAD") return resolve();
    this.head ??= resolve();
    return this.head;
  }

  async ancestry(commit: string, most: number): Promise<string[]> {
    return (await this.ask((git) => git.revisions([`--max-count=${most}`, "--first-parent"], [commit]))) ?? [commit];
  }

  mergeBase(one: string, other: string): Promise<string | undefined> {
    return this.ask((git) => git.mergeBase(one, other));
  }

  async commitsAfter(commit: string, head: string): Promise<number | undefined> {
    return (await this.ask((git) => git.revisions([], [head, `^${commit}`])))?.length;
  }

  async isPushed(commit: string): Promise<boolean> {
    const unpushed = await this.ask(async (git) =>
      git.revisions(["--max-count=1"], [commit, ...(await git.remoteTips()).map((tip) => `^${tip}`)]),
    );
    return unpushed?.length === 0;
  }

  async committedVersions(path: string, most: number): Promise<string[]> {
    const head = await this.resolve("HEAD");
    const blobs = await this.ask(async (git) => {
      const commits = head ? await git.revisions([`--max-count=${most}`], [head], path) : [];
      return commits.length > 0 ? git.blobs(commits.map((commit) => `${commit}:${path}`)) : undefined;
    });
    return [...(blobs?.values() ?? [])].map(String);
  }

  remotes(): Promise<string[]> {
    this.remoteUrls ??= this.ask(async (git) => remoteAddresses(await git.config())).then((urls) => urls ?? []);
    return this.remoteUrls;
  }

  userName(): Promise<string | undefined> {
    return this.ask(async (git) => (await git.config()).userName);
  }

  search(plan: SearchPlan, tree: Tree, signal?: AbortSignal): Promise<Hit[]> {
    if (plan.only) return this.selections.hits(plan, plan.only, tree, signal);
    return tree instanceof CommitTree ? this.searcher.at(plan, tree, signal) : this.searcher.now(plan, signal);
  }

  /** Tells of commits, checkouts and fetches. Editors do not: the git folder may lie outside the workspace. */
  watchGit(onChange: () => void): () => void {
    const { dir, commonDir } = this.location.git ?? {};
    const folders =
      dir && commonDir
        ? new Set([dir, commonDir, join(dir, "logs"), join(commonDir, "info"), join(commonDir, "objects", "pack")])
        : [];
    const watchers = [...folders].flatMap((folder): FSWatcher[] => {
      try {
        const listener = (_: string, name: string | null): unknown =>
          name?.endsWith(".lock") || name?.startsWith(".") || onChange();
        return [watch(folder, { persistent: false }, listener).on("error", onChange)];
      } catch {
        return [];
      }
    });
    return () => {
      for (const watcher of watchers) watcher.close();
    };
  }
}
