import { expect, test } from "vitest";
import { planSearch } from "../../server/src/evidence/search-command";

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
])("%s in %s is refused", (command, scope, words) => {
  expect(planSearch(command, scope)).toContain(words);
});
