import {
  type Disposable,
  type ExtensionContext,
  OverviewRulerLane,
  Range,
  type TextEditor,
  type TextEditorDecorationType,
  ThemeColor,
  window,
  workspace,
} from "vscode";
import { GetMarks } from "../../server/src/lsp/protocol";
import type { Audits } from "./audits";
import type { Server } from "./server";

const SETTLE_MILLISECONDS = 50;

export function showGutterMarks(context: ExtensionContext, server: Server, audits: Audits): Disposable[] {
  // A gutter image cannot take a theme's colour, so each has a light and a dark form.
  const decoration = (name: string, colour: string): TextEditorDecorationType =>
    window.createTextEditorDecorationType({
      light: { gutterIconPath: context.asAbsolutePath(`client/media/${name}-light.svg`) },
      dark: { gutterIconPath: context.asAbsolutePath(`client/media/${name}-dark.svg`) },
      gutterIconSize: "contain",
      overviewRulerColor: new ThemeColor(colour),
      overviewRulerLane: OverviewRulerLane.Left,
    });
  const cited = decoration("cited", "editorOverviewRuler.infoForeground");
  const stale = decoration("stale", "editorOverviewRuler.warningForeground");
  const lead = decoration("lead", "editorOverviewRuler.warningForeground");

  const draw = async (editor: TextEditor): Promise<void> => {
    const { uri } = editor.document;
    const isWanted = audits.over(uri).length > 0 && workspace.getConfiguration("auditlens").get("gutterMarks", true);
    const marks = isWanted
      ? await (await server.client()).sendRequest(GetMarks, { uri: uri.toString() }).catch(() => [])
      : [];
    for (const type of [cited, stale, lead]) {
      const own = marks.filter((mark) => type === (mark.isLead ? lead : mark.stale ? stale : cited));
      editor.setDecorations(
        type,
        own.map(({ range }) => new Range(range.start.line, 0, range.end.line, 0)),
      );
    }
  };
  let timer: NodeJS.Timeout | undefined;
  const drawSoon = (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => window.visibleTextEditors.map(draw), SETTLE_MILLISECONDS);
  };
  return [
    cited,
    stale,
    lead,
    audits.onDidChange(drawSoon),
    window.onDidChangeVisibleTextEditors(drawSoon),
    workspace.onDidChangeConfiguration(drawSoon),
  ];
}
