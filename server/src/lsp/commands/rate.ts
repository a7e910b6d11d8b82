import { criterionRule, parameterIds, parameterRule } from "../../../../rubric";
import { printLevel } from "../../../../rubric/print";
import { markPresent } from "../../actions/mechanisms";
import { rate } from "../../actions/rate";
import type { Criterion } from "../../audit/model";
import { mechanismKey, targetOf } from "../../audit/owners";
import { mechanismsOf, ratingOf } from "../../audit/score";
import { clip, isBlank } from "../../audit/values";
import type { CommandName, Target } from "../protocol";
import type { Session } from "../session";
import type { Choice } from "../ui";
import { askRating, statusChoices } from "./ask-rating";
import { submit } from "./submit";
import { mechanismFor, withCriterion } from "./targets";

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

export async function rateCommand(session: Session, given: Target): Promise<void> {
  const { audit, target, criterion } = await withCriterion(session, given, "Rate which criterion?");
  if (target.parameter && !criterion.absence) {
    const { kind } = await mechanismFor(session, criterion, target);
    return submit(
      session,
      audit,
      "Rate",
      await askRating(session, audit, targetOf(criterion.id, kind, target.parameter)),
    );
  }
  const menu = criterionMenu(criterion, { audit: audit.uri, criterion: criterion.id, mechanism: target.mechanism });
  const [name, next] = await session.ui.pick(`${criterion.id} ${criterionRule(criterion.id)?.name}`, menu);
  if (name !== "markPresent") return session.run(name, next);
  await submit(session, audit, "Remove structural absence", [markPresent({ target: criterion.id })]);
}

export async function setStatus(session: Session, given: Target): Promise<void> {
  const { audit, target, criterion } = await withCriterion(session, given, "Set a status in which criterion?");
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
    statusChoices(parameter, level),
  );
  await submit(session, audit, "Set status", [
    rate({ target: targetOf(criterion.id, mechanism.kind, parameter), status }),
  ]);
}
