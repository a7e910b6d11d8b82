import { expect, test } from "vitest";
import { fromGrep } from "../../server/src/evidence/grep-command";
import { planSearch, splitScope } from "../../server/src/evidence/search-command";

test("a command is split as a shell would, and built anew from long flags", () => {
  expect(planSearch(String.raw`rg -ni -e 'a\.b' -e "--net" -g *.go -tpy`, "'ui/(keep)/[id]' ./src/")).toMatchObject({
    matching: ["--ignore-case", String.raw`--regexp=a\.b`, "--regexp=--net"],
    filtering: ["--glob=*.go", "--type=py"],
    paths: ["ui/(keep)/[id]", "src"],
  });
});

test("a backslash in double quotes stays, and nothing is expanded", () => {
  expect(planSearch(String.raw`rg "class \w+\(Tool\) $HOME"`, ".").matching).toEqual([
    String.raw`--regexp=class \w+\(Tool\) $HOME`,
  ]);
});

test.each([
  ["rg --pre=./x a", ".", "--pre"],
  ["rg --hostname-bin x a", ".", "--hostname-bin"],
  ["rg -nzi a", ".", "-z"],
  ["rg -f patterns", ".", "-f"],
  ["rg --ignore-file x a", ".", "--ignore-file"],
  ["rg -L a", ".", "-L"],
  ["rg a", "--follow .", "--follow"],
  ["rg a /etc", ".", "outside"],
  ["rg a", "src/../..", "outside"],
  ["rg a", "'C:\\Users'", "outside"],
  ["rg a", ".git/config", "outside"],
  ["rg a | wc", ".", "shell"],
  ["grep a", ".", "only rg"],
  ["rg 'a", ".", "cannot be split"],
  ["rg a", "", "scope"],
  ["rg -g", "", "needs a value"],
  ["rg --json a", ".", "one line for each hit"],
  ["rg -l0 a", ".", "--null"],
])("%s in %s is refused", (command, scope, words) => {
  expect(planSearch(command, scope)).toContain(words);
});

test.each([
  ["rg -n fetch src", "rg -n fetch", ["src"]],
  [String.raw`rg  "a  b" 'my dir' -g '*.py' other\ dir`, `rg  "a  b" -g '*.py'`, ["my dir", "other dir"]],
  ["rg src -ne src -t py", "rg -ne src -t py", ["src"]],
  ["rg --files lib", "rg --files", ["lib"]],
  ["rg -n -- -x src", "rg -n -- -x", ["src"]],
  ["rg -n src", "rg -n src", []],
  ["rg a src | wc", "rg a src | wc", []],
  ["rg 'a src", "rg 'a src", []],
])("the paths of %s become its scope", (typed, command, paths) => {
  expect(splitScope(typed)).toEqual({ command, paths });
});

test.each([
  String.raw`grep -r '\(a\)\1'`,
  "grep -rf patterns",
  "grep -r a . | wc -l",
  "grep -r --exclude=a --include=b x",
  "git grep a v1.0 -- src",
  "git grep -e a --and -e b",
  "git log a",
  "grep -r",
])("%s has no translation", (command) => {
  expect(fromGrep(command)).toBeUndefined();
});
