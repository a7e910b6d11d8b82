// The claims that a person has to read, each with its reasons.

import { claimsOf, type Reviewable } from "../../audit/claims";
import { cached } from "../../audit/memoize";
import type { Evidence } from "../../audit/model";
import type { Code, Problem } from "../../audit/problem";
import { covers } from "../../audit/text";
import { clip } from "../../audit/values";
import type { Reason } from "../../evidence/context/site";
import { leadsToReview } from "../../evidence/leads/status";
import { statusOf } from "../../evidence/status";
import { reasonsOf } from "../../rules/reasons";
import type { Checked } from "../../rules/rule";
import { nameOf } from "../../rules/state";
import { hitReasons } from "./touches";

export interface Cause extends Reason {
  /** The evidence, or `new lead`. */
  subject: string;
  code: Code;
}

export interface Affected {
  claim: Reviewable;
  causes: Cause[];
  /** Causes that lie in the audit, and not in the code. */
  inAudit?: Problem[];
}

/** One entry for each claim. Evidence is spoken of by the first that names it. */
export function byClaim(all: Affected[]): Affected[] {
  const merged = new Map<Reviewable, Required<Affected>>();
  for (const { claim, causes, inAudit = [] } of all) {
    const entry = cached(merged, claim, () => ({ claim, causes: [], inAudit: [] }));
    entry.causes.push(...causes.filter(({ subject }) => entry.causes.every((each) => each.subject !== subject)));
    entry.inAudit.push(...inAudit);
  }
  return [...merged.values()];
}

export function causesIn(item: Evidence, reasons: Reason[], code: Code): Cause[] {
  return reasons.map((reason) => ({ ...reason, subject: clip(nameOf(item), 80), code }));
}

export function reasonsSincePin({ verdicts }: Checked, item: Evidence): Reason[] {
  if (statusOf(verdicts, item).kind !== "stale") return [];
  if (item.type === "citation") return reasonsOf(verdicts, item);
  const verdict = verdicts.searches.get(item);
  return verdict?.outcome === "different" ? hitReasons(item, verdict) : [];
}

function leadCauses(checked: Checked, { node, criterion }: Reviewable): Cause[] {
  const leads = node === criterion ? leadsToReview(checked, criterion).filter(({ kind }) => kind === "new") : [];
  return leads.map(({ title, place }) => ({
    subject: "new lead",
    code: "lead-new",
    message: title,
    path: place.path,
    line: place.start,
  }));
}

const ABOUT_CHANGED_CODE: Code[] = [
  "citation-changed",
  "citation-gone",
  "citation-undermined",
  "search-changed",
  "citation-awaiting-review",
  "search-awaiting-review",
];

export interface Findings {
  affected: Affected[];
  /** The problems that those claims stand for. */
  explained: Set<Problem>;
}

/** From the problems about code that changed, and the new leads. */
export function affectedClaims(
  checked: Checked,
  problems: Problem[],
  reasonsFor = (item: Evidence): Reason[] => reasonsSincePin(checked, item),
): Findings {
  const explained = new Set<Problem>();
  const causesOf = (item: Evidence): Cause[] => {
    const problem = problems.find(
      ({ code, span }) => ABOUT_CHANGED_CODE.includes(code) && covers(item.span, span.start),
    );
    const causes = problem ? causesIn(item, reasonsFor(item), problem.code) : [];
    if (problem && causes.length > 0) explained.add(problem);
    return causes;
  };
  const affected = claimsOf(checked.audit).flatMap((claim) => {
    const leads = leadCauses(checked, claim);
    for (const each of problems)
      if (leads.length > 0 && each.code === "lead-new" && each.span === claim.span) explained.add(each);
    const causes = [...claim.evidence.flatMap(causesOf), ...leads];
    return causes.length > 0 ? { claim, causes } : [];
  });
  return { affected, explained };
}
