// A write either happens whole or leaves everything as it was.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { chmodSync, existsSync, linkSync, lstatSync, readdirSync, statSync, symlinkSync, utimesSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { addLaterCommit } from "../../scripts/demo-repository";
import { auditlens, CLI } from "../support/cli";
import { posixTest } from "../support/platform";
import { demo, folderAt, tempFolder } from "../support/repository";
import { until } from "../support/until";

function needingFix() {
  const repo = demo();
  addLaterCommit(repo.root);
  repo.edit("AUDIT.md", "Score: 3.9", "Score: 9.9");
  return repo;
}

const inShell = (repo, script) =>
  spawnSync("sh", ["-c", `auditlens() { "${process.execPath}" "${CLI}" "$@"; }; ${script}`], {
    cwd: repo.root,
    encoding: "utf8",
  });

/** Starts the command with a statement run before each rename: after the comparison, where a race does its harm. */
function startWithHook(repo, args, statement) {
  const hooks = folderAt(tempFolder());
  hooks.write({
    "hook.cjs": `const fs = require("fs"), rename = fs.renameSync;
      fs.renameSync = (from, to) => { if (to.endsWith("AUDIT.md")) { ${statement} } rename(from, to); };`,
  });
  const child = spawn(process.execPath, ["--require", hooks.path("hook.cjs"), CLI, ...args], { cwd: repo.root });
  return new Promise((resolve) => child.on("exit", resolve));
}

posixTest.each([
  "fix AUDIT.md",
  "repin AUDIT.md",
  "init new/deep/audit.md",
  "export AUDIT.md --to yaml -o kept.yaml",
  "export AUDIT.md --to yaml -o new.yaml",
])("%s changes nothing when the file does not fit", (command) => {
  const repo = needingFix();
  repo.write({ "kept.yaml": "kept: true\n" });
  const state = () => [readdirSync(repo.root), repo.read("AUDIT.md"), repo.read("kept.yaml")];
  const before = state();
  expect(inShell(repo, `ulimit -f 4; auditlens ${command}`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("limit on a file's size"),
  });
  expect(state()).toEqual(before);
});

posixTest.each(["export AUDIT.md --to yaml", "export AUDIT.md --to yaml -o /dev/stdout", "check --format json"])(
  "%s fails when standard output is cut short",
  (command) => {
    expect(inShell(demo(), `ulimit -f 4; auditlens ${command} > ../out`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("Cannot write to standard output"),
    });
  },
);

test("of a fix and a re-pin at once, one refuses", async () => {
  const repo = needingFix();
  const pause = `fs.writeFileSync("../compared", ""); Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 3000);`;
  const repin = startWithHook(repo, ["repin", "AUDIT.md"], pause);
  await until(() => existsSync(repo.path("../compared")));
  const fix = auditlens(repo.root, ["fix", "AUDIT.md"]);
  const status = await repin;
  // On a slow machine the fix may start only after the re-pin has ended, and then both are right to succeed.
  expect(fix.status === 0 ? "" : fix.stderr).toMatch(/^$|changed meanwhile/);
  expect(repo.read("AUDIT.md").includes("Score: 9.9") && fix.status === 0).toBe(false);
  expect(status).toBe(0);
  expect(repo.read("AUDIT.md")).toContain(repo.git("rev-parse", "HEAD"));
  expect(repo.git("status", "--porcelain")).toBe("M AUDIT.md");
});

test("what a killed writer left neither blocks the next nor stays", async () => {
  const repo = needingFix();
  await startWithHook(repo, ["fix", "AUDIT.md"], `process.kill(process.pid, "SIGKILL");`);
  expect(repo.git("status", "--porcelain")).toContain("??");
  const reusedPid = `.AUDIT.md.auditlens-${process.pid}-old.tmp`;
  repo.write({ [reusedPid]: "" });
  utimesSync(repo.path(reusedPid), 1, 1);
  expect(auditlens(repo.root, ["fix", "AUDIT.md"]).status).toBe(0);
  expect(repo.git("status", "--porcelain")).toBe("");
});

test.each([["fix"], ["repin"]])("%s refuses a read-only audit", (command) => {
  const repo = needingFix();
  const before = repo.read("AUDIT.md");
  chmodSync(repo.path("AUDIT.md"), 0o444);
  expect(auditlens(repo.root, [command, "AUDIT.md"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("read-only"),
  });
  expect(repo.read("AUDIT.md")).toBe(before);
});

posixTest("the mode is kept", () => {
  const repo = needingFix();
  chmodSync(repo.path("AUDIT.md"), 0o660);
  expect(auditlens(repo.root, ["fix", "AUDIT.md"]).status).toBe(0);
  expect(statSync(repo.path("AUDIT.md")).mode & 0o777).toBe(0o660);
});

test.each(["1", "9.9999"])("a hard link gets the new text too, where the score was %s", (wrong) => {
  const repo = demo();
  const right = repo.read("AUDIT.md");
  repo.edit("AUDIT.md", "Score: 3.9", `Score: ${wrong}`);
  linkSync(repo.path("AUDIT.md"), repo.path("../other.md"));
  expect(auditlens(repo.root, ["fix", "AUDIT.md"]).status).toBe(0);
  expect([repo.read("AUDIT.md"), repo.read("../other.md")]).toEqual([right, right]);
});

test("a link to a file that is not there yet is followed, but not out of the repository", () => {
  const repo = demo();
  symlinkSync("card.svg", repo.path("inner.svg"));
  symlinkSync("../card.svg", repo.path("outer.svg"));
  const exportTo = (name) => auditlens(repo.root, ["export", "AUDIT.md", "--to", "svg", "-o", name]).status;
  expect([exportTo("inner.svg"), exportTo("outer.svg")]).toEqual([0, 2]);
  expect(repo.read("card.svg")).toContain("<svg");
  expect(existsSync(repo.path("../card.svg"))).toBe(false);
});

posixTest("a FIFO is written through", async () => {
  const repo = demo();
  execFileSync("mkfifo", [repo.path("../pipe")]);
  const exit = startWithHook(repo, ["export", "AUDIT.md", "--to", "svg", "-o", "../pipe"], "");
  expect(await readFile(repo.path("../pipe"), "utf8")).toContain("</svg>");
  expect(await exit).toBe(0);
  expect(lstatSync(repo.path("../pipe")).isFIFO()).toBe(true);
});

posixTest.each(["/dev/stdout >>../log", "/dev/stdout | cat >>../log", "/dev/fd/3 3>>../log"])(
  "-o %s adds to what is there",
  (ending) => {
    const repo = demo();
    repo.write({ "../log": "earlier\n" });
    expect(inShell(repo, `auditlens export AUDIT.md --to svg -o ${ending}`).status).toBe(0);
    expect(repo.read("../log")).toMatch(/^earlier\n<svg.*<\/svg>/s);
  },
);
