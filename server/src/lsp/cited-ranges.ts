// From a source file back to the ratings that rest on it, and to its new leads.

import { setTimeout as delay } from "node:timers/promises";
import { claimsOf } from "../audit/claims";
import { cached, memoize } from "../audit/memoize";
import type { Citation, Place } from "../audit/model";
import { type Owner, occurrencesOf } from "../audit/owners";
import { type CitationVerdict, presentPlace } from "../evidence/citations";
import { leadsToReview, type OpenLead, presentPlaceOfLead } from "../evidence/leads/status";
import { needsReview, statusOf } from "../evidence/status";
import { markStateOf } from "../rules/marks";
import type { Checked } from "../rules/rule";
import { stateOf } from "../rules/state";
import type { Mark } from "./protocol";
import type { TrackedAudit } from "./tracked-audit";
import { parseVirtual, rangeOf } from "./uris";
import type { Workspace } from "./workspace";

export interface CitedRange {
  place: Place;
  citation: Citation;
  owner?: Owner;
  verdict: CitationVerdict;
  kind: Extract<Mark["kind"], "cited" | "stale" | "unchecked">;
  /** What a lens says after the rating. */
  note?: string;
}

const PATIENCE_MILLISECONDS = 500;
const RANK = { rating: 0, absence: 0, gap: 1, step: 2 };

type Placed = Omit<CitedRange, "kind" | "note">;

const rangesByPath = memoize((checked: Checked): Map<string, Placed[]> => {
  const byPath = new Map<string, Placed[]>();
  const rank = (owner: Owner | undefined): number => (owner ? RANK[owner.type] : 3);
  for (const { item, owner } of occurrencesOf(checked.audit).toSorted((a, b) => rank(a.owner) - rank(b.owner))) {
    const verdict = item.type === "citation" && checked.verdicts.citations.get(item);
    const place = verdict && !(verdict.fault && !verdict.source) && presentPlace(verdict);
    if (place) cached(byPath, place.path, () => []).push({ place, citation: item, owner, verdict });
  }
  return byPath;
});

/** Not cached with the places: review marks are judged after the citations. */
function judge(checked: Checked, { citation, verdict, owner }: Placed): Pick<CitedRange, "kind" | "note"> {
  if (verdict.now === "unchecked") return { kind: "unchecked", note: "unchecked" };
  const status = statusOf(checked.verdicts, citation);
  if (needsReview(status)) return { kind: "stale", note: "needs review" };
  const claim = owner && claimsOf(checked.audit).find((each) => each.owner === owner);
  if (claim && markStateOf(checked, claim)?.state === "disputed") return { kind: "stale", note: "disputed" };
  if (status.kind === "verified") return { kind: "cited" };
  return { kind: status.kind === "confirmed" ? "cited" : "stale", note: stateOf(checked, citation).words };
}

export type AuditedRange = CitedRange & { audit: TrackedAudit; checked: Checked };

export async function citedRanges(workspace: Workspace, uri: string): Promise<AuditedRange[]> {
  const perAudit = workspace.auditsOver(uri).map(async ({ audit, path }) => {
    const checked = await audit.settled("citationsDone");
    // A confirmed line would need review for a moment after each keystroke.
    if (claimsOf(checked.audit).some(({ mark }) => mark))
      await Promise.race([checked.verdicts.done, delay(PATIENCE_MILLISECONDS)]);
    return (rangesByPath(checked).get(path) ?? []).map((each) => ({
      ...each,
      ...judge(checked, each),
      audit,
      checked,
    }));
  });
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
    await Promise.race([audit.settled("leadsDone"), delay(PATIENCE_MILLISECONDS)]);
    return leadsToReview(audit.checked).flatMap((lead) => {
      const place = presentPlaceOfLead(lead);
      return place?.path === path ? { audit, lead, place } : [];
    });
  });
  return (await Promise.all(perAudit)).flat();
}

export async function marks(workspace: Workspace, uri: string): Promise<Mark[]> {
  const compared = parseVirtual(uri)?.marked ?? [];
  const [cited, leads] = [await citedRanges(workspace, uri), await leadLines(workspace, uri)];
  return [
    ...compared.map((lines): Mark => ({ range: rangeOf(lines), kind: "compared" })),
    ...cited.map(({ place, kind }) => ({ range: rangeOf(place), kind })),
    ...leads.map(({ place }): Mark => ({ range: rangeOf(place), kind: "lead" })),
  ];
}
