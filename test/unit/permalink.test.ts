import { expect, test } from "vitest";
import { Linker, parsePermalink, sameRepository, webUrl } from "../../server/src/audit/permalink";

const SHA = "a".repeat(40);
const place = { path: "src/a.py", start: 3, end: 5 };

test.each([
  ["https://github.com/o/r", `/blob/${SHA}/src/a.py#L3-L5`],
  ["https://github.corp.example/o/r", `/blob/${SHA}/src/a.py#L3-L5`],
  ["https://gitlab.com/group/sub/r", `/-/blob/${SHA}/src/a.py#L3-5`],
  ["https://bitbucket.org/o/r", `/src/${SHA}/src/a.py#lines-3:5`],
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
  ["/srv/git/r.git", undefined],
  ["C:\\repos\\r", undefined],
])("the remote %s is on the web at %s", (remote, url) => {
  expect(webUrl(remote)).toBe(url);
});

test("letter case does not tell repositories apart, and an owner does", () => {
  expect(sameRepository("git@github.com:Org/Repo.git", "https://github.com/org/repo")).toBe(true);
  expect(sameRepository("https://github.com/fork/repo", "https://github.com/org/repo")).toBe(false);
});
