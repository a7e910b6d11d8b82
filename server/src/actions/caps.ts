import { capsFor, rubric } from "../../../rubric";
import { automaticCaps } from "../../../rubric/score";
import type { Cap, Criterion, Mechanism } from "../audit/model";
import { mechanismKey } from "../audit/owners";
import { Refusal } from "../audit/refusal";
import { levelsOf } from "../audit/score";
import { clip } from "../audit/values";
import { oneOf } from "../rules/rule";
import { defineAction, prose } from "./action";
import { mechanismAt, target } from "./targets";

const cap = prose(`A cap's id, such as ${rubric.rules.optIn.cap}.`).toUpperCase();

function automaticIds(criterion: Criterion, mechanism: Mechanism): string[] {
  return automaticCaps(criterion.id, mechanism.kind, levelsOf(mechanism)).map(({ id }) => id);
}

export function addableCaps(criterion: Criterion, mechanism: Mechanism): string[] {
  const present = [...mechanism.caps.map(({ id }) => id.value), ...automaticIds(criterion, mechanism)];
  return capsFor(criterion.id).flatMap(({ id }) => (present.includes(id) ? [] : id));
}

export function removableCaps(criterion: Criterion, mechanism: Mechanism): Cap[] {
  return mechanism.caps.filter(({ id }) => !automaticIds(criterion, mechanism).includes(id.value));
}

export const addCap = defineAction({ target, cap, reason: prose("Why it holds, in one sentence.") }, (input) => [
  ({ audit, editor }) => {
    const { criterion, mechanism } = mechanismAt(audit, input.target);
    const addable = addableCaps(criterion, mechanism);
    if (addable.includes(input.cap)) return editor.addCap(criterion, mechanism, input.cap, input.reason);
    const others = addable.length > 0 ? `It can be given ${oneOf(addable)}` : "It has every cap that can apply to it";
    throw new Refusal(`${clip(input.cap)} cannot be added to ${mechanismKey(criterion, mechanism)}. ${others}.`);
  },
]);

export const removeCap = defineAction({ target, cap }, (input) => [
  ({ audit, editor }) => {
    const { criterion, mechanism } = mechanismAt(audit, input.target);
    const found = removableCaps(criterion, mechanism).find(({ id }) => id.value === input.cap);
    if (found) return editor.removeCap(mechanism, found);
    throw new Refusal(
      `${mechanismKey(criterion, mechanism)} has no cap ${clip(input.cap)} that can be removed. An automatic cap goes when its cause does.`,
    );
  },
]);
