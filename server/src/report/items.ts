// What a reviewer goes through, and in which order.
import { claimsOf, type Reviewable } from "../audit/claims";
import type { Evidence } from "../audit/model";
import { leadsToReview, type OpenLead } from "../evidence/leads/status";
import { evidenceOf } from "../evidence/marks";
import { needsReview, statusOf } from "../evidence/status";
import { claimsToRead, type MarkState, markStateOf } from "../rules/marks";
import { reviewOf } from "../rules/review";
import type { Checked } from "../rules/rule";

export interface Item {
  target: string;
  claim: Reviewable;
  evidence: Evidence[];
  leads: OpenLead[];
  mark?: MarkState;
  needsReview: boolean;
}

/** Every part of the audit that can be shown. Of two with one target, the first counts. */
export function itemsOf(checked: Checked): Item[] {
  const { audit, verdicts } = checked;
  const claims = claimsOf(audit);
  const isDue = (evidence: Evidence[]): boolean => evidence.some((each) => needsReview(statusOf(verdicts, each)));
  const items = new Map<string, Item>();
  for (const claim of claims) {
    const { target, criterion, type } = claim;
    const evidence = evidenceOf(verdicts, claim);
    const leads = criterion && type !== "rating" ? leadsToReview(checked, criterion) : [];
    const item = { target, claim, evidence, leads, mark: markStateOf(checked, claim) };
    if (!items.has(target)) items.set(target, { ...item, needsReview: isDue(evidence) || leads.length > 0 });
  }
  return [...items.values()];
}

/** The whole audit in its own order, or what needs review with the highest stakes first. `kept` is listed in any case. */
export function queueOf(checked: Checked, items: Item[], onlyNeedsReview: boolean, kept?: string): Item[] {
  if (!onlyNeedsReview) {
    const toRead = new Set(claimsToRead(checked));
    return items.filter(({ target, claim, needsReview }) => toRead.has(claim) || needsReview || target === kept);
  }
  const order = reviewOf(checked).entries.map(({ owner, leads }) => owner?.target ?? leads[0]?.criterion.id);
  const rank = ({ target }: Item): number => (order.includes(target) ? order.indexOf(target) : order.length);
  return items.filter(({ target, needsReview }) => needsReview || target === kept).sort((a, b) => rank(a) - rank(b));
}

/** Whether it still waits for a person's word. */
export function isOpen({ mark, needsReview }: Item, onlyNeedsReview: boolean): boolean {
  if (mark?.state === "disputed") return false;
  return needsReview || (!onlyNeedsReview && mark?.state !== "confirmed");
}
