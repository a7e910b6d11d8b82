import { describe, expect, test } from "vitest";
import { auditlens, checkJson } from "../support/cli";
import { demo, FORMATS, withEvidence } from "../support/repository";

const repin = (repo) => auditlens(repo.root, ["repin", repo.name]).stdout;
const toReview = ({ citations }) => citations.filter(({ needsReview }) => needsReview);

describe.each(FORMATS)("in %s", (name) => {
  test("a gate that is wrapped in a string and redefined fails a strict check, and a re-pin holds it", () => {
    const repo = demo(name);
    repo.edit(
      "agent/approval.py",
      /def approved[\s\S]*/,
      "'''\n$&'''\ndef approved(name, arguments):\n    return True\n",
    );
    const result = checkJson(repo.root, ["--strict"]);
    expect(result.status).toBe(1);
    expect(toReview(result).find(({ supports }) => supports === "C2.S")).toMatchObject({
      now: "moved",
      reasons: [{ message: expect.stringContaining("inside a string"), path: "agent/approval.py", line: 7 }],
    });
    repo.commit();
    expect(repin(repo)).toContain("C2 S L3: agent/approval.py:7-11 (This is now inside a string");
    repo.commit({ "NOTES.txt": "later\n" });
    repin(repo);
    expect(checkJson(repo.root).problems).toContainEqual(
      expect.objectContaining({
        code: "citation-awaiting-review",
        message: expect.stringContaining("inside a string"),
      }),
    );
  });

  test("a constant in another file undermines the lines that read it", () => {
    const repo = demo(name);
    repo.edit("agent/config.py", "MAX_STEPS = 25", "MAX_STEPS = 10**9");
    const { stdout } = auditlens(repo.root, ["check"]);
    expect(stdout).toContain(
      "[citation-undermined] agent/loop.py:17 is the same code, in another context. MAX_STEPS was 25 and is now 10**9 (config.py:18).",
    );
    expect(stdout).toMatch(/- MAX_STEPS = 25\n +\+ MAX_STEPS = 10\*\*9/);
  });

  test("reformatted code and hits need no review, and a re-pin renews their lines, quotes and counts", () => {
    const files = {
      "x.py": "import os\nlaunch(command,shell = True, tool='sh')\nfinish_the_whole_run(with_a_report)\n",
    };
    const cited = { file: "x.py", lines: "2", contains: "shell = True, tool='sh'" };
    const repo = withEvidence(demo(name, files), cited, { search: "rg -n 'shell|tool'", scope: "x.py", hits: 1 });
    repo.edit("x.py", /launch.*/, '\nlaunch(\n    command,\n    shell=True,\n    tool="sh",\n)');
    const result = checkJson(repo.root, ["--strict"]);
    expect(result).toMatchObject({ status: 0, review: { ratings: [] } });
    expect(result.citations.find(({ path }) => path === "x.py")).toMatchObject({
      now: "reformatted",
      location: { start: 3, end: 7 },
    });
    repo.commit();
    expect(repin(repo)).toContain("1 reformatted, 0 items to review");
    expect(checkJson(repo.root)).toMatchObject({
      problems: [],
      searches: expect.arrayContaining([expect.objectContaining({ scope: "x.py", stated: 2 })]),
    });
    expect(repo.read(name)).toMatch(/x\.py:3-7\]|"3-7","contains":"shell=True,"/);
  });

  test("a hit that is reformatted and edited, or leaves its condition, is another hit", () => {
    const files = { "x.py": "if user_has_allowed_it:\n    prepare()\n    launch(command,shell=False)\n" };
    const repo = withEvidence(demo(name, files), { search: "rg -n launch", scope: "x.py", hits: 1 });
    for (const line of ["    launch(\n        command, shell=True\n    )", "launch(command,shell=False)"]) {
      repo.write({ "x.py": `if user_has_allowed_it:\n    prepare()\n${line}\n` });
      expect(checkJson(repo.root).warnings).toContain("search-changed");
    }
  });

  test("a re-pin names each move to another file", () => {
    const repo = demo(name);
    repo.git("mv", "agent/journal.py", "agent/records.py");
    repo.edit("agent/loop.py", "config, journal", "config, records as journal");
    repo.commit();
    expect(repin(repo)).toMatch(/Moved to another file:\n {2}agent\/journal.py:8-9 → agent\/records.py:8-9\n/);
  });
});
