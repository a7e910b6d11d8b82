import { capRule, capsFor, rubric } from "../../../rubric";
import { printLevel } from "../../../rubric/print";
import type { Reading } from "../audit/editor";
import type { Criterion } from "../audit/model";
import { type Fix, type Problem, problem } from "../audit/problem";
import { mechanismsOf, ratingOf } from "../audit/score";
import { clip, isBlank } from "../audit/values";
import { oneOf } from "./rule";

function* suggestOptIn({ id, default: mechanism }: Criterion): Iterable<Problem> {
  const { cap, control, default: onByDefault } = rubric.rules.optIn;
  const strength = ratingOf(mechanism, control)?.level;
  const off = ratingOf(mechanism, onByDefault);
  if (
    typeof strength !== "number" ||
    strength === 0 ||
    off?.level !== 0 ||
    mechanism.caps.some((each) => each.id.value === cap)
  )
    return;
  yield problem(
    "opt-in-cap-suggested",
    off.levelSpan,
    `${id} has a control (${control} ${printLevel(strength)}) with ${onByDefault} at L0. If that is because it ships switched off, add the cap ${cap}.`,
  );
}

export function* checkCaps({ audit }: Reading): Iterable<Problem> {
  for (const criterion of audit.criteria) {
    const choices = `${criterion.id} can have ${oneOf(capsFor(criterion.id).map((cap) => cap.id))}`;
    for (const mechanism of mechanismsOf(criterion)) {
      for (const cap of mechanism.caps) {
        const { value: id, span } = cap.id;
        const rule = capRule(id);
        const fixes: Fix[] = [{ title: "Remove this cap", change: ({ editor }) => editor.removeCap(mechanism, cap) }];
        if (!rule) yield problem("cap-unknown", span, `"${clip(id, 30)}" is not a cap. ${choices}.`, { fixes });
        else if (rule.criterion && rule.criterion !== criterion.id)
          yield problem("cap-misplaced", span, `${id} applies to ${rule.criterion} only. ${choices}.`, { fixes });
        else if (!cap.headingOnly && isBlank(cap.reason))
          yield problem("cap-without-reason", span, `${id} needs a reason: one sentence on why it holds.`);
      }
    }
    if (!criterion.absence) yield* suggestOptIn(criterion);
  }
}
