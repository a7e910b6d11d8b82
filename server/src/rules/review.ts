// Which parts of an audit rest on evidence that changed, and how many points rest on them.
import { oneDecimal, printExact } from "../../../rubric/print";
import { points, sum } from "../../../rubric/score";
import { cached } from "../audit/memoize";
import type { Evidence } from "../audit/model";
import { type Owner, occurrencesOf } from "../audit/owners";
import { needsReview, statusOf } from "../evidence/status";
import type { Checked } from "./rule";

export interface ReviewEntry {
  /** None for the mentions in prose. */
  owner?: Owner;
  points: number;
  items: Evidence[];
}

export interface Review {
  /** The most points first. */
  entries: ReviewEntry[];
  points: number;
  summary: string;
}

function pointsOf({ score }: Checked, owner: Owner | undefined): number {
  const criterion = score.criteria.find(({ id }) => id === owner?.criterion?.id);
  if (!criterion || !owner) return 0;
  if (owner.type === "absence") return criterion.counted.score;
  const counts = owner.rating && !criterion.absent && owner.mechanism?.kind === criterion.counted.kind;
  return counts ? Math.min(criterion.counted.score, points(owner.rating?.parameter ?? "", owner.rating?.level)) : 0;
}

export function reviewOf(checked: Checked): Review {
  const byOwner = new Map<Owner | undefined, Evidence[]>();
  for (const { item, owner } of occurrencesOf(checked.audit))
    if (needsReview(statusOf(checked.verdicts, item))) cached(byOwner, owner, () => []).push(item);
  const entries = [...byOwner]
    .map(([owner, items]) => ({ owner, items, points: pointsOf(checked, owner) }))
    .sort((a, b) => b.points - a.points);
  // Under a cap, a criterion's ratings add up to more than it scores.
  const total = sum(
    checked.score.criteria.map(({ id, counted }) =>
      Math.min(counted.score, sum(entries.map((entry) => (entry.owner?.criterion?.id === id ? entry.points : 0)))),
    ),
  );
  const whole = total > checked.score.total ? printExact(checked.score.exact) : oneDecimal(checked.score.total);
  return { entries, points: total, summary: `${printExact(total)} of ${whole} points rest on evidence that changed` };
}

export function reviewLabel({ owner }: ReviewEntry): string {
  return owner?.label ?? "Mentions in prose";
}
