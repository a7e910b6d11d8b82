import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { auditlens } from "../support/cli";
import { demo, FORMATS, folderAt, tempFolder, withEvidence } from "../support/repository";

const diff = (repo, old, fresh) => JSON.parse(auditlens(repo.root, ["diff", old, fresh, "--format", "json"]).stdout);

describe.each(FORMATS)("in %s", (name) => {
  test("a re-pin of moved code, and an export, are no difference", () => {
    const repo = demo(name);
    auditlens(repo.root, ["review", name, "C6", "--confirm", "--by", "Reviewer"]);
    repo.commit();
    repo.edit("agent/tools.py", /^/, "import json\n");
    repo.git("commit", "--quiet", "-am", "Move");
    auditlens(repo.root, ["repin", name]);
    const other = FORMATS.find((each) => each !== name);
    auditlens(repo.root, ["export", name, "--to", other.endsWith("md") ? "markdown" : "yaml", "-o", other]);
    for (const fresh of [name, other]) {
      const result = diff(repo, `HEAD:${name}`, fresh);
      expect(result.changes).toEqual([]);
      expect(result.new.pin).not.toBe(result.old.pin);
    }
  });

  test("levels, caps, claims, evidence and marks are listed with their effect", () => {
    const repo = demo(name);
    repo.edit(name, /(\*\*B L|level: )1(:\*\*|\n.*\n.*finding:) A background/, "$12$2 No background");
    repo.edit(name, /G2 — A .env file.*|caps:\n +- \{ id: G2.*/, name === "AUDIT.md" ? "none" : "caps: []");
    withEvidence(repo, { file: "agent/loop.py", lines: "2" });
    auditlens(repo.root, ["review", name, "gap.1", "--dispute", "--by", "Reviewer"]);
    expect(diff(repo, `HEAD:./${name}`, name).changes).toMatchObject([
      { target: "C1.S", kind: "evidence", from: null, to: "agent/loop.py:2", effect: 0 },
      { target: "C2", kind: "cap", from: "G2", to: null, effect: 0.225 },
      { target: "C10.B", kind: "level", from: "L1", to: "L2", effect: 0.05 },
      { target: "C10.B", kind: "claim", to: expect.stringContaining("No background") },
      { target: "gap.1", kind: "mark", to: expect.stringContaining("disputed by Reviewer") },
    ]);
    expect(auditlens(repo.root, ["diff", `HEAD:${name}`, name]).stdout).toMatch(/C10.B +\+0.050 +level: L1 → L2/);
  });
});

test("a revision or a file that is not there is named", () => {
  const repo = demo();
  for (const old of ["nowhere:AUDIT.md", "HEAD:nowhere.md", "nowhere.md"])
    expect(auditlens(repo.root, ["diff", old, "AUDIT.md"])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("nowhere"),
    });
});

test("a folder of audits is checked against a folder of clones, the most urgent first", () => {
  const folder = folderAt(tempFolder());
  for (const name of ["calm", "busy"]) {
    const repo = demo("AUDIT.md", { "NAME.txt": name }, join(folder.root, "clones", name));
    folder.write({ [`audits/${name === "calm" ? "a" : "b"}.md`]: repo.read("AUDIT.md") });
    if (name === "busy") repo.commit({ "agent/approval.py": repo.read("agent/approval.py").replace('"y"', '""') });
  }
  const { status, stdout } = auditlens(folder.root, ["check", "audits", "--clones", "clones"]);
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /audits.b.md +3.9 +\w+ +[\d-]+ +2 +0.2\d +0 +2\naudits.a.md +3.9 +\w+ +[\d-]+ +1 +0.00 +0 +0\n/,
  );
});
