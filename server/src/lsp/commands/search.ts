import { treeOf } from "../../actions/cite";
import { defaultScope, type Found, searchAtPin, searchCommand } from "../../actions/leads";
import type { SearchDraft } from "../../audit/editor";
import type { Owner } from "../../audit/owners";
import { Refusal } from "../../audit/refusal";
import { pinOf, plural } from "../../audit/values";
import { editAudit } from "../edits";
import type { Target } from "../protocol";
import type { Session } from "../session";
import type { TrackedAudit } from "../tracked-audit";
import { hitChoices, type ShownHit } from "./hits";
import { offerRating } from "./rate";
import { auditFor, ownerAgain, ownerChoices, withCursor } from "./targets";

export async function withNote({ ui }: Session, search: SearchDraft): Promise<SearchDraft> {
  const prompt = search.hits > 0 ? "A note on what the hits are (optional)" : "A note on what no hits means (optional)";
  return {
    ...search,
    note: (await ui.optionalInput({ title: `${plural(search.hits, "hit")} at the pin`, prompt })) || undefined,
  };
}

/** Goes round until the auditor takes a search: a refused or poor one comes back to be mended. */
export async function askSearch(session: Session, audit: TrackedAudit, title: string): Promise<SearchDraft> {
  const { ui } = session;
  const repository = await audit.repository();
  const pin = await treeOf(repository, pinOf(audit.checked.audit));
  let typed = "";
  let scope = defaultScope(audit.checked.audit);
  let prompt = "A pattern, or a whole rg command without its paths";
  for (;;) {
    typed = await ui.input({ title, prompt, value: typed });
    scope = await ui.input({
      title,
      prompt: "The scope: folders or files from the repository's root, with spaces between",
      value: scope,
    });
    let found: Found;
    try {
      found = await searchAtPin(audit.checked.audit, repository, searchCommand(typed), scope);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      prompt = error.message;
      continue;
    }
    const { search, hits } = found;
    const choices = [
      { label: `Record this search with ${plural(search.hits, "hit")}`, icon: "check", value: "record" as const },
      { label: "Change the search", icon: "edit", value: "change" as const },
      ...(await hitChoices(session, audit, pin, hits, "hits at the pin")),
    ];
    let answer: "record" | "change" | ShownHit;
    do {
      answer = await ui.pick<"record" | "change" | ShownHit>(`${search.command} in ${search.scope}`, choices);
      if (typeof answer === "object") await ui.show(answer.location);
    } while (typeof answer === "object");
    if (answer === "record") return withNote(session, search);
  }
}

export async function fileSearch(
  session: Session,
  audit: TrackedAudit,
  owner: Owner,
  search: SearchDraft,
): Promise<void> {
  audit.lastCited = owner.key;
  const rated = await offerRating(session, audit, owner, "only file the search");
  await editAudit(session, audit, "Record a search", [
    (reading) => reading.editor.addEvidence(ownerAgain(reading, owner).node, search),
    ...rated,
  ]);
}

export async function recordSearch(session: Session, given: Target): Promise<void> {
  const audit = await auditFor(session, given);
  const target = withCursor(session, audit, given);
  const search = await askSearch(session, audit, "Record a search");
  const choices = ownerChoices(audit, target.criterion).filter(({ value }) => value.type !== "step");
  const named = choices.find(
    ({ value }) =>
      given.parameter &&
      value.criterion?.id === given.criterion &&
      value.mechanism?.kind === given.mechanism &&
      value.rating?.parameter === given.parameter,
  );
  await fileSearch(session, audit, named?.value ?? (await session.ui.pick("File the search under", choices)), search);
}
