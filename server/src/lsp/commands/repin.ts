import { basename } from "node:path";
import { planRepin, summarizeRepin } from "../../actions/repin";
import { Refusal } from "../../audit/refusal";
import { plural, shortSha, today } from "../../audit/values";
import { loadInEditor, writeText } from "../edits";
import { CloseDiff, ShowDiff, type Target } from "../protocol";
import type { Session } from "../session";
import { holdDraft } from "../virtual-documents";
import { auditFor } from "./targets";

export async function repin(session: Session, target: Target): Promise<void> {
  const { ui, connection, isRichClient } = session;
  const audit = await auditFor(session, target);
  await loadInEditor(session, audit);
  const repository = await audit.repository();
  for (let revision = "HEAD"; ; ) {
    const reading = audit.checked;
    const plan = await planRepin(reading, repository, revision, today());
    const isSame = plan.text === reading.text;
    const draft = holdDraft(basename(audit.path), plan.text);
    const hasPreview = isRichClient && !isSame;
    if (hasPreview)
      await connection.sendRequest(ShowDiff, {
        title: `${basename(audit.path)} re-pinned to ${shortSha(plan.commit)} (preview)`,
        left: audit.uri,
        right: draft.uri,
      });

    const detail =
      plan.held.length > 0
        ? `${plural(plan.held.length, "item")} will be errors until you accept or remove each.`
        : "No evidence changed.";
    const question = isSame
      ? `The audit is already pinned to ${shortSha(plan.commit)}. Uncommitted changes cannot be pinned.`
      : `Re-pin to ${summarizeRepin(plan)}. ${detail}`;
    const answers = [...(isSame ? [] : ["Re-pin"]), ...(isRichClient ? ["Choose another commit…"] : []), "Cancel"];
    const answer = await ui.ask(question, answers);
    if (hasPreview) await connection.sendRequest(CloseDiff, { right: draft.uri });
    draft.release();

    if (answer === "Choose another commit…") {
      revision = await ui.input({ title: "Re-pin", prompt: "A commit, tag or branch", value: revision });
      continue;
    }
    if (answer !== "Re-pin") return;
    if (audit.document.getText() !== reading.text)
      throw new Refusal("The audit was edited during the preview, so it was not re-pinned. Re-pin again.");
    return writeText(session, audit, `Re-pin to ${shortSha(plan.commit)}`, plan.text);
  }
}
