// Evidence that shows nothing, or was never checked, does not pass; and what is right is no error.
import { describe, expect, test } from "vitest";
import { checkJson } from "../support/cli";
import { demo, FORMATS, withEvidence } from "../support/repository";

const strict = (repo) => checkJson(repo.root, ["--strict"]);

describe.each(FORMATS)("in %s", (name) => {
  test("a search that reads no file, and a citation of blank lines, are a warning each", () => {
    const repo = withEvidence(
      demo(name),
      { search: "rg -n -t go exec", scope: ".", hits: 0 },
      { search: "rg -n -g '*.pyy' exec", scope: "agent", hits: 0 },
      { search: "rg -n -E utf-16le exec", scope: "agent", hits: 0 },
      { search: "rg -n -t py nonesuch", scope: ".", hits: 0 },
      { search: "rg --files -g '*.go'", scope: ".", hits: 0 },
      { file: "agent/tools.py", lines: "7-8" },
    );
    expect(strict(repo)).toMatchObject({
      status: 1,
      warnings: [...Array(3).fill("search-reads-nothing"), "citation-blank"],
    });
  });

  test("a mention of no file, or of one of several, is a warning; an address is not", () => {
    const repo = demo(name, { "a/twin.py": "one\n", "b/twin.py": "two\n" });
    const text = "See agent/nope.py:12 and twin.py:1 at api.example.com:443 or 127.0.0.1:3333 on python:3.";
    repo.edit(name, "Commands start as", `${text} Commands start as`);
    expect(strict(repo).problems.map(({ message }) => message)).toEqual([
      expect.stringContaining("agent/nope.py:12 names no file"),
      expect.stringContaining("could be in a/twin.py or b/twin.py"),
    ]);
  });

  test.each([
    ["with nothing dropped.", "with nothing dropped. TODO", 1],
    ["Commands start as", "TODO check this. Commands start as", 1],
    ["never run.", "never run (TODO say more).", 1],
    ["- The code was read", `- TODO\n${name === "AUDIT.md" ? "" : "  "}- The code was read`, 1],
    ["with nothing dropped.", "with only a TODO comment, `TODO`, for a check.", 0],
  ])("%s as %s leaves %i TODO", (old, fresh, count) => {
    const repo = demo(name);
    repo.edit(name, old, fresh);
    const lines = repo.read(name).split("\n");
    const found = strict(repo).problems.map(({ code, line, column }) => [code, lines[line - 1].substr(column - 1, 4)]);
    expect(found).toEqual(Array(count).fill(["placeholder-left", "TODO"]));
  });

  test("a search that prints only names, counts or fragments is compared by its matching lines", () => {
    const searches = ["-l", "-c", "-o"].map((flag) => ({ search: `rg ${flag} wait=`, scope: "x.py", hits: 1 }));
    const repo = withEvidence(demo(name, { "x.py": "run(wait=5)\n" }), ...searches);
    repo.write({ "x.py": "import os\nrun(wait=5)\n" });
    expect(strict(repo).warnings).toEqual([]);
    repo.write({ "x.py": "run(wait=None)\n" });
    expect(strict(repo).warnings).toEqual(Array(3).fill("search-changed"));
  });

  test("a scope with a missing path is counted and warned of, and one that loses a path needs review", () => {
    const repo = withEvidence(
      demo(name, { "lib/a.py": "pass\n" }),
      { search: "rg -n subprocess", scope: "agent nowhere", hits: 2 },
      { search: "rg -n nonesuch", scope: "agent lib", hits: 0 },
    );
    expect(strict(repo)).toMatchObject({ errors: [], warnings: ["search-scope-missing"] });
    repo.write({ lib: null });
    expect(strict(repo)).toMatchObject({
      warnings: ["search-scope-missing", "search-changed"],
      review: { ratings: [{}] },
    });
  });

  test("a prose link to another project's code is left alone", () => {
    const repo = demo(name);
    const link = `https://github.com/other/library/blob/${"ab".repeat(20)}/agent/tools.py#L3`;
    repo.edit(
      name,
      "never run.",
      `never run, nor was [agent/tools.py:3](${link}) or [localhost:80](http://localhost:80).`,
    );
    expect(strict(repo)).toMatchObject({ status: 0, problems: [] });
  });
});

test("evidence that links to another project is an error that advises no fetch", () => {
  const repo = demo();
  repo.edit(repo.name, /example\/desk-agent\/blob\/\w+/, `other/library/blob/${"ab".repeat(20)}`);
  expect(strict(repo).problems).toMatchObject([
    {
      code: "citation-link",
      message: expect.stringMatching(/^The link goes to \S+other\/library, but the audit is of \S+$/),
    },
  ]);
});
