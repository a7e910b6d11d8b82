import type { InlayHint, InlayHintParams } from "vscode-languageserver";
import { gainAfterCaps } from "../actions/explain";
import type { Session } from "./session";

/** An improvement's true gain, beside the stated one. */
export function inlayHints({ workspace }: Session, { textDocument }: InlayHintParams): InlayHint[] {
  const audit = workspace.auditAt(textDocument.uri);
  if (!audit) return [];
  const { audit: model, text } = audit.checked;
  return model.improvements.flatMap((change) => {
    const label = gainAfterCaps(model, change);
    const stated = /^,[^,]*?before\s+caps/i.exec(text.slice(change.span.end, change.span.end + 40))?.[0] ?? "";
    return label
      ? { position: audit.document.positionAt(change.span.end + stated.length), label, paddingLeft: true }
      : [];
  });
}
