// Works out what a command is about: from its argument, from the cursor, or by asking.

import { criterionRule, parameterRule } from "../../../../rubric";
import { oneDecimal, twoDecimals } from "../../../../rubric/print";
import { rankOwners } from "../../actions/cite";
import { mechanismOf } from "../../actions/targets";
import type { Criterion, Mechanism } from "../../audit/model";
import { type Owner, ownersOf } from "../../audit/owners";
import { Refusal } from "../../audit/refusal";
import { criterionOf, mechanismsOf, scoredCriteria } from "../../audit/score";
import { covers, lineStart } from "../../audit/text";
import { clip, isBlank, plural } from "../../audit/values";
import { auditDate, auditName, shortPath } from "../audit-names";
import type { Target } from "../protocol";
import type { Session } from "../session";
import type { TrackedAudit } from "../tracked-audit";
import type { Choice } from "../ui";

let lastChosen: TrackedAudit | undefined;

export function auditChoices({ workspace }: Session, among: TrackedAudit[]): Choice<TrackedAudit>[] {
  return among
    .toSorted((a, b) => Number(b === lastChosen) - Number(a === lastChosen))
    .map((audit) => {
      const { checked } = audit;
      const facts = [auditName(audit, checked), oneDecimal(checked.score.total), auditDate(checked)];
      return {
        label: shortPath(audit, workspace.audits),
        description: facts.filter(Boolean).join(" · "),
        detail: workspace.uris.folders.length > 1 ? audit.path : undefined,
        value: audit,
      };
    });
}

export async function chooseAudit(session: Session, among: TrackedAudit[]): Promise<TrackedAudit> {
  if (among.length === 0) throw new Refusal('There is no audit for this yet. Start one with "Audit Lens: New Audit".');
  lastChosen = await session.ui.choose("Which audit?", auditChoices(session, among));
  return lastChosen;
}

export async function auditFor(session: Session, target: Target): Promise<TrackedAudit> {
  const { workspace } = session;
  const over = workspace.auditsOver(target.uri ?? "").map(({ audit }) => audit);
  return (
    workspace.auditAt(target.audit ?? target.uri) ?? chooseAudit(session, over.length > 0 ? over : workspace.audits)
  );
}

/** The cursor's offset, where the command was run from within the audit. */
export function cursorIn(
  audit: TrackedAudit,
  { workspace }: Session,
  { uri, range, audit: named }: Target,
): number | undefined {
  return !named && range && workspace.auditAt(uri) === audit ? audit.document.offsetAt(range.start) : undefined;
}

/** Fills in the criterion, mechanism and parameter that the cursor is in. */
export function withCursor(session: Session, audit: TrackedAudit, target: Target): Target {
  const offset = cursorIn(audit, session, target);
  const { audit: model, text } = audit.checked;
  const criterion =
    offset === undefined || target.criterion ? undefined : model.criteria.find(({ extent }) => covers(extent, offset));
  if (!criterion || offset === undefined) return target;
  const owner = ownersOf(model)
    .filter((each) => each.criterion === criterion && lineStart(text, each.node.span.start) <= offset)
    .at(-1);
  return { ...target, criterion: criterion.id, mechanism: owner?.mechanism?.kind, parameter: owner?.rating?.parameter };
}

/** The audit and the criterion that a command is about. */
export async function withCriterion(
  session: Session,
  given: Target,
  question: string,
): Promise<{ audit: TrackedAudit; target: Target; criterion: Criterion }> {
  const audit = await auditFor(session, given);
  const target = withCursor(session, audit, given);
  const { audit: model, score } = audit.checked;
  const choices = scoredCriteria(model).map((criterion) => ({
    label: `${criterion.id} ${criterionRule(criterion.id)?.name}`,
    description: twoDecimals(score.criteria.find(({ id }) => id === criterion.id)?.counted.score ?? 0),
    value: criterion,
  }));
  return {
    audit,
    target,
    criterion: criterionOf(model, target.criterion) ?? (await session.ui.pick(question, choices)),
  };
}

export async function mechanismFor({ ui }: Session, criterion: Criterion, target: Target): Promise<Mechanism> {
  const choices = mechanismsOf(criterion).map(({ kind, label }) => ({
    label: kind,
    description: label && clip(label),
    value: mechanismOf(criterion, kind),
  }));
  return (target.mechanism && criterion[target.mechanism]) ?? ui.choose(`Which mechanism of ${criterion.id}?`, choices);
}

/** Gaps and steps are addressed by their number, which an edit during a prompt may have shifted. */
export function targetAgain(audit: TrackedAudit, { target, type, text }: Owner): string {
  if (type !== "gap" && type !== "step") return target;
  const alike = ownersOf(audit.checked.audit).filter((each) => each.type === type && each.text === text);
  const owner = alike.find((each) => each.target === target) ?? alike[0];
  if (!owner) throw new Refusal("That part of the audit was edited away meanwhile, so nothing was changed.");
  return owner.target;
}

export function ownerChoices(audit: TrackedAudit, criterion?: string): Choice<Owner>[] {
  const groupOf = (owner: Owner): string =>
    owner.key === audit.lastCited ? "last used" : owner.node.evidence.length === 0 ? "no evidence yet" : "has evidence";
  return rankOwners(audit.checked.audit, audit.lastCited, criterion).map((owner) => {
    const topic = [criterionRule(owner.criterion?.id ?? "")?.name, parameterRule(owner.rating?.parameter ?? "")?.name]
      .filter(Boolean)
      .join(": ");
    const count = owner.node.evidence.length;
    return {
      label: owner.label,
      description: [topic, count > 0 && plural(count, "item")].filter(Boolean).join(" · "),
      detail: isBlank(owner.text) ? undefined : clip(owner.text ?? "", 140),
      group: groupOf(owner),
      value: owner,
    };
  });
}
