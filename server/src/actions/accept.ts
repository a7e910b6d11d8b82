// What a person does with evidence or a lead after reading it again.
import * as z from "zod";
import type { Change } from "../audit/editor";
import type { Audit, Place } from "../audit/model";
import { type Occurrence, type Owner, occurrencesOf } from "../audit/owners";
import { Refusal } from "../audit/refusal";
import { clip, printPlace, samePlace } from "../audit/values";
import { absencesOf, challengesAbsence } from "../rules/absence";
import { acceptancesOf, removal, rewriting } from "../rules/acceptance";
import { releaseCitedLeads, releasing } from "../rules/leads";
import { oneOf } from "../rules/rule";
import { nameOf } from "../rules/state";
import { type ActionContext, defineAction, prose } from "./action";
import { check } from "./check";
import { place } from "./cite";
import { criterionAt, ownerAt, target } from "./targets";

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

function requireConfirmed(absences: Owner[], absenceHolds: boolean | undefined): void {
  if (absences.length === 0 || absenceHolds) return;
  throw new Refusal(
    `${absences.map(({ label }) => label).join(" and ")} says that the risk surface is absent, and this code may be that surface. If it is still absent, accept with absenceHolds. If not, rate it first.`,
  );
}

function acceptLeads(target: string, places: Place[], absenceHolds: boolean | undefined): Change {
  return (reading) => {
    const criterion = criterionAt(reading.audit, target);
    const held = criterion.leads.flatMap(({ citations }) => citations);
    const unknown = places.find((each) => !held.some((lead) => samePlace(lead.place, each)));
    if (unknown)
      throw new Refusal(
        `${criterion.id} holds no lead at ${printPlace(unknown)}. One that is newer than the pin needs a re-pin first.`,
      );
    requireConfirmed(absencesOf(reading.audit, criterion), absenceHolds);
    return releasing((lead, under) => under === criterion && places.some((each) => samePlace(lead.place, each)))(
      reading,
    );
  };
}

async function acceptEvidence(
  input: { target?: string; evidence: string; place?: Place; absenceHolds?: boolean },
  { reading, repository }: ActionContext,
): Promise<Change> {
  const { item } = occurrenceAt(reading.audit, input);
  const checked = await check(reading, repository);
  const offers = acceptancesOf(checked, item).map(({ draft }) => draft);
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
  return (latest) => {
    const { item: present, owner } = occurrenceAt(latest.audit, input);
    if (owner && challengesAbsence(checked, { item, owner })) requireConfirmed([owner], input.absenceHolds);
    return rewriting(present, draft)(latest);
  };
}

export const accept = defineAction(
  {
    ...named,
    evidence: named.evidence.optional(),
    place: place.optional().describe("The lines at the pin, where several are on offer."),
    leads: z
      .array(place)
      .min(1)
      .optional()
      .describe("Instead of evidence: leads that the target criterion holds, as path:line."),
    absenceHolds: z
      .boolean()
      .optional()
      .describe("The risk surface is still absent. Hits or leads under a structural absence need this."),
  },
  async ({ evidence, leads, ...input }, context) => {
    if ((evidence === undefined) === (leads === undefined))
      throw new Refusal("Name either evidence or leads to accept.");
    const samePin: Change = ({ audit }) => {
      if (audit.commit?.value !== context.reading.audit.commit?.value)
        throw new Refusal("The audit was re-pinned meanwhile, so nothing was accepted.");
      return [];
    };
    const change =
      evidence === undefined
        ? acceptLeads(input.target ?? "", leads ?? [], input.absenceHolds)
        : await acceptEvidence({ ...input, evidence }, context);
    return [samePin, change, releaseCitedLeads];
  },
);

export const removeEvidence = defineAction(named, (input) => [
  (reading) => removal(occurrenceAt(reading.audit, input)).change(reading),
]);
