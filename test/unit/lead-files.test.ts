import { describe, expect, test } from "vitest";
import { accept } from "../../server/src/actions/accept";
import { check } from "../../server/src/actions/check";
import { planRepin } from "../../server/src/actions/repin";
import { LIMITS } from "../../server/src/audit/limits";
import { findProblems } from "../../server/src/rules";
import { act, contextIn } from "../support/actions";
import { auditlens } from "../support/cli";
import { demo, FORMATS } from "../support/repository";
import { resultFor } from "../support/result";

const PYTHON = "def f(cmd):\n    subprocess.run(cmd)\n";
const SCRIPT = "execSync(x);\n";
const pointer = (digit) => `version https://git-lfs.github.com/spec/v1\noid sha256:${digit.repeat(64)}\nsize 9\n`;

function checked(repo) {
  const { reading, repository } = contextIn(repo);
  return check(reading, repository);
}
const resultIn = async (repo) => resultFor(repo.name, await checked(repo));
const names = (leads) => leads.map(({ title, path, line }) => `${title} ${path}:${line}`);

async function repin(repo, files) {
  repo.commit(files);
  const { reading, repository } = contextIn(repo);
  repo.write({ [repo.name]: (await planRepin(reading, repository, undefined, "2026-12-01")).text });
  return names((await resultIn(repo)).heldLeads);
}

test("a file with a NUL byte or in UTF-16 is searched, and only its new hits are held", async () => {
  const repo = demo("AUDIT.md", { "old.js": `// \0\n${SCRIPT}` });
  const files = {
    "old.js": `// \0\n\n${SCRIPT}`,
    "nul.js": `// \0\n${SCRIPT}`,
    "wide.py": Buffer.from(`\uFEFF\n${PYTHON}`, "utf16le"),
  };
  expect(await repin(repo, files)).toEqual(["Subprocesses nul.js:2", "Subprocesses wide.py:3"]);
  expect(await repin(repo, { "nul.js": "// \0\n", "wide.py": PYTHON })).toEqual(["Subprocesses wide.py:2"]);
});

const unsearched = (path) => `Code that could not be searched ${path}:1`;

describe.each(FORMATS)("in %s", (name) => {
  test("a file that cannot be searched is held until it is accepted, can be searched, or goes", async () => {
    const repo = demo(name);
    const all = ["a.py", "b.py", "c.py"];
    repo.write(Object.fromEntries(all.map((path) => [path, pointer("a")])));
    expect((await resultIn(repo)).problems).toMatchObject([
      { code: "lead-new", message: expect.stringContaining("a.py is stored in Git LFS") },
    ]);
    expect(await repin(repo, {})).toEqual(all.map(unsearched));
    expect((await resultIn(repo)).problems).toMatchObject([{ code: "lead-awaiting-review", severity: "error" }]);
    expect(await repin(repo, { "a.py": null, "b.py": PYTHON })).toEqual(["Subprocesses b.py:2", unsearched("c.py")]);
    await act(repo, accept({ target: "C4", leads: ["b.py:2", "c.py:1"] }));
    expect(await repin(repo, { "other.txt": "" })).toEqual([]);
    expect(await repin(repo, { "c.py": pointer("b") })).toEqual([unsearched("c.py")]);
  });

  test("the fix for hits under a structural absence asks first, and edits nothing itself", async () => {
    const repo = demo(name);
    await repin(repo, { "agent/more.py": "pickle = 1\n" });
    const { fixes } = findProblems(await checked(repo)).find(({ code }) => code === "search-count");
    expect(fixes.filter(({ title }) => title.startsWith("Accept"))).toEqual([
      { title: "Accept 1 hit…", action: "accept", at: expect.anything() },
    ]);
  });
});

test("a file that is too large is held", async () => {
  expect(await repin(demo(), { "big.js": " ".repeat(LIMITS.citedFileBytes + 1) })).toEqual([unsearched("big.js")]);
});

test("a held file that turns out to have text stays held, since its hits were never raised", async () => {
  const repo = demo("audit.yaml", { "a.py": PYTHON });
  await repin(repo, { "b.py": pointer("a") });
  repo.edit(repo.name, "b.py", "a.py");
  expect(await repin(repo, { "other.txt": "" })).toEqual([unsearched("a.py")]);
});

test("a confirmation does not cover code that its mark cannot remember", async () => {
  const repo = demo();
  repo.write({ "a.py": pointer("a"), "b.js": `// \0\n${SCRIPT}`, "c.py": PYTHON });
  auditlens(repo.root, ["review", repo.name, "C4", "--by", "Someone", "--confirm"]);
  expect(names((await resultIn(repo)).leads).sort()).toEqual([unsearched("a.py"), "Subprocesses b.js:2"]);
});

async function watchedOf(paths, before = {}, after = {}) {
  const repo = demo("AUDIT.md", { "keep.txt": "", ...before });
  const code = { py: PYTHON, go: "package a\n\nfunc f() { exec.Command(x) }\n", rs: "fn f() { Command::new(x); }\n" };
  repo.write({ ...after, ...Object.fromEntries(paths.map((path) => [path, code[path.split(".").at(-1)] ?? SCRIPT])) });
  return (await resultIn(repo)).leads.map(({ path }) => path).sort();
}

test("build and release scripts are known by their names, and never by their folder", async () => {
  const scripts = [
    "setup.py",
    "noxfile.py",
    "crates/a/build.rs",
    "web/vite.config.ts",
    "scripts/release.mjs",
    "publish.py",
  ];
  const product = [
    "agent/tools/publish.py",
    "cli/setup.py",
    "scripts/agent.py",
    "scripts/publish_post.py",
    "src/build.rs",
  ];
  const around = { "cli/__init__.py": "", "src/main.rs": "", "scripts/run.py": "import publish_post\n" };
  expect(await watchedOf([...scripts, ...product], around)).toEqual(product);
});

test("a file that is named like a test, a document or a backup is watched if the product uses it", async () => {
  const used = ["a/docs/client.py", "a/file_copy.py", "a/run_tests.py", "g/file_copy.go", "t/test_runner.ts"];
  const unused = ["a/gate_copy.py", "g/run_test.go", "t/run.test.ts", "tests/helper.py", "tests/test_runner.ts"];
  const before = { "a/all.py": "from . import (\n    run_tests,\n)\n", "tests/x.py": "from tests import helper\n" };
  const after = {
    "a/more.py": "from .docs import client\nfrom .file_copy import f\n",
    "t/index.ts": 'import {\n  run,\n} from "./test_runner.js";\n',
  };
  expect(await watchedOf([...used, ...unused], before, after)).toEqual(used);
});

test("a call is known by the name that it was imported from", async () => {
  const repo = demo();
  const raised = {
    "a.py": "from subprocess import (PIPE, run)\nrun(x)\n",
    "b.py": "import subprocess as sp\nsp.call(x)\n",
    "c.pyw": "from os import getcwd, system as shell\nshell(getcwd())\n",
    "d.ts": 'import { exec as run } from "node:child_process";\nrun(x);\n',
    "e.js": 'const proc = require("child_process");\nproc.fork(x);\n',
    "f.go": 'package f; import (\n\tsh "os/exec"\n); func f() { sh.Command(x) }\n',
    "g.rs": "use std::process::Command as Cmd;\nfn f() { Cmd::new(x); }\n",
  };
  repo.write({ ...raised, "h.py": "from asyncio import run\nrun(x)\n", "i.py": "from os import system\nx.system()\n" });
  expect((await resultIn(repo)).leads.map(({ path }) => path).sort()).toEqual(Object.keys(raised));
});
