import { spawnSync } from "node:child_process";
import { rgPath } from "@vscode/ripgrep";
import { split } from "shlex";
import { expect, test } from "vitest";
import { checkJson } from "../support/cli";
import { demoWith, folderAt, tempFolder } from "../support/repository";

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
};

const SEARCHES = [
  ["rg -n needle", "."],
  ["rg -n -i needle", "src ui"],
  ["rg -n --hidden -S -a -t py needle", "."],
  ["rg -n -e needle -e '--network' -g *.go -g !*_test.go", "."],
  ["rg -n needle", "'ui/(keep)/[id]'"],
  ["rg --files --glob '*lock*'", "."],
  ["rg -n '^USER' Dockerfile", "Dockerfile"],
  ["rg -n needle", "src/skipped.py src/blob.bin"],
  ["rg -uu needle", "src"],
  ["rg -l needle", "src"],
  ["rg -c needle", "src"],
  ["rg -o -i needle", "src/a.py"],
  ["rg -n -C1 needle", "src"],
  ["rg -v hay", "src/a.py"],
  ["rg -n -U 'needle\\nend'", "src"],
  ["rg -n 'needle$'", "src"],
  ["rg -n 'needle \\w$'", "ui"],
];

const searchesOf = (repo, env) => checkJson(repo.root, [], env).searches.slice(0, SEARCHES.length);

test("counts are ripgrep's own on a clean checkout, whatever is checked out and whatever the machine ignores", () => {
  const repo = demoWith(FILES, ...SEARCHES.map(([search, scope]) => ({ search, scope, hits: 0 })));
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
  ["a missing scope", "rg x", "agent nowhere", "search-failed"],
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
  expect(checkJson(repo.root).warnings).toEqual(["search-changed"]);
});

test("an audit is never a hit, committed or not", () => {
  const repo = demoWith({}, { search: "rg -n -i 'opt-in container'", scope: ".", hits: 0 });
  repo.write({ "copy.yaml": repo.read("audit.yaml") });
  expect(checkJson(repo.root, ["audit.yaml"]).searches[0]).toMatchObject({ atPin: 0, now: 0 });
});
