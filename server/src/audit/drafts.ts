import type { CitationDraft, EvidenceDraft, SearchDraft } from "./editor";
import type { Audit, Citation, Evidence, Search } from "./model";

/** The commit that a citation names for itself, where that is not the audit's pin. */
export function otherCommit(audit: Audit, { commit }: Citation): string | undefined {
  const isPin = commit === undefined || (commit.length >= 7 && audit.commit?.value.startsWith(commit));
  return isPin ? undefined : commit;
}

export function searchDraftOf({ command, scope, hits, note }: Search): SearchDraft {
  return { type: "search", command: command.value, scope: scope.value, hits: hits.value, note };
}

/** An item of evidence as it would be written anew. */
export function draftOf(audit: Audit, item: Evidence): EvidenceDraft {
  return item.type === "search" ? searchDraftOf(item) : citationDraftOf(audit, item);
}

export function citationDraftOf(audit: Audit, item: Citation): CitationDraft {
  const commit = otherCommit(audit, item);
  return {
    type: "citation",
    place: item.place,
    commit: commit ?? audit.commit?.value ?? "",
    awaitsReview: commit !== undefined,
    quote: item.quote?.value,
    note: item.note,
  };
}
