// Which of an audit's problems one change has brought about.
import { claimsOf } from "../../audit/claims";
import type { Evidence } from "../../audit/model";
import { occurrencesOf } from "../../audit/owners";
import type { Problem } from "../../audit/problem";
import { covers } from "../../audit/text";
import { findProblems } from "../../rules";
import type { Checked } from "../../rules/rule";
import { nameOf } from "../../rules/state";

function itemOf({ audit }: Checked, { span }: Problem): Evidence | undefined {
  return occurrencesOf(audit).findLast(({ item }) => covers(item.span, span.start))?.item;
}

/** The same before and after lines have moved, in the audit or in the code. */
function identityOf(checked: Checked, problem: Problem): string {
  const item = itemOf(checked, problem);
  const marked = claimsOf(checked.audit).find(({ mark }) => mark?.span === problem.span);
  return `${problem.code} ${item ? nameOf(item) : marked ? marked.label : problem.message.replace(/(?<=:|lines? )\d+(-\d+)?/g, "")}`;
}

function isConfirmed({ audit, verdicts }: Checked, { span }: Problem): boolean {
  return claimsOf(audit).some((claim) => claim.span === span && verdicts.confirmed.has(claim.node));
}

/** `earlier` is the audit as the base has it, checked against the base. Notes are left out. */
export function newProblems(checked: Checked, earlier: Checked | undefined, touched: Set<Evidence>): Problem[] {
  const old = earlier ? findProblems(earlier).map((each) => identityOf(earlier, each)) : [];
  return findProblems(checked).filter((problem) => {
    if (problem.severity !== "error" && problem.severity !== "warning") return false;
    // It counts all the evidence that changed since the pin, and advises a re-pin, which no branch should make.
    if (problem.code === "head-differs") return false;
    // Code that is newer than the pin cannot be cited, so a confirmation is all that a branch can put in the place of gone evidence.
    if (problem.code === "evidence-missing" && isConfirmed(checked, problem)) return false;
    // With no pin, nothing is known of what the change touches.
    if (problem.code === "pin-unavailable" || problem.code === "pin-invalid") return true;
    const [index, item] = [old.indexOf(identityOf(checked, problem)), itemOf(checked, problem)];
    if (index >= 0) old.splice(index, 1);
    return index < 0 || (item !== undefined && touched.has(item));
  });
}
