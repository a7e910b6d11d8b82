// What one change does to an audit and its evidence, as against its merge base.

import type { Reading } from "../../audit/editor";
import type { Evidence } from "../../audit/model";
import { occurrencesOf } from "../../audit/owners";
import { type Problem, problem } from "../../audit/problem";
import { pinOf } from "../../audit/values";
import type { Reason } from "../../evidence/context/site";
import { checkLeads } from "../../evidence/leads";
import type { Repository, Tree } from "../../evidence/repository";
import { isUnchanged, statusOf } from "../../evidence/status";
import type { Checked } from "../../rules/rule";
import { nameOf } from "../../rules/state";
import { check } from "../check";
import { claimPairs, compareAudits } from "../compare";
import type { AuditChange } from "../compare/change";
import { type Affected, affectedClaims, causesIn, type Findings, reasonsSincePin } from "./affected";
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

function withLeads(checked: Checked, added: NonNullable<Checked["verdicts"]["leads"]>["added"]): Checked {
  const { leads } = checked.verdicts;
  return { ...checked, verdicts: { ...checked.verdicts, leads: leads && { ...leads, added } } };
}

/** A change that moves the pin would otherwise take its own leads out of sight. */
async function sinceBase(checked: Checked, base: Tree, isRepinned: boolean): Promise<Checked> {
  const { audit, verdicts } = checked;
  const { added } = await checkLeads(audit, { ...(await verdicts.context), pin: base });
  const sincePin = new Set(verdicts.leads?.added.map(({ path, line }) => `${path}:${line}`));
  return withLeads(checked, isRepinned ? added : added.filter(({ path, line }) => sincePin.has(`${path}:${line}`)));
}

/** Of the evidence that is not as a person last read it, what the change touches. */
async function touchedEvidence({ audit, verdicts }: Checked, interval: Interval): Promise<Map<Evidence, Reason[]>> {
  const doubted = occurrencesOf(audit).flatMap(({ item }) => (isUnchanged(statusOf(verdicts, item)) ? [] : item));
  const touches = await Promise.all(doubted.map(async (item) => [item, await touchesOf(item, interval)] as const));
  return new Map(touches.filter(([, reasons]) => reasons.length > 0));
}

/** To take changed evidence out of the audit, or to move the pin past it, is no review of its claim. */
async function bypassedClaims(
  checked: Checked,
  earlier: Checked,
  interval: Interval,
  isRepinned: boolean,
): Promise<Affected[]> {
  const claims = claimPairs(earlier.audit, checked.audit).map(async ({ old, fresh }) => {
    if (!old || !fresh || checked.verdicts.confirmed.has(fresh.node)) return [];
    const written = (item: Evidence): string => `${nameOf(item)} ${item.type === "search" && item.scope.value}`;
    const dropped = old.evidence.filter((item) => isRepinned || !fresh.evidence.map(written).includes(written(item)));
    const touches = dropped.map(async (item) =>
      causesIn(item, await touchesOf(item, { ...interval, atBase: earlier.verdicts }), "change-unreviewed"),
    );
    const causes = (await Promise.all(touches)).flat();
    return causes.length > 0 ? [{ claim: fresh, causes }] : [];
  });
  return (await Promise.all(claims)).flat();
}

function bypassProblem({ claim, causes: [cause] }: Affected): Problem {
  const message = `${claim.target} rested on ${cause?.subject}, which this change touches (${cause?.message}), and nobody has confirmed it since.`;
  return problem("change-unreviewed", claim.span, message);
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
  const checked = await sinceBase(whole, base, isRepinned);
  const interval = { base, atBase: atBase.verdicts, context: await whole.verdicts.context };

  const touched = await touchedEvidence(checked, interval);
  const brought = newProblems(checked, earlier && withLeads(earlier, []), new Set(touched.keys()));
  const direct = affectedClaims(checked, brought, (item) => touched.get(item) ?? reasonsSincePin(checked, item));
  const bypassed = (earlier ? await bypassedClaims(checked, earlier, interval, isRepinned) : []).filter(
    ({ claim }) => !direct.affected.some((each) => each.claim === claim),
  );
  const bypassProblems = bypassed.map(bypassProblem);
  const changes = was && was.text !== reading.text ? await compareAudits(was.audit, reading.audit, repository) : [];
  const unlogged = was ? unloggedProblems(reading.audit, was.audit, changes) : [];
  return {
    base: base.commit ?? "",
    checked,
    earlier: was,
    changes,
    affected: [...direct.affected, ...bypassed],
    explained: new Set([...direct.explained, ...bypassProblems]),
    problems: [...brought, ...bypassProblems, ...unlogged].sort((a, b) => a.span.start - b.span.start),
  };
}
