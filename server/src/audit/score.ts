import { criterionIds } from "../../../rubric";
import { oneDecimal } from "../../../rubric/print";
import type { CriterionInput, Level, Levels, MechanismInput, MechanismKind, Score } from "../../../rubric/score";
import type { Audit, Criterion, Mechanism, Rating } from "./model";

/** Of a criterion that is there twice, the first counts. */
export function criterionOf(audit: Audit, id: string | undefined): Criterion | undefined {
  return audit.criteria.find((each) => each.id === id);
}

export function scoredCriteria(audit: Audit): Criterion[] {
  return criterionIds.flatMap((id) => criterionOf(audit, id) ?? []);
}

export function mechanismsOf(criterion: Criterion): Mechanism[] {
  return criterion.alt ? [criterion.default, criterion.alt] : [criterion.default];
}

export function ratingOf(mechanism: Mechanism | undefined, parameter: string): Rating | undefined {
  return mechanism?.ratings.find((rating) => rating.parameter === parameter);
}

export function levelOf(criterion: Criterion | undefined, kind: MechanismKind, parameter: string): Level | undefined {
  if (criterion?.absence) return kind === "default" ? "SA" : undefined;
  return ratingOf(criterion?.[kind], parameter)?.level;
}

export function levelsOf(mechanism: Mechanism): Levels {
  return Object.fromEntries(mechanism.ratings.toReversed().map((rating) => [rating.parameter, rating.level]));
}

function mechanismInput(mechanism: Mechanism): MechanismInput {
  return {
    levels: levelsOf(mechanism),
    inferred: mechanism.ratings.filter((rating) => rating.status?.value === "inferred").length,
    caps: mechanism.caps.map((cap) => cap.id.value),
  };
}

export function criterionInput(criterion: Criterion): CriterionInput {
  return {
    id: criterion.id,
    absent: criterion.absence !== undefined,
    default: mechanismInput(criterion.default),
    alt: criterion.alt && mechanismInput(criterion.alt),
  };
}

export function scoreInputs(audit: Audit): CriterionInput[] {
  return scoredCriteria(audit).map(criterionInput);
}

export function printTotal(score: Score): string {
  return `${oneDecimal(score.total)} / ${score.criteria.length.toFixed(1)} (${score.band})`;
}

/** Only while the score is provisional. */
export function printProgress(score: Score): string | undefined {
  return score.rated < score.parameters ? `${score.rated} of ${score.parameters} rated` : undefined;
}
