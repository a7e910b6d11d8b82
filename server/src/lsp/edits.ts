// Turns changes to an audit into edits for the editor: one undo step, against the version that was read.
import type { WorkspaceEdit } from "vscode-languageserver";
import { editsBetween } from "../actions/text-edits";
import { Refusal } from "../audit/refusal";
import { Load } from "./protocol";
import type { Session } from "./session";
import type { TrackedAudit } from "./tracked-audit";

export function workspaceEdit({ client }: Session, audit: TrackedAudit, text: string): WorkspaceEdit {
  const { uri, document } = audit;
  const edits = editsBetween(document.getText(), text).map((edit) => ({
    range: audit.range(edit),
    newText: edit.text,
  }));
  if (!client.workspace?.workspaceEdit?.documentChanges) return { changes: { [uri]: edits } };
  return { documentChanges: [{ textDocument: { uri, version: audit.isOpen ? document.version : null }, edits }] };
}

export async function loadInEditor({ connection, isRichClient }: Session, audit: TrackedAudit): Promise<void> {
  if (isRichClient && !audit.isOpen) await connection.sendRequest(Load, { uri: audit.uri });
}

export async function writeText(session: Session, audit: TrackedAudit, label: string, text: string): Promise<void> {
  if (text === audit.document.getText()) return;
  const { applied } = await session.connection.workspace.applyEdit({
    label,
    edit: workspaceEdit(session, audit, text),
  });
  if (!applied)
    throw new Refusal("The audit was changed meanwhile, or cannot be written, so nothing was edited. Try again.");
}
