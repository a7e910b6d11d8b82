import { describe, expect, test } from "vitest";
import { addLaterCommit } from "../../scripts/demo-repository";
import { auditlens, checkJson } from "../support/cli";
import { demo, FORMATS, numbered, withEvidence } from "../support/repository";

const repin = (repo, ...args) => auditlens(repo.root, ["repin", repo.name, ...args]);
const unrelatedCommit = (repo) => repo.commit({ "NOTES.txt": "later\n" });

test.each([
  ["a wrong quote", "audit.yaml", 'lines: "26"', 'lines: "25"'],
  ["a link that disagrees with its label", "AUDIT.md", "[agent/tools.py:26]", "[agent/tools.py:25]"],
])("a citation with %s is held, though its lines are unchanged", (_, name, old, fresh) => {
  const repo = demo(name);
  repo.edit(name, old, fresh);
  unrelatedCommit(repo);
  expect(repin(repo).stdout).toContain("agent/tools.py:25 (invalid)");
  repo.commit({ "NOTES.txt": "still later\n" });
  expect(repin(repo).stdout).toContain("agent/tools.py:25 (invalid)");
  expect(checkJson(repo.root).errors).toContain("citation-awaiting-review");
});

test.each([
  ["AUDIT.md", "[agent/approval.py:4](", "[agent/approval.py:4-]("],
  ["audit.yaml", 'lines: "4"', 'lines: "4-"'],
])("%s is not re-pinned while a citation cannot be read, and so cannot be held", (name, old, fresh) => {
  const repo = demo(name);
  repo.edit(name, old, fresh);
  addLaterCommit(repo.root);
  expect(repin(repo)).toMatchObject({ status: 2, stderr: expect.stringContaining("cannot be read") });
  expect(repo.git("status", "--porcelain")).toBe("");
});

describe.each(FORMATS)("in %s", (name) => {
  test("a held search's note keeps a mention that moved, and its problem names the new hits", () => {
    const search = { search: "rg -n launch", scope: "x.py", hits: 1, note: "only x.py:2 does" };
    const repo = withEvidence(demo(name, { "x.py": "import os\nlaunch(tool)\n" }), search);
    repo.commit({ "x.py": "launch(anything)\nimport os\nlaunch(tool)\n" });
    expect(repin(repo).status).toBe(0);
    expect(repo.read(name)).toContain(`only x.py:3 does; hits changed since ${repo.pin}`);
    expect(checkJson(repo.root).problems).toMatchObject([
      { code: "search-count", related: [{ path: "x.py", start: 1, message: "New hit: launch(anything)" }] },
    ]);
  });

  test("a held search is released only when the hits that were read come back, as many as stated", () => {
    const searches = [1, 7].map((hits) => ({ search: "rg -n launch", scope: "x.py", hits }));
    const repo = withEvidence(demo(name, { "x.py": "launch(a)\n" }), ...searches);
    repo.commit({ "x.py": "launch(b)\n" });
    repin(repo);
    repo.commit({ "x.py": "launch(a)\n" });
    expect(repin(repo).stdout).toContain("1 item to review");
    expect(repo.read(name).match(/hits changed since/g)).toHaveLength(1);
  });

  test("a mention that is written as an anchor is checked, and moves as one", () => {
    const repo = demo(name);
    repo.edit(name, "never run.", "never run, not even agent/tools.py#L21-L22.");
    addLaterCommit(repo.root);
    repin(repo);
    repo.edit(name, "agent/tools.py#L24-L25.", "agent/tools.py#L900.");
    expect(checkJson(repo.root).warnings).toContain("citation-range");
  });

  test("searches of a renamed folder stay under Needs review", () => {
    const repo = demo(name);
    repo.git("mv", "agent", "src");
    repo.commit();
    repin(repo);
    expect(checkJson(repo.root).review.ratings.map(({ label }) => label)).toContain("C7 SA");
  });

  test("commits that change only audits are passed over, unless one is asked for", () => {
    const repo = demo(name);
    expect(repin(repo).stdout).toContain("already pinned");
    const upstream = unrelatedCommit(repo);
    repo.git("update-ref", "refs/remotes/origin/main", upstream);
    repo.edit(name, "never run.", "never started.");
    const local = repo.commit();
    expect(repin(repo).stdout).not.toContain("no remote branch");
    expect(checkJson(repo.root).problems).toEqual([]);
    expect(repo.read(name)).toContain(upstream);
    expect(repin(repo, "--to", "HEAD").stdout).toContain("is on no remote branch");
    expect(repo.read(name)).toContain(local);
  });

  test("a merge of upstream into the audit's branch gives upstream's commit", () => {
    const repo = demo(name);
    repo.git("checkout", "--quiet", "-b", "upstream", repo.pin);
    const upstream = unrelatedCommit(repo);
    repo.git("checkout", "--quiet", "main");
    repo.git("merge", "--quiet", "--no-edit", "upstream");
    repin(repo);
    expect(repo.read(name)).toContain(upstream);
  });

  test("a clean checkout of another commit is not said to have edits", () => {
    const repo = demo(name);
    const earlier = unrelatedCommit(repo);
    addLaterCommit(repo.root);
    expect(repin(repo, "--to", earlier)).toMatchObject({ status: 0, stdout: expect.not.stringContaining("has edits") });
  });

  test("uncommitted edits to cited code are named", () => {
    const repo = demo(name);
    unrelatedCommit(repo);
    repo.write({ "agent/loop.py": repo.read("agent/loop.py") + numbered(1) });
    repo.edit("agent/approval.py", '== "y"', '!= "n"');
    expect(repin(repo).stdout).toContain("Cited code in 1 file (agent/approval.py) has edits");
  });
});
