// Whether a review mark still holds, and the fingerprint that a new one would have.

import type { Reviewable } from "../audit/claims";
import type { Audit, Evidence } from "../audit/model";
import type { CheckContext, Verdicts } from "./check";
import {
  AS_READ,
  claimParts,
  type Fingerprint,
  hiddenFrom,
  LEAD,
  leadParts,
  parseFingerprint,
  partAsRead,
  partAtCommit,
} from "./fingerprint";
import { type OpenLead, unreviewedLeads } from "./leads/status";
import type { SearchVerdict } from "./searches";
import { type EvidenceStatus, isUnchanged, unreviewedStatusOf } from "./status";

export type MarkChange =
  | { about: "fingerprint" | "words" | "removed-evidence" | "lead" }
  | { about: "levels"; was: string }
  | { about: "evidence"; item: Evidence };

export interface MarkVerdict {
  /** Any of them expires the mark. */
  changes: MarkChange[];
  /** Evidence of which it cannot be said whether it is as it was read. */
  unchecked: Evidence[];
  /** For each item that is as it was read, its part of the mark's fingerprint. */
  parts: Map<Evidence, string>;
  /** The parts that its criterion's leads have now. */
  leads: string[];
}

export type Readability = "readable" | "gone" | "unchecked";

/** Of a search whose hits are not the ones that were last read. */
function hitsReadability(verdict: SearchVerdict | undefined): Readability {
  const { now, atPin } = verdict ?? {};
  const isUnsearched = hiddenFrom(verdict).some(({ hits }) => hits.length === 0);
  if (now?.count === undefined || atPin?.count === undefined || isUnsearched) return "unchecked";
  return now.missingPaths.length > 0 ? "gone" : "readable";
}

/** Whether the present code has something for a person to read. */
export function readabilityOf(verdicts: Verdicts, item: Evidence): Readability {
  const status = unreviewedStatusOf(verdicts, item);
  if (
    item.type === "search" &&
    (status.kind === "held" || (status.kind === "stale" && status.because === "other-hits"))
  ) {
    const verdict = verdicts.searches.get(item);
    return status.kind === "held" && !verdict?.hold?.tree ? "unchecked" : hitsReadability(verdict);
  }
  const drift: EvidenceStatus = "since" in status ? status.since : status;
  if (drift.kind === "verified") return "readable";
  if (drift.kind !== "stale" || drift.because === "no-count") return "unchecked";
  return drift.because === "gone" ? "gone" : "readable";
}

/** A reference in prose that names no file is no evidence. */
export function evidenceOf(verdicts: Verdicts, { evidence }: Reviewable): Evidence[] {
  return evidence.filter((item) => item.type === "search" || item.kind === "evidence" || verdicts.citations.has(item));
}

function isAsAtCommit(verdicts: Verdicts, item: Evidence): boolean {
  return isUnchanged(unreviewedStatusOf(verdicts, item)) || readabilityOf(verdicts, item) === "unchecked";
}

export async function partOf(audit: Audit, verdicts: Verdicts, item: Evidence, context: CheckContext): Promise<string> {
  return isAsAtCommit(verdicts, item) ? partAtCommit(audit, verdicts, item) : partAsRead(verdicts, item, context);
}

/** Only a criterion has leads. */
export function leadsOf(audit: Audit, verdicts: Verdicts, { node, criterion }: Reviewable): OpenLead[] {
  return node === criterion ? unreviewedLeads({ audit, verdicts }, criterion) : [];
}

export async function presentFingerprint(
  audit: Audit,
  verdicts: Verdicts,
  claim: Reviewable,
  context: CheckContext,
): Promise<Fingerprint> {
  const parts = await Promise.all(evidenceOf(verdicts, claim).map((item) => partOf(audit, verdicts, item, context)));
  return {
    ...claimParts(claim, audit),
    evidence: [...parts, ...(await leadParts(leadsOf(audit, verdicts, claim), context))],
  };
}

const count = (parts: string[], part: string): number => parts.filter((each) => each === part).length;

export async function judgeMark(
  audit: Audit,
  verdicts: Verdicts,
  claim: Reviewable,
  context: CheckContext,
): Promise<MarkVerdict> {
  const { fingerprint, verdict } = claim.mark ?? {};
  const items = evidenceOf(verdicts, claim);
  const unchecked = items.filter((item) => readabilityOf(verdicts, item) === "unchecked");
  const parts = new Map<Evidence, string>();
  // A dispute that was typed by hand vouches for nothing, so it needs no fingerprint.
  if (!fingerprint)
    return { changes: verdict === "disputed" ? [] : [{ about: "fingerprint" }], unchecked, parts, leads: [] };

  const [read, now] = [parseFingerprint(fingerprint), claimParts(claim, audit)];
  const unmatched = read.evidence.filter((part) => !part.startsWith(LEAD));
  const take = (item: Evidence, part: string): boolean => {
    const index = unmatched.indexOf(part);
    if (index >= 0) parts.set(item, unmatched.splice(index, 1)[0] as string);
    return index >= 0;
  };
  const others = items.filter(
    (item) => !(isAsAtCommit(verdicts, item) && take(item, partAtCommit(audit, verdicts, item))),
  );
  const changed: Evidence[] = [];
  for (const item of others.filter((each) => !unchecked.includes(each))) {
    const mayMatch =
      unmatched.some((part) => part.startsWith(AS_READ)) &&
      (verdict === "disputed" || readabilityOf(verdicts, item) === "readable");
    if (!mayMatch || !take(item, await partAsRead(verdicts, item, context))) changed.push(item);
  }
  const leads = await leadParts(leadsOf(audit, verdicts, claim), context);
  const changes: (MarkChange | false)[] = [
    read.levels !== now.levels && { about: "levels", was: read.levels },
    read.words !== now.words && { about: "words" },
    ...changed.map((item) => ({ about: "evidence", item }) as const),
    unmatched.length > items.length - parts.size && { about: "removed-evidence" },
    leads.some((part) => count(leads, part) > count(read.evidence, part)) && { about: "lead" },
  ];
  return { changes: changes.filter((change) => change !== false), unchecked, parts, leads };
}

/** Whether a person has vouched for the claim's evidence as the present code has it. */
export function isValidConfirmation({ marks, leads }: Verdicts, claim: Reviewable): boolean {
  const verdict = marks.get(claim);
  // The leads are known only if the pin and the present code could be compared.
  const isChecked = leads !== undefined && verdict?.unchecked.length === 0;
  return claim.mark?.verdict === "confirmed" && isChecked && verdict.changes.length === 0;
}
