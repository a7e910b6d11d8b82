// Hits that are accepted under a structural absence may be the very surface that it denies.
import type { Audit, Criterion, Evidence } from "../audit/model";
import { type Owner, occurrencesOf, ownersOf } from "../audit/owners";
import type { Fix, Problem } from "../audit/problem";
import { acceptancesOf } from "./acceptance";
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

/** Turns each fix that would accept such hits into the command that asks first. */
export function askingAboutAbsence(checked: Checked, found: Problem): Problem {
  if (!found.fixes || !found.code.startsWith("search-")) return found;
  const { item, owner } = occurrencesOf(checked.audit).find((each) => each.item.span === found.span) ?? {};
  if (!item || !owner || !claimsAbsence(owner) || !hasHitsAtPin(checked, item)) return found;
  const accepting = acceptancesOf(checked, item).map(({ title }) => title);
  const asking = (fix: Fix): Fix =>
    accepting.includes(fix.title) ? { title: `${fix.title}…`, action: "accept", at: item.span } : fix;
  return { ...found, fixes: found.fixes.map(asking) };
}
