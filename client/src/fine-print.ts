// Lets addresses and fingerprints recede, so that an audit reads as prose.
import { ColorThemeKind, DecorationRangeBehavior, type Disposable, type TextEditor, ThemeColor, window } from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { GetFinePrint } from "../../server/src/lsp/protocol";
import type { Audits } from "./audits";

const SETTLE_MILLISECONDS = 50;
const HIGH_CONTRAST = [ColorThemeKind.HighContrast, ColorThemeKind.HighContrastLight];

export function dimFinePrint(client: LanguageClient, audits: Audits): Disposable[] {
  // The editor underlines whatever any provider links, with a style that outranks a decoration's.
  const plain = { textDecoration: "none !important", rangeBehavior: DecorationRangeBehavior.ClosedClosed };
  const legible = window.createTextEditorDecorationType(plain);
  const faint = window.createTextEditorDecorationType({
    ...plain,
    color: new ThemeColor("editor.foreground"),
    opacity: "0.3",
  });

  const draw = async (editor: TextEditor): Promise<void> => {
    const { uri, version } = editor.document;
    const found = audits.at(uri) ? await client.sendRequest(GetFinePrint, { uri: uri.toString() }).catch(() => []) : [];
    // An edit has moved the ranges, and brings a new draw.
    if (editor.document.version !== version) return;
    const ranges = found.map((range) => client.protocol2CodeConverter.asRange(range));
    const wanted = HIGH_CONTRAST.includes(window.activeColorTheme.kind) ? legible : faint;
    for (const type of [legible, faint]) editor.setDecorations(type, type === wanted ? ranges : []);
  };
  let timer: NodeJS.Timeout | undefined;
  const drawAll = (): unknown => window.visibleTextEditors.map(draw);
  return [
    legible,
    faint,
    audits.onDidChange(() => {
      clearTimeout(timer);
      timer = setTimeout(drawAll, SETTLE_MILLISECONDS);
    }),
    window.onDidChangeVisibleTextEditors(drawAll),
    window.onDidChangeActiveColorTheme(drawAll),
  ];
}
