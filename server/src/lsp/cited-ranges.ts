// From a source file back to the ratings that rest on it, and to its new leads.

import { setTimeout as delay } from "node:timers/promises";
import { cached, memoize } from "../audit/memoize";
import type { Citation, Place } from "../audit/model";
import { type Owner, occurrencesOf } from "../audit/owners";
import { presentPlace } from "../evidence/citations";
import { leadsToReview, type OpenLead, presentPlaceOfLead } from "../evidence/leads/status";
import { needsReview, statusOf } from "../evidence/status";
import type { Checked } from "../rules/rule";
import type { Mark } from "./protocol";
import type { TrackedAudit } from "./tracked-audit";
import { rangeOf } from "./uris";
import type { Workspace } from "./workspace";

export interface CitedRange {
  place: Place;
  citation: Citation;
  owner?: Owner;
  stale: boolean;
}

const LEADS_PATIENCE_MILLISECONDS = 500;
const RANK = { rating: 0, absence: 0, gap: 1, step: 2 };

const rangesByPath = memoize((checked: Checked): Map<string, CitedRange[]> => {
  const byPath = new Map<string, CitedRange[]>();
  const rank = (owner: Owner | undefined): number => (owner ? RANK[owner.type] : 3);
  for (const { item, owner } of occurrencesOf(checked.audit).toSorted((a, b) => rank(a.owner) - rank(b.owner))) {
    const verdict = item.type === "citation" && checked.verdicts.citations.get(item);
    const place = verdict && !(verdict.fault && !verdict.source) && presentPlace(verdict);
    if (place)
      cached(byPath, place.path, () => []).push({
        place,
        citation: item,
        owner,
        stale: needsReview(statusOf(checked.verdicts, item)),
      });
  }
  return byPath;
});

export async function citedRanges(
  workspace: Workspace,
  uri: string,
): Promise<(CitedRange & { audit: TrackedAudit })[]> {
  const perAudit = workspace
    .auditsOver(uri)
    .map(async ({ audit, path }) =>
      (rangesByPath(await audit.settled("citationsDone")).get(path) ?? []).map((range) => ({ ...range, audit })),
    );
  return (await Promise.all(perAudit)).flat();
}

export interface LeadLine {
  audit: TrackedAudit;
  lead: OpenLead;
  place: Place;
}

export async function leadLines(workspace: Workspace, uri: string): Promise<LeadLine[]> {
  const perAudit = workspace.auditsOver(uri).map(async ({ audit, path }) => {
    // The first search of a long history may take seconds. The editor asks again when it ends.
    await Promise.race([audit.settled("leadsDone"), delay(LEADS_PATIENCE_MILLISECONDS)]);
    return leadsToReview(audit.checked).flatMap((lead) => {
      const place = presentPlaceOfLead(lead);
      return place?.path === path ? { audit, lead, place } : [];
    });
  });
  return (await Promise.all(perAudit)).flat();
}

export async function marks(workspace: Workspace, uri: string): Promise<Mark[]> {
  const [cited, leads] = [await citedRanges(workspace, uri), await leadLines(workspace, uri)];
  return [
    ...cited.map(({ place, stale }) => ({ range: rangeOf(place), stale })),
    ...leads.map(({ place }) => ({ range: rangeOf(place), stale: true, isLead: true })),
  ];
}
