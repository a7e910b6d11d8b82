import {
  type DecorationRenderOptions,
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
import { GetMarks, type Mark } from "../../server/src/lsp/protocol";
import type { Audits } from "./audits";
import type { Server } from "./server";

const SETTLE_MILLISECONDS = 50;

export function showGutterMarks(context: ExtensionContext, server: Server, audits: Audits): Disposable[] {
  // A gutter image cannot take a theme's colour, so each has a light and a dark form.
  const decoration = (name: string, colour: string, more?: DecorationRenderOptions): TextEditorDecorationType =>
    window.createTextEditorDecorationType({
      light: { gutterIconPath: context.asAbsolutePath(`client/media/${name}-light.svg`) },
      dark: { gutterIconPath: context.asAbsolutePath(`client/media/${name}-dark.svg`) },
      gutterIconSize: "contain",
      overviewRulerColor: new ThemeColor(colour),
      overviewRulerLane: OverviewRulerLane.Left,
      ...more,
    });
  const types: Record<Mark["kind"], TextEditorDecorationType> = {
    cited: decoration("cited", "editorOverviewRuler.infoForeground"),
    stale: decoration("stale", "editorOverviewRuler.warningForeground"),
    lead: decoration("lead", "editorOverviewRuler.warningForeground"),
    unchecked: decoration("unchecked", "disabledForeground"),
    compared: decoration("cited", "editorOverviewRuler.infoForeground", {
      isWholeLine: true,
      backgroundColor: new ThemeColor("editor.rangeHighlightBackground"),
      borderColor: new ThemeColor("editorInfo.foreground"),
      borderStyle: "solid",
      borderWidth: "0 0 0 3px",
    }),
  };

  const draw = async (editor: TextEditor): Promise<void> => {
    const { uri } = editor.document;
    const isWanted = audits.over(uri).length > 0 && workspace.getConfiguration("auditlens").get("gutterMarks", true);
    const marks = isWanted
      ? await (await server.client()).sendRequest(GetMarks, { uri: uri.toString() }).catch(() => [])
      : [];
    for (const [kind, type] of Object.entries(types)) {
      const own = marks.filter((mark) => mark.kind === kind);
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
    ...Object.values(types),
    audits.onDidChange(drawSoon),
    window.onDidChangeVisibleTextEditors(drawSoon),
    workspace.onDidChangeConfiguration(drawSoon),
  ];
}
