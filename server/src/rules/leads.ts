// New attack surface: a warning while it is newer than the pin, and an error once a re-pin holds it.
import { citationDraftOf } from "../audit/drafts";
import type { Change } from "../audit/editor";
import type { Citation, Criterion, HeldLeads } from "../audit/model";
import { type Fix, type Problem, problem } from "../audit/problem";
import { plural, printPlace } from "../audit/values";
import { groupLeads, isLeadCited, leadsToReview, type OpenLead, presentPlaceOfLead } from "../evidence/leads/status";
import { UNSEARCHED } from "../evidence/leads/unsearched";
import { describeNoText } from "../evidence/wording";
import { absencesOf } from "./absence";
import type { Checked } from "./rule";

const MOST_NAMED = 3;
const MOST_LISTED = 10;

export function someOf(names: string[]): string {
  const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : "";
  return names.slice(0, MOST_NAMED).join(", ") + more;
}

export function placesOf(leads: OpenLead[]): string {
  return someOf(leads.map(({ place }) => printPlace(place)));
}

/** Takes held leads out of the audit. */
export function releasing(isReleased: (citation: Citation, criterion: Criterion, title: string) => boolean): Change {
  return ({ audit, editor }) =>
    audit.criteria.flatMap((criterion) => {
      const held = criterion.leads.flatMap(({ title, citations }) =>
        citations.map((citation) => ({ title, citation })),
      );
      const kept = held.filter(({ title, citation }) => !isReleased(citation, criterion, title));
      if (kept.length === held.length) return [];
      const drafts = [...new Set(kept.map(({ title }) => title))].map((title) => ({
        title,
        citations: kept.flatMap((each) => (each.title === title ? citationDraftOf(audit, each.citation) : [])),
      }));
      return editor.setLeads(criterion, drafts);
    });
}

export const releaseCitedLeads: Change = (reading) =>
  releasing((citation, criterion) => isLeadCited(reading.audit, criterion, citation))(reading);

function relatedTo(leads: OpenLead[]): Problem["related"] {
  return leads.slice(0, MOST_LISTED).flatMap((lead) => {
    const place = presentPlaceOfLead(lead);
    return place ? { place, message: `New lead: ${lead.title}` } : [];
  });
}

function whyUnsearched(lead: OpenLead): string {
  return `${lead.place.path} ${lead.kind === "new" && lead.noText ? describeNoText(lead.noText) : ""}`;
}

function heldProblem(checked: Checked, criterion: Criterion, { span, title, citations }: HeldLeads): Problem {
  const leads = leadsToReview(checked, criterion).flatMap((lead) =>
    lead.kind === "held" && citations.includes(lead.citation) ? lead : [],
  );
  const whole = { start: span.start, end: Math.max(span.end, citations.at(-1)?.span.end ?? 0) };
  if (leads.length === 0)
    return problem("lead-awaiting-review", whole, `${criterion.id} now cites this code, so this item can go.`, {
      severity: "information",
      fixes: [{ title: "Remove the leads that are cited", change: releaseCitedLeads }],
    });
  const asksFirst = absencesOf(checked.audit, criterion).length > 0;
  const accept = (label: string, chosen: Citation[], at: HeldLeads["span"]): Fix =>
    asksFirst
      ? { title: `${label}…`, action: "accept", at }
      : { title: label, change: releasing((citation) => chosen.includes(citation)) };
  const fixes: Fix[] = [
    { title: leads.length > 1 ? "Show the leads" : "Show the lead", action: "showLeads", at: span },
    ...leads
      .slice(0, MOST_LISTED)
      .map(({ citation, place }) => accept(`Accept the lead at ${printPlace(place)}`, [citation], citation.span)),
    ...(leads.length > 1 ? [accept(`Accept all ${leads.length} leads`, citations, span)] : []),
  ];
  const message =
    title === UNSEARCHED.title
      ? `Nobody has read code that changed and could not be searched for leads: ${someOf(leads.map(({ place }) => place.path))}. Read it another way, since it may bear on any criterion, then accept it.`
      : `Nobody has read ${plural(leads.length, "new lead")} for ${criterion.id}: ${title} at ${placesOf(leads)}. Cite each line under ${criterion.id}, or accept it if it changes no rating.`;
  return problem("lead-awaiting-review", whole, message, { fixes, related: relatedTo(leads) });
}

export function* checkLeads(checked: Checked): Iterable<Problem> {
  const { audit } = checked;
  for (const criterion of audit.criteria)
    for (const held of criterion.leads) yield heldProblem(checked, criterion, held);
  for (const { criterion, title, leads } of groupLeads(leadsToReview(checked).filter(({ kind }) => kind === "new"))) {
    const { span, id } = criterion;
    const message =
      title === UNSEARCHED.title
        ? `Code that changed could not be searched for new leads: ${someOf(leads.map(whyUnsearched))}. Read it another way, then re-pin and accept it.`
        : `${plural(leads.length, "new lead")} since the pin, which no citation covers: ${title} at ${placesOf(leads)}. Check that ${id} still holds.`;
    const fixes: Fix[] = [
      { title: "Show the new leads", action: "showLeads", at: span },
      { title: "Re-pin to HEAD…", action: "repin", at: span },
    ];
    yield problem("lead-new", span, message, { fixes, related: relatedTo(leads) });
  }
}
