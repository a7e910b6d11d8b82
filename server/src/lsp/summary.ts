// An audit in a line, for the status bar and the badge.
import { basename } from "node:path";
import { oneDecimal } from "../../../rubric/print";
import { printProgress, printTotal } from "../audit/score";
import { clip, isBlank, plural } from "../audit/values";
import { reviewOf } from "../rules/review";
import type { Checked } from "../rules/rule";
import type { Summary } from "./protocol";
import type { TrackedAudit } from "./tracked-audit";
import type { Uris } from "./uris";

export function auditName(audit: TrackedAudit, { audit: model }: Checked): string {
  return isBlank(model.name?.value) ? basename(audit.path) : clip(model.name?.value ?? "");
}

/** A line for a tooltip. */
export function cloneLine({ clone }: TrackedAudit): string | undefined {
  return clone?.location.git && `Clone: ${clone.root}`;
}

export function summaryOf(audit: TrackedAudit, uris: Uris): Summary | undefined {
  if (!audit.shown) return undefined;
  const { checked, problems } = audit.shown;
  const { score } = checked;
  const review = reviewOf(checked);
  const errors = problems.filter(({ severity }) => severity === "error").length;
  const name = auditName(audit, checked);
  return {
    uri: audit.uri,
    name,
    score: `${oneDecimal(score.total)} ${score.band}`,
    progress: printProgress(score),
    errors,
    toReview: review.entries.length,
    tooltip: [
      `${name}: ${printTotal(score)}`,
      errors > 0 && plural(errors, "error"),
      review.entries.length > 0 && review.summary,
      cloneLine(audit),
    ]
      .filter(Boolean)
      .join("\n"),
    root: audit.clone && uris.uriOf(audit.clone.root),
  };
}
