import { join } from "node:path";
import { type Diagnostic, DiagnosticSeverity } from "vscode-languageserver";
import { URI } from "vscode-uri";
import type { Problem, Severity } from "../audit/problem";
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

export function toDiagnostic(
  uris: Uris,
  audit: TrackedAudit,
  { code, severity, span, message, related }: Problem,
): Diagnostic {
  const root = audit.clone?.root;
  return {
    range: audit.range(span),
    severity: SEVERITIES[severity],
    source: "auditlens",
    code,
    codeDescription: { href: `${MANUAL}#${code}` },
    message,
    relatedInformation:
      root && related?.length
        ? related.map((each) => ({ location: uris.locationOf(root, each.place), message: each.message }))
        : undefined,
  };
}
