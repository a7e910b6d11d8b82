import { spawnSync } from "node:child_process";
import { cpSync, existsSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect } from "vitest";
import { addLaterCommit, git } from "../../scripts/demo-repository";
import { demo, repository, tempFolder } from "../support/repository";
import { PROJECT } from "../support/vsix";

/** With this Node, or the one in the given folder. */
export function pathWithoutRipgrep(nodeFolder = undefined) {
  const folder = tempFolder();
  const searched = [nodeFolder ?? [], process.env.PATH.split(delimiter)].flat();
  for (const name of ["git", "node", "sh", "env"])
    symlinkSync(searched.map((each) => join(each, name)).find(existsSync), join(folder, name));
  return folder;
}

export function expectToCheck(command, nodeFolder = undefined) {
  const repo = demo();
  addLaterCommit(repo.root);
  const { stdout, status, signal } = spawnSync(command, ["check"], {
    cwd: repo.root,
    env: { PATH: pathWithoutRipgrep(nodeFolder) },
    encoding: "utf8",
  });
  expect({ status, signal }).toEqual({ status: 0, signal: null });
  expect(stdout).toContain("0 hits at the pin, 2 now");
  expect(stdout).toContain("7 of 7 searches reproduce");
}

/** A repository of the working tree's files, with nothing installed or built. */
export function freshSource() {
  const source = repository({});
  const files = git(PROJECT, "ls-files", "--cached", "--others", "--exclude-standard").split("\n");
  for (const path of files.filter((each) => existsSync(join(PROJECT, each))))
    cpSync(join(PROJECT, path), source.path(path));
  source.commit();
  return source;
}
