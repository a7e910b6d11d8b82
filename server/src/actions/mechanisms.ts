// Alts and structural absence.
import * as z from "zod";
import type { Criterion } from "../audit/model";
import { Refusal } from "../audit/refusal";
import { mechanismsOf } from "../audit/score";
import { plural } from "../audit/values";
import { defineAction, prose } from "./action";
import { draftSearch, searchInput } from "./search";
import { criterionAt, mechanismAt, target } from "./targets";

export const addAlt = defineAction({ target, label: prose("A short name for the opt-in mechanism.") }, (input) => [
  ({ audit, editor }) => {
    const { criterion } = mechanismAt(audit, criterionAt(audit, input.target).id);
    if (criterion.alt) throw new Refusal(`${criterion.id} already has an alt, and a criterion can have only one.`);
    return editor.addAlt(criterion, input.label);
  },
]);

/** What structural absence would take the place of, in words. None where the auditor has written nothing. */
export function replacedByAbsence(criterion: Criterion): string | undefined {
  const { length } = mechanismsOf(criterion).flatMap(({ ratings, caps }) => [
    ...caps,
    ...ratings.filter((rating) => !rating.unrated || rating.evidence.length > 0),
  ]);
  return length > 0 ? plural(length, "rating or cap", "ratings and caps") : undefined;
}

export const markAbsent = defineAction(
  { target, ...searchInput, replace: z.boolean().optional().describe("Removes the criterion's ratings and caps.") },
  async (input, context) => {
    const { search } = await draftSearch(context, input);
    return [
      ({ audit, editor }) => {
        const criterion = criterionAt(audit, input.target);
        if (criterion.absence) throw new Refusal(`${criterion.id} is already marked structurally absent.`);
        const replaced = replacedByAbsence(criterion);
        if (replaced && !input.replace)
          throw new Refusal(`${criterion.id} has ${replaced}, which structural absence would replace.`);
        return editor.markAbsent(criterion, search);
      },
    ];
  },
);

export const markPresent = defineAction({ target }, (input) => [
  ({ audit, editor }) => {
    const criterion = criterionAt(audit, input.target);
    if (!criterion.absence) throw new Refusal(`${criterion.id} is not marked structurally absent.`);
    return editor.markPresent(criterion);
  },
]);
