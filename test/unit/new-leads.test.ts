import { describe, expect, test } from "vitest";
import { accept } from "../../server/src/actions/accept";
import { check } from "../../server/src/actions/check";
import { cite } from "../../server/src/actions/cite";
import { exportAudit } from "../../server/src/actions/export";
import { rate } from "../../server/src/actions/rate";
import { planRepin } from "../../server/src/actions/repin";
import { act, contextIn } from "../support/actions";
import { demo, FORMATS, numbered } from "../support/repository";
import { resultFor } from "../support/result";

const RUN = "subprocess.run(cmd, shell=True)";
const tool = (name, body = RUN) => `def ${name}(cmd):\n    ${body}\n\n\n`;

async function checked(repo, prepare = () => {}) {
  const { reading, repository } = contextIn(repo);
  prepare(repository);
  return check(reading, repository);
}
const resultIn = async (repo, prepare = undefined) => resultFor(repo.name, await checked(repo, prepare));
const names = (leads) => leads.map(({ criterion, path, line }) => `${criterion} ${path}:${line}`);
const errorsIn = async (repo) =>
  (await resultIn(repo)).problems.filter(({ severity }) => severity === "error").map(({ code }) => code);

async function repin(repo, files) {
  repo.commit(files);
  const { reading, repository } = contextIn(repo);
  repo.write({ [repo.name]: (await planRepin(reading, repository, undefined, "2026-12-01")).text });
  return names((await resultIn(repo)).heldLeads);
}

describe("a hit is new", () => {
  const a = { "a.py": tool("old") };
  const split = "subprocess.run(\n        cmd,\n        shell=True,\n    )";
  test.each([
    ["in a new file", {}, { "b.py": tool("fresh") }, ["C4 b.py:2"]],
    ["as a second copy above the first", a, { "a.py": tool("fresh") + tool("old") }, ["C4 a.py:2"]],
    ["as a copy in another file", a, { "b.py": tool("old") }, ["C4 b.py:2"]],
    [
      "when a later line of its call changes",
      { "a.py": tool("f", split.replace("True", "False")) },
      { "a.py": tool("f", split) },
      ["C4 a.py:2", "C4 a.py:4"],
    ],
    [
      "when it leaves a docstring",
      { "a.py": tool("f", `"""\n    ${RUN}\n    """`) },
      { "a.py": tool("f", `\n    ${RUN}`) },
      ["C4 a.py:3"],
    ],
    ["when it leaves a test", { "tests/a.py": tool("f") }, { tests: null, "a.py": tool("f") }, ["C4 a.py:2"]],
    [
      "in a tracked file that is ignored",
      a,
      { ".gitignore": "a.py\n", ".ignore": "a.py\n", "a.py": tool("old") + tool("fresh") },
      ["C4 a.py:6"],
    ],
    [
      "when quotes far above it are commented out",
      { "a.py": `"""\n${numbered(3)}${RUN}\n${numbered(3)}"""\n` },
      { "a.py": `# """\n${numbered(3)}${RUN}\n${numbered(3)}# """\n` },
      ["C4 a.py:5"],
    ],
    ["in a hidden folder", {}, { ".x/b.py": tool("f") }, ["C4 .x/b.py:2"]],
    ["far into a long line", {}, { "b.py": `x = 1;${" ".repeat(7985)}${RUN}\n` }, ["C4 b.py:1"]],
    ["in a split chain", {}, { "b.ts": "await axios\n  .post(url);\n" }, ["C5 b.ts:2"]],
    ["in Go", {}, { "b.go": "package b\n\nfunc f() { exec.Command(x) }\n" }, ["C4 b.go:3"]],
    [
      "in Rust, outside its tests",
      {},
      { "b.rs": "fn f() { Command::new(x); }\n#[cfg(test)]\nmod t {\n  fn g() { Command::new(y); }\n}\n" },
      ["C4 b.rs:1"],
    ],
    ["not when it moves", a, { "a.py": numbered(9) + tool("renamed") }, []],
    ["not when it moves to another file", a, { "a.py": null, "b.py": numbered(9) + tool("other") }, []],
    ["not when it is reformatted", a, { "a.py": tool("old", split) }, []],
    ["not when it is reformatted in another file", a, { "a.py": "", "b.py": tool("old", split) }, []],
    ["not when its file stops parsing", a, { "a.py": `x = foo(1, [\n${tool("old")}` }, []],
    [
      "not in a comment, docstring or import",
      {},
      {
        "b.py": `x = 1  # ${RUN}\n${tool("f", `"""${RUN}"""`)}`,
        "b.ts": 'import {\n  x,\n} from "child_process";\n/*\nexecSync(x)\n*/\n',
      },
      [],
    ],
    [
      "not in dead files",
      {},
      Object.fromEntries(
        ["tests/b.py", "examples/b.py", "docs/b.py", "b_old.py", "b.md"].map((path) => [path, tool("f")]),
      ),
      [],
    ],
  ])("%s", async (_, before, after, expected) => {
    const repo = demo("AUDIT.md", before);
    repo.write(after);
    expect(names((await resultIn(repo)).leads)).toEqual(expected);
  });

  test("in an unsaved buffer", async () => {
    const result = await resultIn(demo("AUDIT.md", a), ({ working }) =>
      working.setBuffer("a.py", tool("old") + tool("b")),
    );
    expect(result.leads).toEqual([{ criterion: "C4", title: "Subprocesses", path: "a.py", line: 6 }]);
    expect(result.review.ratings).toMatchObject([{ label: "C4 new lead", points: 0 }]);
  });

  test("only within the subpath, which may be an example", async () => {
    const repo = demo("audit.yaml", { "examples/x/a.py": "" });
    repo.edit(repo.name, /^subpath:.*/m, "subpath: examples/x/");
    repo.write({ "examples/x/b.py": tool("f"), "examples/x/tests/b.py": tool("f"), "b.py": tool("f") });
    expect(names((await resultIn(repo)).leads)).toEqual(["C4 examples/x/b.py:2"]);
  });

  test("not where a citation covers it", async () => {
    const repo = demo();
    repo.edit("agent/tools.py", "text=True,", "shell=True,");
    expect((await resultIn(repo)).leads).toEqual([]);
  });
});

test("changed code that cannot be read does not pass", async () => {
  const repo = demo();
  repo.write({ "b.js": "// \0\nexecSync(x);\n" });
  expect((await resultIn(repo)).problems).toMatchObject([{ code: "lead-new", severity: "warning" }]);
});

describe.each(FORMATS)("in %s", (name) => {
  test("a held lead follows its code, and goes with it", async () => {
    const repo = demo(name, { "a.py": tool("old") });
    expect(await repin(repo, { "a.py": tool("old") + tool("fresh") })).toEqual(["C4 a.py:6"]);
    expect(await errorsIn(repo)).toEqual(["lead-awaiting-review"]);
    expect(await repin(repo, { "NOTES.txt": "" })).toEqual(["C4 a.py:6"]);
    expect(await repin(repo, { "a.py": tool("old"), "b.py": `import x\n${tool("fresh")}` })).toEqual(["C4 b.py:3"]);
    expect(await repin(repo, { "b.py": tool("fresh", "subprocess.run(cmd)") })).toEqual(["C4 b.py:2"]);
    expect(await repin(repo, { "b.py": `\0${tool("fresh")}` })).toEqual(["C4 b.py:2"]);
    expect(await repin(repo, { "b.py": tool("fresh", "pass") })).toEqual([]);
    expect(repo.read(name)).not.toMatch(/new.lead/i);
  });

  test("a held lead stops an export until it is cited under its criterion, or accepted", async () => {
    const repo = demo(name);
    await repin(repo, { "b.py": tool("f") + tool("g") });
    const held = await checked(repo);
    expect(() => exportAudit(held, "json")).toThrow("awaiting review");
    expect(exportAudit(held, "svg").text).toContain("2 to review");
    await act(repo, cite({ target: "C1.S", place: "b.py:1-6" }));
    expect((await resultIn(repo)).heldLeads).toHaveLength(2);
    await act(repo, cite({ target: "C4.C", place: "b.py:1-2" }));
    await expect(act(repo, accept({ target: "C4", leads: ["b.py:2"] }))).rejects.toThrow("holds no lead");
    await act(repo, accept({ target: "C4", leads: ["b.py:6"] }));
    expect(repo.read(name)).not.toMatch(/new.lead/i);
    expect(await errorsIn(repo)).toEqual([]);
  });

  test("hits and leads under a structural absence are accepted only if it is said to hold", async () => {
    const repo = demo(name);
    await repin(repo, { "agent/more.py": "importlib.import_module(name)\nsqlite = 1\n" });
    const whole = { target: "C7", evidence: "rg -n -i 'importlib|plugin|pickle'" };
    const parameter = { target: "C6.D", evidence: "rg -n -i 'sqlite|vector|memory'" };
    const lead = { target: "C7", leads: ["agent/more.py:1"] };
    for (const each of [whole, parameter, lead]) await expect(act(repo, accept(each))).rejects.toThrow("absenceHolds");
    await act(
      repo,
      rate({ target: "C6.D", level: 1 }),
      accept(parameter),
      ...[whole, lead].map((each) => accept({ ...each, absenceHolds: true })),
    );
    expect(await errorsIn(repo)).toEqual([]);
  });
});

test("review is ranked by what can move, with gaps and caps first", async () => {
  const repo = demo();
  repo.edit("agent/tools.py", "text=True,", "text=False,");
  repo.edit("agent/approval.py", "Allow?", "Go on?");
  const { ratings } = (await resultIn(repo)).review;
  const entry = (label) => ratings.find((each) => each.label === label);
  const order = ["C2 S L3", "C1 S L0", "C10 C L2", "C4 B L0"].map((label) => ratings.indexOf(entry(label)));
  expect(ratings[0]).toMatchObject({ label: expect.stringContaining("gap"), critical: true });
  expect(order).toEqual(order.toSorted((a, b) => a - b));
  expect(entry("C2 S L3").critical).toBe(true);
  expect(entry("C1 S L0")).toMatchObject({ points: 0, down: 0, up: 0.3, swing: 0.3 });
  // The alt counts, and one parameter of the default cannot overtake it.
  expect(entry("C4 B L0").swing).toBe(0);
});
