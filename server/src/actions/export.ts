import type { Reading } from "../audit/editor";
import type { Citation, Evidence } from "../audit/model";
import { occurrencesOf } from "../audit/owners";
import type { Problem } from "../audit/problem";
import { Refusal } from "../audit/refusal";
import { printProgress } from "../audit/score";
import { plural } from "../audit/values";
import { leadsToReview } from "../evidence/leads/status";
import { needsReview, statusOf, unreviewedStatusOf } from "../evidence/status";
import { renderMarkdown } from "../formats/markdown/render";
import { renderScorecard } from "../formats/scorecard/render";
import { renderSummary } from "../formats/summary";
import { findProblems } from "../rules";
import { unreadParts } from "../rules/figures";
import { citationsLackingQuotes } from "../rules/quotes";
import type { Checked } from "../rules/rule";
import { withFiguresUpdated } from "./change";
import { lossesOf } from "./export-losses";
import { errorNotices, type Notice, refusalsBySafetyCard } from "./export-notices";
import type { ExportTarget } from "./export-targets";
import { renderScoreCard } from "./score-card";

export interface Exported {
  text: string;
  /** The audit's errors and what the form could not carry, in file order. */
  notices: { line?: number; message: string }[];
}

/** With the held leads. What is newer than the pin is not among it, since an export speaks only of the pin. */
function heldEvidence(checked: Checked): Evidence[] {
  const { audit, verdicts } = checked;
  const leads = leadsToReview(checked).flatMap((lead) => (lead.kind === "held" ? lead.citation : []));
  const evidence = occurrencesOf(audit).flatMap(({ item }) => {
    const status = unreviewedStatusOf(verdicts, item);
    return needsReview(status) && status.kind !== "stale" ? item : [];
  });
  return [...evidence, ...leads];
}

function whyProvisional(checked: Checked, problems: Problem[]): string | undefined {
  const held = heldEvidence(checked).length;
  const errors = problems.filter(({ severity, code }) => severity === "error" && code !== "pin-unavailable").length;
  const isUnchecked = !checked.verdicts.settled || problems.some(({ code }) => code === "pin-unavailable");
  if (held > 0) return `${held} to review`;
  if (errors > 0) return printProgress(checked.score) ?? plural(errors, "error");
  return isUnchecked ? "evidence not checked" : undefined;
}

/** From the verdicts so far. */
export function scoreCardOf(checked: Checked, problems = findProblems(checked)): string {
  return renderScoreCard(checked.audit, checked.score, whyProvisional(checked, problems));
}

/** A report keeps all its own text, with the derived figures right. */
export function reportOf(reading: Reading): string {
  if (reading.audit.format !== "markdown") return renderMarkdown(reading.audit, reading.score);
  try {
    return withFiguresUpdated(reading).text;
  } catch (error) {
    // What keeps the figures from being worked out is an error of the audit, and is reported as one.
    if (error instanceof Refusal) return reading.text;
    throw error;
  }
}

/** A quote would vouch for lines that a wrong link or range leaves in doubt. */
function quotesFromPin(checked: Checked): Map<Citation, string> {
  return new Map(
    citationsLackingQuotes(checked).flatMap(({ citation, quote }) =>
      quote && statusOf(checked.verdicts, citation).kind !== "invalid" ? [[citation, quote] as const] : [],
    ),
  );
}

function withLines(text: string, notices: Notice[]): Exported["notices"] {
  let [line, position] = [1, 0];
  return notices
    .toSorted((a, b) => (a.span?.start ?? -1) - (b.span?.start ?? -1))
    .map(({ span, message }) => {
      if (!span) return { message };
      line += text.slice(position, span.start).split("\n").length - 1;
      position = span.start;
      return { line, message };
    });
}

function refuseHeldEvidence(checked: Checked): void {
  const held = heldEvidence(checked);
  if (held.length === 0) return;
  const [first] = withLines(
    checked.text,
    held.map(({ span }) => ({ span, message: "" })),
  );
  throw new Refusal(
    `This audit has ${plural(held.length, "piece")} of evidence awaiting review, the first on line ${first?.line}, and SafetyCard's JSON cannot say so. Accept or remove each first, or export YAML.`,
  );
}

/** Refuses an audit that cannot be written in that form at all. */
export function noticesOf(checked: Checked, target: ExportTarget, problems: Problem[]): Exported["notices"] {
  const [unread] = unreadParts(checked);
  if (unread && checked.audit.criteria.length === 0)
    throw new Refusal(`Nothing of this audit could be read. ${unread}`);
  if (target === "json") refuseHeldEvidence(checked);
  return withLines(checked.text, [
    ...errorNotices(problems),
    ...lossesOf(checked, target),
    ...(target === "json" ? refusalsBySafetyCard(checked, problems, quotesFromPin(checked)) : []),
  ]);
}

/** The check must have ended. The HTML page is made in report/. */
export function exportAudit(checked: Checked, target: Exclude<ExportTarget, "html">): Exported {
  const { audit } = checked;
  const problems = findProblems(checked);
  const notices = noticesOf(checked, target, problems);
  const quotes = quotesFromPin(checked);
  const render: Record<typeof target, () => string> = {
    markdown: () => reportOf(checked),
    yaml: () => renderScorecard(audit, "yaml", quotes),
    // Any lead that is left is cited, and SafetyCard has no key for it.
    json: () =>
      renderScorecard({ ...audit, criteria: audit.criteria.map((each) => ({ ...each, leads: [] })) }, "json", quotes),
    summary: () => renderSummary(audit),
    svg: () => scoreCardOf(checked, problems),
  };
  return { text: render[target](), notices };
}
