// The method, in words, for hovers, pickers and the sidebar.
import { capRule, criterionRule, parameterIds } from "../../../rubric";
import { type Step, trueGain, withLevel } from "../../../rubric/gains";
import { oneDecimal, printExact, printGain, printLevel, twoDecimals } from "../../../rubric/print";
import {
  type CriterionScore,
  LEVELS,
  type Level,
  type MechanismScore,
  parametersAboveBound,
  points,
  type Score,
  scoreAll,
} from "../../../rubric/score";
import type { Audit, Criterion, LevelChange, Mechanism } from "../audit/model";
import { criterionInput, criterionOf, levelsOf, ratingOf, scoreInputs } from "../audit/score";
import { breaches } from "../rules/ratings";

export function levelNeeds(criterion: string, parameter: string, level: Level): string {
  if (level === "SA") return "The risk surface does not exist, as a recorded search shows. Counts as L4";
  const rule = criterionRule(criterion);
  const forServers = rule?.toolServerLadders?.[parameter]?.[level];
  return `${rule?.ladders[parameter]?.[level] ?? ""}${forServers ? `. Tool server: ${forServers}` : ""}`;
}

/** What a rater must know beside the parameter's ladder. */
export function parameterGuidance(criterion: string, parameter: string): string | undefined {
  return criterionRule(criterion)?.parameterGuidance?.[parameter];
}

export function capMeaning(id: string): string | undefined {
  const rule = capRule(id);
  return rule && `At most ${twoDecimals(rule.ceiling)}. ${rule.holdsWhen}`;
}

function mechanismArithmetic({ levels, raw, cap, score }: MechanismScore): string {
  const terms = parameterIds.map((id) => `${id} ${printLevel(levels[id])} ${printExact(points(id, levels[id]))}`);
  const capped =
    cap &&
    (score < raw
      ? `, cut to ${printExact(score)} by ${cap.id}`
      : `, within the ${printExact(cap.ceiling)} of ${cap.id}`);
  return `${terms.join(" + ")} = ${printExact(raw)}${capped ?? ""}`;
}

export function criterionArithmetic({ absent, mechanisms, counted }: CriterionScore): string[] {
  if (absent) return ["The risk surface is absent, which scores the full point."];
  const lines = mechanisms.map(
    (each) =>
      (mechanisms.length > 1 ? `${each.kind}${each === counted ? " (counted)" : ""}: ` : "") +
      mechanismArithmetic(each),
  );
  return [...lines, `Confidence is ${counted.confidence}, by the number of inferred ratings.`];
}

export function totalArithmetic({ criteria, exact, total, band }: Score): string {
  return `${criteria.map(({ counted }) => printExact(counted.score)).join(" + ")} = ${printExact(exact)}, rounded to ${oneDecimal(total)}: ${band}`;
}

export interface LevelOption {
  level: Level;
  needs: string;
  /** The criterion's score and the total with this level. */
  outcome: string;
  forbidden?: string;
  caution?: string;
}

export function levelOptions(
  audit: Audit,
  criterion: Criterion,
  mechanism: Mechanism,
  parameter: string,
): LevelOption[] {
  const levels = levelsOf(mechanism);
  const status = ratingOf(mechanism, parameter)?.status?.value;
  const others = scoreInputs(audit).filter(({ id }) => id !== criterion.id);
  return [...LEVELS, "SA" as const].map((level) => {
    const score = scoreAll([withLevel(criterionInput(criterion), mechanism.kind, parameter, level), ...others]);
    const own = score.criteria.find(({ id }) => id === criterion.id)?.counted;
    const pushedOver = parametersAboveBound({ ...levels, [parameter]: level }).filter(
      (id) => id !== parameter && !parametersAboveBound(levels).includes(id),
    );
    return {
      level,
      needs: levelNeeds(criterion.id, parameter, level),
      outcome: `${criterion.id} ${twoDecimals(own?.score ?? 0)}${own && own.score < own.raw ? ` (${own.cap?.id})` : ""}, total ${oneDecimal(score.total)}`,
      forbidden: breaches(parameter, level, status, levels)[0]?.reason,
      caution: pushedOver.length > 0 ? `${pushedOver.join(" and ")} would have to come down` : undefined,
    };
  });
}

/** None where the improvement starts from a level that the audit does not have. */
export function gainAfterCaps(audit: Audit, { criterion: id, parameter, from, to }: LevelChange): string | undefined {
  const criterion = criterionOf(audit, id);
  const gain = criterion && trueGain(criterionInput(criterion), parameter, from, to);
  return gain === undefined ? undefined : `${printGain(gain)} after caps`;
}

export function describeStep({ criterion, mechanism, raise, lift }: Step): { title: string; needs: string } {
  const raises = Object.entries(raise) as [string, Level][];
  const parts = [...lift.map((id) => `lift ${id}`), ...raises.map(([id, level]) => `${id} to ${printLevel(level)}`)];
  return {
    title: `${criterion}${mechanism === "alt" ? " alt" : ""}: ${parts.join(", ")}`,
    needs: [
      ...lift.map((id) => `No longer so: ${capRule(id)?.holdsWhen}`),
      ...raises.map(([id, level]) => levelNeeds(criterion, id, level)),
    ].join(" · "),
  };
}
