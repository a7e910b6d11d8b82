// "Cite this" over the selected lines, once the selection has settled. No lens follows a bare cursor.
import {
  CodeLens,
  type Disposable,
  EventEmitter,
  languages,
  type Range,
  type TextDocument,
  window,
  workspace,
} from "vscode";
import { SCHEME } from "../../server/src/lsp/protocol";
import type { Audits } from "./audits";

const SETTLE_MILLISECONDS = 350;

export function registerSelectionLens(audits: Audits): Disposable[] {
  const changed = new EventEmitter<void>();
  let shown: { document: TextDocument; range: Range; lens: CodeLens } | undefined;
  let timer: NodeJS.Timeout | undefined;

  const settle = (): void => {
    const editor = window.activeTextEditor;
    const isWanted =
      editor &&
      !editor.selection.isEmpty &&
      audits.over(editor.document.uri).length > 0 &&
      workspace.getConfiguration("auditlens").get("lenses.selection", true);
    if (isWanted ? shown?.document === editor.document && shown.range.isEqual(editor.selection) : !shown) return;
    // With no arguments, a lens that lags behind still cites what is selected now.
    const command = { title: "Cite this", command: "auditlens.cite" };
    shown = isWanted
      ? {
          document: editor.document,
          range: editor.selection,
          lens: new CodeLens(editor.document.lineAt(editor.selection.start).range, command),
        }
      : undefined;
    changed.fire();
  };
  const settleSoon = (): void => {
    clearTimeout(timer);
    timer = setTimeout(settle, SETTLE_MILLISECONDS);
  };
  return [
    languages.registerCodeLensProvider([{ scheme: "file" }, { scheme: SCHEME }], {
      onDidChangeCodeLenses: changed.event,
      provideCodeLenses: (document) => (shown?.document === document ? [shown.lens] : []),
    }),
    window.onDidChangeTextEditorSelection(settleSoon),
    window.onDidChangeActiveTextEditor(settleSoon),
    workspace.onDidChangeConfiguration(settleSoon),
    audits.onDidChange(settleSoon),
  ];
}
