// The questions that make a search.
import { treeOf } from "../../actions/commits";
import { defaultScope, draftSearch, type Found, searchCommand } from "../../actions/search";
import type { SearchDraft } from "../../audit/editor";
import { Refusal } from "../../audit/refusal";
import { pinOf, plural } from "../../audit/values";
import type { Session } from "../session";
import type { TrackedAudit } from "../tracked-audit";
import { hitChoices, type ShownHit } from "./hits";
import { contextOf } from "./submit";

export type SearchAnswers = Pick<SearchDraft, "command" | "scope" | "note">;

export async function withNote({ ui }: Session, { command, scope, hits }: SearchDraft): Promise<SearchAnswers> {
  const prompt = hits > 0 ? "A note on what the hits are (optional)" : "A note on what no hits means (optional)";
  return { command, scope, note: await ui.optionalInput({ title: `${plural(hits, "hit")} at the pin`, prompt }) };
}

/** Goes round until the auditor takes a search: a refused or poor one comes back to be corrected. */
export async function askDraft(session: Session, audit: TrackedAudit, title: string): Promise<SearchDraft> {
  const { ui } = session;
  const pin = await treeOf(await audit.repository(), pinOf(audit.checked.audit));
  let typed = "";
  let scope: string | undefined;
  let prompt = "A pattern, or a whole rg command";
  for (;;) {
    typed = await ui.input({ title, prompt, value: typed, ifEmpty: "A search needs a pattern." });
    const command = searchCommand(typed);
    scope = await ui.input({
      title,
      prompt: "The scope: folders or files from the repository's root, with spaces between",
      value: scope ?? defaultScope(audit.checked.audit, command),
      ifEmpty: "A search needs a scope. The whole repository is a dot: .",
    });
    let found: Found;
    try {
      found = await draftSearch(await contextOf(audit), { command, scope: scope.trim() });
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
    if (answer === "record") return search;
  }
}

export async function askSearch(session: Session, audit: TrackedAudit, title: string): Promise<SearchAnswers> {
  return withNote(session, await askDraft(session, audit, title));
}
