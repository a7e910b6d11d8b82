// A cleaner may take any of the temporary files, and the system may refuse to remove them.
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { planSearch } from "../../server/src/evidence/search-command";
import { Clone } from "../../server/src/host/clone";
import { withCopiesOf } from "../../server/src/host/copies";
import { runnable } from "../../server/src/host/executable";
import { locate } from "../../server/src/host/location";
import { ripgrepPath } from "../../server/src/host/ripgrep";
import { scratchRoot } from "../../server/src/host/scratch";
import { repository, tempFolder } from "../support/repository";

vi.mock("node:fs", { spy: true });

const failure = (code) => () => {
  throw Object.assign(new Error(code), { code });
};

function removeWhere(isTaken) {
  const paths = fs.readdirSync(scratchRoot(), { recursive: true }).map((name) => join(scratchRoot(), name));
  const taken = paths.filter((path) => isTaken(path.replaceAll("\\", "/"), fs.statSync(path)));
  expect(taken).not.toEqual([]);
  for (const path of taken) fs.rmSync(path, { recursive: true, force: true });
}

test.each([
  ["the root", () => fs.rmSync(scratchRoot(), { recursive: true })],
  ["every file", () => removeWhere((_, stats) => stats.isFile())],
  ["one copy", () => removeWhere((path) => path.endsWith("/a.py"))],
  ["a folder of copies", () => removeWhere((path) => path.endsWith("/lib"))],
  ["the rule files", () => removeWhere((path, stats) => stats.isFile() && /\/\d+$/.test(path))],
  ["git's HEAD", () => removeWhere((path) => path.endsWith("/HEAD"))],
  ["git's empty folders", () => removeWhere((path) => path.endsWith("/refs"))],
])("counts stay true when a cleaner takes %s", async (_, clean) => {
  const both = "first\nsecond\n";
  const repo = repository({ ".ignore": "c.py\n", "lib/a.py": both, "lib/b.py": both, "lib/c.py": both });
  const later = repo.commit({ "lib/a.py": "", "lib/b.py": "" });
  const clone = new Clone(locate(repo.root));
  const count = async (pattern, tree) => (await clone.search(planSearch(`rg ${pattern}`, "lib"), await tree)).length;
  expect(await count("first", clone.commit(repo.pin))).toBe(2);
  clean();
  expect(await count("second", clone.commit(repo.pin))).toBe(2);
  expect(await count("second", clone.commit(later))).toBe(0);
  expect(await count("second", clone.working)).toBe(0);
});

test("copies that vanish during their one use give no result", async () => {
  const repo = repository({ "a.py": "one\n" });
  const result = await withCopiesOf(repo.root, ["a.py"], (copies) => {
    removeWhere((path) => path.startsWith(`${copies.path.replaceAll("\\", "/")}/`) && path.endsWith("/a.py"));
    return copies.scan(planSearch("rg one", "."), "", undefined);
  });
  expect(result).toBeUndefined();
});

test("a busy folder does not make the clean-up timer throw", async () => {
  const repo = repository({ "a.py": "one\n" });
  vi.useFakeTimers({ toFake: ["setTimeout"] });
  await withCopiesOf(repo.root, ["a.py"], async () => true);
  const removal = vi.mocked(fs.rmSync).mockClear().mockImplementationOnce(failure("EBUSY"));
  expect(() => vi.runAllTimers()).not.toThrow();
  expect(removal).toHaveBeenCalledOnce();
  vi.useRealTimers();
});

function ripgrepWithoutBit() {
  const path = join(tempFolder(), "rg");
  fs.copyFileSync(ripgrepPath(), path);
  fs.chmodSync(path, 0o644);
  return path;
}

const onUnix = test.skipIf(process.platform === "win32");
const versionOf = (program) => execFileSync(program, ["--version"], { encoding: "utf8" });

onUnix("ripgrep gets its executable bit back", () => {
  const path = ripgrepWithoutBit();
  expect(runnable(path)).toBe(path);
  expect(versionOf(path)).toContain("ripgrep");
});

onUnix("in a read-only folder, a private copy of ripgrep is run", () => {
  const path = ripgrepWithoutBit();
  vi.mocked(fs.chmodSync).mockImplementationOnce(failure("EROFS"));
  const copy = runnable(path);
  expect(copy).not.toBe(path);
  expect(versionOf(copy)).toContain("ripgrep");
});

onUnix("where no copy can run either, the error names the file and the remedy", () => {
  const path = ripgrepWithoutBit();
  vi.mocked(fs.chmodSync).mockImplementationOnce(failure("EROFS")).mockImplementationOnce(failure("EPERM"));
  expect(() => runnable(path)).toThrow(/rg is not executable.*chmod \+x/);
});
