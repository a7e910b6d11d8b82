// What a re-pin does with leads: it holds the new ones, takes the held ones along, and lets go of those that are gone.
import { citationDraftOf } from "../audit/drafts";
import type { Change, CitationDraft } from "../audit/editor";
import type { Audit } from "../audit/model";
import { printPlace } from "../audit/values";
import { groupLeads, leadsToReview, type OpenLead, presentPlaceOfLead } from "../evidence/leads/status";
import type { Checked } from "../rules/rule";

function draftAt(audit: Audit, lead: OpenLead, target: string): CitationDraft {
  if (lead.kind === "new") return { type: "citation", place: lead.place, commit: target };
  const draft = { ...citationDraftOf(audit, lead.citation), quote: undefined };
  if (lead.fate.kind === "present") return { ...draft, place: lead.fate.place, commit: target, awaitsReview: false };
  // What could not be followed stays on the commit whose lines it names.
  return { ...draft, awaitsReview: draft.commit !== target };
}

/** `checked` has the target as its present code. The leads come back with their places there. */
export function planLeads(checked: Checked, target: string): { leads: OpenLead[]; change: Change } {
  const { audit } = checked;
  const remaining = leadsToReview(checked)
    .filter((lead) => lead.kind === "new" || lead.fate.kind !== "removed")
    .map((lead) => ({ ...lead, place: presentPlaceOfLead(lead) ?? lead.place }));
  const keyOf = ({ criterion, title, place }: OpenLead): string => `${criterion.id} ${title} ${printPlace(place)}`;
  const leads = [...new Map(remaining.map((lead) => [keyOf(lead), lead])).values()].sort(
    ({ place: a }, { place: b }) => (a.path === b.path ? a.start - b.start : a.path < b.path ? -1 : 1),
  );
  const change: Change = ({ audit: latest, editor }) =>
    latest.criteria.flatMap((criterion, index) => {
      const drafts = groupLeads(leads.filter((lead) => lead.criterion === audit.criteria[index])).map((group) => ({
        title: group.title,
        citations: group.leads.map((lead) => draftAt(audit, lead, target)),
      }));
      return drafts.length + criterion.leads.length > 0 ? editor.setLeads(criterion, drafts) : [];
    });
  return { leads, change };
}
