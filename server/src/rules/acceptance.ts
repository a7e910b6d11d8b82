// The ways out for evidence that awaits review. Quick fixes and the accept action offer the same ones.
import { searchDraftOf } from "../audit/drafts";
import type { Change, CitationDraft, EvidenceDraft } from "../audit/editor";
import type { Citation, Evidence, Place, Search } from "../audit/model";
import type { Occurrence } from "../audit/owners";
import type { Fix } from "../audit/problem";
import { replace } from "../audit/text";
import { pinOf, plural, printLines, printPlace } from "../audit/values";
import { withoutHoldMark } from "../evidence/held-search";
import { renewQuote } from "../evidence/quote";
import type { SourceText } from "../evidence/source-text";
import { statusOf } from "../evidence/status";
import { isMentionable } from "../formats/references";
import { challengesAbsence } from "./absence";
import type { Checked } from "./rule";

export interface Acceptance {
  title: string;
  draft: EvidenceDraft;
}

export interface EditFix {
  title: string;
  change: Change;
}

export function nearby(from: Place, to: Place): string {
  return from.path === to.path ? `${to.start === to.end ? "line" : "lines"} ${printLines(to)}` : printPlace(to);
}

export function rewriting(item: Evidence, draft: EvidenceDraft): Change {
  return ({ editor }) => {
    if (item.type === "citation" && draft.type === "citation") return editor.rewriteCitation(item, draft);
    return item.type === "search" && draft.type === "search" ? editor.rewriteSearch(item, draft) : [];
  };
}

/** Other lines for a citation, with a quote that they hold. */
export function draftAt(citation: Citation, place: Place, commit: string, file: SourceText | undefined): CitationDraft {
  const old = citation.quote?.value;
  const quote = old && !file?.holds(place, old) ? (renewQuote(old, file?.slice(place) ?? []) ?? "") : undefined;
  return { type: "citation", place, commit, quote };
}

function citationAcceptances({ audit, verdicts }: Checked, citation: Citation): Acceptance[] {
  const verdict = verdicts.citations.get(citation);
  if (!verdict?.awaiting?.atPin) return [];
  const { atPin, pinnedFiles } = verdict.awaiting;
  return [atPin.location ?? [], atPin.candidates ?? []]
    .flat()
    .filter(({ path }) => citation.kind === "evidence" || citation.link || isMentionable(path))
    .map((place) => ({
      title: `Accept ${nearby(verdict.place, place)} at the pin`,
      draft: draftAt(citation, place, pinOf(audit) ?? "", pinnedFiles?.get(place.path)),
    }));
}

function searchAcceptances({ verdicts }: Checked, search: Search): Acceptance[] {
  const hits = verdicts.searches.get(search)?.atPin?.count;
  if (hits === undefined) return [];
  const title = hits === search.hits.value ? "Accept these hits" : `Accept ${plural(hits, "hit")}`;
  return [{ title, draft: { ...searchDraftOf(search), hits, note: withoutHoldMark(search.note) } }];
}

/** Only what is at the pin can be accepted, so evidence that changed after it needs a re-pin first. */
export function acceptancesOf(checked: Checked, item: Evidence): Acceptance[] {
  const { kind } = statusOf(checked.verdicts, item);
  if (kind !== "held" && kind !== "miscounted") return [];
  return item.type === "citation" ? citationAcceptances(checked, item) : searchAcceptances(checked, item);
}

/** Hits under a structural absence go through the command that asks first. */
export function acceptFixes(checked: Checked, occurrence: Occurrence): Fix[] {
  const { item } = occurrence;
  return acceptancesOf(checked, item).map(({ title, draft }) =>
    challengesAbsence(checked, occurrence)
      ? { title: `${title}…`, action: "accept", at: item.span }
      : { title, change: rewriting(item, draft) },
  );
}

export function removal({ item, owner }: Occurrence): EditFix {
  if (owner)
    return { title: `Remove this ${item.type}`, change: ({ editor }) => editor.removeEvidence(owner.node, item) };
  const path = item.type === "citation" ? item.place.path : "";
  return { title: "Remove the line numbers from this mention", change: () => [replace(item.span, path)] };
}
