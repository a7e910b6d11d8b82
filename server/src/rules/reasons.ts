// Why a citation needs review, and what its lines have become.
import { diffArrays } from "diff";
import type { Citation, Place } from "../audit/model";
import { printPlace } from "../audit/values";
import type { Verdicts } from "../evidence/check";
import type { Reason } from "../evidence/context/site";
import type { Located } from "../evidence/locate";
import { needsReview, statusOf } from "../evidence/status";

const MOST_DIFF_EDITS = 400;

/** What a person is asked to judge: the code at the pin for a held citation, and otherwise the present code. */
export function underReview(verdicts: Verdicts, citation: Citation): Located | undefined {
  const verdict = verdicts.citations.get(citation);
  if (!verdict || !needsReview(statusOf(verdicts, citation))) return undefined;
  if (verdict.awaiting) return verdict.awaiting.atPin;
  return verdict.now === "unchecked" ? undefined : { ...verdict, now: verdict.now };
}

function headline({ now, location, path, replacedAt, candidates = [] }: Located, place: Place): Reason[] {
  if (now === "changed" && location)
    return [{ message: "The cited lines were edited", path: location.path, line: location.start }];
  if (now !== "gone") return [];
  const message =
    candidates.length > 0
      ? `The cited lines have left their place, and nothing shows whether they are now at ${candidates.map(printPlace).join(" or ")}`
      : `The cited lines were ${path ? "deleted or rewritten" : "deleted with their file"}`;
  return [{ message, path: path ?? place.path, line: replacedAt ?? place.start }];
}

/** Empty where the lines are the same code in the same context. */
export function reasonsFor(located: Located, place: Place): Reason[] {
  return [...located.reasons, ...headline(located, place)];
}

/** Never empty for a citation that needs review. The most particular come first. */
export function reasonsOf(verdicts: Verdicts, citation: Citation): Reason[] {
  const verdict = verdicts.citations.get(citation);
  if (!verdict || !needsReview(statusOf(verdicts, citation))) return [];
  const { place } = verdict;
  const located = underReview(verdicts, citation);
  // With no text to compare, nothing says that the lines were edited.
  const reasons = !located ? [] : verdict.source ? reasonsFor(located, place) : located.reasons;
  return reasons.length > 0
    ? reasons
    : [{ message: "It points at another commit than the pin", path: place.path, line: place.start }];
}

/** Each line starts with `-`, `+` or a space. None unless the cited lines were edited or deleted. */
export function citedDiff(verdicts: Verdicts, citation: Citation): string[] | undefined {
  const { source, place } = verdicts.citations.get(citation) ?? {};
  const { now, location, file } = underReview(verdicts, citation) ?? {};
  if (!place || (now !== "changed" && now !== "gone")) return undefined;
  const [before, after] = [source?.file.slice(place) ?? [], (location && file?.slice(location)) ?? []];
  const parts = diffArrays(before, after, { maxEditLength: MOST_DIFF_EDITS }) ?? [
    { removed: true, added: false, value: before },
    { removed: false, added: true, value: after },
  ];
  const indents = [...before, ...after]
    .filter((line) => line.trim())
    .map((line) => line.length - line.trimStart().length);
  const indent = indents.reduce((least, each) => Math.min(least, each), Infinity);
  return parts.flatMap(({ added, removed, value }) =>
    value.map((line) => `${added ? "+" : removed ? "-" : " "} ${line.slice(indent)}`),
  );
}
