// Caps, alts and structural absence.
import { capsFor } from "../../../../rubric";
import { automaticCaps } from "../../../../rubric/score";
import { capMeaning } from "../../actions/explain";
import type { Change, SearchDraft } from "../../audit/editor";
import type { Criterion } from "../../audit/model";
import { mechanismKey } from "../../audit/owners";
import { Refusal } from "../../audit/refusal";
import { levelsOf, mechanismsOf } from "../../audit/score";
import { clip, plural } from "../../audit/values";
import { editAudit } from "../edits";
import type { Target } from "../protocol";
import type { Session } from "../session";
import type { TrackedAudit } from "../tracked-audit";
import { askSearch } from "./search";
import { auditFor, criterionFor, foundAgain, mechanismFor, withCursor } from "./targets";

async function begin(
  session: Session,
  given: Target,
  question: string,
): Promise<{ audit: TrackedAudit; target: Target; criterion: Criterion }> {
  const audit = await auditFor(session, given);
  const target = withCursor(session, audit, given);
  return { audit, target, criterion: await criterionFor(session, audit, target, question) };
}

export async function addCap(session: Session, given: Target): Promise<void> {
  session.ui.requireRichClient("an input box");
  const { audit, target, criterion } = await begin(session, given, "Add a cap to which criterion?");
  const mechanism = await mechanismFor(session, criterion, target);
  const present = [
    ...mechanism.caps.map(({ id }) => id.value),
    ...automaticCaps(criterion.id, mechanism.kind, levelsOf(mechanism)).map(({ id }) => id),
  ];
  const choices = capsFor(criterion.id)
    .filter(({ id }) => !present.includes(id))
    .map(({ id }) => ({ label: id, detail: capMeaning(id), value: id }));
  const name = mechanismKey(criterion, mechanism);
  if (choices.length === 0) throw new Refusal(`${name} already has every cap that can apply to it.`);
  const id = await session.ui.pick(`Add a cap to ${name}`, choices);
  const reason = await session.ui.input({ title: `${id} on ${name}`, prompt: "Why does it hold, in one sentence?" });
  const change: Change = (reading) => {
    const found = foundAgain(reading, criterion.id, mechanism.kind);
    return reading.editor.addCap(found.criterion, found.mechanism, id, reason);
  };
  await editAudit(session, audit, `Add ${id}`, [change]);
}

export async function removeCap(session: Session, given: Target): Promise<void> {
  const { audit, target, criterion } = await begin(session, given, "Remove a cap from which criterion?");
  const choices = mechanismsOf(criterion)
    .filter(({ kind }) => kind === (target.mechanism ?? kind))
    .flatMap((mechanism) => {
      const automatic = automaticCaps(criterion.id, mechanism.kind, levelsOf(mechanism)).map(({ id }) => id);
      return mechanism.caps
        .filter(({ id }) => id.value === (target.cap ?? id.value) && !automatic.includes(id.value))
        .map(({ id, reason }) => ({
          label: id.value,
          description: mechanismKey(criterion, mechanism),
          detail: reason && clip(reason, 140),
          value: { id: id.value, kind: mechanism.kind },
        }));
    });
  if (choices.length === 0)
    throw new Refusal(`${criterion.id} has no cap that can be removed. An automatic cap goes when its cause does.`);
  const { id, kind } = await (target.cap
    ? session.ui.choose("", choices)
    : session.ui.pick(`Remove a cap from ${criterion.id}`, choices));
  const change: Change = (reading) => {
    const { mechanism } = foundAgain(reading, criterion.id, kind);
    const cap = mechanism.caps.find((each) => each.id.value === id);
    return cap ? reading.editor.removeCap(mechanism, cap) : [];
  };
  await editAudit(session, audit, `Remove ${id}`, [change]);
}

export async function addAlt(session: Session, given: Target): Promise<void> {
  const { audit, criterion } = await begin(session, given, "Add an alt to which criterion?");
  await mechanismFor(session, criterion, { mechanism: "default" });
  if (criterion.alt) throw new Refusal(`${criterion.id} already has an alt, and a criterion can have only one.`);
  const label = await session.ui.input({
    title: `An alt for ${criterion.id}`,
    prompt: "A short name for the opt-in mechanism, such as: container mode",
  });
  await editAudit(session, audit, "Add an alt", [
    (reading) => reading.editor.addAlt(foundAgain(reading, criterion.id).criterion, label),
  ]);
}

/** Asks first where that would remove what the auditor wrote. */
export async function fileAsAbsence(
  session: Session,
  audit: TrackedAudit,
  criterion: Criterion,
  search: SearchDraft,
): Promise<void> {
  const written = mechanismsOf(criterion).flatMap(({ ratings, caps }) => [
    ...caps,
    ...ratings.filter((rating) => !rating.unrated || rating.evidence.length > 0),
  ]);
  if (written.length > 0) {
    const label = `Replace ${criterion.id}'s ${plural(written.length, "rating or cap", "ratings and caps")} with structural absence`;
    await session.ui.pick(`${criterion.id} is already rated`, [
      { label, detail: "Undo brings them back.", icon: "warning", value: true },
    ]);
  }
  await editAudit(session, audit, "Mark structural absence", [
    (reading) => reading.editor.markAbsent(foundAgain(reading, criterion.id).criterion, search),
  ]);
}

export async function markAbsent(session: Session, given: Target): Promise<void> {
  const { audit, criterion } = await begin(session, given, "Which criterion has no risk surface?");
  if (criterion.absence) throw new Refusal(`${criterion.id} is already marked structurally absent.`);
  await fileAsAbsence(
    session,
    audit,
    criterion,
    await askSearch(session, audit, `A search that shows ${criterion.id} has no risk surface`),
  );
}
