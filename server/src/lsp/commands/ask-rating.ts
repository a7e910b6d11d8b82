// The questions that make a rating.
import { criterionRule, parameterRule, rubric } from "../../../../rubric";
import { printLevel } from "../../../../rubric/print";
import { type Level, rank } from "../../../../rubric/score";
import type { Request } from "../../actions/action";
import { type LevelOption, levelOptions, parameterGuidance } from "../../actions/explain";
import { rate } from "../../actions/rate";
import { recordSearch } from "../../actions/search";
import { parameterAt } from "../../actions/targets";
import { mechanismKey, type Owner } from "../../audit/owners";
import { ratingOf } from "../../audit/score";
import { clip, isBlank, PLACEHOLDER, STATUSES, type Status } from "../../audit/values";
import { breaches, hasSearch, nextLevelNeeds } from "../../rules/ratings";
import type { Session } from "../session";
import type { TrackedAudit } from "../tracked-audit";
import type { Choice } from "../ui";
import { askSearch } from "./ask-search";
import { askLogEntries } from "./log";
import { rehearse } from "./submit";

const STATUS_MEANINGS: Record<Status, string> = {
  verified: "You saw it in the code",
  inferred: `You reasoned it out; at most L${rubric.rules.highestInferredLevel}`,
};

export function statusChoices(parameter: string, level: Level | undefined): Choice<Status>[] {
  return STATUSES.filter((status) => breaches(parameter, level ?? 0, status, {}).length === 0).map((status) => ({
    label: status,
    description: STATUS_MEANINGS[status],
    value: status,
  }));
}

function levelChoice(option: LevelOption, present: Level | undefined): Choice<LevelOption> {
  const { level, forbidden, outcome, caution, needs } = option;
  return {
    label: printLevel(level),
    icon: forbidden ? "circle-slash" : level === present ? "check" : "blank",
    description: [forbidden ? `not allowed: ${forbidden}` : outcome, caution, level === present && "present level"]
      .filter(Boolean)
      .join(" · "),
    detail: needs,
    value: option,
  };
}

interface Occasion {
  /** What Escape at the level does, where the command has something else to write. */
  otherwise?: string;
  /** The command also files a search under this rating. */
  bringsSearch?: boolean;
}

/** Asks for a level and for what the rating then lacks. Escape at a later question keeps the answers so far. */
export async function askRating(
  session: Session,
  audit: TrackedAudit,
  target: string,
  { otherwise, bringsSearch }: Occasion = {},
): Promise<Request[]> {
  const { ui } = session;
  await rehearse(audit, rate({ target, finding: PLACEHOLDER }));
  const { audit: model } = audit.checked;
  const { criterion, mechanism, parameter } = parameterAt(model, target);
  const rating = ratingOf(mechanism, parameter);
  const name = `${mechanismKey(criterion, mechanism)} ${parameter}`;
  const rule = parameterRule(parameter);
  const choices = levelOptions(model, criterion, mechanism, parameter).map((each) => levelChoice(each, rating?.level));
  const list = {
    placeholder: otherwise ? `Rate it now, or press Escape to ${otherwise}` : rule?.question,
    footer: { heading: "the method says", text: parameterGuidance(criterion.id, parameter) },
    active: Math.max(
      0,
      choices.findIndex(({ value }) => value.level === rating?.level),
    ),
  };
  let option: LevelOption | undefined;
  do {
    if (option) ui.tell(`${name} cannot be ${printLevel(option.level)}: ${option.forbidden}.`);
    option = await ui.offer(`${name}: ${criterionRule(criterion.id)?.name}, ${rule?.name}`, choices, list);
  } while (option?.forbidden);
  if (!option) return [];

  const { level } = option;
  const title = `${name} ${printLevel(level)}`;
  const lacksSearch = level === "SA" && !bringsSearch && !hasSearch(rating) && session.isRichClient;
  const search = lacksSearch && (await askSearch(session, audit, `A search that shows ${name} has no risk surface`));
  const finding = isBlank(rating?.finding)
    ? await ui.optionalInput({ title, prompt: "The finding: what does the code show, in one sentence?" })
    : undefined;
  const status = rating?.status
    ? undefined
    : await ui.offer(`${title}: how do you know?`, statusChoices(parameter, level));
  const needs = nextLevelNeeds(criterion.id, parameter, level);
  const earlier = isBlank(rating?.gap)
    ? ""
    : ` For ${printLevel(rating?.level)} you wrote: ${clip(rating?.gap ?? "", 200)}`;
  const next =
    needs && (!earlier || level !== rating?.level)
      ? await ui.optionalInput({ title, prompt: `What would L${rank(level) + 1} need?${earlier}`, value: needs })
      : undefined;
  return [
    // A rating that the audit lacks has to be there before a search can be filed under it.
    ...(search ? [...(rating ? [] : [rate({ target })]), recordSearch({ target, ...search })] : []),
    rate({ target, level, finding, status, next }),
    ...(await askLogEntries(session, audit, criterion.id, mechanism.kind, [parameter], level)),
  ];
}

export function awaitsRating({ isRichClient }: Session, { rating }: Owner): boolean {
  return isRichClient && rating?.unrated === true;
}
