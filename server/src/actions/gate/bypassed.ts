// Edits to the audit that would take a claim out of review with nobody having read it.
import type { Reviewable } from "../../audit/claims";
import type { Evidence } from "../../audit/model";
import { type Problem, problem } from "../../audit/problem";
import { clip } from "../../audit/values";
import type { Checked } from "../../rules/rule";
import { nameOf } from "../../rules/state";
import { claimPairs } from "../compare";
import { type Affected, type Cause, causesIn, reasonsSincePin } from "./affected";
import { type Interval, touchesOf } from "./touches";

export interface Bypass extends Affected {
  problem: Problem;
}

const written = (item: Evidence): string => `${nameOf(item)} ${item.type === "search" && item.scope.value}`;

/** Stale or touched evidence that the change takes out or moves the pin past. A typed pin looks just like an accepted one. */
async function droppedEvidence(
  old: Reviewable,
  fresh: Reviewable,
  earlier: Checked,
  interval: Interval,
  isRepinned: boolean,
): Promise<Cause[]> {
  const dropped = old.evidence.filter((item) => isRepinned || !fresh.evidence.map(written).includes(written(item)));
  const causes = dropped.map(async (item) => {
    const touches = await touchesOf(item, { ...interval, atBase: earlier.verdicts });
    const reasons = touches.length > 0 ? touches : reasonsSincePin(earlier, item);
    return causesIn(item, reasons, "change-unreviewed");
  });
  return (await Promise.all(causes)).flat();
}

function deletedDispute({ mark }: Reviewable, claim: Reviewable): Problem | undefined {
  if (mark?.verdict !== "disputed" || claim.mark) return undefined;
  const comment = mark.comment ? ` "${clip(mark.comment, 300)}"` : "";
  const message = `${clip(mark.by)} disputed ${claim.target} on ${mark.date}, and this change deletes that mark.${comment}`;
  return problem("change-unreviewed", claim.span, message);
}

export async function bypassesOf(
  checked: Checked,
  earlier: Checked,
  interval: Interval,
  isRepinned: boolean,
): Promise<Bypass[]> {
  const bypasses = claimPairs(earlier.audit, checked.audit).map(async ({ old, fresh: claim }): Promise<Bypass[]> => {
    if (!old || !claim || checked.verdicts.confirmed.has(claim.node)) return [];
    const causes = await droppedEvidence(old, claim, earlier, interval, isRepinned);
    const dispute = deletedDispute(old, claim);
    if (dispute) return [{ claim, causes, problem: dispute, inAudit: [dispute] }];
    const [cause] = causes;
    if (!cause) return [];
    const message = `${claim.target} rested on ${cause.subject}, which has changed (${cause.message}), and nobody has confirmed it since.`;
    return [{ claim, causes, problem: problem("change-unreviewed", claim.span, message) }];
  });
  return (await Promise.all(bypasses)).flat();
}
