import { renameSync, symlinkSync } from "node:fs";
import { posix, win32 } from "node:path";
import { describe, expect, test } from "vitest";
import { resolveMention } from "../../server/src/evidence/entries";
import { inspect } from "../../server/src/evidence/inspect";
import { realPathIn } from "../../server/src/evidence/links";
import { planSearch } from "../../server/src/evidence/search-command";
import { Clone } from "../../server/src/host/clone";
import { locate } from "../../server/src/host/location";
import { compareWithReal, configuredPath, pathsChangedIn, placeIn } from "../../server/src/host/paths";
import { repository } from "../support/repository";

describe.each([
  ["posix", posix, "/code/repo"],
  ["win32", win32, "C:\\code\\repo"],
])("on %s", (_, flavour, root) => {
  const inside = (...names) => flavour.join(root, ...names);

  test("a path of the repository lies inside its folder, or nowhere", () => {
    expect(placeIn(root, "a/b.py", flavour)).toBe(inside("a", "b.py"));
    expect(placeIn(root, ".", flavour)).toBe(root);
    for (const path of ["../x", "/etc/x", "a/.git/x", "c:/x"]) expect(placeIn(root, path, flavour)).toBeUndefined();
    for (const path of ["..\\x", "d:x", "a.py:stream", "a/NUL", "aux.c", ".git./x", ".. /x"])
      expect(placeIn(root, path, flavour) === undefined, path).toBe(flavour === win32);
  });

  test("an event names a path of the repository, all of it, or none", () => {
    const files = [inside("a", "b"), root, inside(".."), inside(".git", "HEAD"), `${root}2`, inside("..x"), "D:\\x"];
    expect(pathsChangedIn(root, files, flavour)).toEqual(["a/b", ".", ".", "..x"]);
  });

  test("the disk's name for a path tells another case from a link", () => {
    expect(compareWithReal(inside("\u00e9"), inside("e\u0301"))).toBe("same");
    expect(compareWithReal(inside("Lib", "a"), inside("lib", "a"))).toBe("other-case");
    expect(compareWithReal(inside("lib", "a"), inside("src", "a"))).toBe("behind-link");
  });

  test("a configured path starts at home or at its base", () => {
    expect(configuredPath("~/.ssh/x", root, inside("me"), flavour)).toBe(inside("me", ".ssh", "x"));
    expect(configuredPath("conf/x", root, inside("me"), flavour)).toBe(inside("conf", "x"));
  });
});

test("on Windows, an event may spell the drive in another case", () => {
  expect(pathsChangedIn("C:\\repo", ["c:\\repo\\a\\b.py"], win32)).toEqual(["a/b.py"]);
});

test("a change to the root itself drops all that is known", async () => {
  const [repo, other] = [repository({ "a.py": "one\n" }), repository({ "a.py": "two\none\none\n" })];
  const clone = new Clone(locate(repo.root));
  const state = async () => [
    (await clone.working.file("a.py")).lineCount,
    (await clone.search(planSearch("rg one", "."), clone.working)).length,
    await clone.resolve("HEAD"),
  ];
  expect(await state()).toEqual([1, 1, repo.pin]);
  repo.write({ "a.py": null, ".git": null });
  for (const name of ["a.py", ".git"]) renameSync(other.path(name), repo.path(name));
  clone.changedOnDisk(pathsChangedIn(repo.root, [repo.root]));
  expect(await state()).toEqual([3, 2, other.pin]);
});

test.each([
  ["main.py", undefined, undefined],
  ["main.py", "apps/one", "apps/one/main.py"],
  ["main.py", "./apps/two/", "apps/two/src/main.py"],
  ["src/main.py", "apps/two", "apps/two/src/main.py"],
  ["main.py", "apps", undefined],
  ["main.py", "apps/on", undefined],
  ["only.py", "apps/one", "tools/only.py"],
])("the mention %s under the subpath %s names %s", (written, subpath, expected) => {
  const paths = ["apps/one/main.py", "apps/one/src/main.py", "apps/two/src/main.py", "tools/only.py"];
  expect(resolveMention(new Map(paths.map((path) => [path, { kind: "file" }])), written, subpath)).toBe(expected);
});

test("links are followed by the commit's own blobs, and never out of the repository", async () => {
  const repo = repository({ "src/deep/a.py": "one\n", "src/b.py": "two\n" });
  const links = {
    "file.py": "src/deep/a.py",
    "chain.py": "./file.py",
    folder: "src/deep/",
    "src/up.py": "../folder/../b.py",
    loop: "loop",
    out: "../x/src",
    absolute: "/src/b.py",
    dangling: "src/none.py",
  };
  for (const [path, target] of Object.entries(links)) symlinkSync(target, repo.path(path));
  const pin = repo.commit();
  repo.write({ "chain.py": null });
  const tree = await new Clone(locate(repo.root)).commit(pin);
  const real = (...paths) => Promise.all(paths.map((path) => realPathIn(tree, path)));
  expect(await real("file.py", "chain.py", "folder/a.py")).toEqual(Array(3).fill("src/deep/a.py"));
  expect(await real("src/up.py")).toEqual(["src/b.py"]);
  expect(await real("loop", "out/b.py", "absolute", "dangling", "folder", "file.py/x")).toEqual(
    Array(6).fill(undefined),
  );
  const { fault } = await inspect(tree, { path: "folder/a.py", start: 1, end: 1 }, undefined, "at the pin");
  expect(fault.suggestions).toEqual([{ path: "src/deep/a.py", start: 1, end: 1 }]);
});
