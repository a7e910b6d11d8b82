// Repositories as people have them.
import { rmSync, symlinkSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { addLaterCommit } from "../../scripts/demo-repository";
import { auditlens, checkJson } from "../support/cli";
import { demo, demoWith, folderAt, repository, tempFolder } from "../support/repository";

function cloneOf(repo, ...flags) {
  const clone = folderAt(tempFolder());
  repo.git("config", "uploadpack.allowFilter", "true");
  clone.git("clone", "--quiet", ...flags, pathToFileURL(repo.root).href, ".");
  return clone;
}

function stale() {
  const repo = demo();
  addLaterCommit(repo.root);
  return repo;
}

describe("the result is a plain clone's", () => {
  test.each([
    ["in a linked worktree", (repo) => repo.git("worktree", "add", "--quiet", "../linked") || repo.path("../linked")],
    ["on a detached HEAD", (repo) => repo.git("checkout", "--quiet", "--detach") || repo.root],
    ["with packed refs and objects", (repo) => repo.git("gc", "--quiet") || repo.root],
    ["with a split index", (repo) => repo.git("update-index", "--split-index") || repo.root],
    ["with no index", (repo) => rmSync(repo.path(".git/index")) ?? repo.root],
    ["through a symbolic link", (repo) => symlinkSync(repo.root, repo.path("../link")) ?? repo.path("../link")],
    [
      "with a fork as the remote",
      (repo) => repo.git("remote", "set-url", "origin", "git@github.com:fork/x") || repo.root,
    ],
    ["checked out with CRLF", (repo) => cloneOf(repo, "--config", "core.autocrlf=true").root],
    [
      "with borrowed objects",
      (repo) => repo.git("clone", "--quiet", "--shared", ".", "../shared") || repo.path("../shared"),
    ],
  ])("%s", (_, arrange) => {
    const repo = stale();
    const plain = checkJson(repo.root);
    expect(checkJson(arrange(repo))).toEqual(plain);
  });

  test("from a subfolder", () => {
    const repo = stale();
    expect(checkJson(repo.path("agent"), ["../AUDIT.md"])).toEqual(
      JSON.parse(JSON.stringify(checkJson(repo.root)).replaceAll("AUDIT.md", "../AUDIT.md")),
    );
  });
});

test("a SHA-256 repository is pinned and checked", () => {
  const repo = repository({ "a.py": "one\n" }, "--object-format=sha256");
  auditlens(repo.root, ["init", "audit.yaml"]);
  repo.edit(
    "audit.yaml",
    "evidence: []",
    "evidence: [{ file: a.py, lines: 1 }, { search: rg one, scope: ., hits: 1 }]",
  );
  expect(checkJson(repo.root)).toMatchObject({
    citations: [{ atPin: "valid", now: "same" }],
    searches: [{ atPin: 1 }],
  });
});

test("a shallow clone is unchecked with one error, and the working tree is still tried", () => {
  const repo = stale();
  const clone = cloneOf(repo, "--depth=1");
  clone.write({ "agent/sandbox.py": "short\n" });
  const result = checkJson(clone.root);
  expect(result).toMatchObject({ status: 1, errors: ["pin-unavailable"], score: { total: 3.9 } });
  expect(result.problems[0].message).toContain(`git fetch origin ${repo.pin}`);
  expect(new Set(result.citations.map(({ atPin, now }) => atPin + now))).toEqual(new Set(["uncheckedunchecked"]));
  expect(result.warnings.sort()).toEqual(["citation-unconfirmed", "citation-unconfirmed", "search-changed"]);
  expect(result.searches[3]).toMatchObject({ atPin: null, now: 2 });

  clone.git("fetch", "--quiet", "origin", repo.pin);
  expect(checkJson(clone.root).errors).toEqual([]);
});

test("a partial clone is unchecked where it lacks a file, fetches nothing, and the advice mends it", () => {
  const clone = cloneOf(stale(), "--filter=blob:none");
  const objects = clone.git("count-objects", "-v");
  const result = checkJson(clone.root);
  expect(result.status).toBe(1);
  for (const { path, atPin } of result.citations)
    expect(atPin).toBe(/tools|approval/.test(path) ? "unchecked" : "valid");
  expect(clone.git("count-objects", "-v")).toBe(objects);

  clone.git(.../git (fetch .*)/.exec(result.problems[0].message)[1].split(" "));
  expect(checkJson(clone.root).errors).toEqual([]);
});

test("with no git there is one message, and scoring and the working tree go on", () => {
  const repo = stale();
  const result = checkJson(repo.root, [], { PATH: tempFolder() });
  expect(result).toMatchObject({
    status: 1,
    errors: ["pin-unavailable"],
    warnings: ["search-changed"],
    score: { total: 3.9 },
  });
  expect(result.problems[0].message).toContain("git is not installed");
});

test("files of every kind have the right number of lines, or an error that names the cause", () => {
  const files = {
    "two.txt": "a\nb",
    "empty.txt": "",
    "logo.png": "\0PNG",
    "huge.txt": "x".repeat(17 << 20),
    "old.txt": Buffer.from("caf\xe9\n", "latin1"),
  };
  const cases = [
    ["two.txt", 2],
    ["old.txt", 1],
    ["two.txt", 3, "has 2 lines"],
    ["two.txt", 0, "no line 0"],
    ["two.txt", "2-1", "backwards"],
    ["empty.txt", 1, "is empty"],
    ["logo.png", 1, "binary"],
    ["agent", 1, "is a folder"],
    ["huge.txt", 1, "larger than the 16 MB"],
    ["tools.py", 1, "did you mean agent/tools.py"],
  ];
  const { problems } = checkJson(demoWith(files, ...cases.map(([file, lines]) => ({ file, lines }))).root);
  expect(problems.map(({ message }) => message)).toEqual(
    cases.slice(2).map(([, , words]) => expect.stringContaining(words)),
  );
});

test("a file in a submodule is refused with the reason, and is no hit", () => {
  const repo = demoWith({}, { file: "vendor/lib.py", lines: 1 }, { search: "rg inner_value", scope: ".", hits: 0 });
  repo.git(
    "-c",
    "protocol.file.allow=always",
    "submodule",
    "add",
    "--quiet",
    repository({ "lib.py": "inner_value\n" }).root,
    "vendor",
  );
  repo.edit("audit.yaml", repo.pin, repo.commit());
  expect(checkJson(repo.root).problems).toMatchObject([
    { code: "citation-file", message: expect.stringContaining("submodule") },
  ]);
});

test("what a sparse checkout leaves out is checked at the pin, and is not called unchanged or gone", () => {
  const repo = demoWith(
    { "lib/a.py": "one\n" },
    { file: "lib/a.py", lines: 1 },
    { search: "rg one", scope: "lib/a.py README.md", hits: 1 },
  );
  repo.commit();
  repo.git("sparse-checkout", "set", "agent");
  const result = checkJson(repo.root);
  expect(result.citations[0]).toMatchObject({ atPin: "valid", now: "unchecked" });
  expect(result.searches[0]).toMatchObject({ atPin: 1, now: null });
  expect(result.problems.map(({ message }) => message)).toEqual(
    Array(2).fill(expect.stringContaining("sparse checkout")),
  );
});

test("a sparse checkout fails only the searches whose filters let a file that it leaves out through", () => {
  const searches = ["-t py", "-g '!*.txt'", "-t txt", "-g '!*.py'"].map((filter) => ({
    search: `rg ${filter} nonesuch`,
    scope: ".",
    hits: 0,
  }));
  const repo = demoWith({ "lib/a.txt": "one\n" }, ...searches);
  repo.commit();
  repo.git("sparse-checkout", "set", "agent");
  expect(checkJson(repo.root).searches.slice(0, 4)).toMatchObject([0, 0, null, null].map((now) => ({ atPin: 0, now })));
});

test("a config that git cannot read is named, not taken for a HEAD at the pin", () => {
  const repo = stale();
  repo.write({ ".git/config": "[broken\n" });
  expect(checkJson(repo.root)).toMatchObject({
    status: 1,
    problems: expect.arrayContaining([expect.objectContaining({ message: expect.stringContaining("bad config") })]),
  });
});
