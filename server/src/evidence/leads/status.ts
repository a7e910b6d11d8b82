// The one judgement of which leads a person has to read.
import { otherCommit } from "../../audit/drafts";
import { cached, VersionedCache } from "../../audit/memoize";
import type { Audit, Citation, Criterion, Place } from "../../audit/model";
import { ownersOf } from "../../audit/owners";
import { criterionOf } from "../../audit/score";
import { printPlace } from "../../audit/values";
import type { Verdicts } from "../check";
import type { NoText } from "../repository";
import type { LeadFate, LeadVerdicts } from ".";

export type OpenLead = {
  criterion: Criterion;
  title: string;
  /** A new lead's line in the present code, or a held one's as the audit has it. */
  place: Place;
} & ({ kind: "new"; noText?: NoText } | { kind: "held"; citation: Citation; fate: LeadFate });

interface Known {
  audit: Audit;
  verdicts: Pick<Verdicts, "citations" | "leads" | "confirmed">;
}

function holds(outer: Place | undefined, { path, start }: Place): boolean {
  return outer?.path === path && outer.start <= start && start <= outer.end;
}

/** Whether a person has cited a held lead's line under its criterion or one of that criterion's critical gaps. */
export function isLeadCited(audit: Audit, criterion: Criterion, lead: Citation): boolean {
  const owners = [
    ...ownersOf(audit).flatMap((owner) => (owner.criterion === criterion ? owner.node : [])),
    ...audit.gaps.filter((gap) => gap.criterion?.value === criterion.id),
  ];
  const isAtPin = (citation: Citation): boolean => otherCommit(audit, citation) === undefined;
  return (
    isAtPin(lead) &&
    owners.some(({ evidence }) =>
      evidence.some((item) => item.type === "citation" && isAtPin(item) && holds(item.place, lead.place)),
    )
  );
}

function heldLeads(audit: Audit, fates: LeadVerdicts["held"] | undefined): OpenLead[] {
  return audit.criteria.flatMap((criterion) =>
    criterion.leads.flatMap(({ title, citations }) =>
      citations
        .filter((citation) => !isLeadCited(audit, criterion, citation))
        .map((citation): OpenLead => {
          const fate = fates?.get(citation) ?? { kind: "unchecked" };
          return { kind: "held", criterion, title, place: citation.place, citation, fate };
        }),
    ),
  );
}

function newLeads({ audit, verdicts }: Known): OpenLead[] {
  const cited = new Map<string, Place[]>();
  for (const [{ kind }, { location }] of verdicts.citations)
    if (kind === "evidence" && location) cached(cited, location.path, () => []).push(location);
  const leads = new Map<string, OpenLead>();
  for (const { lead, path, line, noText } of verdicts.leads?.added ?? []) {
    const [criterion, place] = [criterionOf(audit, lead.criterion), { path, start: line, end: line }];
    if (criterion && !cited.get(path)?.some((each) => holds(each, place)))
      leads.set(`${lead.title} ${printPlace(place)}`, { kind: "new", criterion, title: lead.title, place, noText });
  }
  return [...leads.values()];
}

const judged = new VersionedCache<Audit, object, OpenLead[]>();

/** The held leads, then the new ones, as if the audit had no review marks. */
export function unreviewedLeads(known: Known, criterion?: Criterion): OpenLead[] {
  const { audit, verdicts } = known;
  const all = judged.get({ first: audit, second: verdicts.leads ?? audit }, () => [
    ...heldLeads(audit, verdicts.leads?.held),
    ...newLeads(known),
  ]);
  return criterion ? all.filter((lead) => lead.criterion === criterion) : all;
}

/** Of one criterion, or of all. A valid confirmation of a criterion covers its new leads, in code that a mark can remember. */
export function leadsToReview(known: Known, criterion?: Criterion): OpenLead[] {
  const { confirmed } = known.verdicts;
  return unreviewedLeads(known, criterion).filter(
    (lead) => lead.kind === "held" || lead.noText !== undefined || !confirmed.has(lead.criterion),
  );
}

/** Its line in the present code, if it has one. */
export function presentPlaceOfLead(lead: OpenLead): Place | undefined {
  if (lead.kind === "new") return lead.place;
  return lead.fate.kind === "present" ? lead.fate.place : undefined;
}

/** The leads of each criterion and title, in the order of their first. */
export function groupLeads(leads: OpenLead[]): { criterion: Criterion; title: string; leads: OpenLead[] }[] {
  const groups = new Map<string, ReturnType<typeof groupLeads>[number]>();
  for (const lead of leads) {
    const { criterion, title } = lead;
    cached(groups, `${criterion.span.start} ${title}`, () => ({ criterion, title, leads: [] })).leads.push(lead);
  }
  return [...groups.values()];
}
