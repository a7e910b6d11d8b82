// Accepts or removes evidence that a person has before them. Lines that several claims cite are read only once.
import { otherCommit } from "../audit/drafts";
import type { Change, EvidenceDraft } from "../audit/editor";
import type { Audit, Evidence } from "../audit/model";
import { type Occurrence, occurrencesOf } from "../audit/owners";
import { Refusal } from "../audit/refusal";
import { printPlace, samePlace } from "../audit/values";
import { heldSince } from "../evidence/held-search";
import { challengesAbsence } from "../rules/absence";
import { acceptancesOf, removal, rewriting } from "../rules/acceptance";
import { releaseCitedLeads } from "../rules/leads";
import type { Checked } from "../rules/rule";
import type { Request } from "./action";

/** All that an item says of the code. Accepting it gives it another identity. */
export function identityOf(audit: Audit, item: Evidence): string {
  return JSON.stringify(
    item.type === "citation"
      ? [item.kind, printPlace(item.place), otherCommit(audit, item), item.quote?.value]
      : [item.command.value, item.scope.value, item.hits.value, heldSince(item)],
  );
}

/** What can be accepted along with an item, itself included: the same lines or search, last read at the same commit. */
export function sameLinesAs(checked: Checked, item: Evidence): Occurrence[] {
  const { audit, verdicts } = checked;
  const linesOf = (each: Evidence): string => {
    const verdict = each.type === "citation" ? verdicts.citations.get(each) : undefined;
    return verdict ? `${printPlace(verdict.place)} ${verdict.awaiting?.commit}` : identityOf(audit, each);
  };
  if (acceptancesOf(checked, item).length === 0) return [];
  const lines = linesOf(item);
  const alike = occurrencesOf(audit).filter(
    (each) =>
      linesOf(each.item) === lines && acceptancesOf(checked, each.item).length > 0 && !challengesAbsence(checked, each),
  );
  return alike.some((each) => each.item === item) ? alike : [];
}

/** The change finds the item anew, since the changes before it move the text. */
function changeTo({ audit }: Checked, { item, owner }: Occurrence, change: (found: Occurrence) => Change): Change {
  const isAlike = (within: Audit) => (each: Occurrence) =>
    each.owner?.target === owner?.target && identityOf(within, each.item) === identityOf(audit, item);
  const index = occurrencesOf(audit)
    .filter(isAlike(audit))
    .findIndex((each) => each.item === item);
  return (latest) => {
    const found = occurrencesOf(latest.audit).filter(isAlike(latest.audit))[index];
    if (!found || latest.audit.commit?.value !== audit.commit?.value)
      throw new Refusal("That evidence was edited or re-pinned meanwhile, so nothing was changed.");
    return change(found)(latest);
  };
}

/** `choice` counts among the item's `acceptancesOf`. */
export function acceptEverywhere(checked: Checked, item: Evidence, choice: number): Request {
  const chosen = acceptancesOf(checked, item)[choice]?.draft;
  if (!chosen) throw new Refusal("This evidence has nothing at the pin to accept.");
  const isChosen = (draft: EvidenceDraft): boolean =>
    draft.type === "search" || (chosen.type === "citation" && samePlace(draft.place, chosen.place));
  // Last first, so that an accepted item does not renumber its twins.
  const changes = sameLinesAs(checked, item)
    .toReversed()
    .flatMap((each) => {
      const draft = acceptancesOf(checked, each.item).find((offer) => isChosen(offer.draft))?.draft;
      return draft ? changeTo(checked, each, (found) => rewriting(found.item, draft)) : [];
    });
  return { input: {}, plan: async () => [...changes, releaseCitedLeads] };
}

export function removeHere(checked: Checked, item: Evidence): Request {
  const changes = occurrencesOf(checked.audit)
    .filter((each) => each.item === item)
    .map((each) => changeTo(checked, each, (found) => removal(found).change));
  return { input: {}, plan: async () => changes };
}
