import { spawnSync } from "node:child_process";
import { renameSync, symlinkSync } from "node:fs";
import { rgPath } from "@vscode/ripgrep";
import { split } from "shlex";
import { expect, test } from "vitest";
import { checkJson } from "../support/cli";
import { demoWith, folderAt, numbered, tempFolder } from "../support/repository";

const FILES = {
  ".gitignore": "*.log\n/build\n",
  ".hidden/a.py": "needle\n",
  "src/.ignore": "skipped.py\n",
  "src/a.py": "needle one\n\nhay\nNeedle needle\nhay\nhay\nhay\nneedle\n",
  "src/skipped.py": "needle\n",
  "src/a_test.go": "needle\n",
  "src/b.go": "needle\nend\n",
  "src/blob.bin": "needle\0\n",
  "ui/(keep)/[id]/é.tsx": "needle é\n",
  "package-lock.json": "{}\n",
  Dockerfile: "USER root\n",
  "dos.txt": "USER root\r\n",
  "capital.txt": "Q\n",
  "src/empty.py": "",
  "db.bin": "head\0token\n",
  "late/a.py": "secret\nsecret\n",
  "late/b.dat": `secret\n${"text\n".repeat(60_000)}\0`,
  "blank.txt": " \n\nx\n",
};

const SEARCHES = [
  ["rg -n needle", "."],
  ["rg -n -i NEEDLE", "."],
  ["rg -n -S user", "."],
  ["rg -n -F '{}'", "."],
  ["rg -n '^[^a-z ]$'", "."],
  ["rg --files-without-match .", "src"],
  ["rg -n -i needle", "src ui"],
  ["rg -n --hidden -S -a -t py needle", "."],
  ["rg -n -e needle -e '--network' -g *.go -g !*_test.go", "."],
  ["rg -n needle", "'ui/(keep)/[id]'"],
  ["rg --files --glob '*lock*'", "."],
  ["rg -n '^USER' Dockerfile", "Dockerfile"],
  ["rg -n needle", "src/skipped.py src/blob.bin"],
  ["rg -uu needle", "src"],
  ["rg -n '^token'", "db.bin ui"],
  ["rg -n token", "db.bin ui"],
  ["rg -n head", "db.bin ui"],
  ["rg -n -C1 secret", "late"],
  ["rg -l needle", "src"],
  ["rg -c needle", "src"],
  ["rg -o -i needle", "src/a.py"],
  ["rg -n -C1 needle", "src"],
  ["rg -n -C1 needle", "src src/a.py"],
  ["rg -n -C1 -C0 needle", "src"],
  ["rg -v hay", "src/a.py"],
  ["rg -v x", "blank.txt"],
  ["rg -n 'root$'", "dos.txt Dockerfile"],
  ["rg -n 'needle[\\s(]'", "src"],
  ["rg -c 'needle\\s'", "src"],
  ["rg -n -U 'needle\\nend'", "src"],
  ["rg -n 'needle$'", "src"],
  ["rg -n 'needle \\w$'", "ui"],
];

const searchesOf = (repo, env) => checkJson(repo.root, [], env).searches.slice(0, SEARCHES.length);

/** Enough files for the searches of one scope to share a pass. */
const BALLAST = Object.fromEntries(Array.from({ length: 1000 }, (_, index) => [`ballast/${index}`, ""]));

test.each([
  ["small", {}],
  ["large", BALLAST],
])("in a %s repository, counts are ripgrep's own on a clean checkout, whatever the machine has", (_, more) => {
  const repo = demoWith({ ...FILES, ...more }, ...SEARCHES.map(([search, scope]) => ({ search, scope, hits: 0 })));
  const clean = folderAt(tempFolder());
  clean.git("clone", "--quiet", repo.root, ".");
  clean.git("checkout", "--quiet", repo.pin);
  const expected = SEARCHES.map(([command, scope]) => {
    const args = ["--no-config", "--no-ignore-global", ...split(command).slice(1), ...split(scope)];
    return spawnSync(rgPath, args, { cwd: clean.root, encoding: "utf8" }).stdout.split("\n").filter(Boolean).length;
  });
  expect(expected).not.toContain(0);

  const home = folderAt(tempFolder());
  home.write({ "git/ignore": "*.go\n", rgrc: "--glob=!*.py\n" });
  repo.write({ ".git/info/exclude": "*.tsx\n", "../.ignore": "Dockerfile\nsrc\n", "build/out.py": "needle\n" });
  const atPin = searchesOf(repo, { XDG_CONFIG_HOME: home.root, RIPGREP_CONFIG_PATH: home.path("rgrc") });
  expect(atPin.map((each) => [each.atPin, each.now])).toEqual(expected.map((count) => [count, count]));

  const windows = folderAt(tempFolder());
  windows.git("clone", "--quiet", "--config", "core.autocrlf=true", repo.root, ".");
  windows.write({ "audit.yaml": repo.read("audit.yaml") });
  const onWindows = searchesOf(windows);
  expect(onWindows.map((each) => each.atPin)).toEqual(expected);
  expect(onWindows.filter((each) => each.now !== each.atPin).map(({ command }) => command)).toEqual([]);

  repo.commit({
    "src/a.py": "needle\n",
    "src/b.go": null,
    "src/.ignore": null,
    ".gitignore": "ui\n",
    "src/new.py": "needle\n",
  });
  repo.write({ "src/untracked.go": "needle\n", Dockerfile: "USER app\nUSER root\n" });
  expect(searchesOf(repo).map((each) => each.atPin)).toEqual(expected);
});

test.each([
  ["a refused flag", "rg --pre cat x", "agent", "search-refused"],
  ["a missing scope", "rg x", "nowhere", "search-failed"],
  ["a broken pattern", "rg '('", "agent", "search-failed"],
  ["an unknown file type", "rg -t nonesuch x", "agent", "search-failed"],
  ["too much output", "rg -o .", "big.txt", "search-failed"],
])("a search with %s is an error with no count", (_, search, scope, code) => {
  const result = checkJson(
    demoWith({ "big.txt": `${"x".repeat(99)}\n`.repeat(20_000) }, { search, scope, hits: 0 }).root,
  );
  expect(result).toMatchObject({ status: 1, errors: [code] });
  expect(result.searches[0]).toMatchObject({ atPin: null, now: null });
});

test("a wrong stated count is an error", () => {
  const { problems } = checkJson(demoWith({}, { search: "rg -n subprocess", scope: "agent", hits: 0 }).root);
  expect(problems).toMatchObject([
    { code: "search-count", message: expect.stringContaining("2 hits at the pin, not 0") },
  ]);
});

test("the same count on other lines is a warning, and hits that only moved are not", () => {
  const repo = demoWith({ "x/a.py": "eval(a)\n" }, { search: "rg -n eval", scope: "x", hits: 1 });
  repo.write({ "x/a.py": "\n\neval(a)\n" });
  expect(checkJson(repo.root).warnings).toEqual([]);
  repo.write({ "x/a.py": "eval(user_input)\n" });
  expect(checkJson(repo.root).warnings).toEqual(["search-changed", "lead-new"]);
});

test("an audit is never a hit, committed or not", () => {
  const repo = demoWith({}, { search: "rg -n -i 'opt-in container'", scope: ".", hits: 0 });
  repo.write({ "copy.yaml": repo.read("audit.yaml") });
  expect(checkJson(repo.root, ["audit.yaml"]).searches[0]).toMatchObject({ atPin: 0, now: 0 });
});

test("a hit that turns up in another file is new, unless its code moved with it", () => {
  const [hit, around] = ["run(x, shell=True)\n", numbered(3)];
  const repo = demoWith(
    { "tests/t.py": around + hit, "main.py": "start()\n" },
    { search: "rg -n shell=True", scope: ".", hits: 1 },
  );
  repo.write({ "tests/t.py": around, "main.py": `start()\n${hit}` });
  expect(checkJson(repo.root).warnings).toEqual(["search-changed", "lead-new"]);
  repo.write({ "tests/t.py": null, "tests/renamed.py": around + hit, "main.py": "start()\n" });
  expect(checkJson(repo.root).warnings).toEqual([]);
});

test("an ignored link in place of a tracked folder hides no hit at the pin", () => {
  const repo = demoWith({ "vendor/v.py": "zzz\n" }, { search: "rg -n --no-ignore zzz", scope: ".", hits: 1 });
  repo.write({ ".gitignore": "vendor\n" });
  renameSync(repo.path("vendor"), repo.path("../vendor"));
  symlinkSync("../vendor", repo.path("vendor"));
  expect(checkJson(repo.root).searches[0]).toMatchObject({ atPin: 1, now: 0 });
});

test.each([
  [
    ["(zzz", "yyy)", "needle"],
    [null, null, 1],
  ],
  [
    ["argv[0", "needle", "extras]"],
    [null, 1, 0],
  ],
])("of %s in one pass, a broken pattern has no count and changes no other", (patterns, expected) => {
  const searches = patterns.map((each) => ({ search: `rg -n '${each}'`, scope: "src", hits: 0 }));
  const repo = demoWith({ ...BALLAST, "src/a.py": "needle\n" }, ...searches);
  expect(
    searchesOf(repo)
      .map(({ atPin }) => atPin)
      .slice(0, 3),
  ).toEqual(expected);
});
