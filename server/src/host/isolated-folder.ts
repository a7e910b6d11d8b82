// An empty git folder of our own. With it, git reads a repository's objects and index but never loads its config.
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readSmall } from "./location";
import { scratchFolder, type Temporary } from "./scratch";

export class IsolatedFolder implements Temporary {
  readonly path = scratchFolder();
  private readonly names: string[];

  /** `files` are written in it too. */
  constructor(commonDir: string, files: Record<string, string> = {}) {
    const isSha256 = /^\s*objectformat\s*=\s*sha256/im.test(readSmall(join(commonDir, "config")));
    const config = [
      "[core]",
      "repositoryformatversion=1",
      "filemode=false",
      // A link that was checked out as a plain file is still that link. Real links are read as ever.
      "symlinks=false",
      "[extensions]",
      `objectformat=${isSha256 ? "sha256" : "sha1"}`,
    ];
    const all = { HEAD: "ref: refs/heads/none", config: config.join("\n"), ...files };
    const folders = ["refs", "info", "objects"];
    for (const name of folders) mkdirSync(join(this.path, name));
    for (const [name, text] of Object.entries(all)) writeFileSync(join(this.path, name), `${text}\n`);
    this.names = [...folders, ...Object.keys(all)];
  }

  isWhole(): boolean {
    return this.names.every((name) => existsSync(join(this.path, name)));
  }
}
