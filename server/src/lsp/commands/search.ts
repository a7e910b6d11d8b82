import { addLimitation } from "../../actions/limitations";
import { hasRecorded, recordSearch } from "../../actions/search";
import type { SearchDraft } from "../../audit/editor";
import { type Owner, targetOf } from "../../audit/owners";
import { PLACEHOLDER } from "../../audit/values";
import type { Target } from "../protocol";
import type { Session } from "../session";
import type { TrackedAudit } from "../tracked-audit";
import type { Choice } from "../ui";
import { askRating, awaitsRating } from "./ask-rating";
import { askDraft, type SearchAnswers, withNote } from "./ask-search";
import { rehearse, submit } from "./submit";
import { auditFor, ownerChoices, targetAgain, withCursor } from "./targets";

/** What the search could be filed under. */
export function searchOwners(audit: TrackedAudit, search: SearchDraft, criterion?: string): Choice<Owner>[] {
  return ownerChoices(audit, criterion).filter(({ value }) => value.type !== "step" && !hasRecorded(value, search));
}

export async function fileSearch(
  session: Session,
  audit: TrackedAudit,
  owner: Owner,
  search: SearchAnswers,
): Promise<void> {
  audit.lastCited = owner.key;
  const rated = awaitsRating(session, owner)
    ? await askRating(session, audit, owner.target, { otherwise: "only file the search", bringsSearch: true })
    : [];
  await submit(session, audit, "Record a search", [
    recordSearch({ target: targetAgain(audit, owner), ...search }),
    ...rated,
  ]);
}

export async function recordSearchCommand(session: Session, given: Target): Promise<void> {
  const audit = await auditFor(session, given);
  const { criterion } = withCursor(session, audit, given);
  // Whatever keeps this edit from the audit as a whole keeps out a search too.
  await rehearse(audit, addLimitation({ text: PLACEHOLDER }));
  const search = await askDraft(session, audit, "Record a search");
  const answers = await withNote(session, search);
  const choices = searchOwners(audit, search, criterion);
  const named = given.parameter && targetOf(given.criterion ?? "", given.mechanism, given.parameter);
  const owner = choices.find(({ value }) => value.target === named)?.value;
  await fileSearch(session, audit, owner ?? (await session.ui.pick("File the search under", choices)), answers);
}
