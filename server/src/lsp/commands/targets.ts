// Works out what a command is about: from its argument, from the cursor, or by asking.
import { basename } from "node:path";
import { criterionRule, parameterRule } from "../../../../rubric";
import { twoDecimals } from "../../../../rubric/print";
import type { MechanismKind } from "../../../../rubric/score";
import { rankOwners } from "../../actions/cite";
import type { Reading } from "../../audit/editor";
import type { Criterion, Mechanism } from "../../audit/model";
import { type Owner, ownerByKey, ownersOf } from "../../audit/owners";
import { Refusal } from "../../audit/refusal";
import { criterionOf, mechanismsOf, scoredCriteria } from "../../audit/score";
import { covers, lineStart } from "../../audit/text";
import { clip, isBlank, plural } from "../../audit/values";
import type { Target } from "../protocol";
import type { Session } from "../session";
import type { TrackedAudit } from "../tracked-audit";
import type { Choice } from "../ui";

let lastChosen: TrackedAudit | undefined;

export async function chooseAudit({ ui, workspace }: Session, among: TrackedAudit[]): Promise<TrackedAudit> {
  if (among.length === 0) throw new Refusal('There is no audit for this yet. Start one with "Audit Lens: New Audit".');
  const choices = among
    .toSorted((a, b) => Number(b === lastChosen) - Number(a === lastChosen))
    .map((audit) => ({
      label: basename(audit.path),
      description: clip(audit.checked.audit.name?.value ?? ""),
      detail: workspace.uris.folders.length > 1 ? audit.path : undefined,
      value: audit,
    }));
  lastChosen = await ui.choose("Which audit?", choices);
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

export async function criterionFor(
  { ui }: Session,
  audit: TrackedAudit,
  target: Target,
  title: string,
): Promise<Criterion> {
  const { audit: model, score } = audit.checked;
  const choices = scoredCriteria(model).map((criterion) => ({
    label: `${criterion.id} ${criterionRule(criterion.id)?.name}`,
    description: twoDecimals(score.criteria.find(({ id }) => id === criterion.id)?.counted.score ?? 0),
    value: criterion,
  }));
  return criterionOf(model, target.criterion) ?? ui.pick(title, choices);
}

export async function mechanismFor({ ui }: Session, criterion: Criterion, target: Target): Promise<Mechanism> {
  if (criterion.absence)
    throw new Refusal(
      `${criterion.id} is marked structurally absent, so it has no ratings or caps. Use "Rate" to rate it instead.`,
    );
  const choices = mechanismsOf(criterion).map((each) => ({
    label: each.kind,
    description: each.label && clip(each.label),
    value: each,
  }));
  return (target.mechanism && criterion[target.mechanism]) ?? ui.choose(`Which mechanism of ${criterion.id}?`, choices);
}

const GONE = "That part of the audit was edited away meanwhile, so nothing was changed.";

/** The same criterion and mechanism in the audit as it is after a prompt. */
export function foundAgain(
  { audit }: Reading,
  id: string,
  kind: MechanismKind = "default",
): { criterion: Criterion; mechanism: Mechanism } {
  const criterion = criterionOf(audit, id);
  const mechanism = criterion?.[kind];
  if (!criterion || !mechanism) throw new Refusal(GONE);
  return { criterion, mechanism };
}

export function ownerAgain({ audit }: Reading, { key, type, text }: Owner): Owner {
  // Gaps and steps are known by their number, which an edit above them would shift.
  const owner =
    type === "gap" || type === "step"
      ? [ownerByKey(audit, key), ...ownersOf(audit)].find((each) => each?.type === type && each.text === text)
      : ownerByKey(audit, key);
  if (!owner) throw new Refusal(GONE);
  return owner;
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
