// Hits that are accepted under a structural absence may be the very surface that it denies.
import type { Audit, Criterion, Evidence } from "../audit/model";
import { type Occurrence, type Owner, ownersOf } from "../audit/owners";
import type { Checked } from "./rule";

export function claimsAbsence({ type, rating }: Owner): boolean {
  return type === "absence" || rating?.level === "SA";
}

/** The criterion's own, or those of its parameters. */
export function absencesOf(audit: Audit, criterion: Criterion): Owner[] {
  return ownersOf(audit).filter((owner) => owner.criterion === criterion && claimsAbsence(owner));
}

export function hasHitsAtPin({ verdicts }: Checked, item: Evidence): boolean {
  return item.type === "search" && (verdicts.searches.get(item)?.atPin?.count ?? 0) > 0;
}

/** Whether to ask, before this is accepted, if its owner's absence still holds. */
export function challengesAbsence(checked: Checked, { item, owner }: Occurrence): boolean {
  return owner !== undefined && claimsAbsence(owner) && hasHitsAtPin(checked, item);
}
