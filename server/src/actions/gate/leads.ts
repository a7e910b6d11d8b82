// The leads that one change adds.
import type { Audit, Criterion } from "../../audit/model";
import { criterionOf } from "../../audit/score";
import { pinOf } from "../../audit/values";
import { checkLeads, type LeadVerdicts } from "../../evidence/leads";
import type { Tree } from "../../evidence/repository";
import type { Checked } from "../../rules/rule";
import { printMark } from "../compare";

export function withLeads(checked: Checked, added: LeadVerdicts["added"]): Checked {
  const { leads } = checked.verdicts;
  return { ...checked, verdicts: { ...checked.verdicts, leads: leads && { ...leads, added } } };
}

/** Whether the base has the same mark, which then was made without the change. */
function hasOldMark({ id, review }: Criterion, earlier: Audit): boolean {
  return review !== undefined && printMark(review) === printMark(criterionOf(earlier, id)?.review);
}

/** A change that moves the pin or the subpath would otherwise take its own leads out of sight, and out of reach of a mark. */
export async function withLeadsSinceBase(checked: Checked, earlier: Audit | undefined, base: Tree): Promise<Checked> {
  const { audit, verdicts } = checked;
  const context = { ...(await verdicts.context), pin: base };
  const { added } = await checkLeads(audit, context);
  const hasOtherSubpath = earlier?.subpath?.value !== audit.subpath?.value;
  if (!earlier || (pinOf(earlier) === pinOf(audit) && !hasOtherSubpath)) {
    const sincePin = new Set(verdicts.leads?.added.map(({ path, line }) => `${path}:${line}`));
    return withLeads(
      checked,
      added.filter(({ path, line }) => sincePin.has(`${path}:${line}`)),
    );
  }
  const all = hasOtherSubpath ? [...added, ...(await checkLeads(earlier, context)).added] : added;
  const confirmed = new Set(verdicts.confirmed);
  for (const criterion of audit.criteria)
    if (hasOldMark(criterion, earlier) && all.some(({ lead }) => lead.criterion === criterion.id))
      confirmed.delete(criterion);
  return withLeads({ ...checked, verdicts: { ...verdicts, confirmed } }, all);
}
