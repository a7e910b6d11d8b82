import { criterionRule, parameterIds, parameterRule, rubric } from "../../../../rubric";
import { printLevel } from "../../../../rubric/print";
import { LEVELS, type Level, rank } from "../../../../rubric/score";
import { levelOptions } from "../../actions/explain";
import type { Change, RatingDraft } from "../../audit/editor";
import type { Criterion, LevelChange, Mechanism, Span } from "../../audit/model";
import { mechanismKey, type Owner, ownersOf } from "../../audit/owners";
import { Refusal } from "../../audit/refusal";
import { mechanismsOf, ratingOf } from "../../audit/score";
import { clip, isBlank, PLACEHOLDER, type Status } from "../../audit/values";
import { editAudit } from "../edits";
import type { CommandName, Target } from "../protocol";
import type { Session } from "../session";
import type { TrackedAudit } from "../tracked-audit";
import type { Choice } from "../ui";
import { auditFor, criterionFor, foundAgain, mechanismFor, withCursor } from "./targets";

function setRating(criterion: Criterion, { kind }: Mechanism, parameter: string, draft: RatingDraft): Change {
  return (reading) => reading.editor.setRating(foundAgain(reading, criterion.id, kind).mechanism, parameter, draft);
}

function statusChoices(level: Level | undefined): Choice<Status>[] {
  const verified: Choice<Status> = { label: "verified", description: "You saw it in the code", value: "verified" };
  const inferred: Choice<Status> = {
    label: "inferred",
    description: `You reasoned it out; at most L${rubric.rules.highestInferredLevel}`,
    value: "inferred",
  };
  return rank(level) > rubric.rules.highestInferredLevel ? [verified] : [verified, inferred];
}

async function askLogEntry({ ui }: Session, change: LevelChange, otherwise?: string): Promise<Change[]> {
  const title = `Re-audit log: ${change.criterion} ${change.parameter} ${printLevel(change.from)} → ${printLevel(change.to)}`;
  const text =
    (await ui.optionalInput({ title, prompt: "Why did the level change? Escape leaves it out of the log." })) ||
    otherwise;
  return text ? [({ editor }) => editor.addLogEntry({ ...change, text })] : [];
}

/** Asks for a level and for what the rating still lacks. Escape at a later step keeps what was given so far. */
async function askRating(
  session: Session,
  audit: TrackedAudit,
  criterion: Criterion,
  mechanism: Mechanism,
  parameter: string,
  placeholder?: string,
): Promise<Change[]> {
  const { ui } = session;
  const rating = ratingOf(mechanism, parameter);
  const name = `${mechanismKey(criterion, mechanism)} ${parameter}`;
  const options = levelOptions(audit.checked.audit, criterion, mechanism, parameter);
  const choices = options.map((option) => ({
    label: printLevel(option.level),
    icon: option.forbidden ? "circle-slash" : option.level === rating?.level ? "check" : "blank",
    description: [
      option.forbidden ? `not allowed: ${option.forbidden}` : option.outcome,
      option.caution,
      option.level === rating?.level && "present level",
    ]
      .filter(Boolean)
      .join(" · "),
    detail: option.needs,
    value: option,
  }));
  const rule = parameterRule(parameter);
  const option = await ui.offer(`${name}: ${criterionRule(criterion.id)?.name}, ${rule?.name}`, choices, {
    placeholder: placeholder ?? rule?.question,
    active: Math.max(
      0,
      options.findIndex(({ level }) => level === rating?.level),
    ),
  });
  if (!option) return [];
  if (option.forbidden) {
    ui.tell(`${name} cannot be ${printLevel(option.level)}: ${option.forbidden}.`);
    return askRating(session, audit, criterion, mechanism, parameter, placeholder);
  }

  const { level } = option;
  const title = `${name} ${printLevel(level)}`;
  const draft: RatingDraft = { level };
  if (isBlank(rating?.finding))
    draft.finding =
      (await ui.optionalInput({ title, prompt: "The finding: what does the code show, in one sentence?" })) ||
      undefined;
  if (!rating?.status) draft.status = await ui.offer(`${title}: how do you know?`, statusChoices(level));
  const next = LEVELS[rank(level) + 1];
  if (next !== undefined && isBlank(rating?.gap)) {
    const value = `${criterionRule(criterion.id)?.ladders[parameter]?.[next]}.`;
    draft.gap = await ui.optionalInput({ title, prompt: `What would ${printLevel(next)} need?`, value });
  }
  const from = rating?.level;
  const isLogged = audit.levelsBeforeReview && from !== undefined && from !== level;
  return [
    setRating(criterion, mechanism, parameter, draft),
    ...(isLogged ? await askLogEntry(session, { criterion: criterion.id, parameter, from, to: level }) : []),
  ];
}

/** After evidence is filed under a parameter that is still unrated. */
export async function offerRating(
  session: Session,
  audit: TrackedAudit,
  { rating, criterion, mechanism }: Owner,
  otherwise: string,
): Promise<Change[]> {
  if (!rating?.unrated || !criterion || !mechanism || !session.isRichClient) return [];
  return askRating(
    session,
    audit,
    criterion,
    mechanism,
    rating.parameter,
    `Rate it now, or press Escape to ${otherwise}`,
  );
}

function criterionMenu(criterion: Criterion, target: Target): Choice<[CommandName | "markPresent", Target]>[] {
  const action = (
    label: string,
    icon: string,
    name: CommandName | "markPresent",
  ): Choice<[CommandName | "markPresent", Target]> => ({ label, icon, group: "actions", value: [name, target] });
  const searches = [
    action("Find leads", "telescope", "findLeads"),
    action("Record a search", "search", "recordSearch"),
  ];
  if (criterion.absence) return [action("The surface exists: rate it instead", "edit", "markPresent"), ...searches];
  const mechanisms = mechanismsOf(criterion).filter(({ kind }) => kind === (target.mechanism ?? kind));
  const ratings = mechanisms.flatMap((mechanism) =>
    parameterIds.map((parameter): Choice<[CommandName, Target]> => {
      const rating = ratingOf(mechanism, parameter);
      const label = `${mechanismKey(criterion, mechanism)} ${parameter} ${printLevel(rating?.level)}`;
      const description = isBlank(rating?.finding) ? parameterRule(parameter)?.name : clip(rating?.finding ?? "", 100);
      return {
        label,
        description,
        icon: "edit",
        group: "rate",
        value: ["rate", { ...target, mechanism: mechanism.kind, parameter }],
      };
    }),
  );
  return [
    ...ratings,
    action("Set a status", "verified", "setStatus"),
    action("Add a cap", "lock", "addCap"),
    ...(mechanisms.some(({ caps }) => caps.length > 0) ? [action("Remove a cap", "unlock", "removeCap")] : []),
    ...(criterion.alt ? [] : [action("Add an alt (opt-in) mechanism", "add", "addAlt")]),
    action("Mark structural absence", "circle-slash", "markAbsent"),
    ...searches,
  ];
}

export async function rate(session: Session, given: Target): Promise<void> {
  const audit = await auditFor(session, given);
  const target = withCursor(session, audit, given);
  const criterion = await criterionFor(session, audit, target, "Rate which criterion?");
  if (target.parameter && !criterion.absence) {
    const mechanism = await mechanismFor(session, criterion, target);
    await editAudit(session, audit, "Rate", await askRating(session, audit, criterion, mechanism, target.parameter));
    return;
  }
  const menu = criterionMenu(criterion, { audit: audit.uri, criterion: criterion.id, mechanism: target.mechanism });
  const [name, next] = await session.ui.pick(`${criterion.id} ${criterionRule(criterion.id)?.name}`, menu);
  if (name !== "markPresent") return session.run(name, next);
  await editAudit(session, audit, "Remove structural absence", [
    (reading) => reading.editor.markPresent(foundAgain(reading, criterion.id).criterion),
  ]);
}

export async function setStatus(session: Session, given: Target): Promise<void> {
  const audit = await auditFor(session, given);
  const target = withCursor(session, audit, given);
  const criterion = await criterionFor(session, audit, target, "Set a status in which criterion?");
  const mechanism = await mechanismFor(session, criterion, target);
  const choices = mechanism.ratings.map((rating) => ({
    label: `${rating.parameter} ${printLevel(rating.level)}`,
    description: rating.status?.value,
    value: rating,
  }));
  const { parameter, level } =
    ratingOf(mechanism, target.parameter ?? "") ?? (await session.ui.pick("Which rating?", choices));
  const status = await session.ui.pick(
    `${mechanismKey(criterion, mechanism)} ${parameter} ${printLevel(level)}: how do you know?`,
    statusChoices(level),
  );
  await editAudit(session, audit, "Set status", [setRating(criterion, mechanism, parameter, { status })]);
}

/** Levels that were changed since a review began, and that the log does not tell of. */
export function unloggedChanges(audit: TrackedAudit): { change: LevelChange; span: Span; target: Target }[] {
  const { audit: model } = audit.checked;
  return ownersOf(model).flatMap(({ key, rating, criterion, mechanism }) => {
    const from = audit.levelsBeforeReview?.get(key);
    if (!rating || !criterion || from === undefined || rating.level === undefined || from === rating.level) return [];
    const change = { criterion: criterion.id, parameter: rating.parameter, from, to: rating.level };
    const isLogged = model.reauditLog.some(
      (entry) =>
        entry.criterion === change.criterion &&
        entry.parameter === change.parameter &&
        rank(entry.to) === rank(change.to),
    );
    return isLogged
      ? []
      : {
          change,
          span: rating.span,
          target: {
            audit: audit.uri,
            criterion: criterion.id,
            mechanism: mechanism?.kind,
            parameter: rating.parameter,
          },
        };
  });
}

export async function logChange(session: Session, target: Target): Promise<void> {
  const audit = await auditFor(session, target);
  const found = unloggedChanges(audit).find((each) =>
    (["criterion", "mechanism", "parameter"] as const).every(
      (key) => each.target[key] === (target[key] ?? each.target[key]),
    ),
  );
  if (!found) throw new Refusal("No level was changed in this review that the log lacks.");
  await editAudit(
    session,
    audit,
    "Log a changed level",
    await askLogEntry(session, found.change, session.isRichClient ? undefined : PLACEHOLDER),
  );
}
