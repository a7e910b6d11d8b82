// Caps, alts and structural absence.
import { parameterIds } from "../../../../rubric";
import { addableCaps, addCap, removableCaps, removeCap } from "../../actions/caps";
import { capMeaning } from "../../actions/explain";
import { addAlt, markAbsent, replacedByAbsence } from "../../actions/mechanisms";
import type { Criterion } from "../../audit/model";
import { mechanismKey, targetOf } from "../../audit/owners";
import { Refusal } from "../../audit/refusal";
import { mechanismsOf } from "../../audit/score";
import { clip, PLACEHOLDER } from "../../audit/values";
import type { Target } from "../protocol";
import type { Session } from "../session";
import type { TrackedAudit } from "../tracked-audit";
import { askSearch, type SearchAnswers } from "./ask-search";
import { askLogEntries } from "./log";
import { rehearse, submit } from "./submit";
import { mechanismFor, withCriterion } from "./targets";

export async function addCapCommand(session: Session, given: Target): Promise<void> {
  const { audit, criterion, ...found } = await withCriterion(session, given, "Add a cap to which criterion?");
  const mechanism = await mechanismFor(session, criterion, found.target);
  const target = targetOf(criterion.id, mechanism.kind);
  const name = mechanismKey(criterion, mechanism);
  const caps = addableCaps(criterion, mechanism);
  if (!caps[0]) throw new Refusal(`${name} already has every cap that can apply to it.`);
  await rehearse(audit, addCap({ target, cap: caps[0], reason: PLACEHOLDER }));
  const choices = caps.map((id) => ({ label: id, detail: capMeaning(id), value: id }));
  const cap = await session.ui.pick(`Add a cap to ${name}`, choices);
  const reason = await session.ui.input({
    title: `${cap} on ${name}`,
    prompt: "Why does it hold, in one sentence?",
    ifEmpty: "A cap needs its reason: one sentence on why it holds.",
  });
  await submit(session, audit, `Add ${cap}`, [addCap({ target, cap, reason })]);
}

export async function removeCapCommand(session: Session, given: Target): Promise<void> {
  const { audit, target, criterion } = await withCriterion(session, given, "Remove a cap from which criterion?");
  const choices = mechanismsOf(criterion)
    .filter(({ kind }) => kind === (target.mechanism ?? kind))
    .flatMap((mechanism) =>
      removableCaps(criterion, mechanism)
        .filter(({ id }) => id.value === (target.cap ?? id.value))
        .map(({ id, reason }) => ({
          label: id.value,
          description: mechanismKey(criterion, mechanism),
          detail: reason && clip(reason, 140),
          value: { target: targetOf(criterion.id, mechanism.kind), cap: id.value },
        })),
    );
  if (choices.length === 0)
    throw new Refusal(`${criterion.id} has no cap that can be removed. An automatic cap goes when its cause does.`);
  const chosen = await session.ui[target.cap ? "choose" : "pick"](`Remove a cap from ${criterion.id}`, choices);
  await submit(session, audit, `Remove ${chosen.cap}`, [removeCap(chosen)]);
}

export async function addAltCommand(session: Session, given: Target): Promise<void> {
  const { audit, criterion } = await withCriterion(session, given, "Add an alt to which criterion?");
  const target = criterion.id;
  await rehearse(audit, addAlt({ target, label: PLACEHOLDER }));
  const label = await session.ui.input({
    title: `An alt for ${target}`,
    prompt: "A short name for the opt-in mechanism, such as: container mode",
    ifEmpty: "An alt needs a name.",
  });
  await submit(session, audit, "Add an alt", [addAlt({ target, label })]);
}

/** Asks first where that would remove what the auditor wrote. */
export async function fileAsAbsence(
  session: Session,
  audit: TrackedAudit,
  criterion: Criterion,
  askForSearch: () => Promise<SearchAnswers>,
): Promise<void> {
  const { id: target } = criterion;
  await rehearse(audit, markAbsent({ target, command: "rg --files", scope: ".", replace: true }));
  const replaced = replacedByAbsence(criterion);
  const label = `Replace ${target}'s ${replaced} with structural absence`;
  const replace =
    replaced !== undefined &&
    (await session.ui.pick(`${target} is already rated`, [
      { label, detail: "Undo brings them back.", icon: "warning", value: true },
    ]));
  await submit(session, audit, "Mark structural absence", [
    markAbsent({ target, ...(await askForSearch()), replace }),
    ...(await askLogEntries(session, audit, target, "default", parameterIds, "SA")),
  ]);
}

export async function markAbsentCommand(session: Session, given: Target): Promise<void> {
  const { audit, criterion } = await withCriterion(session, given, "Which criterion has no risk surface?");
  await fileAsAbsence(session, audit, criterion, () =>
    askSearch(session, audit, `A search that shows ${criterion.id} has no risk surface`),
  );
}
