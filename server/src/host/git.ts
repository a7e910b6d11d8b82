// Reads a repository with git's plumbing. Objects and the index are read through an empty git folder of our own,
// so the repository's config (filters, fsmonitor, promisor remotes, replace refs) is never loaded for them.
import { mkdirSync, writeFileSync } from "node:fs";
import { devNull } from "node:os";
import { join } from "node:path";
import { LIMITS } from "../audit/limits";
import { Refusal } from "../audit/refusal";
import { clip } from "../audit/values";
import { type Entry, Interruption } from "../evidence/repository";
import { readSmall } from "./location";
import { type Finished, run } from "./process";
import { scratchFolder, scratchRoot } from "./scratch";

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
    GIT_CONFIG_GLOBAL: process.platform === "win32" ? "NUL" : devNull,
    GIT_NO_LAZY_FETCH: "1",
    GIT_ALLOW_PROTOCOL: "",
    GIT_OPTIONAL_LOCKS: "0",
    LC_ALL: "C",
  };
}

export class Git {
  private readonly env = environment();
  private isolatedEnv: NodeJS.ProcessEnv | undefined;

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

  private isolated(args: string[], input?: string): Promise<Finished> {
    if (!this.isolatedEnv) {
      const own = scratchFolder();
      const format = /^\s*objectformat\s*=\s*sha256/im.test(readSmall(join(this.commonDir, "config")))
        ? "sha256"
        : "sha1";
      mkdirSync(join(own, "refs"));
      writeFileSync(join(own, "HEAD"), "ref: refs/heads/none\n");
      writeFileSync(
        join(own, "config"),
        `[core]\nrepositoryformatversion=1\nfilemode=false\nprecomposeunicode=true\n[extensions]\nobjectformat=${format}\n`,
      );
      this.isolatedEnv = {
        ...this.env,
        GIT_DIR: own,
        GIT_OBJECT_DIRECTORY: join(this.commonDir, "objects"),
        GIT_SHALLOW_FILE: join(this.commonDir, "shallow"),
        GIT_WORK_TREE: this.root,
        GIT_INDEX_FILE: join(this.dir, "index"),
      };
    }
    return this.run(args, this.isolatedEnv, input);
  }

  /** Refs need the real git folder. With these settings, resolving one runs nothing. */
  private revParse(args: string[]): Promise<Finished> {
    const settings = ["-c", "core.fsmonitor=false", "-c", "core.useReplaceRefs=false", `--git-dir=${this.dir}`];
    return this.run([...settings, "rev-parse", ...args], this.env);
  }

  async remoteTips(): Promise<string[]> {
    return (await this.revParse(["--remotes"])).stdout.toString().match(/^[0-9a-f]+$/gm) ?? [];
  }

  /** The commits that `rev-list` gives, with `path` only those that change it. */
  async revisions(flags: string[], from: string[], path?: string): Promise<string[]> {
    const { status, stdout, stderr } = await this.isolated(
      ["--literal-pathspecs", "rev-list", ...flags, "--stdin", "--", ...(path === undefined ? [] : [path])],
      `${from.join("\n")}\n`,
    );
    if (status !== 0) throw new Refusal(`git cannot read the history: ${clip(stderr, 200)}`);
    return stdout.toString().match(/^[0-9a-f]+$/gm) ?? [];
  }

  async resolve(revision: string): Promise<string | undefined> {
    const { status, stdout, stderr } = await this.revParse([
      "--verify",
      "--quiet",
      "--end-of-options",
      `${revision}^{commit}`,
    ]);
    if (status > 1) throw new Refusal(`git cannot look up ${clip(revision)}: ${clip(stderr, 200)}`);
    return status === 0 ? /^[0-9a-f]+$/m.exec(stdout.toString())?.[0] : undefined;
  }

  /** `origin` first. */
  async remotes(): Promise<string[]> {
    const { stdout } = await this.run(
      ["config", "--file", join(this.commonDir, "config"), "--get-regexp", "^remote\\..*\\.url$"],
      this.env,
    );
    const remotes = [...stdout.toString().matchAll(/^remote\.(.*)\.url (.*)$/gm)];
    return remotes
      .sort((a, b) => Number(b[1] === "origin") - Number(a[1] === "origin"))
      .map((remote) => remote[2] ?? "");
  }

  /** None if the clone lacks the commit or one of its trees. */
  async tree(commit: string): Promise<Map<string, Entry> | undefined> {
    const { status, stdout } = await this.isolated(["ls-tree", "-r", "-z", "--full-tree", `${commit}^{commit}`]);
    if (status !== 0) return undefined;
    const entries = new Map<string, Entry>();
    eachRecord(stdout, (head, path) => entries.set(path, { kind: kindIn(head), id: head.slice(-commit.length) }));
    return entries;
  }

  /** The tracked files and the others that are not ignored. None if git cannot read the index. */
  async workingFiles(ignoreFiles: string[]): Promise<{ entries: Map<string, Entry>; unsure: string[] } | undefined> {
    // An ignore file that ignores itself still applies.
    const kept = ignoreFiles.map((name) => `--exclude=!${name}`);
    const { status, stdout } = await this.isolated([
      "-C",
      this.root,
      "ls-files",
      "-z",
      "-v",
      "--stage",
      "--modified",
      "--others",
      "--exclude-per-directory=.gitignore",
      ...kept,
    ]);
    if (status !== 0) return undefined;
    const entries = new Map<string, Entry>();
    const unsure: string[] = [];
    eachRecord(stdout, (head, path) => {
      const tag = head[0];
      // Any other tag is a file that is untracked, modified, in conflict, or one that git was told not to look at.
      if (tag === "H" && head.endsWith("0")) entries.set(path, { kind: kindIn(head, 2), id: head.slice(9, -2) });
      else if (tag !== "?" && kindIn(head, 2) === "submodule") entries.set(path, { kind: "submodule" });
      else unsure.push(path);
      if (tag === "S" || tag === "s") entries.set(path, { kind: "sparse" });
    });
    return { entries, unsure };
  }

  private async batch(mode: string, ids: string[]): Promise<Buffer> {
    const { status, stdout, stderr } = await this.isolated(["cat-file", mode, "--buffer"], `${ids.join("\n")}\n`);
    if (status !== 0) throw new Interruption(`git could not read the repository's files: ${clip(stderr, 200)}`);
    return stdout;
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
