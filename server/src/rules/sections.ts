import { parameterIds, rubric } from "../../../rubric";
import { printLevel } from "../../../rubric/print";
import { rank } from "../../../rubric/score";
import type { Audit, SafeSetup } from "../audit/model";
import { type Problem, problem } from "../audit/problem";
import { clip, isBlank, isOneOf, STEP_SOURCES } from "../audit/values";
import { unknownCriterion } from "./criteria";
import { type Checked, oneOf } from "./rule";

function* checkLevelChanges({ audit, score }: Checked): Iterable<Problem> {
  for (const { criterion, parameter, text, span } of [...audit.improvements, ...audit.reauditLog]) {
    yield* unknownCriterion({ value: criterion, span }, span);
    if (!parameterIds.includes(parameter))
      yield problem("field-invalid", span, `${clip(parameter, 20)} is not a parameter. Use ${oneOf(parameterIds)}.`);
    if (isBlank(text)) yield problem("summary-missing", span, "This entry needs a sentence that explains it.");
  }
  const most = rubric.rules.mostImprovements;
  const excess = audit.improvements[most];
  if (excess)
    yield problem(
      "too-many-improvements",
      excess.span,
      `There are ${audit.improvements.length} improvements. Keep the ${most} with the most impact.`,
    );

  for (const { criterion, parameter, from, to, span } of audit.improvements) {
    const levels =
      score.criteria.find(({ id }) => id === criterion)?.mechanisms.flatMap((each) => each.levels[parameter] ?? []) ??
      [];
    if (levels.length > 0 && !levels.some((level) => rank(level) === rank(from))) {
      yield problem(
        "improvement-level",
        span,
        `This improvement starts from ${printLevel(from)}, but ${criterion} ${parameter} is ${oneOf([...new Set(levels.map(printLevel))])}.`,
      );
    } else if (rank(to) <= rank(from))
      yield problem("improvement-level", span, `This improvement must end above ${printLevel(from)}, where it starts.`);
  }
}

function* checkSetup({ format }: Audit, { span, intro, steps }: SafeSetup): Iterable<Problem> {
  const { fewest, most } = rubric.rules.setupSteps;
  if (isBlank(intro))
    yield problem("setup-invalid", span, "The safest setup needs an intro of one to three sentences.");
  if (steps.length < fewest || steps.length > most)
    yield problem(
      "setup-invalid",
      span,
      `The safest setup must have ${fewest} to ${most} steps, and has ${steps.length}.`,
    );
  for (const step of steps) {
    yield* unknownCriterion(step.criterion, step.span);
    if ([step.setup, step.how, step.givesYou].some(isBlank))
      yield problem("setup-invalid", step.span, "A step must say what to set up, how, and what it gives you.");
    if (format === "markdown") continue;
    const source = step.source?.value;
    if (!isOneOf(STEP_SOURCES, source))
      yield problem("setup-invalid", step.source?.span ?? step.span, `A step's source must be ${oneOf(STEP_SOURCES)}.`);
    else if (source !== "operator" && !step.evidence.some((item) => item.type === "citation")) {
      yield problem("setup-invalid", step.span, `A step whose source is ${source} must cite the code that defines it.`);
    }
  }
}

export function* checkSections(checked: Checked): Iterable<Problem> {
  const { audit } = checked;
  yield* checkLevelChanges(checked);
  if (audit.safeSetup) yield* checkSetup(audit, audit.safeSetup);
  if (audit.limitations.every(isBlank))
    yield problem(
      "limitation-missing",
      audit.span,
      "The audit needs at least one limitation: say what it did not cover.",
    );
  const rule = audit.ruleOfTwo;
  if (
    !rule ||
    rule.sameSession === undefined ||
    [rule.untrustedInput, rule.sensitiveData, rule.stateChange].some(isBlank)
  ) {
    yield problem(
      "field-missing",
      rule?.span ?? audit.span,
      "Fill in the Rule-of-Two check: untrusted input, sensitive data, state change or egress, and whether one session has all three.",
    );
  }
}
