// A line of new attack surface, with the code around it.
import { pinOf, printPlace } from "../audit/values";
import { type OpenLead, presentPlaceOfLead } from "../evidence/leads/status";
import type { Checked } from "../rules/rule";
import { idOf } from "./excerpts";
import type { EvidenceCard } from "./model";
import { codeAt, type Scene, whenOf } from "./scene";

export function leadId({ audit }: Checked, { kind, title, place }: OpenLead): string {
  return idOf(pinOf(audit), kind, title, printPlace(place));
}

export async function leadCard(
  { medium, checked, repository, excerpts }: Scene,
  lead: OpenLead,
): Promise<EvidenceCard> {
  const id = leadId(checked, lead);
  const isHeld = lead.kind === "held";
  const { pin } = checked.verdicts;
  const place = medium === "view" ? presentPlaceOfLead(lead) : undefined;
  const code = place ? await codeAt(repository.working, place) : isHeld && pin && (await codeAt(pin, lead.place));
  return {
    id,
    type: "lead",
    name: printPlace(lead.place),
    note: lead.title,
    state: isHeld ? { tone: "bad", words: "awaits review" } : { tone: "stale", words: "new since the pin" },
    needsReview: true,
    reasons: [],
    excerpts: code ? [excerpts.lines(id, code, place ? undefined : `The line ${whenOf(code.tree)}`, "added")] : [],
    hits: [],
    acceptances: isHeld ? ["Accept: it changes no rating"] : [],
    sharedWith: [],
  };
}
