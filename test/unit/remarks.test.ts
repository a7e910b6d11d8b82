// What an author writes around a report's fixed parts is kept as an extra, and outlives `fix`.
import { describe, expect, test } from "vitest";
import { withFiguresUpdated } from "../../server/src/actions/change";
import { readAudit } from "../../server/src/formats/read";
import { meaning, problemsIn, SAMPLES, SECOND_DIALECT } from "../support/audit";
import { edited } from "../support/repository";

const SETUP = `## Safest setup

Do this.

| Setup | How | What it gives you |
|---|---|---|
| Container | Turn it on (\`agent/config.py:16\`) | Isolation (C4) |
| Folder | Keep it clean (\`agent/config.py:8\`) | Approval (C2) |

### Handling data

- Keep keys out.

## Critical gaps`;
const markdown = edited(SAMPLES.markdown, "## Critical gaps", SETUP);
const extrasIn = (text, format = "markdown") => readAudit(text, format).audit.extras.map(({ value }) => value);
const fixed = (text) => withFiguresUpdated(readAudit(text, "markdown")).text;

describe.each([
  ["Markdown", "markdown", markdown],
  ["the second dialect", "markdown", SECOND_DIALECT],
  ["YAML", "yaml", SAMPLES.yaml],
])("in %s", (_, format, text) => {
  test("a plain audit has no extras", () => {
    expect(extrasIn(text, format)).toEqual([]);
  });

  test("a word planted between any two words is in the model or among the extras", { timeout: 120_000 }, () => {
    // One line of each shape is enough.
    const shapes = new Map();
    for (const line of text.matchAll(/^(?!# ).*$/gm)) shapes.set(line[0].replace(/[\w ,.']+/g, "w").slice(0, 14), line);
    const kept = [...text.matchAll(/^(#|\*\*|Controls|\[A).*$/gm)].filter(
      ([line]) => format === "markdown" && !/^### C[2-9]/.test(line),
    );
    const lost = [...shapes.values(), ...kept].flatMap((line) =>
      [...line[0].matchAll(/^| |$/g)].flatMap(({ index }) => {
        const at = line.index + index;
        const planted = `${text.slice(0, at)}${index === 0 ? "zebra " : " zebra"}${text.slice(at)}`;
        const { audit, problems } = readAudit(planted, format);
        const isKept = /zebra/i.test(JSON.stringify(audit)) || problems.some(({ code }) => code === "syntax-error");
        // A level that cannot be read is an error, and no export is made of it.
        const isLevel = format === "yaml" && /(level|same_session|structural_absence):/.test(line[0]);
        return isKept || isLevel ? [] : planted.slice(line.index, at + 30);
      }),
    );
    expect(lost).toEqual([]);
  });
});

const WITH_REMARK = [
  ["a label on its own line", "**Category:**", "**Auditor:** Ann\n**Category:**", "**Auditor:** Ann"],
  ["a label after the date", "2026-11-20", "2026-11-20 · **Auditor**: Ann", "**Auditor**: Ann"],
  ["a label that is not bold", "**Category:**", "Auditor: Ann\n**Category:**", "Auditor: Ann"],
  ["a label before the first", "**Repo:**", "**Auditor:** Ann\n**Repo:**", "**Auditor:** Ann"],
  ["a repeated label", "**Scored conf", "**Category:** Coding\n**Scored conf", "**Category:** Coding"],
  ["the date", "2026-11-20", "2026-11-20 (second pass)", "(second pass)"],
  ["the category", "AI Assistants", "AI Assistants (mostly)", "(mostly)"],
  ["a capability", "sub agents no", "sub agents no (planned, not built)", "(planned, not built)"],
  ["the title", "Depth Score:", "Depth Score (draft):", "(draft):"],
  ["a section's heading", "## Limitations", "## Limitations (so far)", "(so far)"],
  ["a placeholder", "- No changes.", "- None: this is the first audit.", "this is the first audit."],
  ["a column's title", "| Raw |", "| Raw[^1] |", "[^1]"],
  ["a row's id", "| C2 |", "| C2† |", "†"],
  ["a row's name", "| Approval gates |", "| Approval gates (weak) |", "(weak)"],
  ["a row's linked name", "| Approval gates |", "| [Approval gates](#c2) |", "](#c2)"],
  ["a score's tag", "** (alt) |", "** (alt, ask Ann) |", "ask Ann)"],
  ["a row's end", "**0.57** | High |", "**0.57** | High | ask Ann |", "ask Ann"],
  ["a step's citations", "py:16`) |", "py:16`)[^1] |", "[^1]"],
  ["a status", "#L26) (verified)", "#L26) (verified)[^1]", "[^1]"],
  ["a declared cap", "**Cap:** G2 —", "**Cap:** G2[^1] —", "[^1]"],
  ["an automatic cap", "to an alt.", "to an alt. Ask Ann.", "Ask Ann."],
  ["no cap", "**Cap:** none", "**Cap:** none[^1]", "[^1]"],
];

/** The text before, the right figure, a wrong one, and the text after. */
const FIGURES = [
  ["the total", "## Score: ", "3.9", "4.4", " / 10.0"],
  ["the band", "10.0 ", "(Minimal)", "(Strong)", "\n"],
  ["a level", "gates | ", "L3", "L1", " |"],
  ["a raw score", "L1 | ", "0.47", "0.40", " | G2"],
  ["a cap", "0.47 | ", "G2", "G1", " |"],
  ["no cap", "0.57 | ", "—", "G2", " |"],
  ["a score", "G2 | ", "**0.25**", "**0.35**", " |"],
  ["a score before its tag", "G1 | ", "**0.47**", "**0.40**", " (alt)"],
  ["a confidence", "**0.05** | ", "Medium", "High", " |"],
  ["the sum", "exists: ", "2.88", "2.50", " / 9.0"],
  ["the percentage", "9.0 ", "(32%)", "(40%)", ";"],
  ["a heading's score", "gates — ", "0.25", "0.35", " (high)"],
  ["a heading's confidence", "— 0.05 ", "(medium)", "(low)", "\n"],
  ["a mechanism's raw score", "alt; raw ", "0.47", "0.40", ", cap"],
  ["a mechanism's score", "G1 → ", "0.47", "0.40", ")"],
  ["the counted mark", "→ 0.47)", " ← counted", "", "\n"],
  ["a gain", "L2, ", "+0.050", "+0.100", " before caps"],
];

test.each(WITH_REMARK)("a remark at %s is an extra, and changes nothing else", (_, old, fresh, extra) => {
  const text = edited(markdown, old, fresh);
  expect(extrasIn(text)).toEqual([extra]);
  expect(problemsIn(text, "markdown")).toEqual([]);
  expect(meaning(text, "markdown")).toEqual(meaning(markdown, "markdown"));
});

describe.each(["[^1]", "\\*", "†", " (was 0.30, L2)", " <sup>2</sup>", " see below"])("with %j beside it", (remark) => {
  test.each(FIGURES)("%s is no error if right, and alone changes if wrong", (_, before, right, wrong, after) => {
    const stating = (figure) => edited(markdown, before + right + after, before + figure + remark + after);
    expect(problemsIn(stating(right), "markdown")).toEqual([]);
    expect(extrasIn(stating(right)).join()).toContain(remark.trim().replace("\\", ""));
    expect(fixed(stating(wrong))).toBe(stating(right));
  });
});

test("a column of one's own is read as extras, in either table", () => {
  const text = markdown
    .replace(/^\|(?=---)/gm, "|---|")
    .replace(/^\| (?=#|Setup)/gm, "| Owner | ")
    .replace(/^\| (?=C\d|Container|Folder)/gm, "| Ann | ");
  expect(problemsIn(text, "markdown")).toEqual([]);
  expect(meaning(text, "markdown")).toEqual(meaning(markdown, "markdown"));
  expect(extrasIn(text)).toEqual(["Owner", ...Array(10).fill("Ann"), "Owner", "Ann", "Ann"]);
});

test.each([
  ["a row that lacks a cell", "| L1 | 0.47 | G2 |", "| 0.47 (ask Ann) | G2 |"],
  ["a repeated row", "| C3 |", "| C2 | ask Ann | L3 | L2 | L1 | L1 | 0.47 | G2 | 0.25 | High |\n| C3 |"],
  ["a row for no criterion", "| C3 |", "| C12 | Other | L3 | L2 | L1 | L1 | 0.47 | — | 0.25 ask Ann | High |\n| C3 |"],
  ["a tag that is out of date", "**0.57** |", "**0.57** (alt, ask Ann) |"],
  ["a cell with no figure", "| 0.47 | G2 |", "| ask Ann | G2 |"],
  ["a heading with no figures", "gates — 0.25 (high)", "gates (ask Ann)"],
  ["a total with no band", "(Minimal)", "(ask Ann)"],
  ["a mechanism with no figures", "(alt; raw 0.47, cap G1 → 0.47)", "(alt; ask Ann)"],
  ["a Cap line that is out of date", "G1 — Applied automatically to an alt.", "none, ask Ann"],
])("fixing keeps the remark in %s", (_, old, fresh) => {
  const text = edited(markdown, old, fresh);
  expect(problemsIn(text, "markdown").map(({ code }) => code)).toContain("figure-wrong");
  expect(fixed(text)).toContain("ask Ann");
});

test("a scorecard's unknown key is an extra, with its value", () => {
  expect(extrasIn(edited(SAMPLES.yaml, "subpath: null", "subpath: null\nauditor: Ann"), "yaml")).toEqual([
    "auditor: Ann",
  ]);
});
