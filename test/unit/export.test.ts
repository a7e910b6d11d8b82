import Ajv from "ajv";
import markdownIt from "markdown-it";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { exportAudit } from "../../server/src/actions/export";
import { renderPreview } from "../../server/src/actions/preview";
import { readAudit } from "../../server/src/formats/read";
import { jsonSchema } from "../../server/src/formats/scorecard/schema";
import { meaning, SAMPLES, SECOND_DIALECT, unchecked } from "../support/audit";
import { edited } from "../support/repository";

function exported(text, format, to) {
  const result = exportAudit(unchecked(readAudit(text, format)), to);
  return { ...result, losses: result.notices.map(({ message }) => message) };
}

const validate = new Ajv({ allowUnionTypes: true }).compile(jsonSchema());

test("Markdown to YAML and back gives the report again, and the second dialect gives the first", () => {
  for (const report of [SAMPLES.markdown, SECOND_DIALECT])
    expect(exported(exported(report, "markdown", "yaml").text, "yaml", "markdown").text).toBe(SAMPLES.markdown);
});

test("Markdown from YAML says that it has no place for quotes", () => {
  expect(exported(SAMPLES.yaml, "yaml", "markdown")).toMatchObject({
    text: SAMPLES.markdown,
    losses: [expect.stringMatching(/^\d+ quotes left out/)],
  });
});

test("the JSON Schema accepts the demo and its export, and refuses a wrong level", () => {
  expect(validate(parse(SAMPLES.yaml))).toBe(true);
  expect(validate(JSON.parse(exported(SAMPLES.markdown, "markdown", "json").text))).toBe(true);
  expect(validate(parse(edited(SAMPLES.yaml, "level: 0", "level: 5")))).toBe(false);
});

test("the summary is the name and ten paragraphs", () => {
  const parts = exported(SAMPLES.yaml, "yaml", "summary").text.split("\n\n");
  expect([parts.length, parts[0], parts[7]]).toEqual([11, "Desk Agent", "The agent loads no code but its own."]);
});

test("the score card has the total, the band, and a hatched bar for what a cap cut off", () => {
  const { text } = exported(SAMPLES.yaml, "yaml", "svg");
  expect(text).toMatch(/>3\.9 \/ 10<[\s\S]*>Minimal</);
  expect(text.split("\n").filter((line) => /^<text.*url\(#cut\)/.test(line))).toEqual([
    expect.stringContaining(">G2<"),
  ]);
});

test("an audit with errors is exported, and the unread part is named", () => {
  const { text, losses } = exported(edited(SAMPLES.markdown, "**S L3:**", "**S:**"), "markdown", "yaml");
  expect(parse(text).criteria).toHaveLength(10);
  expect(losses[0]).toContain("may be wrong or incomplete");
});

describe("a user's text stays text", () => {
  const hostile = "a | b <script>x()</script> [go](command:evil) ![i](https://example.com/i.png) `tick";
  const data = parse(SAMPLES.yaml);
  const step = { setup: hostile, how: hostile, gives_you: hostile, criterion: "C4", source: "operator", evidence: [] };
  Object.assign(data, { name: "<script>", headline: hostile, safe_setup: { intro: hostile, steps: [step, step] } });
  Object.assign(data.criteria[0].parameters.S, {
    finding: hostile,
    evidence: [{ search: "rg '`|'", scope: ".", hits: 0 }],
  });
  const text = JSON.stringify(data);
  const report = exported(text, "json", "markdown").text;

  test("through Markdown and back", () => {
    const back = meaning(report, "markdown");
    expect([back.safe_setup, back.criteria[0].parameters.S]).toEqual([data.safe_setup, data.criteria[0].parameters.S]);
  });

  test.each([
    ["a renderer that allows HTML", () => markdownIt({ html: true }).render(report)],
    ["the preview", () => renderPreview(unchecked(readAudit(text, "json")))],
    ["the score card", () => exported(text, "json", "svg").text],
  ])("in %s", (_, render) => {
    expect(render()).toMatch(/(&lt;|&#60;)script/);
    expect(render()).not.toMatch(/<script|<img|href="command/);
  });
});

test.each([
  "x — agent/tools.py:9",
  "see — [docs](https://example.com/a)",
  "It is Evidence: none at all",
  "B L0: the worst case",
  "Controls where needed: 1 of 2",
  "None: nothing was run.",
  "ends in #",
  "C:\\dir\\",
  "We searched `rg x` in `src` → 0 hits",
  "[a](https://e.com/`) <img src=x onerror=1> `",
])("%j comes back from Markdown wherever it stands, and is no markup", (text) => {
  const data = parse(SAMPLES.yaml);
  Object.assign(data, { name: text, description: text, headline: text, limitations: [text] });
  Object.assign(data.criteria[0].parameters.S, { finding: text, gap: text, evidence: [] });
  for (const holder of [data.criteria[0], data.critical_findings[0], data.fixes[0]]) holder.summary = text;
  const json = JSON.stringify(data, (key, value) => (key === "contains" ? undefined : value));
  const report = exported(json, "json", "markdown").text;
  expect(readAudit(report, "markdown").problems).toEqual([]);
  expect({ ...meaning(report, "markdown"), id: "", mentions: [] }).toEqual({
    ...meaning(json, "json"),
    id: "",
    mentions: [],
  });
  expect(markdownIt({ html: true }).render(report)).not.toContain("<img");
});

test.each([
  ["markdown", "yaml", "- **Cap:** none", "- **S L1:** Again. (verified)", "being repeated"],
  ["markdown", "yaml", "**S L3:**", "**S L5:**", "no valid level"],
  ["markdown", "svg", "- **Cap:** G2", "\n**Cap:** G2", "may be wrong"],
  ["markdown", "yaml", /^/, "---\nby: us\n---\n", "by: us"],
  ["markdown", "yaml", "default configuration", "on the host", "default mechanism"],
  ["markdown", "yaml", "session? Yes", "session? Yes, always", "always"],
  ["yaml", "markdown", "- id: C3", "- id: C2", "unknown or repeated"],
  ["yaml", "yaml", "level: 3", "level: 3 # disputed", "disputed"],
])("%s to %s names what it leaves out where %s became %j", (format, to, old, fresh, words) => {
  expect(exported(edited(SAMPLES[format], old, fresh), format, to).losses.join()).toContain(words);
});

test("a scorecard's version keys are carried along", () => {
  expect(JSON.parse(exported(`schema_version: 2\n${SAMPLES.yaml}`, "yaml", "json").text).schema_version).toBe(2);
});
