import type { EvidenceDraft } from "./editor";
import type { Audit, Citation, Evidence } from "./model";

/** The commit that a citation names for itself, where that is not the audit's pin. */
export function otherCommit(audit: Audit, { commit }: Citation): string | undefined {
  const isPin = commit === undefined || (commit.length >= 7 && audit.commit?.value.startsWith(commit));
  return isPin ? undefined : commit;
}

/** An item of evidence as it would be written anew. */
export function draftOf(audit: Audit, item: Evidence): EvidenceDraft {
  const { note } = item;
  if (item.type === "search")
    return { type: "search", command: item.command.value, scope: item.scope.value, hits: item.hits.value, note };
  const commit = otherCommit(audit, item);
  return {
    type: "citation",
    place: item.place,
    commit: commit ?? audit.commit?.value ?? "",
    awaitsReview: commit !== undefined,
    quote: item.quote?.value,
    note,
  };
}
