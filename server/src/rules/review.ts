// Which parts of an audit rest on evidence that changed, or have new leads, and what is at stake in each.
import { oneDecimal, printExact } from "../../../rubric/print";
import { points, sum } from "../../../rubric/score";
import { cached } from "../audit/memoize";
import type { Evidence } from "../audit/model";
import { type Owner, occurrencesOf } from "../audit/owners";
import { plural } from "../audit/values";
import { leadsToReview, type OpenLead } from "../evidence/leads/status";
import { needsReview, statusOf } from "../evidence/status";
import type { Checked } from "./rule";
import { byStakes, type Stakes, stakesOfLeads, stakesOfOwner } from "./swing";

export interface ReviewEntry extends Stakes {
  /** None for the mentions in prose, and for a criterion's leads. */
  owner?: Owner;
  /** The points that rest on the items. */
  points: number;
  items: Evidence[];
  /** An entry has either items or leads, which are all of one criterion. */
  leads: OpenLead[];
}

export interface Review {
  /** What could move the score most comes first. */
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

export function reviewOf(checked: Checked, isWanted = (_: Evidence): boolean => true): Review {
  const byOwner = new Map<Owner | undefined, Evidence[]>();
  for (const { item, owner } of occurrencesOf(checked.audit))
    if (needsReview(statusOf(checked.verdicts, item)) && isWanted(item)) cached(byOwner, owner, () => []).push(item);
  const leads = leadsToReview(checked);
  const entries: ReviewEntry[] = [
    ...[...byOwner].map(([owner, items]) => ({
      owner,
      items,
      leads: [],
      points: pointsOf(checked, owner),
      ...stakesOfOwner(checked.audit, owner),
    })),
    ...checked.audit.criteria
      .filter((criterion) => leads.some((lead) => lead.criterion === criterion))
      .map((criterion) => ({
        items: [],
        leads: leadsToReview(checked, criterion),
        points: 0,
        ...stakesOfLeads(criterion),
      })),
  ].sort((a, b) => byStakes(a, b) || b.points - a.points);
  // Under a cap, a criterion's ratings add up to more than it scores.
  const total = sum(
    checked.score.criteria.map(({ id, counted }) =>
      Math.min(counted.score, sum(entries.map((entry) => (entry.owner?.criterion?.id === id ? entry.points : 0)))),
    ),
  );
  const whole = total > checked.score.total ? printExact(checked.score.exact) : oneDecimal(checked.score.total);
  const changed = [...byOwner.values()].flat().length;
  const parts = [
    total > 0 && `${printExact(total)} of ${whole} points rest on evidence that changed`,
    total === 0 && changed > 0 && `${plural(changed, "piece")} of evidence changed`,
    leads.length > 0 && plural(leads.length, "new lead"),
  ];
  return { entries, points: total, summary: parts.filter(Boolean).join("; ") };
}

export function reviewLabel({ owner, leads }: ReviewEntry): string {
  if (leads[0]) return `${leads[0].criterion.id} new ${leads.length > 1 ? "leads" : "lead"}`;
  return owner?.label ?? "Mentions in prose";
}
