import { oneDecimal } from "../../../rubric/print";
import { printProgress, printTotal } from "../audit/score";
import { plural } from "../audit/values";
import { reviewOf } from "../rules/review";
import type { Checked } from "../rules/rule";
import { auditDate, auditName, shortPath } from "./audit-names";
import type { Summary } from "./protocol";
import type { TrackedAudit } from "./tracked-audit";
import { uncheckedOf } from "./unchecked";
import type { Workspace } from "./workspace";

/** A line for a tooltip. */
export function cloneLine({ clone }: TrackedAudit): string | undefined {
  return clone?.location.git && `Clone: ${clone.root}`;
}

/** A line for a tooltip. */
export function fileLine({ path }: TrackedAudit, checked: Checked): string {
  return [path, auditDate(checked)].filter(Boolean).join(", reviewed ");
}

export function summaryOf(audit: TrackedAudit, { uris, audits }: Workspace): Summary | undefined {
  if (!audit.shown) return undefined;
  const { checked, problems } = audit.shown;
  const { score } = checked;
  const review = reviewOf(checked);
  const errors = problems.filter(({ severity }) => severity === "error").length;
  const name = auditName(audit, checked);
  const unchecked = uncheckedOf(checked)?.title;
  return {
    uri: audit.uri,
    name,
    file: shortPath(audit, audits),
    date: auditDate(checked),
    score: `${oneDecimal(score.total)} ${score.band}`,
    progress: printProgress(score),
    errors,
    toReview: review.entries.length,
    hasPin: checked.verdicts.pin !== undefined,
    isPending: !checked.verdicts.pin && !unchecked,
    unchecked,
    tooltip: [
      `${name}: ${printTotal(score)}`,
      unchecked,
      errors > 0 && plural(errors, "error"),
      review.entries.length > 0 && review.summary,
      fileLine(audit, checked),
      cloneLine(audit),
    ]
      .filter(Boolean)
      .join("\n"),
    clone: audit.clone?.root,
    root: audit.clone && uris.uriOf(audit.clone.root),
  };
}
