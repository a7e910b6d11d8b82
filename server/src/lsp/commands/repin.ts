import { basename } from "node:path";
import { planRepin, summarizeRepin } from "../../actions/repin";
import { Refusal } from "../../audit/refusal";
import { shortSha, today } from "../../audit/values";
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
  for (let revision: string | undefined; ; ) {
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
      plan.held.length + plan.leads.length > 0
        ? "What changed stays an error until you accept or remove it."
        : "No evidence changed.";
    const choices = [
      ...(isSame ? [] : [{ label: "Re-pin", detail, icon: "pin", value: "repin" }]),
      ...(isRichClient ? [{ label: "Choose another commit…", icon: "git-commit", value: "other" }] : []),
      { label: "Cancel", icon: "close", value: "cancel" },
    ];
    const title = isSame
      ? `Already pinned to ${shortSha(plan.commit)}; changes must be committed first`
      : `Re-pin to ${summarizeRepin(plan)}`;
    const moves = plan.relocations.length > 0 ? [`Moved to another file: ${plan.relocations.join(", ")}.`] : [];
    const answer = await ui
      .pick(title, choices, { footer: { heading: "note", text: [...plan.notices, ...moves].join(" ") } })
      .finally(async () => {
        if (hasPreview) await connection.sendRequest(CloseDiff, { right: draft.uri });
        draft.release();
      });

    if (answer === "other") {
      const question = { title: "Re-pin", prompt: "A commit, tag or branch", ifEmpty: "Name the commit to move to." };
      revision = (await ui.input({ ...question, value: revision ?? "HEAD" })).trim();
      continue;
    }
    if (answer !== "repin") return;
    if (audit.document.getText() !== reading.text)
      throw new Refusal("The audit was edited during the preview, so it was not re-pinned. Re-pin again.");
    await writeText(session, audit, `Re-pin to ${shortSha(plan.commit)}`, plan.text);
    if (plan.notices.length > 0) ui.tell(plan.notices.join(" "));
    return;
  }
}
