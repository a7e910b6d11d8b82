import { type Disposable, StatusBarAlignment, window } from "vscode";
import type { Audits } from "./audits";

export function showStatus(audits: Audits): Disposable[] {
  const item = window.createStatusBarItem("auditlens.score", StatusBarAlignment.Left);
  item.name = "Audit Lens score";
  item.command = "auditlens.audits.focus";
  const update = (): void => {
    const uri = window.activeTextEditor?.document.uri;
    const summary = audits.at(uri) ?? audits.over(uri)[0] ?? audits.all[0];
    if (!summary) {
      item.hide();
      return;
    }
    const { score, progress, errors, toReview, tooltip } = summary;
    const parts = [
      `$(shield) ${score}`,
      progress,
      !progress && errors > 0 && `$(error) ${errors}`,
      toReview > 0 && `$(eye) ${toReview} to review`,
    ];
    item.text = parts.filter(Boolean).join(" · ");
    item.tooltip = tooltip;
    item.show();
  };
  return [item, audits.onDidChange(update), window.onDidChangeActiveTextEditor(update)];
}
