import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { addLaterCommit } from "../../scripts/demo-repository";
import { planRepin } from "../../server/src/actions/repin";
import { formatOf } from "../../server/src/formats/detect";
import { readAudit } from "../../server/src/formats/read";
import { Clones } from "../../server/src/host/clones";
import { auditlens, checkJson } from "../support/cli";
import { QUEUE } from "../support/demo-review";
import { FUZZ } from "../support/random";
import { demo, demoWith, FORMATS, numbered } from "../support/repository";

const evidenceErrors = (repo) => checkJson(repo.root).errors.filter((code) => !code.startsWith("lead-"));
const repin = (repo, ...args) => auditlens(repo.root, ["repin", repo.name, ...args]);

describe.each(FORMATS)("in %s", (name) => {
  test("what only moved goes along, and what changed stays an error through later re-pins", () => {
    const repo = demo(name);
    const later = addLaterCommit(repo.root);
    expect(repin(repo)).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("7 items and 2 new leads to review"),
    });
    const text = repo.read(name);
    expect(text).toContain(later);
    expect(text).toContain("(tools.py:20)");
    expect(text).not.toContain("2026-11-20");
    expect(text.split(repo.pin)).toHaveLength(8);
    expect(checkJson(repo.root)).toMatchObject({ status: 1, errors: QUEUE, warnings: [] });

    repo.commit({ "agent/approval.py": `# Header\n${repo.read("agent/approval.py")}` });
    repin(repo);
    const again = checkJson(repo.root);
    expect(again.errors).toEqual(QUEUE);
    expect(again.citations.find(({ atPin, start }) => atPin === "invalid" && start === 4)).toMatchObject({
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
    expect(evidenceErrors(repo)).toEqual(["citation-awaiting-review", "search-awaiting-review"]);
  });

  test("a search is still held when its count comes back to the stated one", () => {
    const repo = demo(name);
    repo.commit({ "agent/new.py": "wait(timeout=None)\n" });
    repin(repo);
    repo.edit("agent/loop.py", "timeout=", "limit=");
    repo.commit();
    repin(repo);
    expect(evidenceErrors(repo)).toEqual(["search-awaiting-review"]);
  });

  test("a held mention is still an error in a clone that lacks its commit", () => {
    const repo = demo(name, { "guard.py": "check()\n" });
    repo.edit(name, "never run.", "never run (guard.py:1).");
    repo.commit({ "guard.py": null });
    repin(repo);
    repo.commit();
    repo.git("clone", "--quiet", "--depth=2", `file://${repo.root}`, "../shallow");
    const { problems } = checkJson(repo.path("../shallow"));
    expect(problems).toMatchObject([
      { severity: "error", message: expect.stringContaining(`git fetch origin ${repo.pin}`) },
    ]);
  });

  test("a name that fitted two files does not become a valid mention of the one that is left", () => {
    const repo = demo(name, { "a/twin.py": "one\n", "b/twin.py": "two\n" });
    repo.edit(name, "never run.", "never run (see `the twin.py:1 file`).");
    repo.commit({ a: null });
    repin(repo);
    expect(repo.read(name)).toContain(`\`the twin.py:1@${repo.pin} file\``);
    expect(checkJson(repo.root).errors).toContain("citation-awaiting-review");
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

  test("from a lost pin, all evidence is held, with lines to judge by", async () => {
    const repo = demo(name);
    const { citations, searches } = checkJson(repo.root);
    repo.write({ [name]: repo.read(name).replaceAll(repo.pin, "f".repeat(40)) });
    repo.commit({ "NOTES.txt": "later\n" });
    expect(repin(repo).stdout).toContain(
      `0 citations unchanged, 0 moved, ${citations.length + searches.length} items to review`,
    );
    const { problems, errors } = checkJson(repo.root);
    expect(errors).toHaveLength(citations.length + searches.length);
    expect(new Set(errors)).toEqual(new Set(["citation-awaiting-review", "search-awaiting-review"]));
    expect(problems.find(({ message }) => message.startsWith("agent/approval.py:7-11")).diff[0]).toContain(
      "def approved",
    );
    repo.commit({ "NOTES.txt": "later still\n" });
    repin(repo);
    expect(checkJson(repo.root).errors).toEqual(errors);
  });

  test("where code only moved, there and back restores the file", async () => {
    const repo = demo(name);
    const original = `\uFEFF${repo.read(name).replaceAll("\n", "\r\n")}`;
    const modules = ["tools", "config", "loop", "approval", "journal", "sandbox"];
    const added = fc.array(fc.nat(12), { minLength: 6, maxLength: 6 });
    await fc.assert(
      fc.asyncProperty(added, fc.constantFrom("", "core/", "(new)[x]/"), async (counts, folder) => {
        repo.git("checkout", "--quiet", repo.pin);
        modules.forEach((module, index) => {
          const text = numbered(counts[index], module) + repo.read(`agent/${module}.py`);
          repo.write({ [`agent/${module}.py`]: null });
          repo.write({ [`agent/${folder}${module}.py`]: text });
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

test("a search that a partial clone cannot run at the old pin is held", () => {
  const repo = demoWith({ "x.py": "mode=safe\n" }, { search: "rg mode=", scope: "x.py", hits: 1 });
  repo.commit({ "x.py": "mode=open\n" });
  repo.git("config", "uploadpack.allowFilter", "true");
  repo.git("clone", "--quiet", "--filter=blob:none", `file://${repo.root}`, "../partial");
  auditlens(repo.path("../partial"), ["repin", "audit.yaml"]);
  expect(checkJson(repo.path("../partial")).errors).toEqual(["search-awaiting-review"]);
});

test.each([
  ["one value", '{ file: agent/tools.py, lines: &at "9" }', "{ file: agent/loop.py, lines: *at }"],
  ["a merge", '&at { file: agent/tools.py, lines: "9" }', "{ <<: *at, file: agent/loop.py }"],
])("a re-pin that would change another citation through %s is refused", (_, first, second) => {
  const repo = demo("audit.yaml");
  repo.edit("audit.yaml", "evidence:\n", `evidence:\n          - ${first}\n          - ${second}\n`);
  addLaterCommit(repo.root);
  expect(repin(repo)).toMatchObject({ status: 2, stderr: expect.stringContaining("&at") });
});

test("a whole citation that is shared through an anchor moves as one", () => {
  const repo = demo("audit.yaml");
  const cited = '{ file: agent/tools.py, lines: "29-35", contains: "subprocess.run(" }';
  repo.write({ "audit.yaml": repo.read("audit.yaml").replaceAll(cited, "*run").replace("*run", `&run ${cited}`) });
  addLaterCommit(repo.root);
  repin(repo);
  expect(checkJson(repo.root)).toMatchObject({ errors: QUEUE, warnings: [] });
});

test("JSON is refused while a re-pin holds only a search's count", () => {
  const repo = demo();
  repo.commit({ "agent/extras.py": "import importlib\n" });
  expect(repin(repo).stdout).toContain("1 item to review");
  const exported = auditlens(repo.root, ["export", repo.name, "--to", "json"]);
  expect(exported).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining("awaiting review") });
});

test("a re-pin says that the version is still the old commit's", () => {
  const repo = demo();
  repo.edit(repo.name, "` · **Reviewed", "` (v1.0.0) · **Reviewed");
  addLaterCommit(repo.root);
  expect(repin(repo).stdout).toContain('keeps the version "v1.0.0"');
});

test("JSON is refused while a held search cannot be run, even with no clone at hand", () => {
  const repo = demoWith({ "lib/a.py": "" }, { search: "rg -n x", scope: "lib", hits: 0 });
  repo.commit({ lib: null });
  repin(repo);
  repo.write({ "../out/audit.yaml": repo.read(repo.name) });
  const exported = (...args) => auditlens(repo.path("../out"), ["export", "audit.yaml", "--to", "json", ...args]);
  expect(exported("--repo", repo.root)).toMatchObject({ status: 2, stdout: "" });
  expect(exported()).toMatchObject({ status: 2, stdout: "" });
});
