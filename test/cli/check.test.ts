import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import Ajv from "ajv-draft-04";
import { describe, expect, test } from "vitest";
import { addLaterCommit } from "../../scripts/demo-repository";
import { auditlens, CLI, checkJson } from "../support/cli";
import { STALE, TO_REVIEW } from "../support/demo-review";
import { demo, demoWith, FORMATS, folderAt, REPO_URL, tempFolder } from "../support/repository";

describe.each(FORMATS)("%s", (name) => {
  test("at its pin, with only the audit committed since, has nothing to report", () => {
    const result = checkJson(demo(name).root);
    expect(result).toMatchObject({ status: 0, file: name, problems: [], score: { total: 3.9, band: "Minimal" } });
    expect(result.score.criteria[3]).toEqual({
      id: "C4",
      raw: 0.475,
      score: 0.475,
      cap: "G1",
      counted: "alt",
      confidence: "high",
    });
    expect(result.citations.map(({ atPin, now }) => `${atPin} ${now}`)).toEqual(Array(48).fill("valid same"));
    expect(
      result.citations.filter(({ kind }) => kind === "mention").map(({ path, start }) => `${path}:${start}`),
    ).toEqual(["agent/tools.py:17", "agent/tools.py:22", "agent/config.py:10", "agent/config.py:12"]);
    expect(result.searches[5]).toMatchObject({
      command: "rg -n -i 'timeout='",
      scope: "agent",
      stated: 3,
      atPin: 3,
      now: 3,
    });
  });

  test("after a later commit says what moved, what changed and what has new hits", () => {
    const repo = demo(name);
    addLaterCommit(repo.root);
    const result = checkJson(repo.root);
    expect(result).toMatchObject({ status: 0, errors: [] });
    expect(result.warnings.sort()).toEqual(STALE);
    expect(result.citations.find(({ start }) => start === 29)).toMatchObject({
      now: "moved",
      location: { start: 32, end: 38 },
    });
    expect(result.searches[3]).toMatchObject({ stated: 0, atPin: 0, now: 2 });
    expect(result.review.ratings.map(({ label }) => label)).toEqual(TO_REVIEW);
    expect(checkJson(repo.root, ["--strict"]).status).toBe(1);
  });
});

test("HEAD away from the pin is only information while no evidence differs", () => {
  const repo = demo();
  repo.commit({ "NOTES.txt": "later\n" });
  expect(checkJson(repo.root, ["--strict"])).toMatchObject({
    status: 0,
    problems: [{ code: "head-differs", severity: "information" }],
  });
});

test.each([
  ["lines", "#L26)", "#L27)", "goes to lines 27"],
  ["path", "/agent/tools.py#L26)", "/agent/loop.py#L26)", "goes to agent/loop.py"],
  [
    "repository",
    `[agent/tools.py:26](${REPO_URL}`,
    "[agent/tools.py:26](https://github.com/other/thing",
    "other/thing",
  ],
  ["commit", /(\[agent\/tools.py:26\]\S+blob\/)\w+/, "$1main", '"main"'],
])("a link with other %s than its label and header is invalid", (_, old, fresh, words) => {
  const repo = demo();
  repo.edit("AUDIT.md", old, fresh);
  const result = checkJson(repo.root);
  expect(result).toMatchObject({
    status: 1,
    problems: [{ code: "citation-link", message: expect.stringContaining(words) }],
  });
  expect(result.citations.filter(({ atPin }) => atPin === "invalid")).toHaveLength(1);
});

test("a quote that is not in the cited lines is an error that says where it is", () => {
  const { problems } = checkJson(demoWith({}, { file: "agent/tools.py", lines: 2, contains: "requests.get" }).root);
  expect(problems).toMatchObject([{ code: "citation-quote", message: expect.stringContaining("at line 22") }]);
});

test("a wrong mention is a warning, and so is a name that fits no file or two", () => {
  const repo = demo("AUDIT.md", { "x/twin.py": "", "y/twin.py": "" });
  repo.edit("AUDIT.md", "never run.", "never run (loop.py:99, twin.py:5, nowhere.py:1).");
  expect(checkJson(repo.root)).toMatchObject({
    status: 0,
    warnings: ["citation-range", "mention-unresolved", "mention-unresolved"],
  });
});

test("the text has a frame under each problem, the review list, the table and a count, with no colour in a pipe", () => {
  const repo = demo();
  addLaterCommit(repo.root);
  repo.edit("AUDIT.md", "Score: 3.9", "Score: 9.9");
  const { stdout, status } = auditlens(repo.root, ["check"], { FORCE_COLOR: "1" });
  expect(status).toBe(1);
  expect(stdout).toContain(
    [
      "AUDIT.md:9:11: error [figure-wrong] The total says 9.9 / 10.0 (Minimal); it should be 3.9 / 10.0 (Minimal).",
      "     9 | ## Score: 9.9 / 10.0 (Minimal)",
      "       |           ^^^^^^^^^^^^^^^^^^^^",
    ].join("\n"),
  );
  expect(stdout).toContain("0 hits at the pin, 2 now");
  expect(stdout).toMatch(
    /Needs review: 1\.675 of 3\.9 points rest on evidence that changed; 2 new leads\n.*\nC7 SA +−1\.00 /,
  );
  expect(stdout).toMatch(/^C4 +Code-execution isolation +L2 +L3 +L0 +L2 +0\.47 +G1/m);
  expect(stdout).toMatch(/1 error, 10 warnings, \d+ notes in 1 audit\n$/);
  expect(stdout).not.toContain("\x1b");
});

test("an audit cannot send commands to the terminal", () => {
  const repo = demo();
  repo.edit("AUDIT.md", "AI Assistants", "\x1b]0;title\x07");
  expect(auditlens(repo.root, ["check"]).stdout).toContain('"\uFFFD]0;title\uFFFD" is not a category');
});

test("SARIF validates against the 2.1.0 schema", () => {
  const repo = demo();
  addLaterCommit(repo.root);
  const sarif = JSON.parse(auditlens(repo.root, ["check", "--format", "sarif"]).stdout);
  const schema = readFileSync(require.resolve("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json"), "utf8");
  const validate = new Ajv({ strict: false, validateFormats: false, unicodeRegExp: false }).compile(JSON.parse(schema));
  expect([validate(sarif), validate.errors]).toEqual([true, null]);
  expect(sarif.runs[0].results[0]).toMatchObject({
    ruleId: "head-differs",
    locations: [{ physicalLocation: { artifactLocation: { uri: "AUDIT.md" }, region: { startLine: 3 } } }],
  });
});

test("a folder's audits are found by content and listed with their scores", () => {
  const repo = demo();
  repo.write({
    "reviews/second look.md": repo.read("AUDIT.md").replace("Score: 3.9", "Score: 1.0"),
    "docs/a.yaml": "a: 1\n",
  });
  const { stdout, status } = auditlens(repo.root, ["check", "."]);
  expect(status).toBe(1);
  expect(stdout).toMatch(/reviews.second look\.md +3\.9 +Minimal .* 1 +0\nAUDIT\.md +3\.9 +Minimal .* 0 +0\n/);
});

test.each([
  [["check", "missing.md"], "no such file"],
  [["check", "README.md"], "is not an audit"],
  [["check", "agent"], "There is no audit"],
  [["check", "--repo", "nowhere"], "no such file"],
  [["check", "--format", "xml"], "Allowed choices"],
  [["check", "wide.md"], "UTF-16"],
  [["repin", "AUDIT.md", "--to", "--all"], "names no commit"],
  [["export", "AUDIT.md"], "--to"],
])("%j cannot run, and says why", (args, words) => {
  const repo = demo();
  repo.write({ "wide.md": Buffer.from(`\uFEFF${repo.read("AUDIT.md")}`, "utf16le") });
  expect(auditlens(repo.root, args)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(words) });
});

test("an audit kept elsewhere is checked against --repo, or the clone beside it", () => {
  const outer = folderAt(tempFolder());
  const repo = demo("AUDIT.md", undefined, outer.path("clone"));
  outer.write({ "beside.md": repo.read("AUDIT.md"), "far/away.md": repo.read("AUDIT.md") });
  expect(checkJson(outer.root, ["beside.md"]).problems).toEqual([]);
  expect(checkJson(outer.root, ["far/away.md", "--repo", "clone"]).problems).toEqual([]);
  expect(checkJson(outer.root, ["far/away.md"]).errors).toEqual(["pin-unavailable"]);
});

test("as a pre-commit hook it stops a commit that breaks the audit", () => {
  const repo = demo();
  repo.write({ ".git/hooks/pre-commit": `#!/bin/sh\nexec "${process.execPath}" "${CLI}" check\n` });
  spawnSync("chmod", ["+x", repo.path(".git/hooks/pre-commit")]);
  repo.commit({ "fine.txt": "fine\n" });
  repo.edit("AUDIT.md", "Score: 3.9", "Score: 9.9");
  expect(() => repo.commit()).toThrow("figure-wrong");
});

test("an audit far from its code has one error, and no warning for each citation", () => {
  const folder = folderAt(tempFolder());
  folder.write({ "AUDIT.md": demo().read("AUDIT.md") });
  expect(checkJson(folder.root)).toMatchObject({ status: 1, errors: ["pin-unavailable"], warnings: [] });
});
