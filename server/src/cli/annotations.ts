// Findings on the lines that they are about: the source for a claim to review, and otherwise the audit.
import { cached } from "../audit/memoize";
import { CODES, type Code, type Severity } from "../audit/problem";
import { clip } from "../audit/values";
import { describeCause, wayOut } from "./affected";
import type { Outcome } from "./outcome";
import { isFailing, type ResultProblem } from "./result";
import { printable } from "./terminal";

export interface Finding extends Pick<ResultProblem, "line" | "message"> {
  file: string;
  code: Code;
  severity: Severity;
  region?: Pick<ResultProblem, "column" | "endLine" | "endColumn">;
  title: string;
}

function auditFinding(
  file: string,
  { code, severity, message, line, column, endLine, endColumn }: ResultProblem,
): Finding {
  return { file, code, severity, message, line, region: { column, endLine, endColumn }, title: code };
}

function sourceFindings({ result, auditFile, sourceFile }: Outcome): Finding[] {
  return result.affected.flatMap((affected) =>
    affected.reasons.map((cause) => ({
      file: cause.inAudit ? auditFile : sourceFile(cause.path),
      line: cause.line,
      code: cause.code,
      severity: CODES[cause.code],
      title: `${affected.label} needs review`,
      message: `${describeCause(cause).replace(/\.$/, "")}. ${affected.label} says: "${clip(affected.finding ?? "", 300)}" ${wayOut(affected)}`,
    })),
  );
}

export function findingsInAudit({ result }: Outcome): Finding[] {
  return result.problems.map((each) => auditFinding(result.file, each));
}

/** Without the notes. */
export function findingsAtTheirCause(outcome: Outcome): Finding[] {
  const { auditFile, others } = outcome;
  return [...sourceFindings(outcome), ...others.filter(isFailing).map((each) => auditFinding(auditFile, each))];
}

const escapeData = (text: string): string => printable(text).replace(/[%\n]/g, encodeURIComponent);
const escapeProperty = (text: string): string => escapeData(text).replace(/[:,]/g, encodeURIComponent);

/** GitHub shows ten annotations of a step, so the findings on one line make one. */
export function annotationsOf(outcome: Outcome): string {
  const byLine = new Map<string, Finding[]>();
  for (const finding of findingsAtTheirCause(outcome))
    cached(byLine, `${finding.severity} ${finding.file}:${finding.line}`, () => []).push(finding);
  const commands = [...byLine.values()].flatMap((findings) => {
    const [first] = findings;
    if (!first) return [];
    const title = clip([...new Set(findings.map((each) => each.title))].join("; "), 200);
    const message = findings.map((each) => each.message).join("\n");
    const file = escapeProperty(first.file.replace(/^(\.\/)+/, ""));
    return `::${first.severity} file=${file},line=${first.line},title=${escapeProperty(title)}::${escapeData(message)}\n`;
  });
  return commands.join("");
}
