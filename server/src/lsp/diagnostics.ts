import { join } from "node:path";
import { type Diagnostic, DiagnosticSeverity, Range } from "vscode-languageserver";
import { URI } from "vscode-uri";
import { CODES, type Code, type Problem, type Severity } from "../audit/problem";
import type { TrackedAudit } from "./tracked-audit";
import type { Uris } from "./uris";

const SEVERITIES: Record<Severity, DiagnosticSeverity> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  information: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
};

/** The manual ships beside the bundles. */
const MANUAL = URI.file(join(__dirname, "..", "docs", "diagnostics.md")).toString();

/** About a file as a whole. */
export function fileDiagnostic(code: Code, message: string): Diagnostic {
  return {
    range: Range.create(0, 0, 0, 0),
    severity: SEVERITIES[CODES[code]],
    source: "auditlens",
    code,
    codeDescription: { href: `${MANUAL}#${code}` },
    message,
  };
}

export function toDiagnostic(
  uris: Uris,
  audit: TrackedAudit,
  { code, severity, span, message, related }: Problem,
): Diagnostic {
  const root = audit.clone?.root;
  return {
    ...fileDiagnostic(code, message),
    range: audit.range(span),
    severity: SEVERITIES[severity],
    relatedInformation:
      root && related?.length
        ? related.map((each) => ({ location: uris.locationOf(root, each.place), message: each.message }))
        : undefined,
  };
}
