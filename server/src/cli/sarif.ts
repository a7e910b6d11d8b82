import { isAbsolute } from "node:path";
import { pathToFileURL } from "node:url";
import { version } from "../../../package.json";
import { CODES, type Code, type Severity } from "../audit/problem";
import { capitalize } from "../audit/values";
import type { Result } from "./result";

const LEVELS: Record<Severity, string> = { error: "error", warning: "warning", information: "note", hint: "note" };

function uriOf(file: string): string {
  return isAbsolute(file)
    ? pathToFileURL(file).href
    : file
        .replace(/^(\.\/)+/, "")
        .split("/")
        .map(encodeURIComponent)
        .join("/");
}

export function sarifOf(results: Result[]): object {
  const codes = Object.keys(CODES) as Code[];
  const rules = codes.map((id) => ({
    id,
    shortDescription: { text: capitalize(id.replaceAll("-", " ")) },
    help: { text: `See docs/diagnostics.md#${id} in the Audit Lens manual.` },
    defaultConfiguration: { level: LEVELS[CODES[id]] },
  }));
  const findings = results.flatMap(({ file, problems }) =>
    problems.map(({ code, severity, message, line, column, endLine, endColumn }) => ({
      ruleId: code,
      ruleIndex: codes.indexOf(code),
      level: LEVELS[severity],
      // In a SARIF message, brackets make a link.
      message: { text: message.replace(/[[\]]/g, "\\$&") },
      locations: [
        {
          physicalLocation: {
            artifactLocation: { uri: uriOf(file) },
            region: { startLine: line, startColumn: column, endLine, endColumn },
          },
        },
      ],
    })),
  );
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [
      { tool: { driver: { name: "Audit Lens", version, rules } }, columnKind: "utf16CodeUnits", results: findings },
    ],
  };
}
