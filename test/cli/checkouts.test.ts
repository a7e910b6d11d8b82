// The disk is not always what git has stored. A result is the same on every machine, or unchecked with its cause.
import { execFileSync, spawnSync } from "node:child_process";
import { chmodSync, readdirSync, renameSync, symlinkSync, utimesSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { checkJson } from "../support/cli";
import { demoWith, folderAt, numbered, tempFolder } from "../support/repository";

/** Of the citation, of the search, and of the leads that may be in the file. */
const unknowable = (cause) => [cause, cause, "could not be searched"].map((each) => expect.stringContaining(each));
const needle = (hits, scope = "lib", flags = "") => ({ search: `rg -n ${flags} needle`, scope, hits });
const messages = ({ problems }) => problems.map(({ message }) => message).join("\n");
const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${"0".repeat(64)}\nsize 99\n`;

function cloneOf(repo, ...flags) {
  const clone = folderAt(tempFolder());
  repo.git("config", "uploadpack.allowFilter", "true");
  clone.git("clone", "--quiet", ...flags, pathToFileURL(repo.root).href, ".");
  clone.write({ "audit.yaml": repo.read("audit.yaml") });
  return clone;
}

/** Git trusts a file's time only if it is older than the index. */
function settle(repo, path) {
  utimesSync(repo.path(path), 1e9, 1e9);
  repo.git("add", path);
  return repo;
}

describe("Git LFS", () => {
  const attributes = "*.txt filter=lfs -text\n*.png filter=lfs -text\n";
  const files = { ".gitattributes": attributes, "lib/a.txt": pointer, "lib/b.png": pointer, "lib/c.py": "needle\n" };

  test("a citation or search that needs the content is unchecked, with or without it on disk", () => {
    const searches = [needle(1), needle(1, "lib", "-g '!*.txt'"), needle(1, "lib", "-a -g '!*.txt'")];
    const repo = demoWith(files, { file: "lib/a.txt", lines: 7 }, { file: "lib/a.txt", lines: 1 }, ...searches);
    const pointers = checkJson(repo.root);
    expect(pointers.citations.slice(0, 2)).toMatchObject(Array(2).fill({ atPin: "unchecked", now: "unchecked" }));
    expect(pointers.searches.slice(0, 3).map(({ atPin, now }) => [atPin, now])).toEqual([
      [null, null],
      [1, 1],
      [null, null],
    ]);
    expect(pointers.problems[0].message).toMatch(/^2 citations could not be checked.*lib\/a.txt is stored in Git LFS/);
    expect(messages(pointers)).not.toMatch(/partial clone|3 lines/);

    repo.write({ "lib/a.txt": numbered(9, "needle"), "lib/b.png": "\0needle" });
    expect(checkJson(repo.root)).toEqual(pointers);
  });

  test.skipIf(spawnSync("git", ["lfs", "version"]).status !== 0)("a real checkout is read like one of pointers", () => {
    const repo = demoWith({}, { file: "lib/a.txt", lines: 7 }, needle(9));
    repo.git("lfs", "install", "--local");
    repo.edit(
      "audit.yaml",
      repo.pin,
      repo.commit({ ".gitattributes": attributes, "lib/a.txt": numbered(9, "needle") }),
    );
    const smudged = checkJson(settle(repo, "lib/a.txt").root);
    expect(smudged.errors).toEqual(["pin-unavailable", "search-failed"]);
    expect(checkJson(cloneOf(repo).root)).toEqual(smudged);
  });

  test("a file that has moved into LFS since the pin is not gone", () => {
    const repo = demoWith({ "lib/a.txt": numbered(9) }, { file: "lib/a.txt", lines: 7 });
    repo.commit(files);
    const result = checkJson(repo.root);
    expect(result.citations[0]).toMatchObject({ atPin: "valid", now: "unchecked" });
    expect(result.problems).toContainEqual(
      expect.objectContaining({ code: "citation-unconfirmed", message: expect.stringContaining("Git LFS") }),
    );
  });
});

describe("a smudge filter", () => {
  const flags = ["--config", "filter.x.smudge=sed s/hidden/needle/", "--config", "filter.x.clean=sed s/needle/hidden/"];
  const files = { "lib/a.py": "value = hidden\n" };
  const filtered = { ...files, ".gitattributes": "lib/* filter=x\n" };

  test("changes no count or verdict", () => {
    const repo = demoWith(filtered, { file: "lib/a.py", lines: 1 }, needle(0));
    const smudged = settle(cloneOf(repo, ...flags), "lib/a.py");
    expect(smudged.read("lib/a.py")).toContain("needle");
    expect(checkJson(smudged.root)).toEqual(checkJson(repo.root));
    expect(checkJson(smudged.root).problems).toEqual([]);
  });

  test.each([".git/info/attributes", "../attributes"])("that only %s names changes none either", (name) => {
    const repo = demoWith(files, { file: "lib/a.py", lines: 1 }, needle(0));
    repo.git("config", "core.attributesFile", repo.path("../attributes"));
    repo.git("config", "filter.x.clean", "sed s/needle/hidden/");
    repo.write({ [name]: "lib/* filter=x\n", "lib/a.py": "value = needle\n" });
    expect(checkJson(settle(repo, "lib/a.py").root).problems).toEqual([]);
  });

  test("leaves the present state of an edited file unchecked", () => {
    const repo = demoWith(filtered, { file: "lib/a.py", lines: 1 }, needle(0));
    repo.write({ "lib/a.py": "value = needle\nmore\n" });
    const result = checkJson(repo.root);
    expect(result.citations[0]).toMatchObject({ atPin: "valid", now: "unchecked" });
    expect(result.searches[0]).toMatchObject({ atPin: 0, now: null });
    expect(messages(result).split("\n")).toEqual(unknowable("git filter"));
  });

  test("is named where the stored text lacks the cited lines", () => {
    const result = checkJson(demoWith(filtered, { file: "lib/a.py", lines: 9 }).root);
    expect(result.citations[0].atPin).toBe("unchecked");
    expect(result.problems[0]).toMatchObject({ severity: "error", message: expect.stringContaining("git filter") });
  });
});

describe.each([
  ["working-tree-encoding=UTF-16LE", (text) => Buffer.from(text, "utf16le")],
  ["working-tree-encoding=ISO-8859-1", (text) => Buffer.from(text, "latin1")],
  ["ident", (text) => text.replace("$Id$", "$Id: 0123abcd $")],
])("with %s", (attribute, onDisk) => {
  const text = "café = '$Id$'\nneedle = 1\n";
  const files = { ".gitattributes": `lib/* ${attribute}\n`, "lib/a.py": onDisk(text) };
  const evidence = [
    { file: "lib/a.py", lines: "1-2" },
    { search: "rg -F \"café = '$Id$'\"", scope: "lib", hits: 1 },
    needle(1),
  ];

  test("a file is read as git stores it, edited or not", () => {
    const repo = demoWith(files, ...evidence);
    expect(checkJson(repo.root).problems).toEqual([]);
    const objects = repo.git("count-objects");
    repo.write({ "lib/a.py": onDisk(`import needle\n${text}`) });
    const result = checkJson(repo.root);
    expect(result.citations[0]).toMatchObject({ atPin: "valid", now: "moved" });
    expect(result.searches.slice(0, 2)).toMatchObject([
      { atPin: 1, now: 1 },
      { atPin: 1, now: 2 },
    ]);
    expect(repo.git("count-objects")).toBe(objects);
  });
});

test("a file that is not in its working-tree-encoding is unchecked", () => {
  const files = {
    ".gitattributes": "lib/* working-tree-encoding=UTF-16\n",
    "lib/a.py": Buffer.from("\uFEFFa\n", "utf16le"),
  };
  const repo = demoWith(files, { file: "lib/a.py", lines: 1 }, needle(0));
  repo.write({ "lib/a.py": "needle\n" });
  expect(messages(checkJson(repo.root)).split("\n")).toEqual(unknowable("working-tree-encoding"));
});

describe("names that the disk spells otherwise", () => {
  test.each([
    ["Lib/a.py", "Lib", "lib"],
    ["lib/A.py", "lib/A.py", "lib/a.py"],
    ["caf\u00e9/a.py", "caf\u00e9", "cafe\u0301"],
  ])("%s is found and counted", (file, tracked, onDisk) => {
    const repo = demoWith({ [file]: "needle\n" }, { file, lines: 1 }, needle(1, tracked), needle(1, "."));
    repo.git("config", "core.ignorecase", "true");
    renameSync(repo.path(tracked), repo.path(onDisk));
    expect(checkJson(repo.root).problems).toEqual([]);

    repo.write({ [tracked === file ? onDisk : `${onDisk}/new.py`]: "needle = 2\n".repeat(tracked === file ? 2 : 1) });
    expect(checkJson(repo.root).searches.slice(0, 2)).toMatchObject(Array(2).fill({ atPin: 1, now: 2 }));
  });

  test("two folders of a commit that differ only in case are both counted", () => {
    const repo = demoWith({ "lib/A/a.py": "needle\n", "lib/a/a.py": "needle\n", "lib/a/b.py": "needle\n" }, needle(3));
    repo.commit({ lib: null, "lib/other": "" });
    expect(checkJson(repo.root).searches[0]).toMatchObject({ atPin: 3, now: 0 });
  });

  test.each([
    ["NFD", "NFC"],
    ["NFC", "NFD"],
  ])("a name in %s may be written in %s", (stored, written) => {
    const [folder, file] = ["résumé", "résumé/café.py"].map((name) => name.normalize(written));
    const repo = demoWith(
      { [file.normalize(stored)]: "needle\n" },
      { file, lines: 1 },
      needle(1, folder),
      needle(1, file),
    );
    expect(checkJson(repo.root).problems).toEqual([]);
  });
});

describe("what only this machine has is no new hit", () => {
  test.each([".git/info/exclude", "../config/git/ignore", "../mine"])("a file that %s ignores", (name) => {
    const repo = demoWith({ "lib/tracked.tmp": "needle\n" }, needle(1));
    if (name === "../mine") repo.write({ "../gitconfig": `[core]\nexcludesFile = ${repo.path(name)}\n` });
    repo.write({ [name]: "*.tmp\n", "lib/notes.tmp": "needle\n" });
    const env = { XDG_CONFIG_HOME: repo.path("../config"), GIT_CONFIG_GLOBAL: repo.path("../gitconfig") };
    expect(checkJson(repo.root, [], env).problems).toEqual([]);
    repo.write({ "lib/new.py": "needle\n" });
    expect(checkJson(repo.root, [], env).searches[0]).toMatchObject({ atPin: 1, now: 2 });
  });

  test("a link that was checked out as a file, until it is given code", () => {
    const repo = demoWith({ "lib/needle.py": "pass\n" }, needle(0));
    symlinkSync("needle.py", repo.path("lib/link.py"));
    repo.edit("audit.yaml", repo.pin, repo.commit());
    const clone = cloneOf(repo, "--config", "core.symlinks=false");
    expect(clone.read("lib/link.py")).toBe("needle.py");
    expect(checkJson(clone.root).problems).toEqual([]);
    clone.write({ "lib/link.py": "import needle\n" });
    expect(checkJson(clone.root).searches[0]).toMatchObject({ atPin: 0, now: 1 });
  });
});

test("a partial clone fails only the searches that would open a file that it lacks", () => {
  const files = { "lib/a.py": "needle\n", "lib/notes.md": "needle old\n", "docs/.gitignore": "old\n" };
  const repo = demoWith(files, needle(1, "lib", "-t py"), needle(2), needle(0, "docs"));
  repo.commit({ "lib/notes.md": "new\n", "docs/.gitignore": "new\n" });
  const result = checkJson(cloneOf(repo, "--filter=blob:none").root);
  expect(result.searches.slice(0, 3).map(({ atPin }) => atPin)).toEqual([1, null, null]);
  expect(messages(result)).toContain("lib/notes.md is not in this partial clone; get it with: git fetch --refetch");
});

describe("a failure of git", () => {
  function withGit(body) {
    const bin = folderAt(tempFolder());
    const real = execFileSync("sh", ["-c", "command -v git"], { encoding: "utf8" }).trim();
    bin.write({ git: `#!/bin/sh\n${body}\nexec ${real} "$@"\n` });
    chmodSync(bin.path("git"), 0o755);
    return { PATH: `${bin.root}:${process.env.PATH}` };
  }

  test.each([1, 128])("with status %i is given in git's words", (status) => {
    const env = withGit(`echo "fatal: unable to access 'NUL': Invalid argument" >&2; exit ${status}`);
    const result = checkJson(demoWith({}).root, [], env);
    expect(result.problems[0]).toMatchObject({
      code: "pin-unavailable",
      message: expect.stringContaining("Invalid argument"),
    });
    expect(messages(result)).not.toContain("is not in this clone");
  });

  test("to read a damaged commit is not taken for a missing one", () => {
    const repo = demoWith({});
    const object = `.git/objects/${repo.pin.slice(0, 2)}/${repo.pin.slice(2)}`;
    chmodSync(repo.path(object), 0o644);
    repo.write({ [object]: "damaged" });
    expect(checkJson(repo.root).problems[0].message).toMatch(/git cannot .*(corrupt|inflate)/);
  });
});

test("a temporary folder whose process may live in another container is never swept", () => {
  const temp = folderAt(tempFolder());
  const { pid } = spawnSync(process.execPath, ["--version"]);
  const names = [`auditlens-${"f".repeat(12)}-${pid}-abcdef`, `auditlens-${pid}-abcdef`];
  for (const name of names) temp.write({ [`${name}/0`]: "" });
  checkJson(demoWith({}).root, [], { TMPDIR: temp.root });
  expect(readdirSync(temp.root).sort()).toEqual(names.sort());
});
