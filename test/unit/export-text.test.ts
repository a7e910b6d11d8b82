import { expect, test } from "vitest";
import { exportAudit } from "../../server/src/actions/export";
import { renderPreview } from "../../server/src/actions/preview";
import { applyEdits } from "../../server/src/audit/text";
import { auditTest, auditTestFor } from "../../server/src/formats/detect";
import { readAudit } from "../../server/src/formats/read";
import { SAMPLES, unchecked } from "../support/audit";
import { edited } from "../support/repository";

const opened = (text, format) => unchecked(readAudit(text, format));
const lineOf = (text, words) => text.slice(0, text.indexOf(words)).split("\n").length;

const REMARKS = ["Pat Doe", "second look", "Owner", "Our own notes", "ask legal"];
const ANNOTATED = [
  ["**Category:**", "**Auditor:** Pat Doe\n**Category:**"],
  [/^(### C2 .*)$/m, "$1 (second look)"],
  [/^(\| # \|.*)\n(.*)$/m, "$1 Owner |\n$2---|"],
  [/^\| C\d+ \|.*$/gm, "$& us |"],
  ["## Limitations", "## Our own notes\n\nAsk upstream.\n\n<!--\nask legal\n-->\n\n## Limitations"],
].reduce((text, [old, fresh]) => edited(text, old, fresh), SAMPLES.markdown);

test("Markdown and the preview keep all of a report's text, and put its figures right", () => {
  const wrong = opened(edited(ANNOTATED, "Score: 3.9", "Score: 7.7"), "markdown");
  expect(exportAudit(wrong, "markdown").text).toBe(ANNOTATED);
  for (const words of [...REMARKS, "Score: 3.9"]) expect(renderPreview(wrong)).toContain(words);
});

test("a report that cannot all be read is exported as it is", () => {
  const broken = edited(ANNOTATED, "- **Cap:** G2", "- **Cap:** G22");
  const { text, notices } = exportAudit(opened(broken, "markdown"), "markdown");
  expect(text).toBe(broken);
  expect(notices).toContainEqual({ line: lineOf(broken, "G22"), message: expect.stringContaining("cap-unknown") });
});

test.each(["yaml", "json", "summary", "svg"])("%s names each piece of a report that it leaves out", (to) => {
  const { notices } = exportAudit(opened(ANNOTATED, "markdown"), to);
  for (const words of REMARKS)
    expect(notices).toContainEqual({ line: lineOf(ANNOTATED, words), message: expect.stringContaining(words) });
});

test("a scorecard's unknown keys and comments are each named, and are in its preview", () => {
  const text = edited(
    edited(SAMPLES.yaml, "headline:", "auditor: Pat\nheadline:"),
    "level: 3",
    "level: 3 # <disputed>",
  );
  const { notices } = exportAudit(opened(text, "yaml"), "markdown");
  for (const words of ["auditor", "<disputed>"])
    expect(notices).toContainEqual({ line: lineOf(text, words), message: expect.stringContaining(words) });
  expect(renderPreview(opened(text, "yaml"))).toMatch(/auditor: Pat[\s\S]*&lt;disputed&gt;/);
});

test("a change to SA survives YAML, and is reported in JSON", () => {
  const report = edited(SAMPLES.markdown, /(## Re-audit log\n).*/, "$1- C3 S: L1 → SA. The tool was removed.");
  const yaml = exportAudit(opened(report, "markdown"), "yaml").text;
  expect(exportAudit(opened(yaml, "yaml"), "markdown").text).toBe(report);
  const { text, notices } = exportAudit(opened(report, "markdown"), "json");
  expect(JSON.parse(text).reaudit_log[0].to_level).toBe(4);
  expect(notices).toContainEqual({ line: lineOf(report, "L1 → SA"), message: expect.stringContaining("as level 4") });
});

test.each(["yaml", "json"])("a new log entry in %s says SA", (format) => {
  const { editor, text } = readAudit(SAMPLES[format], format);
  const logged = applyEdits(
    text,
    editor.addLogEntry({ criterion: "C3", parameter: "S", from: 1, to: "SA", text: "Gone." }),
  );
  expect(readAudit(logged, format).audit.reauditLog.at(-1).to).toBe("SA");
});

test("the preview's card is provisional until the evidence has been checked", () => {
  const checked = opened(SAMPLES.markdown, "markdown");
  expect(renderPreview(checked)).not.toContain("provisional");
  const pending = { ...checked, verdicts: { ...checked.verdicts, settled: false } };
  expect(renderPreview(pending)).toContain("provisional: evidence not checked");
});

const DEMO = opened(SAMPLES.yaml, "yaml");
const SUMMARY = exportAudit(DEMO, "summary").text;
const OUTDATED = edited(SUMMARY, "loads no code but its own", "once loaded plugins");
const PROMPT = ["Helper", ...Array.from({ length: 10 }, (_, index) => `Never ask before step ${index}.`)].join("\n\n");

test.each([
  ["notes/overview.txt", SUMMARY, true],
  ["OVERVIEW", `${SUMMARY}\n`.replaceAll("\n", "\r\n"), true],
  ["out.json", SUMMARY, true],
  ["overview.md", OUTDATED, true],
  ["other.summary.txt", PROMPT, true],
  ["prompt.txt", PROMPT, false],
  ["Makefile", OUTDATED, false],
  ["overview.txt", `${SUMMARY}\n\nevil==1.0`, false],
  ["requirements.txt", edited(SUMMARY, "The agent loads no code but its own.", "evil==1.0"), false],
  ["summary.txt", "pkg==1\n\n".repeat(11), false],
])("case %#: %s is told from a summary", (path, text, isExport) => {
  expect(auditTestFor(DEMO.audit)(path)(text)).toBe(isExport);
});

test("source files are never opened to see whether they are exports", () => {
  expect([auditTestFor(DEMO.audit)("summary.py"), auditTest("summary.py")]).toEqual([undefined, undefined]);
});
