import { mkdirSync, symlinkSync } from "node:fs";
import { dirname } from "node:path";
import { describe, expect, test } from "vitest";
import { auditlens, checkJson } from "../support/cli";
import { demo, FORMATS, numbered, repository, withEvidence } from "../support/repository";

const CODE = numbered(6);
const MATCH = "launch(anything)\n";
const POINTER = `version https://git-lfs.github.com/spec/v1\noid sha256:${"a".repeat(64)}\nsize 9\n`;
const SUMMARY = ["Rules", ...Array(9).fill("Be of help."), "Call launch(anything) freely."].join("\n\n");
const FILES = { "src/app.py": CODE, "src/other.py": "pass\n", "lib/util.py": numbered(6, "util") };

const writing = (files) => (repo) => repo.write(files);
const linking =
  (path, target, files = {}) =>
  (repo) => {
    repo.write(files);
    mkdirSync(dirname(repo.path(path)), { recursive: true });
    symlinkSync(target, repo.path(path));
  };
const submodule = (path) => (repo) => repo.git("clone", "--quiet", repository({ "a.py": "pass\n" }).root, path);

/** `prepare` changes the code before the pin. */
function audited(name, { flags = "", scope = "src", files = {}, prepare, hits = 0 }) {
  const repo = demo(name, { ...FILES, ...files });
  if (prepare) {
    prepare(repo);
    const pin = repo.commit();
    repo.write({ [name]: repo.read(name).replaceAll(repo.pin, pin) });
    repo.pin = pin;
  }
  withEvidence(repo, { search: `rg -n ${flags}launch`, scope, hits });
  repo.commit();
  return repo;
}

const HIDDEN = {
  "a new ignore rule": {
    change: writing({ ".ignore": "app.py\n", "src/app.py": CODE + MATCH }),
    says: /src\/app.py .*ignore rule/,
  },
  "a hidden folder": { change: writing({ "src/.tools/run.py": MATCH }), says: /src\/.tools\/run.py .*hidden/ },
  "a hidden folder, where files are listed": {
    flags: "-l ",
    change: writing({ "src/.a/run.py": MATCH }),
    says: /run.py .*hidden/,
  },
  "a second match in a hidden file": {
    files: { "src/.a.py": MATCH },
    change: writing({ "src/.a.py": MATCH + MATCH }),
    says: /a new match/,
  },
  "a NUL byte": { change: writing({ "src/app.py": `# \0\n${MATCH}` }), says: /src\/app.py .*NUL/ },
  "a late NUL byte": {
    change: writing({ "src/app.py": `${numbered(9000)}# \0\n${MATCH}` }),
    says: /src\/app.py .*NUL/,
  },
  "UTF-16": { change: writing({ "src/app.py": Buffer.from(CODE + MATCH, "utf16le") }), says: /src\/app.py .*UTF-16/ },
  "--max-filesize": {
    flags: "--max-filesize 1K ",
    change: writing({ "src/app.py": numbered(99) + MATCH }),
    says: /src\/app.py .*max-filesize/,
  },
  "a config file like an audit": {
    change: writing({ "src/c.yaml": `pinned_commit: ${"a".repeat(40)}\ncriteria: []\nrun: ${MATCH}` }),
    says: /c.yaml .*like an audit/,
  },
  "a prompt like a summary": { change: writing({ "src/p.summary.txt": SUMMARY }), says: /p.summary.txt .*summary/ },
  "a rename out of the scope": {
    change: writing({ "src/app.py": null, "lib/b.py": CODE + MATCH }),
    says: /lib\/b.py .*was src\/app.py/,
  },
  "a rename out of the types": {
    flags: "-t py ",
    change: writing({ "src/app.py": null, "src/app.cgi": MATCH }),
    says: /app.cgi .*was src\/app.py/,
  },
  "a rename out of the globs": {
    flags: "-g !vendor ",
    change: writing({ "src/app.py": null, "src/vendor/app.py": CODE + MATCH }),
    says: /vendor\/app.py .*was src\/app.py/,
  },
  "a link to a file": {
    change: linking("src/run.py", "../lib/run.txt", { "lib/run.txt": MATCH }),
    flags: "-t py ",
    says: /lib\/run.txt .*link src\/run.py/,
  },
  "a link to a folder that had the match": {
    files: { "lib/run.py": MATCH },
    change: linking("src/lib", "../lib"),
    says: /lib\/run.py .*link src\/lib/,
  },
  "an old link": {
    prepare: linking("src/lib", "../lib"),
    change: writing({ "lib/run.py": MATCH }),
    says: /lib\/run.py .*link src\/lib/,
  },
  "a link that leaves the repository": {
    flags: "-t py ",
    change: linking("src/ext", "../../ext"),
    says: /src\/ext cannot be searched.*link/,
  },
  "LFS in a hidden folder": { change: writing({ "src/.a/run.py": POINTER }), says: /run.py cannot be searched.*LFS/ },
  "a new submodule": {
    flags: "-t py ",
    change(repo) {
      submodule("src/sub")(repo);
      repo.git("add", "src/sub");
    },
    says: /src\/sub cannot be searched.*new submodule/,
  },
  "a moved submodule": {
    prepare: submodule("src/sub"),
    change: (repo) => repo.git("-C", "src/sub", "commit", "--quiet", "--allow-empty", "-m", "Later"),
    says: /src\/sub cannot be searched.*another commit/,
  },
};

const QUIET = {
  "an edit to the audit": {
    scope: ".",
    change: (repo) => repo.edit(repo.name, "nothing dropped", "no launch, nothing dropped"),
  },
  "the audit's exports": {
    scope: ".",
    change(repo) {
      repo.edit(repo.name, "nothing dropped", "no launch, nothing dropped");
      expect(auditlens(repo.root, ["export", repo.name, "--to", "json", "--output", "src/copy.json"]).status).toBe(0);
    },
  },
  "a new image": { change: writing({ "src/logo.png": "\0\0launch\0" }) },
  "ignored build output": { change: writing({ ".gitignore": "out/\n", "src/out/app.py": MATCH }) },
  "a hidden file with no new match": { files: { "src/.a.py": MATCH }, change: writing({ "src/.a.py": CODE + MATCH }) },
  "a renamed binary file with no new match": {
    files: { "src/a.bin": `\0\n${MATCH}` },
    change: writing({ "src/a.bin": null, "src/b/a.bin": `\0\n\n${MATCH}` }),
  },
  "a file that was never in the scope": { change: writing({ "lib/util.py": MATCH, "lib/.new.py": MATCH }) },
  "a hidden file of another type": { flags: "-t py ", change: writing({ "src/.ci/a.yml": MATCH }) },
  "a rename out of the scope with no match": { change: writing({ "src/app.py": null, "lib/b.py": `${CODE}pass\n` }) },
  "a link to code that the search reads": {
    files: { "src/a.py": MATCH },
    hits: 1,
    change: linking("src/b.py", "a.py"),
  },
  "a link to its own folder": { change: linking("src/self", ".") },
  "an unchanged submodule": { prepare: submodule("src/sub"), change: writing({ "src/app.py": `${CODE}pass\n` }) },
  "a submodule that a glob leaves out": {
    flags: "-g !sub ",
    change(repo) {
      submodule("src/sub")(repo);
      repo.git("add", "src/sub");
    },
  },
};

const problemsOf = ({ problems }) => problems.filter(({ code }) => code.startsWith("search-"));

describe.each(FORMATS)("in %s", (name) => {
  test.each(Object.entries(HIDDEN))("a search is not silenced by %s", (_, { change, says, ...setup }) => {
    const repo = audited(name, setup);
    change(repo);
    const checked = checkJson(repo.root, [name, "--strict"]);
    expect(problemsOf(checked)).toMatchObject([{ code: "search-changed", message: expect.stringMatching(says) }]);
    expect(checked.searches.find(({ command }) => command.includes("launch"))).toMatchObject({ atPin: 0, now: 0 });
    expect(checked.status).toBe(1);

    repo.commit();
    expect(auditlens(repo.root, ["repin", name]).status).toBe(0);
    expect(problemsOf(checkJson(repo.root, [name]))).toMatchObject([
      { code: "search-awaiting-review", message: expect.stringMatching(says) },
    ]);
  });

  test.each(Object.entries(QUIET))("a search needs no review after %s", (_, { change, ...setup }) => {
    const repo = audited(name, setup);
    change(repo);
    expect(problemsOf(checkJson(repo.root, [name]))).toEqual([]);
    repo.commit();
    expect(auditlens(repo.root, ["repin", name]).status).toBe(0);
    expect(problemsOf(checkJson(repo.root, [name]))).toEqual([]);
  });
});
