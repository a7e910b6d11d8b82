import { format as prettier } from "prettier";
import { describe, expect, test } from "vitest";
import { isAudit } from "../../server/src/formats/detect";
import { readAudit } from "../../server/src/formats/read";
import { findMentions } from "../../server/src/formats/references";
import { meaning, problemsIn, SAMPLES, SECOND_DIALECT } from "../support/audit";
import { edited } from "../support/repository";

const { markdown, yaml } = SAMPLES;
const SEARCH = "searched `rg -n import` in `agent` → 0 hits";

test.each([...Object.entries(SAMPLES), ["markdown", SECOND_DIALECT]])(
  "the demo reads cleanly as %s",
  (format, text) => {
    const { score, audit } = readAudit(text, format);
    expect(problemsIn(text, format)).toEqual([]);
    expect(score.criteria.map(({ counted }) => counted.score)).toEqual([
      50, 250, 275, 475, 250, 250, 1000, 300, 575, 450,
    ]);
    expect(audit).toMatchObject({
      name: { value: "Desk Agent" },
      category: { value: "ai_assistants" },
      ruleOfTwo: { sameSession: true },
      improvements: [{ criterion: "C2", parameter: "D", from: 1, to: 2 }, { criterion: "C3" }],
      limitations: ["The code was read, and never run.", "The model's own behaviour is not scored."],
    });
    expect(audit.gaps[0]).toMatchObject({ owasp: [{ value: "ASI09" }, { value: "T10" }], criterion: { value: "C2" } });
  },
);

test("each claim's span is its own text", () => {
  const { audit } = readAudit(markdown, "markdown");
  const [rating, searched] = audit.criteria[0].default.ratings;
  const spans = [audit.date.span, rating.levelSpan, rating.evidence[0].linesSpan, searched.evidence[0].hits.span];
  expect(spans.map(({ start, end }) => markdown.slice(start, end))).toEqual(["2026-11-20", "L0", "29-35", "0"]);
});

describe("a report as people save it means the same", () => {
  test.each([
    ["in the second dialect", () => SECOND_DIALECT],
    ["with CRLF", (text) => text.replaceAll("\n", "\r\n")],
    ["with a BOM", (text) => `\uFEFF${text}`],
    ["with front matter", (text) => `---\ntitle: Notes\n---\n\n${text}`],
    ["with a title above the header", (text) => `# Our audits\n\nRead on.\n\n${text}`],
    ["with * for bullets", (text) => text.replace(/^( *)- /gm, "$1* ")],
    ["with typed dashes and arrows", (text) => text.replace(/—/g, "-").replace(/→/g, "->").replace(/←/g, "<-")],
    ["with headings in capitals", (text) => text.replace(/^##+ .*/gm, (line) => line.toUpperCase())],
    ["with levels in lower case", (text) => text.replace(/\*\*[SCDB] (L\d|SA):/g, (head) => head.toLowerCase())],
    ["with the SHA in capitals", (text) => text.replace(/[0-9a-f]{40}/g, (sha) => sha.toUpperCase())],
    ["with \\ in paths", (text) => text.replaceAll("[agent/", "[agent\\")],
    ["with trailing spaces", (text) => text.replaceAll("\n", "  \n")],
    ["with no final newline", (text) => text.trimEnd()],
    ["after Prettier", (text) => prettier(text, { parser: "markdown" })],
    ["after Prettier, wrapped", (text) => prettier(text, { parser: "markdown", proseWrap: "always", printWidth: 60 })],
    ["with an example in a fence", (text) => `${text}\n\`\`\`\n- **S L4:** No. — [a.py:1](x) (verified)\n\`\`\`\n`],
  ])("%s", async (_, save) => {
    const saved = await save(markdown);
    expect(saved).not.toBe(markdown);
    expect(isAudit(saved, "markdown")).toBe(true);
    expect(problemsIn(saved, "markdown")).toEqual([]);
    expect(meaning(saved, "markdown")).toEqual(meaning(markdown, "markdown"));
  });
});

describe("a scorecard as people save it means the same", () => {
  const cited = '{ file: agent/tools.py, lines: "29-35", contains: "subprocess.run(" }';
  test.each([
    ["with CRLF and a BOM", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
    ["with unquoted lines", (text) => text.replace(/lines: "([\d-]+)"/g, "lines: $1")],
    ["with L before each level", (text) => text.replace(/level: (\d)/g, "level: L$1")],
    ["with true for yes", (text) => text.replace(/: yes$/gm, ": true").replace(/: no$/gm, ": false")],
    ["with \\ in paths", (text) => text.replaceAll("file: agent/", "file: agent\\")],
    ["with anchors", (text) => text.replaceAll(cited, "*run").replace("*run", `&run ${cited}`)],
    ["with SA as level 4", (text) => edited(text, "level: SA", "level: 4\n        structural_absence: true")],
    ["after Prettier", (text) => prettier(text, { parser: "yaml", proseWrap: "always", printWidth: 50 })],
  ])("%s", async (_, save) => {
    const saved = await save(yaml);
    expect(saved).not.toBe(yaml);
    expect(problemsIn(saved, "yaml")).toEqual([]);
    expect(meaning(saved, "yaml")).toEqual(meaning(yaml, "yaml"));
  });

  test("with an unquoted SHA of digits alone", () => {
    const sha = "0123456789".repeat(4);
    expect(meaning(edited(yaml, /"[0-9a-f]{40}"/, sha), "yaml").pinned_commit).toBe(sha);
  });
});

describe("a line that cannot be read is reported where it stands", () => {
  test.each([
    ["a rating without its bullet", "- **S L3:** Each", "\n**S L3:** Each", "**S L3:"],
    ["a rating without its level", "**S L3:**", "**S:**", "**S:**"],
    ["a link cut short", "tools.py#L26)", "tools.py#L26", "[agent/tools.py:26]"],
    ["a label without lines", "[agent/tools.py:39]", "[agent/tools.py]", "[agent/tools.py]"],
    ["a search without a count", "`agent` → 3 hits", "`agent`", "searched"],
    ["a cap without its bullet", "- **Cap:** G2", "\n**Cap:** G2", "**Cap:** G2"],
    ["a cap without its label", "- **Cap:** G2", "- Cap G2", "Cap G2"],
    ["a search after a note", "#L26) (verified)", `#L26) (it) ${SEARCH} (none) (verified)`, "searched"],
    ["a citation after a note", "#L26) (verified)", "#L26) (it) and [a.py:1](x) (that) (verified)", "and [a.py:1]"],
    ["a search in a finding", "takes any command.", `takes any command; ${SEARCH}.`, "searched"],
    ["a search among the limitations", "never run.", `never run; ${SEARCH}`, "searched"],
    ["an improvement under another heading", /Highest-impact improvements/, "Ideas", "C2 D L1"],
    ["an improvement without levels", "C3 C L1→L2", "C3 C", "Check addresses"],
  ])("%s", (_, old, fresh, start) => {
    const found = problemsIn(edited(markdown, old, fresh), "markdown").filter(({ code }) => code === "unreadable");
    expect(found.map(({ at }) => at.slice(0, start.length))).toEqual([start]);
  });

  test("and the rest is still scored", () => {
    expect(readAudit(markdown.slice(0, markdown.indexOf("### C4")), "markdown").score.exact).toBe(575);
    const broken = readAudit(edited(yaml, "  - id: C10\n", "  - id: C10\n    notes: [\n"), "yaml");
    expect(broken.problems[0].code).toBe("syntax-error");
    expect(broken.score.exact).toBeGreaterThanOrEqual(3425);
  });
});

test.each([
  ["see aide/agent.py:302-303.", ["aide/agent.py 302 303"]],
  ["(tools.py:243, :528)", ["tools.py 243 243", "tools.py 528 528"]],
  ["in `ui/(keep)/[id]/chat.tsx:5`", ["ui/(keep)/[id]/chat.tsx 5 5"]],
  ["**pkg/__init__.py:7**", ["pkg/__init__.py 7 7"]],
  ["listens on 127.0.0.1:3333 at 10:30, or https://example.com:8080", []],
])("the references in %j", (prose, expected) => {
  expect(findMentions(prose, 0).map(({ place }) => Object.values(place).join(" "))).toEqual(expected);
});

test("other Markdown and YAML files are not audits, even one that shows an audit in a fence", () => {
  expect(isAudit("# Notes\n\n**Commit:** abc\n", "markdown")).toBe(false);
  expect(isAudit(`# How to\n\n\`\`\`\`md\n${markdown}\`\`\`\`\n`, "markdown")).toBe(false);
  expect(isAudit("criteria:\n  - speed\n", "yaml")).toBe(false);
});

describe("past a limit there is one refusal", () => {
  const laughs = Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${Array(9).fill(`*a${n}`)}]`).join("\n");
  test.each([
    ["size", "markdown", () => markdown + "x".repeat(17 << 20), "at most 16 MB"],
    ["nesting", "yaml", () => `${yaml}x: ${"[".repeat(40)}${"]".repeat(40)}\n`, "32 levels"],
    ["nesting that would exhaust the stack", "yaml", () => `${yaml}x: ${"[".repeat(50_000)}\n`, "32 levels"],
    ["aliases", "yaml", () => `${yaml}a0: &a0 ha\n${laughs}\n`, "1000 aliases"],
  ])("%s", (_, format, make, words) => {
    expect(problemsIn(make(), format)).toMatchObject([
      { code: "limit-exceeded", message: expect.stringContaining(words) },
    ]);
  });
});

test("an item that only starts with None is read", () => {
  const text = edited(
    edited(markdown, "- Commands run on the host", "- None: commands run on the host"),
    "- The code was",
    "- None: the code was",
  );
  expect(readAudit(text, "markdown").audit).toMatchObject({ gaps: { length: 3 }, limitations: { length: 2 } });
});

test("addresses, image tags and other links in a setup step are not citations", () => {
  const hows = [
    "A (`127.0.0.1:8080`)",
    "B (`python:3`)",
    "C (localhost:8080)",
    "D ([docs](https://example.com:80/d))",
    "E (`--user 1:1`)",
    "F (`a.py:3`).",
    "G (`Dockerfile:2`)",
  ];
  const table = hows.map((how) => `| Step | ${how} | Safety (C4) |`).join("\n");
  const text = edited(
    markdown,
    "## Critical gaps",
    `## Safest setup\n\nDo this.\n\n| Setup | How | Gives |\n|---|---|---|\n${table}\n\n## Critical gaps`,
  );
  expect(problemsIn(text, "markdown")).toEqual([]);
  expect(readAudit(text, "markdown").audit.safeSetup.steps.map(({ evidence }) => evidence.length)).toEqual([
    0, 0, 0, 0, 0, 1, 1,
  ]);
});

test("lines that end in CR alone are named as the cause", () => {
  expect(problemsIn(markdown.replaceAll("\n", "\r"), "markdown")).toMatchObject([
    { message: expect.stringContaining("CR alone") },
  ]);
});

test.each([
  ["a colon in a text", "description: A command", "description: Note: a command"],
  ["a quote left open", "name: Desk Agent", 'name: "Desk Agent'],
  ["a key half typed", "subpath: null", "subpath: null\nvers"],
  ["a line indented too far", "subpath: null", " subpath: null"],
  ["a bracket left open", "subpath: null", "subpath: ["],
  ["a colon in a finding", "finding: Commands start", "finding: Note: commands start"],
  [
    "a citation half typed",
    '{ file: agent/tools.py, lines: "29-35", contains: "subprocess.run(" }',
    '{ file: agent/tools.py, lines: "29',
  ],
])("a scorecard with %s keeps its score", (_, old, fresh) => {
  const { problems, score } = readAudit(edited(yaml, old, fresh), "yaml");
  expect(problems.map(({ code }) => code)).toContain("syntax-error");
  expect(score.exact).toBe(3875);
});

test("improvements that lose their heading are reported, not taken for the section above", () => {
  const { problems } = readAudit(edited(SAMPLES.markdown, "## Highest", "Highest"), "markdown");
  expect(problems[0]).toMatchObject({ code: "unreadable", message: expect.stringContaining("an improvement") });
});

test.each([
  ["no-break space", "yaml", (text) => edited(text, "name: ", "name:\u00A0")],
  ["code fence", "yaml", (text) => `\`\`\`yaml\n${text}\`\`\`\n`],
  ["comments", "json", (text) => edited(text, "{\n", "{\n  // A remark\n")],
  ["CR alone", "json", (text) => text.replaceAll("\n", "\r")],
])("a syntax error names its cause: %s", (cause, format, spoil) => {
  expect(readAudit(spoil(SAMPLES[format]), format).problems[0].message).toContain(cause);
});

test("whole numbers that a JSON writer gave a point read the same", () => {
  const text = edited(SAMPLES.json, /("(?:level|hits)": \d+)/g, "$1.0");
  expect(meaning(text, "json")).toEqual(meaning(SAMPLES.json, "json"));
});
