// The one judgement of an item of evidence. Diagnostics, the sidebar, lenses, `check`, re-pin and export all read it.
import type { Evidence, Place, Search } from "../audit/model";
import type { Verdicts } from "./check";
import type { CitationVerdict } from "./citations";
import { heldSince } from "./held-search";
import type { SearchVerdict } from "./searches";

/** What has become of evidence between the commit that it was read at and the present code. */
export type Drift =
  | { kind: "verified"; movedTo?: Place }
  | { kind: "stale"; because: "changed" | "gone" | "undermined" | "other-hits" | "no-count" }
  | { kind: "unchecked" };

export type EvidenceStatus =
  | Drift
  | { kind: "pending" }
  /** The audit is wrong about its pin: a bad file, range, quote or link, or a search that cannot be run. */
  | { kind: "invalid" }
  /** It is true, and shows nothing: blank lines, or a search that reads no file. */
  | { kind: "vacuous"; since: Drift }
  | { kind: "miscounted"; count: number }
  /** It was last read at `commit`, an earlier pin. */
  | { kind: "held"; commit: string; since: Drift }
  /** It would need review, but a person has confirmed its claim with the evidence as the present code has it. */
  | { kind: "confirmed" };

const UNCHECKED: Drift = { kind: "unchecked" };

export function driftOf({ now, location, reasons }: CitationVerdict): Drift {
  if (now === "unchecked") return UNCHECKED;
  if (now === "changed" || now === "gone") return { kind: "stale", because: now };
  if (reasons.length > 0) return { kind: "stale", because: "undermined" };
  return { kind: "verified", movedTo: now === "same" ? undefined : location };
}

function citationStatus(verdict: CitationVerdict): EvidenceStatus {
  const { awaiting, fault, linkFault, atPin, source, place } = verdict;
  const since = driftOf(verdict);
  if (awaiting) return { kind: "held", commit: awaiting.commit, since: fault || linkFault ? UNCHECKED : since };
  if (atPin === "invalid") return { kind: "invalid" };
  return since.kind === "verified" && source?.file.isBlank(place) ? { kind: "vacuous", since } : since;
}

function searchStatus(search: Search, { refusal, atPin, outcome, readsNoFile, hold }: SearchVerdict): EvidenceStatus {
  const commit = heldSince(search);
  const verified: Drift = { kind: "verified" };
  if (commit) return { kind: "held", commit, since: hold?.isRestored ? verified : UNCHECKED };
  if (refusal) return { kind: "invalid" };
  if (!atPin) return UNCHECKED;
  if (atPin.count === undefined) return { kind: "invalid" };
  if (atPin.count !== search.hits.value) return { kind: "miscounted", count: atPin.count };
  if (outcome !== "same") return { kind: "stale", because: outcome === "different" ? "other-hits" : "no-count" };
  return readsNoFile ? { kind: "vacuous", since: verified } : verified;
}

type Known = Pick<Verdicts, "citations" | "searches">;

/** As if the audit had no review marks. */
export function unreviewedStatusOf({ citations, searches }: Known, item: Evidence): EvidenceStatus {
  const pending = { kind: "pending" } as const;
  if (item.type === "citation") {
    const verdict = citations.get(item);
    return verdict ? citationStatus(verdict) : pending;
  }
  const verdict = searches.get(item);
  return verdict ? searchStatus(item, verdict) : pending;
}

export function statusOf(verdicts: Known & Pick<Verdicts, "confirmed">, item: Evidence): EvidenceStatus {
  const status = unreviewedStatusOf(verdicts, item);
  return needsReview(status) && verdicts.confirmed.has(item) ? { kind: "confirmed" } : status;
}

/** Whether a person has to read it again. */
export function needsReview({ kind }: EvidenceStatus): boolean {
  return kind === "stale" || kind === "held" || kind === "miscounted";
}

/** Whether the present code has the evidence as a person last read it. Only then may a re-pin carry it along. */
export function isUnchanged(status: EvidenceStatus): boolean {
  return status.kind === "confirmed" || ("since" in status ? status.since : status).kind === "verified";
}
