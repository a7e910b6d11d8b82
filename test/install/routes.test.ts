// Each way to install, tried outside the checkout and with no ripgrep on PATH.
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { listFiles, PackageManager } from "@vscode/vsce";
import { expect, onTestFinished, test } from "vitest";
import { addLaterCommit, git } from "../../scripts/demo-repository";
import { startCodeServer } from "../support/code-server";
import { demo, repository, tempFolder } from "../support/repository";
import { makeVsix, PROJECT } from "../support/vsix";
import { workbench } from "../support/workbench";

const npm = (cwd, ...args) => execFileSync("npm", args, { cwd, encoding: "utf8", stdio: "pipe" });

function pathWithoutRipgrep() {
  const folder = tempFolder();
  for (const name of ["git", "node", "sh", "env"]) {
    const candidates = process.env.PATH.split(delimiter).map((each) => join(each, name));
    symlinkSync(candidates.find(existsSync), join(folder, name));
  }
  return folder;
}

function expectToCheck(command) {
  const repo = demo();
  addLaterCommit(repo.root);
  const { stdout, status } = spawnSync(command, ["check"], {
    cwd: repo.root,
    env: { PATH: pathWithoutRipgrep() },
    encoding: "utf8",
  });
  expect(stdout).toContain("0 hits at the pin, 2 now");
  expect(stdout).toContain("7 of 7 searches reproduce");
  expect(status).toBe(0);
}

test("the VSIX replays a search in a clean VS Code", async () => {
  const repo = demo();
  addLaterCommit(repo.root);
  const server = await startCodeServer({ vsix: makeVsix(tempFolder()), env: { PATH: pathWithoutRipgrep() } });
  onTestFinished(() => server.stop());
  await server.open(repo.root);
  const user = workbench(server.page);
  await user.status.filter({ hasText: "3 to review" }).waitFor({ timeout: 60_000 });
  await user.showSidebar();
  await user.row("C7 SA").locator(".monaco-tl-twistie").click();
  await user.row("0 hits at the pin, 2 now").waitFor();
});

test("the VSIX holds only bundles, the rubric, grammars, images and docs", async () => {
  const files = await listFiles({ cwd: PROJECT, packageManager: PackageManager.None });
  const wanted = /^(dist|docs|syntaxes|client\/media)\/|^rubric\/\w+\.yaml$|^(package\.json|LICENSE|[A-Z]+\.md)$/;
  expect(files.filter((path) => !wanted.test(path) || /\.(ts|map)$/.test(path))).toEqual([]);
  expect(files).toEqual(expect.arrayContaining(["dist/extension.js", "dist/server.js", "docs/diagnostics.md"]));
});

test("the command installs from npm pack's tarball", () => {
  const [packed, prefix] = [tempFolder(), tempFolder()];
  npm(PROJECT, "pack", "--pack-destination", packed);
  npm(packed, "install", "--global", "--prefix", prefix, `./${readdirSync(packed)[0]}`);
  expectToCheck(join(prefix, "bin", "auditlens"));
});

test("the command installs from a git URL", () => {
  const [source, project] = [repository({}), tempFolder()];
  const files = git(PROJECT, "ls-files", "--cached", "--others", "--exclude-standard").split("\n");
  for (const path of files.filter((each) => existsSync(join(PROJECT, each))))
    cpSync(join(PROJECT, path), source.path(path));
  source.commit();
  npm(project, "install", "--prefix", project, `git+${pathToFileURL(source.root)}`);
  expectToCheck(join(project, "node_modules", ".bin", "auditlens"));
});
