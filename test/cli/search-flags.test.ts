import { spawnSync } from "node:child_process";
import { rgPath } from "@vscode/ripgrep";
import { split } from "shlex";
import { expect, test } from "vitest";
import { fromGrep } from "../../server/src/evidence/grep-command";
import { checkJson } from "../support/cli";
import { demoWith, repository } from "../support/repository";

const FILES = {
  ".gitignore": "*.log\nnone.txt\n",
  "src/.hidden.py": "needle\n",
  "src/.ignore": "skipped.py\n",
  "src/skipped.py": "needle\n",
  "src/a.py": "needle needle\nhay\n  \nhay\nhay\nNeedle\nneedle\nend\n",
  "src/deep/b.go": "needle(x) a+b\n*star a|b\nx{2} a\\b ^up $5\nxx\n",
  "src/none.txt": "hay\n",
};

const linesOf = (program, args, cwd) =>
  spawnSync(program, args, { cwd, encoding: "utf8" }).stdout.split("\n").filter(Boolean);

const SEARCHES = [
  ["rg --engine pcre2 'needle(?= )'"],
  ["rg -P --engine=default --sort-files needle"],
  ["rg --vimgrep needle"],
  ["rg --vimgrep -A1 needle"],
  ["rg -o -A1 needle"],
  ["rg --vimgrep -c needle"],
  ["rg --vimgrep -U 'needle\\nend'"],
  ["rg -rn needle"],
  ["rg -r '' needle", "src/a.py"],
  ["rg -n -U -r x 'needle\\nend'"],
  ["rg --trim -v needle", "src/a.py"],
  ["rg -b -v hay", "src/a.py"],
  ["rg --hidden --no-hidden needle"],
  ["rg --no-hidden --hidden needle"],
  ["rg -uu --no-hidden needle"],
  ["rg -u --ignore-dot needle"],
  ["rg --no-ignore --ignore needle"],
  ["rg --no-ignore-parent needle", "."],
  ["rg --no-ignore-parent hay"],
  ["rg hay"],
  ["rg --heading needle"],
  ["rg --heading -v x"],
  ["rg -p --color=never -A1 needle"],
  ["rg --heading needle", "src/a.py"],
  ["rg --heading -H needle", "src/a.py"],
  ["rg --maxdepth 1 needle"],
  ["rg -F --no-fixed-strings 'need.e'"],
  ["rg -v --no-invert-match -i -s needle"],
  ["rg -l -c --include-zero needle"],
  ["rg -c --include-zero -l needle"],
  ["rg -C1 --passthru needle"],
  ["rg --passthru -A1 needle"],
  ["rg -A1 --no-context-separator needle"],
  ["rg -A1 --context-separator '' needle"],
  ["rg -p --no-heading --color never --mmap --no-follow -0 needle"],
  ["rg --stop-on-nonmatch needle"],
  ["rg --type-clear py --type-add 'py:*.go' -t py needle"],
].map(([search, scope = "src"]) => ({ search, scope, hits: 0 }));

test("harmless flags give the count that ripgrep prints", () => {
  const repo = demoWith(FILES, ...SEARCHES);
  repo.git("add", "--force", "src/none.txt");
  repo.edit(repo.name, repo.pin, repo.commit());
  const { searches } = checkJson(repo.root);
  const printed = ({ search, scope }) =>
    linesOf(rgPath, [...split(search).slice(1), "-g!audit.yaml", scope], repo.root);
  expect(SEARCHES.map(({ search }, index) => [search, searches[index].atPin])).toEqual(
    SEARCHES.map((each) => [each.search, printed(each).length]),
  );
});

test.skipIf(process.platform !== "linux")("a grep search and its translation print the same lines", () => {
  const { root } = repository(FILES);
  for (const command of [
    "grep -rnE 'needle|^end$' src",
    String.raw`grep -rn 'hay\|needle(x)' src`,
    "grep -rn -e 'a+b' -e '*star' -e 'x{2}' -e ' ^up $5' src",
    String.raw`grep -rn 'x\{2\}\|\(ha\)\+y' src`,
    String.raw`grep -rn 'a[\|]b' src`,
    String.raw`grep -rn '\<[[:upper:]]eedle\>' src`,
    "egrep -riw --include='*.py' --exclude='skip*' needle src",
    "fgrep -rl --exclude-dir=deep needle src",
    "grep -rc needle src",
    "grep -rL needle src",
    "grep -rhoP 'need(?=le)' src",
    "git grep -n -F 'a|b' -- src",
    "git grep -c needle -- '*.go'",
  ]) {
    const [program, ...args] = split(command);
    const expected = linesOf(program, args, root).sort();
    const translated = split(fromGrep(command)).slice(1);
    const scope = translated.at(-1) === "src" ? [] : ["src"];
    expect(expected, command).not.toEqual([]);
    expect(linesOf(rgPath, [...translated, ...scope], root).sort(), command).toEqual(expected);
  }
});
