// Text is written as a person would write it, and reads back.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { searchDraftOf } from "../../server/src/audit/drafts";
import { applyEdits } from "../../server/src/audit/text";
import { readAudit } from "../../server/src/formats/read";
import { renderScorecard } from "../../server/src/formats/scorecard/render";
import { problemsIn, SAMPLES } from "../support/audit";
import { FUZZ } from "../support/random";
import { edited } from "../support/repository";

const { markdown, yaml } = SAMPLES;
const changed = (text, format, change) => applyEdits(text, change(readAudit(text, format)));
const firstRating = (text, format) => readAudit(text, format).audit.criteria[0].default.ratings[0];
const withFinding = (text, format, finding) =>
  changed(text, format, ({ editor, audit }) => editor.setRating(audit.criteria[0].default, "S", { finding }));
const searchOf = ({ audit }) => audit.criteria[6].absence.evidence[0];
const withNote = (text, format, note) =>
  changed(text, format, (reading) =>
    reading.editor.rewriteSearch(searchOf(reading), { ...searchDraftOf(searchOf(reading)), note }),
  );

describe.each([
  ["with evidence", markdown],
  ["with none", edited(markdown, / — \[agent\/tools.py:29-35\]\S+ \(verified/, " (verified")],
])("a finding %s", (_, report) => {
  test.each([
    "None: no gate.",
    "None.",
    "`127.0.0.1:3333` takes any client.",
    "It listens on one address: `127.0.0.1:3333`.",
    "One address — `127.0.0.1:3333`",
    "The image is pinned; `python:3.12` (slim).",
    "--yes skips it, and so does `a.py:3`.",
    "1. is the only step; **Note:** see #",
    "B L0: is the worst case.",
    "Two modes — strict: on, and lax.",
  ])("is written as typed: %s", (finding) => {
    const text = withFinding(report, "markdown", finding);
    expect(text).toContain(`**S L0:** ${finding} `);
    expect(firstRating(text, "markdown").finding).toBe(finding);
    expect(problemsIn(text, "markdown").filter(({ severity }) => severity === "error")).toEqual([]);
  });

  test.each(["See — `a.py:3`", "Evidence: a.py:3", "See -- a.py:3 (it"])(
    "is never taken for evidence: %s",
    (finding) => {
      expect(firstRating(withFinding(report, "markdown", finding), "markdown")).toMatchObject({
        finding,
        evidence: { length: firstRating(report, "markdown").evidence.length },
      });
    },
  );
});

test.each(["no", "Yes", "on", "OFF", "y", "n", "~", "null", "0b11", "1:20", "=", "<<"])(
  "%s is text to readers of either YAML version",
  (finding) => {
    const text = withFinding(yaml, "yaml", finding);
    expect(text).toContain(`finding: "${finding}"`);
    expect(parse(text, { version: "1.1" }).criteria[0].parameters.S.finding).toBe(finding);
  },
);

test("an exported capability is text to a reader of YAML 1.1", () => {
  const text = renderScorecard(readAudit(markdown, "markdown").audit, "yaml");
  expect(parse(text, { version: "1.1" }).capability_profile).toMatchObject({ code_execution: "yes", sub_agents: "no" });
});

test.each([
  "one is in run(); src/jobs.py:3 is an import",
  "in run(), `a.py:3` (twice) and main()",
  "in run(); [a.py:3](https://github.com/o/r/blob/abc/a.py#L3) is an import",
  "step 1) only",
  "a ( alone",
])("a typed note is read whole: %s", (note) => {
  const text = edited(markdown, "(no loader of any kind)", `(${note}); searched \`rg x\` in \`agent\` → 0 hits (none)`);
  expect(readAudit(text, "markdown").problems).toEqual([]);
  expect(readAudit(text, "markdown").audit.criteria[6].absence.evidence.map((each) => each.note)).toEqual([
    note,
    "none",
  ]);
});

test("any two notes that are written read back", () => {
  const words = [
    "(",
    ")",
    "(",
    ")",
    "; ",
    ", ",
    " ",
    "\\",
    "`",
    "a.py:3",
    "`b.py:1`",
    "[c.py:2](https://e.com/)",
    " — ",
    "x",
  ];
  const note = fc.array(fc.constantFrom(...words), { maxLength: 7 }).map((parts) => parts.join("").trim() || "x");
  const start = markdown.slice(0, markdown.indexOf("### C2"));
  const add = (text, each) =>
    changed(text, "markdown", ({ editor, audit }) =>
      editor.addEvidence(audit.criteria[0].default.ratings[0], {
        type: "search",
        command: "rg x",
        scope: ".",
        hits: 0,
        note: each,
      }),
    );
  fc.assert(
    fc.property(note, note, (...notes) => {
      const { evidence } = firstRating(notes.reduce(add, start), "markdown");
      expect(evidence.slice(1).map((each) => each.note)).toEqual(notes);
    }),
    FUZZ,
  );
});

describe("a note that gains or loses an end keeps its other bytes", () => {
  const block = (note) =>
    edited(yaml, /- \{ search: (.*importlib.*), scope: .*/, (_, search) =>
      [`- search: ${search}`, "scope: agent", "hits: 0", `note: ${note}`].join("\n        "),
    );
  test.each([
    ["markdown", "a \\_b\\_ &#42;\n  [a.py:1](x) c", (note) => edited(markdown, "no loader of any kind", note)],
    ["yaml", "folded over\n          two lines", block],
    ["yaml", "'it''s\n          quoted'", block],
    ["yaml", '"caf\\u00e9"', block],
    ["yaml", ">\n          folded over\n          two lines", block],
    ["yaml", "|-\n          two\n          lines", block],
    ["json", "caf\\u00e9", (note) => edited(SAMPLES.json, "no loader of any kind", note)],
  ])("in %s: %j", (format, written, make) => {
    const text = make(written);
    const { note } = searchOf(readAudit(text, format));
    for (const end of ["; to review", "; held: see #1, 2"]) {
      const longer = withNote(text, format, note + end);
      expect(searchOf(readAudit(longer, format)).note).toBe(note + end);
      expect(longer).toContain(written.replace(/["']$/, "") + end);
      expect(withNote(longer, format, note)).toBe(text);
    }
  });
});
