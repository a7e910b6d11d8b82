// What there is to say of a citation whose lines in the working tree are only a guess.
import { linkerOf } from "../audit/owners";
import { clip, isFullSha, shortSha } from "../audit/values";
import type { CitationVerdict } from "../evidence/citations";
import { describeNoText, describeUnavailable } from "../evidence/wording";
import type { Checked } from "../rules/rule";

export function citedCommit({ audit }: Checked, { awaiting }: CitationVerdict): string {
  return awaiting?.commit ?? audit.commit?.value ?? "";
}

export function permalinkOf(checked: Checked, verdict: CitationVerdict): string | undefined {
  const commit = citedCommit(checked, verdict);
  const url = isFullSha(commit) ? linkerOf(checked.audit).link(commit, verdict.place) : undefined;
  // The audit gives the address, and the system would open any scheme.
  return url && /^https?:\/\//i.test(url) ? url : undefined;
}

/** None where the lines were followed to the working tree, or are known to be wrong at the pin. */
export function whyUnchecked(checked: Checked, verdict: CitationVerdict): string | undefined {
  const { now, fault, faultIsUnconfirmed, unknowable, isLeftOut, awaiting, place } = verdict;
  if (now !== "unchecked" || (fault && !faultIsUnconfirmed)) return undefined;
  const commit = citedCommit(checked, verdict);
  const kind = isLeftOut ? "sparse" : unknowable?.kind;
  if (kind) return `${clip(place.path, 200)} ${describeNoText(kind)}`;
  if (!isFullSha(commit)) return "it is tied to no full commit id";
  const { unavailable } = checked.verdicts;
  return unavailable && !awaiting
    ? describeUnavailable(unavailable, commit)
    : `commit ${shortSha(commit)} cannot be read in this clone`;
}
