import { isAbsolute } from "node:path";
import { pathToFileURL } from "node:url";
import manual from "../../../docs/diagnostics.md";
import { version } from "../../../package.json";
import { CODES, type Code, type Severity } from "../audit/problem";
import { capitalize, clip } from "../audit/values";
import { findingsAtTheirCause, findingsInAudit } from "./annotations";
import type { Outcome } from "./outcome";

const LEVELS: Record<Severity, string> = { error: "error", warning: "warning", information: "note", hint: "note" };

/** GitHub takes 1,024 characters. */
const MOST_DESCRIPTION_LENGTH = 900;

function uriOf(file: string): string {
  return isAbsolute(file)
    ? pathToFileURL(file).href
    : file
        .replace(/^(\.\/)+/, "")
        .split("/")
        .map(encodeURIComponent)
        .join("/");
}

/** In a SARIF message, brackets make a link and braces a placeholder. */
function literal(text: string): string {
  return text.replace(/[[\]]/g, "\\$&").replace(/[{}]/g, "$&$&");
}

/** The first paragraph of the code's entry in the manual, as plain text. */
function describe(code: Code): string {
  const [, paragraph = ""] = manual.replaceAll("\r", "").split(`### ${code}\n`)[1]?.split(/^\n/m) ?? [];
  return clip(paragraph.replace(/\[([^\]]*)\]\([^)]*\)/g, "$1").replaceAll("**", ""), MOST_DESCRIPTION_LENGTH);
}

export function sarifOf(outcomes: Outcome[]): object {
  const codes = Object.keys(CODES) as Code[];
  const rules = codes.map((id) => ({
    id,
    shortDescription: { text: capitalize(id.replaceAll("-", " ")) },
    fullDescription: { text: literal(describe(id)) },
    help: { text: `See docs/diagnostics.md#${id} in the Audit Lens manual.` },
    defaultConfiguration: { level: LEVELS[CODES[id]] },
  }));
  const findings = outcomes.flatMap((outcome) =>
    (outcome.gate ? findingsAtTheirCause : findingsInAudit)(outcome).map(
      ({ file, code, severity, message, line, region }) => ({
        ruleId: code,
        ruleIndex: codes.indexOf(code),
        level: LEVELS[severity],
        message: { text: literal(message) },
        locations: [
          {
            physicalLocation: {
              artifactLocation: { uri: uriOf(file) },
              region: {
                startLine: line,
                startColumn: region?.column,
                endLine: region?.endLine,
                endColumn: region?.endColumn,
              },
            },
          },
        ],
      }),
    ),
  );
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [
      { tool: { driver: { name: "Audit Lens", version, rules } }, columnKind: "utf16CodeUnits", results: findings },
    ],
  };
}
