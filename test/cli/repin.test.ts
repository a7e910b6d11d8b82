import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { addLaterCommit } from "../../scripts/demo-repository";
import { planRepin } from "../../server/src/actions/repin";
import { formatOf } from "../../server/src/formats/detect";
import { readAudit } from "../../server/src/formats/read";
import { Clones } from "../../server/src/host/clones";
import { auditlens, checkJson } from "../support/cli";
import { FUZZ } from "../support/random";
import { demo, FORMATS, numbered } from "../support/repository";

const QUEUE = ["citation-awaiting-review", "citation-awaiting-review", "search-count"];
const repin = (repo, ...args) => auditlens(repo.root, ["repin", repo.name, ...args]);

describe.each(FORMATS)("in %s", (name) => {
  test("what only moved goes along, and what changed stays an error through later re-pins", () => {
    const repo = demo(name);
    const later = addLaterCommit(repo.root);
    expect(repin(repo)).toMatchObject({ status: 0, stdout: expect.stringContaining("3 items to review") });
    const text = repo.read(name);
    expect(text).toContain(later);
    expect(text).toContain("(tools.py:20)");
    expect(text).not.toContain("2026-11-20");
    expect(text.split(repo.pin)).toHaveLength(3);
    expect(checkJson(repo.root)).toMatchObject({ status: 1, errors: QUEUE, warnings: [] });

    repo.commit({ "agent/approval.py": `# Header\n${repo.read("agent/approval.py")}` });
    repin(repo);
    const again = checkJson(repo.root);
    expect(again.errors).toEqual(QUEUE);
    expect(again.citations.find(({ atPin }) => atPin === "invalid")).toMatchObject({
      start: 4,
      now: "changed",
      location: { start: 5 },
    });
  });

  test("a changed mention, and a search with as many hits on other lines, wait for a person too", () => {
    const repo = demo(name);
    repo.edit("agent/tools.py", "write_text(text)", "write_bytes(text)");
    repo.edit("agent/loop.py", "timeout=", "connect_timeout=");
    repo.commit();
    repin(repo);
    expect(checkJson(repo.root).errors).toEqual(["citation-awaiting-review", "search-awaiting-review"]);
  });

  test("a dry run prints a diff and writes nothing", () => {
    const repo = demo(name);
    addLaterCommit(repo.root);
    expect(repin(repo, "--dry-run").stdout).toMatch(/^\+.*32-38/m);
    expect(repo.git("status", "--porcelain")).toBe("");
  });

  test("uncommitted edits have no say", () => {
    const repo = demo(name);
    repo.commit({ "NOTES.txt": "later\n" });
    repo.write({ "agent/tools.py": `import importlib\n${repo.read("agent/tools.py")}` });
    expect(repin(repo).stdout).toContain("48 citations unchanged, 0 moved, 0 items to review");
  });

  test("a missing pin is refused, since nothing could be compared", () => {
    const repo = demo(name);
    repo.write({ [name]: repo.read(name).replaceAll(repo.pin, "f".repeat(40)) });
    expect(repin(repo)).toMatchObject({ status: 2, stderr: expect.stringContaining("git fetch origin") });
  });

  test("where code only moved, there and back restores the file", async () => {
    const repo = demo(name);
    const original = `\uFEFF${repo.read(name).replaceAll("\n", "\r\n")}`;
    const modules = ["tools", "config", "loop", "approval", "journal", "sandbox"];
    const move = fc.tuple(fc.nat(12), fc.constantFrom("", "", "core/", "(new) [x]/"));
    await fc.assert(
      fc.asyncProperty(fc.array(move, { minLength: 6, maxLength: 6 }), async (moves) => {
        repo.git("checkout", "--quiet", repo.pin);
        modules.forEach((module, index) => {
          const [added, folder] = moves[index];
          const text = numbered(added, module) + repo.read(`agent/${module}.py`);
          repo.write({ [`agent/${module}.py`]: null });
          // Prose cannot name a path with a space in it.
          repo.write({ [`agent/${index < 2 ? folder.replace(" ", "") : folder}${module}.py`]: text });
        });
        const clone = new Clones().holding(repo.root);
        const to = (text, commit) => planRepin(readAudit(text, formatOf(name)), clone, commit, "2026-11-20");
        const there = await to(original, repo.commit());
        expect(there.held).toEqual([]);
        expect((await to(there.text, repo.pin)).text).toBe(original);
      }),
      { ...FUZZ, numRuns: FUZZ.numRuns / 10 },
    );
  });
});
