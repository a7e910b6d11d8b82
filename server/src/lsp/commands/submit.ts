// Hands a command's answers to the actions.
import { MessageType } from "vscode-languageserver";
import { type ActionContext, perform, planAll, type Request } from "../../actions/action";
import { applyChanges } from "../../actions/change";
import { Refusal } from "../../audit/refusal";
import { obstacleToFigures, wrongFigures } from "../../rules/figures";
import { loadInEditor, writeText } from "../edits";
import type { Session } from "../session";
import type { TrackedAudit } from "../tracked-audit";

/** The arguments that hold what a person typed. */
const TYPED = ["command", "scope", "note", "finding", "next", "reason", "label", "text"];

export async function contextOf(audit: TrackedAudit): Promise<ActionContext> {
  return { repository: await audit.repository(), reading: audit.checked };
}

/** Tries an edit and writes nothing, so that a refusal comes before the questions. */
export async function rehearse(audit: TrackedAudit, ...requests: Request[]): Promise<void> {
  await perform(await contextOf(audit), ...requests);
}

/** Returns once the user wants to try again. */
async function keepAnswers({ ui }: Session, refusal: Refusal, answers: unknown[]): Promise<void> {
  const choices = [
    { label: "Try again", detail: refusal.message, icon: "refresh", value: "retry" },
    { label: "Copy my answers", icon: "copy", value: "copy" },
  ];
  const placeholder = "Correct the audit, then try again. Escape discards your answers.";
  while ((await ui.pick("Your answers are not in the audit yet", choices, { placeholder })) === "copy")
    await ui.copy(answers.join("\n"));
}

/** One undo step, made on the audit as it is now, which may not be as it was before a prompt. */
export async function submit(session: Session, audit: TrackedAudit, label: string, requests: Request[]): Promise<void> {
  const answers = requests.flatMap(({ input }) => TYPED.flatMap((key) => input[key] ?? []));
  for (;;) {
    try {
      await loadInEditor(session, audit);
      const changes = await planAll(await contextOf(audit), requests);
      const changed = applyChanges(audit.checked, changes);
      await writeText(session, audit, label, changed.text);
      const obstacle = wrongFigures(changed).length > 0 && obstacleToFigures(changed);
      if (obstacle) session.ui.tell(obstacle, MessageType.Warning);
      return;
    } catch (error) {
      if (!(error instanceof Refusal) || answers.length === 0 || !session.isRichClient) throw error;
      await keepAnswers(session, error, answers);
    }
  }
}
