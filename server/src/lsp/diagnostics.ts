import { join } from "node:path";
import { type Diagnostic, DiagnosticSeverity, Range } from "vscode-languageserver";
import { URI } from "vscode-uri";
import type { Span } from "../audit/model";
import { CODES, type Code, type Problem, type Severity } from "../audit/problem";
import { linksByStart, partsOf } from "./fine-print";
import type { TrackedAudit } from "./tracked-audit";
import type { Uris } from "./uris";

const SEVERITIES: Record<Severity, DiagnosticSeverity> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  information: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
};

/** The citation is still right, and a re-pin updates it unasked. After a few commits that is most of them. */
const QUIET: Code[] = ["citation-moved", "citation-reformatted"];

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

/** Of a link, only the label, unless the address is what is wrong. */
function underlined({ checked }: TrackedAudit, code: Code, span: Span): Span {
  const link = code === "citation-link" ? undefined : linksByStart(checked.audit).get(span.start);
  return link?.span.end === span.end ? partsOf(checked.text, link).label : span;
}

export function toDiagnostic(
  uris: Uris,
  audit: TrackedAudit,
  { code, severity, span, message, related }: Problem,
): Diagnostic {
  const root = audit.clone?.root;
  return {
    ...fileDiagnostic(code, message),
    range: audit.range(underlined(audit, code, span)),
    severity: SEVERITIES[QUIET.includes(code) ? "hint" : severity],
    relatedInformation:
      root && related?.length
        ? related.map((each) => ({ location: uris.locationOf(root, each.place), message: each.message }))
        : undefined,
  };
}
