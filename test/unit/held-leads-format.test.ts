import { describe, expect, test } from "vitest";
import { applyChanges } from "../../server/src/actions/change";
import { renderMarkdown } from "../../server/src/formats/markdown/render";
import { readAudit } from "../../server/src/formats/read";
import { renderScorecard } from "../../server/src/formats/scorecard/render";
import { problemsIn, SAMPLES, SECOND_DIALECT } from "../support/audit";
import { edited } from "../support/repository";

const c4 = (audit) => audit.criteria.find(({ id }) => id === "C4");
const heldIn = ({ audit }) =>
  Object.fromEntries(
    c4(audit).leads.map(({ title, citations }) => [
      title,
      citations.map(({ place }) => `${place.path}:${place.start}`),
    ]),
  );

function holding(reading, leads) {
  const drafts = Object.entries(leads).map(([title, places]) => ({
    title,
    citations: places.map((each) => {
      const [path, line] = each.split(":");
      return { type: "citation", place: { path, start: +line, end: +line }, commit: reading.audit.commit.value };
    }),
  }));
  return applyChanges(reading, [({ audit, editor }) => editor.setLeads(c4(audit), drafts)]);
}

const LEADS = { Subprocesses: ["b.py:12", "app/(x)/[id]/c d.ts:3"], "Evaluated code": ["b.py:20"] };

describe.each([
  ["markdown", SAMPLES.markdown],
  ["markdown", SECOND_DIALECT],
  ["markdown", SAMPLES.markdown.replaceAll("\n", "\r\n")],
  ["yaml", SAMPLES.yaml],
  ["json", SAMPLES.json],
])("held leads in %s (%#)", (format, text) => {
  const held = holding(readAudit(text, format), LEADS);

  test("read back, change, and leave no byte behind", () => {
    expect([heldIn(held), held.problems]).toEqual([LEADS, []]);
    const others = { "Evaluated code": ["b.py:21"], Sandboxes: ["d.py:1"] };
    expect(heldIn(holding(held, others))).toEqual(others);
    expect(holding(held, {}).text).toBe(text);
  });

  test("survive an export to either form", () => {
    expect(heldIn(readAudit(renderMarkdown(held.audit, held.score), "markdown"))).toEqual(LEADS);
    expect(heldIn(readAudit(renderScorecard(held.audit, "yaml"), "yaml"))).toEqual(LEADS);
  });
});

test.each([
  ["markdown", /- (\*\*New lead:)/, "\n$1"],
  ["markdown", /(\*\*New lead:\*\* Evaluated code).*/, "$1"],
  ["markdown", "[b.py:20]", "[b.py:]"],
  ["yaml", "new_leads:", "new_lead:"],
  ["yaml", "title: Evaluated code", "title:"],
])("a damaged lead in %s is an error (%#)", (format, old, fresh) => {
  const { text } = holding(readAudit(SAMPLES[format], format), LEADS);
  const errors = problemsIn(edited(text, old, fresh), format).filter(({ severity }) => severity === "error");
  expect(errors.map(({ code }) => code).filter((code) => !code.startsWith("lead-"))).not.toEqual([]);
});
