// Reads a repository with git's plumbing. Objects and the index are read through an empty git folder of our own,
// so the repository's config (filters, fsmonitor, promisor remotes, replace refs) is never loaded for them.
import { join } from "node:path";
import { LIMITS } from "../audit/limits";
import { Refusal } from "../audit/refusal";
import { clip, shortSha } from "../audit/values";
import { type Conversion, type Entry, Interruption } from "../evidence/repository";
import { GitConfig, WANTED_SETTINGS } from "./git-config";
import { IsolatedFolder } from "./isolated-folder";
import { type Finished, run } from "./process";
import { Renewable, scratchRoot } from "./scratch";

/** Git for Windows knows this name too, while some of its builds refuse `NUL`. */
const NO_FILE = "/dev/null";
/** All that git says when it merely lacks a commit or one of its trees. */
const LACKS_OBJECT = /^(fatal: (Not a valid object name .*|not a tree object)|error: Could not read [0-9a-f]+)$/;

/** Git's errors, without its warnings and hints. */
function errorsIn(stderr: string): string[] {
  return stderr.split(/\r?\n/).filter((line) => line !== "" && !/^(warning|hint):/.test(line));
}

function reasonOf({ status, stderr }: Finished): string {
  return clip(errorsIn(stderr).join(" "), 300) || `it exited with status ${status}`;
}

function outputOf(finished: Finished, task: string): Buffer {
  if (finished.status !== 0) throw new Refusal(`git cannot ${task}: ${reasonOf(finished)}`);
  return finished.stdout;
}

/** For the commands that answer "none" with status 1 and silence. */
function outputOrNone(finished: Finished, task: string): string {
  return finished.status === 1 && errorsIn(finished.stderr).length === 0 ? "" : outputOf(finished, task).toString();
}

/** An ignore file that ignores itself still applies. */
function untrackedFlags(ignoreFiles: string[]): string[] {
  return ["--others", "--exclude-per-directory=.gitignore", ...ignoreFiles.map((name) => `--exclude=!${name}`)];
}

type LocalAttributes = GitConfig["localAttributes"];

/** By the file mode that starts at `at`: 100644 or 100755, 120000, 160000. */
function kindIn(head: string, at = 0): Entry["kind"] {
  return head[at + 1] === "0" ? "file" : head[at + 1] === "2" ? "link" : "submodule";
}

/** A listing's records are `HEAD<tab>PATH<NUL>`, or `? PATH<NUL>` for an untracked file. */
function eachRecord(listing: Buffer, visit: (head: string, path: string) => unknown): void {
  const text = listing.toString();
  for (let start = 0, end = text.indexOf("\0"); end >= 0; start = end + 1, end = text.indexOf("\0", start)) {
    const split = text[start] === "?" ? start + 1 : text.indexOf("\t", start);
    visit(text.slice(start, split), text.slice(split + 1, end));
  }
}

function environment(): NodeJS.ProcessEnv {
  // A hook runs with GIT_DIR and the like set for another purpose.
  const inherited = Object.entries(process.env).filter(([name]) => !/^GIT_/i.test(name));
  return {
    ...Object.fromEntries(inherited),
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_CONFIG_GLOBAL: NO_FILE,
    GIT_NO_LAZY_FETCH: "1",
    GIT_ALLOW_PROTOCOL: "",
    GIT_OPTIONAL_LOCKS: "0",
    LC_ALL: "C",
  };
}

/** With the user's and the system's config, for `git config` alone. */
function usersEnvironment(): NodeJS.ProcessEnv {
  const isKept = (name: string): boolean => !/^GIT_(?!CONFIG_)/i.test(name);
  return { ...Object.fromEntries(Object.entries(process.env).filter(([name]) => isKept(name))), LC_ALL: "C" };
}

export class Git {
  private readonly env = environment();
  private readonly folder = new Renewable(() => new IsolatedFolder(this.commonDir));
  private settings: Promise<GitConfig> | undefined;

  constructor(
    private readonly root: string,
    private readonly dir: string,
    private readonly commonDir: string,
  ) {}

  private run(args: string[], env: NodeJS.ProcessEnv, input?: string): Promise<Finished> {
    // Windows looks for a program in the working directory first, so that is never the repository.
    return run("git", args, {
      cwd: scratchRoot(),
      env,
      input,
      milliseconds: LIMITS.gitMilliseconds,
      outputBytes: LIMITS.gitOutputBytes,
    });
  }

  private isolatedEnv({ path }: IsolatedFolder): NodeJS.ProcessEnv {
    return {
      ...this.env,
      GIT_DIR: path,
      GIT_OBJECT_DIRECTORY: join(this.commonDir, "objects"),
      GIT_SHALLOW_FILE: join(this.commonDir, "shallow"),
      GIT_WORK_TREE: this.root,
      GIT_INDEX_FILE: join(this.dir, "index"),
    };
  }

  private isolated(args: string[], input?: string): Promise<Finished> {
    return this.folder.use((folder) => this.run(args, this.isolatedEnv(folder), input));
  }

  /** For one task, an isolated folder that holds these files too. */
  private async withFiles<T>(files: Record<string, string>, task: (folder: IsolatedFolder) => Promise<T>): Promise<T> {
    const folder = new Renewable(() => new IsolatedFolder(this.commonDir, files));
    return folder.use(task).finally(() => folder.discard());
  }

  /** `task` is given the flags that put git in the working tree, under this machine's attributes. */
  private withAttributes<T>(
    { user, clone }: LocalAttributes,
    task: (flags: string[], folder: IsolatedFolder) => Promise<T>,
  ): Promise<T> {
    return this.withFiles({ attributes: user, "info/attributes": clone }, (folder) =>
      task(["-C", this.root, "-c", `core.attributesFile=${join(folder.path, "attributes")}`], folder),
    );
  }

  /** Refs need the real git folder. With these settings, resolving one runs nothing. */
  private revParse(args: string[]): Promise<Finished> {
    const settings = ["-c", "core.fsmonitor=false", "-c", "core.useReplaceRefs=false", `--git-dir=${this.dir}`];
    return this.run([...settings, "rev-parse", ...args], this.env);
  }

  async remoteTips(): Promise<string[]> {
    return (
      outputOf(await this.revParse(["--remotes"]), "list the remote branches")
        .toString()
        .match(/^[0-9a-f]+$/gm) ?? []
    );
  }

  /** The commits that `rev-list` gives, with `path` only those that change it. */
  async revisions(flags: string[], from: string[], path?: string): Promise<string[]> {
    const finished = await this.isolated(
      ["--literal-pathspecs", "rev-list", ...flags, "--stdin", "--", ...(path === undefined ? [] : [path])],
      `${from.join("\n")}\n`,
    );
    return (
      outputOf(finished, "read the history")
        .toString()
        .match(/^[0-9a-f]+$/gm) ?? []
    );
  }

  async mergeBase(one: string, other: string): Promise<string | undefined> {
    const finished = await this.isolated(["merge-base", "--end-of-options", one, other]);
    return /^[0-9a-f]+$/m.exec(outputOrNone(finished, "find the merge base"))?.[0];
  }

  async resolve(revision: string): Promise<string | undefined> {
    const finished = await this.revParse(["--verify", "--quiet", "--end-of-options", `${revision}^{commit}`]);
    return /^[0-9a-f]+$/m.exec(outputOrNone(finished, `look up ${clip(revision)}`))?.[0];
  }

  private async readConfig(): Promise<GitConfig> {
    const args = [`--git-dir=${this.dir}`, "config", "-z", "--get-regexp", WANTED_SETTINGS];
    const { status, stdout } = await this.run(args, usersEnvironment());
    // A broken config of the user's is no reason not to check, and resolving HEAD reports one of the repository's.
    const listing = status <= 1 ? stdout : (await this.run(args, this.env)).stdout;
    return new GitConfig(listing.toString(), this.root, this.commonDir);
  }

  config(): Promise<GitConfig> {
    this.settings ??= this.readConfig().catch((error: unknown) => {
      this.forgetConfig();
      throw error;
    });
    return this.settings;
  }

  forgetConfig(): void {
    this.settings = undefined;
  }

  /** None if the clone lacks the commit or one of its trees. Any other failure rejects with git's reason. */
  async tree(commit: string): Promise<Map<string, Entry> | undefined> {
    const finished = await this.isolated(["ls-tree", "-r", "-z", "--full-tree", `${commit}^{commit}`]);
    const errors = errorsIn(finished.stderr);
    if (finished.status !== 0 && errors.length > 0 && errors.every((line) => LACKS_OBJECT.test(line))) return undefined;
    const stdout = outputOf(finished, `read commit ${shortSha(commit)}`);
    const entries = new Map<string, Entry>();
    eachRecord(stdout, (head, path) => entries.set(path, { kind: kindIn(head), id: head.slice(-commit.length) }));
    return entries;
  }

  /** The tracked files and the others that are not ignored. None if git cannot read the index. */
  async workingFiles(
    ignoreFiles: string[],
  ): Promise<{ entries: Map<string, Entry>; unsure: string[]; untracked: string[] } | undefined> {
    const flags = ["-z", "-v", "--stage", "--modified", ...untrackedFlags(ignoreFiles)];
    const { status, stdout } = await this.isolated(["-C", this.root, "ls-files", ...flags]);
    if (status !== 0) return undefined;
    const entries = new Map<string, Entry>();
    const unsure: string[] = [];
    const untracked: string[] = [];
    eachRecord(stdout, (head, path) => {
      const tag = head[0];
      if (tag === "?") untracked.push(path);
      // Any other tag is a file that is modified, in conflict, or one that git was told not to look at.
      else if (tag === "H" && head.endsWith("0")) entries.set(path, { kind: kindIn(head, 2), id: head.slice(9, -2) });
      // A submodule that is not at its recorded commit still has an id, unlike a repository that is not tracked.
      else if (kindIn(head, 2) === "submodule")
        entries.set(path, { kind: "submodule", id: `${head.slice(9, -2)}${tag === "C" ? "-dirty" : ""}` });
      else unsure.push(path);
      if (tag === "S" || tag === "s") entries.set(path, { kind: "sparse" });
    });
    return { entries, unsure, untracked };
  }

  /** Those that are left under some more ignore rules. */
  async untrackedFiles(ignoreFiles: string[], excludes: string): Promise<string[]> {
    const finished = await this.withFiles({ excludes }, (folder) => {
      const flags = ["-z", ...untrackedFlags(ignoreFiles), `--exclude-from=${join(folder.path, "excludes")}`];
      return this.run(["-C", this.root, "ls-files", ...flags], this.isolatedEnv(folder));
    });
    return outputOf(finished, "list the untracked files").toString().split("\0");
  }

  /** Of the working tree's files that have one. */
  async conversions(paths: string[], local: LocalAttributes): Promise<Map<string, Conversion>> {
    const query = ["check-attr", "-z", "--stdin", "ident", "working-tree-encoding", "filter"];
    const finished = await this.withAttributes(local, (flags, folder) =>
      this.run([...flags, ...query], this.isolatedEnv(folder), paths.map((path) => `${path}\0`).join("")),
    );
    const fields = outputOf(finished, "read the attributes").toString().split("\0");
    const conversions = new Map<string, Conversion>();
    for (let at = 0; at + 2 < fields.length; at += 3) {
      const [path = "", attribute, value] = fields.slice(at, at + 3);
      if (value === "unspecified" || value === "unset" || value === "") continue;
      conversions.set(path, attribute !== "filter" ? "built-in" : value === "lfs" ? "lfs" : "filter");
    }
    return conversions;
  }

  /** What git would store for a file with a built-in conversion. None if it would refuse the file. */
  async stored(path: string): Promise<Buffer | undefined> {
    return this.withAttributes((await this.config()).localAttributes, async (flags, folder) => {
      // The blob is written to our own folder, never to the repository.
      const env = { ...this.isolatedEnv(folder), GIT_OBJECT_DIRECTORY: join(folder.path, "objects") };
      const { status, stdout } = await this.run([...flags, "hash-object", "-w", "--", path], env);
      if (status !== 0) return undefined;
      return outputOf(await this.run(["cat-file", "blob", stdout.toString().trim()], env), `convert ${clip(path)}`);
    });
  }

  private async batch(mode: string, ids: string[]): Promise<Buffer> {
    const finished = await this.isolated(["cat-file", mode, "--buffer"], `${ids.join("\n")}\n`);
    if (finished.status !== 0)
      throw new Interruption(`git could not read the repository's files: ${reasonOf(finished)}`);
    return finished.stdout;
  }

  /** Of the blobs that the clone has. */
  async sizes(ids: string[]): Promise<Map<string, number>> {
    const listed = (await this.batch("--batch-check", ids)).toString();
    return new Map([...listed.matchAll(/^(\w+) blob (\d+)$/gm)].map(([, id = "", size]) => [id, Number(size)]));
  }

  async blobs(ids: string[]): Promise<Map<string, Buffer>> {
    const output = await this.batch("--batch", ids);
    const blobs = new Map<string, Buffer>();
    for (let at = 0; at < output.length; ) {
      const start = output.indexOf(10, at) + 1;
      const [id = "", type, size] = output.toString("latin1", at, start - 1).split(" ");
      at = size === undefined ? start : start + Number(size) + 1;
      if (type === "blob") blobs.set(id, output.subarray(start, at - 1));
    }
    return blobs;
  }
}
