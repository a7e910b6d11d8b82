import { describe, expect, test } from "vitest";
import { applyChanges, withFiguresUpdated } from "../../server/src/actions/change";
import { readAudit } from "../../server/src/formats/read";
import { problemsIn, SAMPLES, SECOND_DIALECT } from "../support/audit";
import { edited } from "../support/repository";

const improvement = "  - { summary: More., criterion: C1, parameter: S, from_level: 0, to_level: 1 }\n";
const step = "{ setup: A, how: B, gives_you: C, criterion: C4, source: opt_in, evidence: [] }";

describe("one slip gives one problem, on the text at fault", () => {
  test.each([
    ["pin-invalid", "yaml", /"[0-9a-f]{40}"/, "abc1234", "abc1234"],
    ["date-invalid", "markdown", "2026-11-20", "2026-02-30", "2026-02-30"],
    ["field-invalid", "markdown", "AI Assistants", "Toys", "Toys"],
    ["field-invalid", "yaml", "sub_agents: no", "sub_agents: maybe", "maybe"],
    ["field-missing", "yaml", /^description: .*/m, "description: TODO", "TODO"],
    ["unknown-key", "yaml", "subpath: null", "subpath: null\nowner: us", "owner"],
    ["syntax-error", "yaml", "subpath: null", "subpath: null\nsubpath: a", "subpath"],
    ["criterion-missing", "yaml", / {2}- id: C9\n[\s\S]*?(?= {2}- id: C10)/, "", "Desk Agent"],
    ["criterion-duplicate", "yaml", / {2}- id: C7\n[\s\S]*?(?= {2}- id: C8)/, "$&$&", "C7"],
    ["criterion-unknown", "markdown", /^- A file among.*; C2\).*$/m, "$&\n- More. (T8; C11) — `a.py:1`", "C11"],
    [
      "summary-missing",
      "markdown",
      "The agent loads no code but its own.\n",
      "",
      "C7 Third-party extensions — 1.00 (high)",
    ],
    ["rating-missing", "yaml", / {6}D:\n[\s\S]*?(?= {6}B:)/, "", "C1"],
    ["rating-duplicate", "markdown", /^- \*\*S L0:\*\* Commands start.*\n.*\n/m, "$&$&", "**S L0:**"],
    ["rating-incomplete", "markdown", "#L26) (verified)", "#L26)", "**B L0:**"],
    ["level-invalid", "yaml", "level: 0", "level: 7", "7"],
    ["inferred-too-high", "yaml", "level: 3\n        status: verified", "level: 3\n        status: inferred", "3"],
    ["level-above-strength", "yaml", "      C:\n        level: 0", "      C:\n        level: 2", "2"],
    [
      "absence-without-search",
      "markdown",
      /searched `rg -n -i 'importlib.*/,
      "`agent/loop.py:1`",
      "**Structural absence:**",
    ],
    [
      "absence-with-ratings",
      "yaml",
      "    structural_absence: true",
      "    structural_absence: true\n    caps: [{ id: G1, reason: Off. }]",
      "structural_absence",
    ],
    ["evidence-missing", "markdown", / — \[agent\/tools.py:39\]\S+/, "", "**D L1:**"],
    ["next-level-missing", "yaml", "        gap: Check the main tool path.\n", "", "C"],
    ["quote-missing", "yaml", ', contains: "input("', "", "agent/approval.py"],
    ["cap-unknown", "markdown", "- **Cap:** none", "- **Cap:** G9 — Why.", "G9"],
    [
      "cap-misplaced",
      "yaml",
      "      - { id: G2,",
      "      - { id: C4-HOSTROOT, reason: Why. }\n      - { id: G2,",
      "C4-HOSTROOT",
    ],
    ["cap-without-reason", "markdown", /G2 — A .env.*/, "G2", "G2"],
    ["opt-in-cap-suggested", "yaml", "      S:\n        level: 0", "      S:\n        level: 1", "0"],
    ["critical-gap-missing", "markdown", /^- A file among the notes can switch.*\n/m, "", "G2"],
    ["critical-gap-missing", "markdown", /^- Commands run on the host with.*\n/m, "", "**B L0:**"],
    ["owasp-unknown", "markdown", "ASI05;", "ASI55;", "ASI55"],
    ["too-many-improvements", "yaml", "fixes:\n", `fixes:\n${improvement.repeat(4)}`, "1"],
    ["improvement-level", "markdown", "C3 C L1→L2", "C3 C L2→L3", "C3 C L2→L3"],
    ["limitation-missing", "yaml", /^limitations:[\s\S]*/m, "limitations: []\n", "Desk Agent"],
    [
      "setup-invalid",
      "yaml",
      "criteria:\n",
      `safe_setup: { intro: Hi., steps: [${step.replace("opt_in", "operator")}, ${step}] }\ncriteria:\n`,
      step,
    ],
    ["audit-unfinished", "yaml", "level: 0", "level: null", "Desk Agent"],
  ])("%s in %s", (code, format, old, fresh, at) => {
    const found = problemsIn(edited(SAMPLES[format], old, fresh), format);
    expect(found.map((each) => [each.code, each.at])).toEqual([[code, at]]);
  });
});

describe.each([
  ["first", SAMPLES.markdown],
  ["second", SECOND_DIALECT],
])("a wrong figure in the %s dialect is found, and mending it restores the report", (_, right) => {
  test.each([
    ["3.9 / 10.0", "4.9 / 10.0"],
    ["(Minimal)", "(Strong)"],
    ["| L3 | L2 | L1 | L1 | 0.47", "| L2 | L2 | L1 | L1 | 0.47"],
    ["| 0.47 | G2 |", "| 0.45 | G2 |"],
    ["| 0.47 | G2 |", "| 0.47 | G1 |"],
    ["**0.47** (alt)", "**0.47**"],
    ["| Medium |", "| High |"],
    [/^\| C9 .*\n/m, ""],
    ["2.88 / 9.0 (32%)", "2.88 / 9.0 (35%)"],
    [/(### C9 .*)0\.57/, "$10.60"],
    [/(### C1 .*)medium/, "$1low"],
    ["raw 0.47, cap G1", "raw 0.40, cap G1"],
    [" ← counted", ""],
    ["+0.075", "+0.050"],
  ])("%s", (old, fresh) => {
    const wrong = edited(right, old, fresh);
    expect(problemsIn(wrong, "markdown").map(({ code }) => code)).toEqual(["figure-wrong"]);
    expect(withFiguresUpdated(readAudit(wrong, "markdown")).text).toBe(right);
  });
});

test("either rounding of a tie is right, and is left alone", () => {
  const text = SAMPLES.markdown.replaceAll("0.57", "0.58").replace("2.88", "2.87");
  expect(problemsIn(text, "markdown")).toEqual([]);
  expect(withFiguresUpdated(readAudit(text, "markdown")).text).toBe(text);
});

test.each([
  ["**S L3:**", "**S:**"],
  ["**S L3:**", "**S L5:**"],
  ["Cap:** G2", "Cap:** G22"],
])("figures are not mended from a report in which %s became %s", (old, fresh) => {
  const reading = readAudit(edited(SAMPLES.markdown, old, fresh), "markdown");
  expect(() => withFiguresUpdated(reading)).toThrow("cannot be read");
});

test.each([
  ["markdown", /^- Commands run on the host with.*\n/m],
  ["yaml", / {2}- summary: Commands run on the host with[\s\S]*?(?= {2}- summary)/],
])("the fix for a missing critical gap adds one with the rating's evidence, in %s", (format, gap) => {
  const text = edited(SAMPLES[format], gap, "");
  const [{ fixes }] = problemsIn(text, format);
  const fixed = applyChanges(readAudit(text, format), [fixes[0].change]);
  expect(problemsIn(fixed.text, format)).toEqual([]);
  expect(fixed.audit.gaps.at(-1)).toMatchObject({
    criterion: { value: "C4" },
    evidence: [{ place: { start: 29 } }, {}],
  });
});

describe("mending figures leaves an author's own text", () => {
  test.each([
    ["a headline right under the sum", "(surface absent).\n\n", "(surface absent).\n"],
    ["a headline that starts as the sum does", "Desk Agent asks", "Controls where they matter are weak. It asks"],
    ["a sum right under the table", "|\n\nControls", "|\nControls"],
    ["another table", "| # |", "| Reviewer | Day |\n|---|---|\n| Us | Monday |\n\n| # |"],
    ["a column of its own", /^(\| [#C].*?|\|---)\|/gm, "$1|---|"],
    ["a remark after the total", "(Minimal)", "(Minimal), until C4 is reviewed"],
    ["a remark after a heading", "0.57 (high)", "0.57 (high) to recheck"],
  ])("%s", (_, old, fresh) => {
    const right = edited(SAMPLES.markdown, old, fresh);
    const wrong = right.replace("3.9 /", "1.0 /").replace("2.88", "1.00").replaceAll("0.57", "0.10");
    expect(withFiguresUpdated(readAudit(wrong, "markdown")).text).toBe(right);
  });

  test("a row that is no criterion's is reported and stays", () => {
    const text = edited(SAMPLES.markdown, "|\n\nControls", "|\n| Sum | Ours |\n\nControls");
    expect(problemsIn(text, "markdown")).toMatchObject([{ code: "figure-wrong", fixes: [] }]);
    expect(withFiguresUpdated(readAudit(text, "markdown")).text).toBe(text);
  });

  test("a remark on a Cap line that is replaced becomes a note", () => {
    const text = edited(SAMPLES.markdown, /B L1(:\*\* A hijacked[\s\S]*?Cap:\*\* none)/, "B L0$1 (G2 was weighed)");
    expect(withFiguresUpdated(readAudit(text, "markdown")).audit.criteria[4].notes).toBe("(G2 was weighed)");
  });
});

test.each([
  ["- **S L2", "- **S L5", "level-invalid"],
  ["**Cap:** G2", "**Cap:** G7", "cap-unknown"],
])("figures are not faulted for a score that leaves out %s", (old, fresh, code) => {
  expect(problemsIn(edited(SAMPLES.markdown, old, fresh), "markdown").map((each) => each.code)).toEqual([code]);
});
