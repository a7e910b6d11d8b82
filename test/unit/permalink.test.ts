import { expect, test } from "vitest";
import { Linker, parsePermalink, sameRepository, webUrl } from "../../server/src/audit/permalink";

const SHA = "a".repeat(40);
const AZURE = "https://dev.azure.com/org/project/_git/r";
const place = { path: "src/a.py", start: 3, end: 5 };

test.each([
  ["https://github.com/o/r", `/blob/${SHA}/src/a.py#L3-L5`],
  ["https://github.corp.example/o/r", `/blob/${SHA}/src/a.py#L3-L5`],
  ["https://gitlab.com/group/sub/r", `/-/blob/${SHA}/src/a.py#L3-5`],
  ["https://bitbucket.org/o/r", `/src/${SHA}/src/a.py#lines-3:5`],
  ["https://codeberg.org/o/r", `/src/commit/${SHA}/src/a.py#L3-L5`],
  ["https://gitea.example:3000/git/o/r", `/src/commit/${SHA}/src/a.py#L3-L5`],
  ["https://code.example/projects/KEY/repos/r", `/browse/src/a.py?at=${SHA}#3-5`],
  ["https://code.example/stash/users/me/repos/r", `/browse/src/a.py?at=${SHA}#3-5`],
  [AZURE, `?path=/src/a.py&version=GC${SHA}&line=3&lineEnd=6&lineStartColumn=1&lineEndColumn=1`],
])("a link is written and read for %s", (repoUrl, rest) => {
  expect(new Linker(`${repoUrl}.git`).link(SHA, place)).toBe(repoUrl + rest);
  expect(parsePermalink(repoUrl + rest)).toEqual({
    repoUrl,
    commit: SHA,
    path: "src/a.py",
    lines: { start: 3, end: 5 },
  });
});

test("a host whose name tells nothing is known by the audit's own links, or gets none", () => {
  const url = "https://code.example/o/r";
  expect(new Linker(url).link(SHA, place)).toBeUndefined();
  expect(new Linker(url, [`${url}/-/blob/${SHA}/b.py#L1`]).link(SHA, place)).toBe(`${url}/-/blob/${SHA}/src/a.py#L3-5`);
});

test("an awkward path is encoded and reads back", () => {
  const path = "app/(shop)/[id]/é (1)#.ts";
  const url = new Linker("https://github.com/o/r").link(SHA, { path, start: 1, end: 1 });
  expect(url).toBe(`https://github.com/o/r/blob/${SHA}/app/%28shop%29/%5Bid%5D/%C3%A9%20%281%29%23.ts#L1`);
  expect(parsePermalink(url).path).toBe(path);
});

test("a new link to a rendered file asks for its source, and an old one is not made to", () => {
  const linker = new Linker("https://github.com/o/r");
  const readme = { path: "README.md", start: 2, end: 2 };
  expect(linker.link(SHA, readme)).toMatch(/README\.md\?plain=1#L2$/);
  expect(linker.relink("https://github.com/o/r/blob/abc/README.md#L1", SHA, readme)).toMatch(/README\.md#L2$/);
});

test.each([
  ["https://user:token@github.com/o/r.git", "https://github.com/o/r"],
  ["git@github.com:o/r.git", "https://github.com/o/r"],
  ["ssh://git@gitlab.example:2222/g/s/r.git", "https://gitlab.example/g/s/r"],
  ["https://git.example:8443/o/r/", "https://git.example:8443/o/r"],
  ["git@ssh.dev.azure.com:v3/org/project/r", AZURE],
  ["org@vs-ssh.visualstudio.com:v3/org/project/r", AZURE],
  ["https://org@dev.azure.com/org/project/_git/r", AZURE],
  ["ssh://git@code.example:7999/key/r.git", "https://code.example/projects/KEY/repos/r"],
  ["https://me@code.example/stash/scm/~me/r.git", "https://code.example/stash/users/me/repos/r"],
  ["git@bitbucket.org:o/r.git", "https://bitbucket.org/o/r"],
  ["https://gitlab.com/scm/sub/r.git", "https://gitlab.com/scm/sub/r"],
  ["/srv/git/r.git", undefined],
  ["C:\\repos\\r", undefined],
])("the remote %s is on the web at %s", (remote, url) => {
  expect(webUrl(remote)).toBe(url);
});

test("letter case does not tell repositories apart, and an owner does", () => {
  expect(sameRepository("git@github.com:Org/Repo.git", "https://github.com/org/repo")).toBe(true);
  expect(sameRepository("https://github.com/fork/repo", "https://github.com/org/repo")).toBe(false);
});

test.each([
  ["https://org.visualstudio.com/DefaultCollection/project/_git/r", AZURE, true],
  ["https://dev.azure.com/org/_git/r", "git@ssh.dev.azure.com:v3/org/r/r", true],
  ["https://dev.azure.com/org/other/_git/r", AZURE, false],
  ["ssh://git@code.example:22/key/r.git", "https://code.example:8443/stash/projects/KEY/repos/r/browse", true],
  ["https://code.example/scm/other/r.git", "https://code.example/projects/KEY/repos/r", false],
  ["https://code.example:3000/o/r", "https://code.example:4000/o/r", false],
])("%s and %s are one repository: %s", (a, b, isSame) => {
  expect(sameRepository(a, b)).toBe(isSame);
});

test.each([
  [`${AZURE}?version=GC${SHA}&path=%2Fsrc%2Fa.py&line=3&lineEnd=5&lineStartColumn=4&lineEndColumn=20&_a=contents`],
  [`${AZURE}?path=/src/a.py&amp;version=GC${SHA}&amp;line=3&amp;lineEnd=5`],
  [`https://code.example/o/r/src/commit/${SHA}/src/a.py?display=source#L3-L5`],
])("%s is read as the host's own pages write it", (url) => {
  expect(parsePermalink(url)).toMatchObject({ commit: SHA, path: "src/a.py", lines: { start: 3, end: 5 } });
});

test.each([
  "https://github.com/o/r",
  "https://bitbucket.org/o/r",
  "https://codeberg.org/o/r",
  "https://code.example/projects/KEY/repos/r",
  AZURE,
])("a link to %s is moved, and a path that looks like a route or a query reads back", (repoUrl) => {
  const linker = new Linker(repoUrl);
  const path = "src/commit/blob/a+b & c/x.md";
  const moved = linker.relink(linker.link("b".repeat(40), place), SHA, { path, start: 7, end: 7 });
  expect(parsePermalink(moved)).toEqual({ repoUrl, commit: SHA, path, lines: { start: 7, end: 7 } });
});

test("a self-hosted Gitea is known by a link, and Gitea's form is dead on GitHub", () => {
  const link = (repoUrl) => `${repoUrl}/src/commit/${SHA}/src/a.py#L3-L5`;
  const url = "https://code.example/o/r";
  expect(new Linker(url, [link(url)]).link(SHA, place)).toBe(link(url));
  expect(parsePermalink(link("https://github.com/o/r"))).toBeUndefined();
});
