// Audits as text, read and ruled on with no repository.
import { demoAudit } from "../../scripts/demo-repository";
import { readAudit } from "../../server/src/formats/read";
import { scorecardData } from "../../server/src/formats/scorecard/data";
import { findProblems } from "../../server/src/rules";

export const SAMPLES = {
  markdown: demoAudit("AUDIT.md"),
  yaml: demoAudit("audit.yaml"),
  json: JSON.stringify(scorecardData(readAudit(demoAudit("audit.yaml"), "yaml").audit), null, 2),
};

export const SECOND_DIALECT = SAMPLES.markdown
  .replace("Defense-in-Depth Score", "Defense-in-depth score")
  .replaceAll("| — |", "| none |")
  .replace(/^(### .*) — ([\d.]+) \((\w+)\)$/gm, "$1: $2 ($3 confidence)")
  .replace(/(\*\*Cap:\*\* \S+) —/g, "$1:")
  .replace(/; (C\d+)\) — /g, "; $1). Evidence: ")
  .replace(/ — (C\d+ \w L.*caps)$/gm, " ($1)")
  .replace(/\. — (?=\[|searched)/g, ". Evidence: ");

export function unchecked(reading) {
  return { ...reading, verdicts: { citations: new Map(), unresolved: new Map(), searches: new Map(), settled: true } };
}

/** Each problem with the text that it underlines. */
export function problemsIn(text, format) {
  return findProblems(unchecked(readAudit(text, format))).map((problem) => ({
    ...problem,
    at: text.slice(problem.span.start, problem.span.end),
  }));
}

/** All that an audit says, without where it says it. */
export function meaning(text, format) {
  const { audit } = readAudit(text, format);
  return { ...scorecardData(audit), mentions: audit.mentions.map(({ place }) => place) };
}
