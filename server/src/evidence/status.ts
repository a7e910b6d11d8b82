// The one judgement of an item of evidence. Diagnostics, the sidebar, lenses, `check`, re-pin and export all read it.
import type { Citation, Evidence, Place, Search } from "../audit/model";
import type { Verdicts } from "./check";
import type { CitationVerdict } from "./citations";
import { hitsDiffer, reviewMark, type SearchVerdict } from "./searches";

/** What has become of evidence between the commit that it was read at and the present code. */
export type Drift =
  | { kind: "verified"; movedTo?: Place }
  | { kind: "stale"; because: "changed" | "gone" | "other-hits" }
  | { kind: "unchecked" };

export type EvidenceStatus =
  | Drift
  | { kind: "pending" }
  /** The audit is wrong about its pin: a bad file, range, quote or link, or a search that cannot be run. */
  | { kind: "invalid" }
  | { kind: "miscounted"; count: number }
  /** It was last read at `commit`, an earlier pin. */
  | { kind: "held"; commit: string; since: Drift };

const UNCHECKED: Drift = { kind: "unchecked" };

function citationDrift({ now, location }: CitationVerdict): Drift {
  if (now === "unchecked") return UNCHECKED;
  if (now === "changed" || now === "gone") return { kind: "stale", because: now };
  return { kind: "verified", movedTo: now === "moved" ? location : undefined };
}

function citationStatus(verdict: CitationVerdict): EvidenceStatus {
  const { awaiting, fault, linkFault, atPin } = verdict;
  if (awaiting)
    return { kind: "held", commit: awaiting.commit, since: fault || linkFault ? UNCHECKED : citationDrift(verdict) };
  return atPin === "invalid" ? { kind: "invalid" } : citationDrift(verdict);
}

function searchStatus(search: Search, verdict: SearchVerdict): EvidenceStatus {
  const { refusal, atPin } = verdict;
  const mark = reviewMark(search);
  if (mark) return { kind: "held", commit: mark.commit, since: UNCHECKED };
  if (refusal) return { kind: "invalid" };
  if (!atPin) return UNCHECKED;
  if (atPin.count === undefined) return { kind: "invalid" };
  if (atPin.count !== search.hits.value) return { kind: "miscounted", count: atPin.count };
  return hitsDiffer(verdict) ? { kind: "stale", because: "other-hits" } : { kind: "verified" };
}

type Known = Pick<Verdicts, "citations" | "searches">;

export function statusOf({ citations, searches }: Known, item: Evidence): EvidenceStatus {
  const pending = { kind: "pending" } as const;
  if (item.type === "citation") {
    const verdict = citations.get(item as Citation);
    return verdict ? citationStatus(verdict) : pending;
  }
  const verdict = searches.get(item);
  return verdict ? searchStatus(item, verdict) : pending;
}

/** Whether a person has to read it again. */
export function needsReview({ kind }: EvidenceStatus): boolean {
  return kind === "stale" || kind === "held" || kind === "miscounted";
}
