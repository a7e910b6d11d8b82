import { criterionIds, parameterIds } from "../../../rubric";
import type { Reading } from "../audit/editor";
import type { Claim, Criterion, Span } from "../audit/model";
import { mechanismKey } from "../audit/owners";
import { type Problem, problem } from "../audit/problem";
import { criterionOf, mechanismsOf, ratingOf } from "../audit/score";
import { clip, isBlank } from "../audit/values";

export function* unknownCriterion(id: Claim | undefined, otherwise: Span): Iterable<Problem> {
  if (id && criterionIds.includes(id.value)) return;
  const stated = id?.value ? `${clip(id.value, 20)} is not a criterion` : "This names no criterion";
  yield problem(
    "criterion-unknown",
    id?.span ?? otherwise,
    `${stated}. The criteria are ${criterionIds[0]} to ${criterionIds.at(-1)}.`,
  );
}

function* checkMechanisms(criterion: Criterion): Iterable<Problem> {
  for (const mechanism of mechanismsOf(criterion)) {
    const name = mechanismKey(criterion, mechanism);
    const missing = parameterIds.filter((parameter) => !ratingOf(mechanism, parameter));
    if (missing.length > 0) {
      yield problem(
        "rating-missing",
        mechanism.span,
        `${name} has no rating for ${missing.join(", ")}. Rate all of ${parameterIds.join(", ")}, or mark structural absence.`,
      );
    }
    for (const rating of mechanism.ratings.filter((each) => each !== ratingOf(mechanism, each.parameter))) {
      yield problem(
        "rating-duplicate",
        rating.span,
        `${name} ${rating.parameter} is rated twice, and only the first counts. Remove one, or put it under an alt.`,
      );
    }
    if (mechanism.kind === "alt" && isBlank(mechanism.label))
      yield problem("field-invalid", mechanism.span, `${name} needs a label that names the opt-in mechanism.`);
  }
}

export function* checkCriteria({ audit }: Reading): Iterable<Problem> {
  const missing = criterionIds.filter((id) => !criterionOf(audit, id));
  if (missing.length > 0) {
    yield problem(
      "criterion-missing",
      audit.span,
      `The audit lacks ${missing.join(", ")}. Every criterion must be there once; a missing one scores 0.`,
    );
  }
  for (const criterion of audit.criteria) {
    const { id, span } = criterion;
    yield* unknownCriterion({ value: id, span }, span);
    if (criterionOf(audit, id) !== criterion)
      yield problem("criterion-duplicate", span, `${id} is here twice, and only the first counts. Merge the two.`);
    if (isBlank(criterion.summary))
      yield problem("summary-missing", span, `${id} needs a summary: one paragraph on what was found.`);
    if (!criterion.absence) yield* checkMechanisms(criterion);
    else if (mechanismsOf(criterion).some(({ ratings, caps }) => ratings.length + caps.length > 0)) {
      yield problem(
        "absence-with-ratings",
        criterion.absence.span,
        `${id} is marked structurally absent, so its ratings and caps do not count. Remove them or the mark.`,
      );
    }
  }
}
