import { criterionRule, rubric } from "../../../rubric";
import { printLevel } from "../../../rubric/print";
import { LEVELS, type Level, type Levels, levelBound, rank, TOP_LEVEL } from "../../../rubric/score";
import type { RatingDraft, Reading } from "../audit/editor";
import type { Mechanism, Rating, Supported } from "../audit/model";
import { type Owner, ownersOf } from "../audit/owners";
import { type Fix, type Problem, problem } from "../audit/problem";
import { levelsOf } from "../audit/score";
import { clip, isBlank, isOneOf, STATUSES } from "../audit/values";
import { oneOf } from "./rule";

export interface Breach {
  code: "inferred-too-high" | "level-above-strength";
  reason: string;
  highest: number;
}

/** The rules that a level would break. The rating picker asks too. */
export function breaches(parameter: string, level: Level, status: string | undefined, levels: Levels): Breach[] {
  const found: Breach[] = [];
  const inferred = rubric.rules.highestInferredLevel;
  if (status === "inferred" && rank(level) > inferred)
    found.push({ code: "inferred-too-high", reason: `an inferred rating is at most L${inferred}`, highest: inferred });
  const bound = levelBound(parameter, levels);
  if (bound && level !== "SA" && level > bound.highest) {
    found.push({
      code: "level-above-strength",
      reason: `with ${bound.by} at ${printLevel(levels[bound.by])}, ${parameter} is at most L${bound.highest}`,
      highest: bound.highest,
    });
  }
  return found;
}

export function nextLevelNeeds(criterion: string, parameter: string, level: Level): string | undefined {
  const needs = criterionRule(criterion)?.ladders[parameter]?.[rank(level) + 1];
  return needs && `${needs}.`;
}

/** "To reach the next level" was written for the old level, so the method's own words take its place. */
export function levelDraft(
  criterion: string,
  parameter: string,
  rating: Rating | undefined,
  level: Level,
): RatingDraft {
  const isOutdated = rating?.level !== undefined && rank(rating.level) !== rank(level);
  return isOutdated ? { level, gap: nextLevelNeeds(criterion, parameter, level) ?? "" } : { level };
}

export function hasSearch(node: Supported | undefined): boolean {
  return node?.evidence.some((item) => item.type === "search") ?? false;
}

function* checkRating({ key, criterion }: Owner, mechanism: Mechanism, rating: Rating): Iterable<Problem> {
  const { level, parameter, status, span } = rating;
  if (isBlank(rating.finding))
    yield problem("rating-incomplete", span, `${key} needs a finding: one sentence on what the code shows.`);
  if (!isOneOf(STATUSES, status?.value)) {
    const stated = status ? `has the status "${clip(status.value, 20)}"` : "has no status at its end";
    const fixes = STATUSES.map(
      (each): Fix => ({
        title: `Mark as ${each}`,
        change: ({ editor }) => editor.setRating(mechanism, parameter, { status: each }),
      }),
    );
    yield problem("rating-incomplete", status?.span ?? span, `${key} ${stated}. It must be ${oneOf(STATUSES)}.`, {
      fixes,
    });
  }
  if (level === undefined) {
    yield problem("level-invalid", rating.levelSpan, `${key} has no valid level. Use L0 to L${TOP_LEVEL}, or SA.`);
    return;
  }
  for (const { code, reason, highest } of breaches(parameter, level, status?.value, levelsOf(mechanism))) {
    const lower: Fix = {
      title: `Lower to L${highest}`,
      change: ({ editor }) =>
        editor.setRating(
          mechanism,
          parameter,
          levelDraft(criterion?.id ?? "", parameter, rating, LEVELS[highest] ?? 0),
        ),
    };
    yield problem(code, rating.levelSpan, `${key} is ${printLevel(level)}, but ${reason}.`, { fixes: [lower] });
  }
  if (rank(level) < TOP_LEVEL && isBlank(rating.gap)) {
    yield problem(
      "next-level-missing",
      span,
      `${key} is below L${TOP_LEVEL}, so it should say what the next level needs ("To reach the next level", or gap).`,
    );
  }
}

export function* checkRatings({ audit }: Reading): Iterable<Problem> {
  for (const owner of ownersOf(audit)) {
    const { key, type, node, rating, mechanism } = owner;
    if (rating?.unrated || type === "step" || (rating && owner.criterion?.absence)) continue;
    if (rating && mechanism) yield* checkRating(owner, mechanism, rating);

    if (type === "absence" || rating?.level === "SA") {
      if (hasSearch(node)) continue;
      yield problem(
        "absence-without-search",
        node.span,
        `${key} claims structural absence, which needs at least one recorded search among its evidence.`,
      );
    } else if (node.evidence.length === 0) {
      yield problem(
        "evidence-missing",
        node.span,
        `${type === "gap" ? "This critical gap" : key} has no evidence. Cite the code, or record a search.`,
      );
    }
  }
}
