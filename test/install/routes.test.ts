// Each way to install, tried outside the checkout and with no ripgrep on PATH.
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { listFiles, PackageManager } from "@vscode/vsce";
import { expect, onTestFinished, test } from "vitest";
import { addLaterCommit } from "../../scripts/demo-repository";
import { startCodeServer } from "../support/code-server";
import { demo, tempFolder } from "../support/repository";
import { makeVsix, PROJECT } from "../support/vsix";
import { workbench } from "../support/workbench";
import { expectToCheck, freshSource, pathWithoutRipgrep } from "./support";

const npm = (cwd, ...args) => execFileSync("npm", args, { cwd, encoding: "utf8", stdio: "pipe" });

test("the VSIX replays a search in a clean VS Code", async () => {
  const repo = demo();
  addLaterCommit(repo.root);
  const server = await startCodeServer({ vsix: makeVsix(tempFolder()), env: { PATH: pathWithoutRipgrep() } });
  onTestFinished(() => server.stop());
  await server.open(repo.root);
  const user = workbench(server.page);
  await user.status.filter({ hasText: "8 to review" }).waitFor({ timeout: 60_000 });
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

test("the command installs from npm pack's tarball, and runs on other releases of Node too", () => {
  const [packed, prefix] = [tempFolder(), tempFolder()];
  npm(PROJECT, "pack", "--pack-destination", packed);
  npm(packed, "install", "--global", "--prefix", prefix, `./${readdirSync(packed)[0]}`);
  for (const node of new Set([undefined, process.env.OLDER_NODE, process.env.NEWER_NODE]))
    expectToCheck(join(prefix, "bin", "auditlens"), node);
});

test("the command installs from a git URL", () => {
  const project = tempFolder();
  npm(project, "install", "--allow-git=all", "--prefix", project, `git+${pathToFileURL(freshSource().root)}`);
  expectToCheck(join(project, "node_modules", ".bin", "auditlens"));
});
