// What one change does to an audit and its evidence, as against its merge base.

import { claimsOf } from "../../audit/claims";
import type { Reading } from "../../audit/editor";
import type { Evidence } from "../../audit/model";
import { occurrencesOf } from "../../audit/owners";
import type { Problem } from "../../audit/problem";
import { pinOf } from "../../audit/values";
import type { Reason } from "../../evidence/context/site";
import type { Repository, Tree } from "../../evidence/repository";
import { isUnchanged, statusOf } from "../../evidence/status";
import type { Checked } from "../../rules/rule";
import { check } from "../check";
import { compareAudits } from "../compare";
import type { AuditChange } from "../compare/change";
import { type Affected, affectedClaims, byClaim, type Findings, reasonsSincePin } from "./affected";
import { bypassesOf } from "./bypassed";
import { withLeads, withLeadsSinceBase } from "./leads";
import { newProblems } from "./new-problems";
import { type Interval, touchesOf } from "./touches";
import { unloggedProblems } from "./unlogged";

export interface Gate extends Findings {
  base: string;
  /** With only those new leads that the change adds. */
  checked: Checked;
  /** None where the change adds the audit. */
  earlier?: Reading;
  changes: AuditChange[];
  problems: Problem[];
}

/** Of the evidence that is not as a person last read it, what the change touches. */
async function touchedEvidence({ audit, verdicts }: Checked, interval: Interval): Promise<Map<Evidence, Reason[]>> {
  const doubted = occurrencesOf(audit).flatMap(({ item }) => (isUnchanged(statusOf(verdicts, item)) ? [] : item));
  const touches = await Promise.all(doubted.map(async (item) => [item, await touchesOf(item, interval)] as const));
  return new Map(touches.filter(([, reasons]) => reasons.length > 0));
}

function expiredMarks({ audit }: Checked, problems: Problem[]): Affected[] {
  return claimsOf(audit).flatMap((claim) => {
    const inAudit = problems.filter(({ code, span }) => code === "review-expired" && span === claim.mark?.span);
    return inAudit.length > 0 ? { claim, causes: [], inAudit } : [];
  });
}

export async function checkChange(
  reading: Reading,
  was: Reading | undefined,
  repository: Repository,
  base: Tree,
): Promise<Gate> {
  const isRepinned = was !== undefined && pinOf(was.audit) !== pinOf(reading.audit);
  const [whole, atBase] = await Promise.all([check(reading, repository), check(reading, repository, base)]);
  const earlier = was && (was.text === reading.text ? atBase : await check(was, repository, base));
  const checked = await withLeadsSinceBase(whole, was?.audit, base);
  const interval = { base, atBase: atBase.verdicts, context: await whole.verdicts.context };

  const touched = await touchedEvidence(checked, interval);
  const brought = newProblems(checked, earlier && withLeads(earlier, []), new Set(touched.keys()));
  const direct = affectedClaims(checked, brought, (item) => touched.get(item) ?? reasonsSincePin(checked, item));
  const bypasses = earlier ? await bypassesOf(checked, earlier, interval, isRepinned) : [];
  const bypassProblems = bypasses.map(({ problem }) => problem);
  const affected = byClaim([...direct.affected, ...bypasses, ...expiredMarks(checked, brought)]);
  const changes = was && was.text !== reading.text ? await compareAudits(was.audit, reading.audit, repository) : [];
  const unlogged = was ? unloggedProblems(reading.audit, was.audit, changes) : [];
  return {
    base: base.commit ?? "",
    checked,
    earlier: was,
    changes,
    affected,
    explained: new Set([...direct.explained, ...bypassProblems, ...affected.flatMap(({ inAudit = [] }) => inAudit)]),
    problems: [...brought, ...bypassProblems, ...unlogged].sort((a, b) => a.span.start - b.span.start),
  };
}
