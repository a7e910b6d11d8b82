// What a person does with evidence after reading it again.
import type { Change } from "../audit/editor";
import type { Audit } from "../audit/model";
import { type Occurrence, occurrencesOf } from "../audit/owners";
import { Refusal } from "../audit/refusal";
import { clip, printPlace, samePlace } from "../audit/values";
import { acceptancesOf, removal, rewriting } from "../rules/acceptance";
import { oneOf } from "../rules/rule";
import { nameOf } from "../rules/state";
import { defineAction, prose } from "./action";
import { check } from "./check";
import { place } from "./cite";
import { ownerAt, target } from "./targets";

const named = {
  target: target.optional().describe("What the evidence supports. None for a mention in prose."),
  evidence: prose("A citation as path:lines, or a search's command, as the audit has it."),
};

function occurrenceAt(audit: Audit, input: { target?: string; evidence: string }): Occurrence {
  const owner = input.target === undefined ? undefined : ownerAt(audit, input.target);
  const found = occurrencesOf(audit).find((each) => each.owner === owner && nameOf(each.item) === input.evidence);
  if (!found) throw new Refusal(`${owner?.label ?? "The prose"} has no evidence "${clip(input.evidence, 120)}".`);
  return found;
}

export const accept = defineAction(
  { ...named, place: place.optional().describe("The lines at the pin, where several are on offer.") },
  async (input, { reading, repository }) => {
    const { item } = occurrenceAt(reading.audit, input);
    const offers = acceptancesOf(await check(reading, repository), item).map(({ draft }) => draft);
    const places = offers.flatMap((draft) => (draft.type === "citation" ? printPlace(draft.place) : []));
    const [draft, ...others] = offers.filter(
      (each) => !input.place || (each.type === "citation" && samePlace(each.place, input.place)),
    );
    if (!draft || others.length > 0)
      throw new Refusal(
        places.length > 0
          ? `Name the lines to accept: ${oneOf(places)}.`
          : `${clip(input.evidence, 120)} has nothing at the pin to accept.`,
      );
    const change: Change = (latest) => {
      if (latest.audit.commit?.value !== reading.audit.commit?.value)
        throw new Refusal("The audit was re-pinned meanwhile, so nothing was accepted.");
      return rewriting(occurrenceAt(latest.audit, input).item, draft)(latest);
    };
    return [change];
  },
);

export const removeEvidence = defineAction(named, (input) => [
  (reading) => removal(occurrenceAt(reading.audit, input)).change(reading),
]);
