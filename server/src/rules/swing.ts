// How far the score could move once a part of the audit is read again.
import { parameterIds } from "../../../rubric";
import { type Swing, swingOfCriterion, swingOfRating, widest } from "../../../rubric/gains";
import { printExact, twoDecimals } from "../../../rubric/print";
import { POINT, scoreCriterion } from "../../../rubric/score";
import type { Audit, Criterion } from "../audit/model";
import type { Owner } from "../audit/owners";
import { criterionInput, criterionOf, mechanismsOf } from "../audit/score";

export interface Stakes {
  swing: Swing;
  /** A critical gap, or a part of a counted mechanism that is capped. */
  isCritical: boolean;
}

const NO_STAKES: Stakes = { swing: { up: 0, down: 0 }, isCritical: false };
/** What is critical ranks as if it could move the score this far, which is more than one parameter is worth. */
const CRITICAL_RANK = POINT / 2;

export function stakesOfOwner(audit: Audit, owner: Owner | undefined): Stakes {
  if (owner?.type === "gap") {
    const criterion = criterionOf(audit, audit.gaps.find((gap) => gap === owner.node)?.criterion?.value);
    return { swing: criterion ? swingOfCriterion(criterionInput(criterion)) : NO_STAKES.swing, isCritical: true };
  }
  const { criterion, mechanism, rating } = owner ?? {};
  if (!criterion) return NO_STAKES;
  const input = criterionInput(criterion);
  if (!mechanism || !rating) return { swing: swingOfCriterion(input), isCritical: false };
  const { counted, absent } = scoreCriterion(input);
  const isCapped = counted.score < counted.raw || mechanism.caps.length > 0;
  return {
    swing: swingOfRating(input, mechanism.kind, rating.parameter),
    isCritical: !absent && counted.kind === mechanism.kind && isCapped,
  };
}

/** A lead may bear on any one rating, or end a structural absence. */
export function stakesOfLeads(criterion: Criterion): Stakes {
  const input = criterionInput(criterion);
  const swings = criterion.absence
    ? [swingOfCriterion(input)]
    : mechanismsOf(criterion).flatMap(({ kind }) => parameterIds.map((id) => swingOfRating(input, kind, id)));
  return { swing: widest(swings), isCritical: false };
}

export function reachOf({ up, down }: Swing): number {
  return Math.max(up, down);
}

export function byStakes(a: Stakes, b: Stakes): number {
  const rank = ({ swing, isCritical }: Stakes): number => Math.max(reachOf(swing), isCritical ? CRITICAL_RANK : 0);
  return rank(b) - rank(a) || reachOf(b.swing) - reachOf(a.swing);
}

/** `−0.15 +0.30`, without a side that cannot move. */
export function printSwing({ up, down }: Swing): string {
  const print = (amount: number): string => (amount % 10 === 0 ? twoDecimals(amount) : printExact(amount));
  const sides = [down > 0 && `−${print(down)}`, up > 0 && `+${print(up)}`];
  return sides.filter(Boolean).join(" ") || "not scored";
}
