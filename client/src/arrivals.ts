// The jumps that VS Code makes itself: Go to Definition, and the links in a problem or a hover. It opens them over the
// audit, with a bare cursor, and asks nobody. So they are put right on arrival.
import {
  type Disposable,
  type Location,
  type LocationLink,
  languages,
  type Range,
  Selection,
  type TextEditor,
  TextEditorSelectionChangeKind,
  type Uri,
  type ViewColumn,
  window,
} from "vscode";
import type { Middleware } from "vscode-languageclient/node";
import type { Audits } from "./audits";
import { isTabOf, showInItsGroup } from "./editor-groups";

const ARRIVAL_MILLISECONDS = 3000;
const SAME_CLICK_MILLISECONDS = 1000;

let linkFollowedAt = 0;

/** Ctrl+click on a citation both follows its link and goes to its definition. The link's jump is enough. */
export function noteLinkFollowed(): void {
  linkFollowedAt = Date.now();
}

interface Origin {
  audit: Uri;
  column: ViewColumn;
  /** None while the audit is the active editor. */
  leftAt?: number;
}

function relatedTo(audit: Uri): Location[] {
  return languages
    .getDiagnostics(audit)
    .flatMap(({ source, relatedInformation = [] }) => (source === "auditlens" ? relatedInformation : []))
    .map(({ location }) => location);
}

async function moveBeside(audits: Audits, { audit, column }: Origin, code: Uri, selection: Range): Promise<void> {
  await window.showTextDocument(audit, { viewColumn: column, preview: false });
  await showInItsGroup(audits, code, { selection }, column);
  const tabs = window.tabGroups.all.find(({ viewColumn }) => viewColumn === column)?.tabs ?? [];
  await window.tabGroups.close(
    tabs.filter((tab) => isTabOf(tab, code) && !tab.isPinned),
    true,
  );
}

export function watchArrivals(audits: Audits, subscriptions: Disposable[]): Middleware {
  let origin: Origin | undefined;
  let definitions: Location[] = [];

  const destinationOf = ({ document, selection, viewColumn }: TextEditor): Location | undefined => {
    if (!origin?.leftAt || Date.now() > origin.leftAt + ARRIVAL_MILLISECONDS || !viewColumn) return undefined;
    if (viewColumn !== origin.column && !selection.isEmpty) return undefined;
    return [...definitions, ...relatedTo(origin.audit)].find(
      ({ uri, range }) => uri.toString() === document.uri.toString() && range.start.isEqual(selection.start),
    );
  };
  const follow = (): void => {
    const editor = window.activeTextEditor;
    // A peek's editor is in no group, and the audit is still in view around it.
    if (!editor?.viewColumn) return;
    if (audits.at(editor.document.uri)) {
      origin = { audit: editor.document.uri, column: editor.viewColumn };
      return;
    }
    if (origin) origin.leftAt ??= Date.now();
    const [from, destination] = [origin, destinationOf(editor)];
    if (!from || !destination) return;
    origin = undefined;
    definitions = [];
    const range = editor.document.validateRange(destination.range);
    if (editor.viewColumn === from.column) void moveBeside(audits, from, destination.uri, range);
    else editor.selection = new Selection(range.start, range.end);
  };
  subscriptions.push(
    audits.onDidChange(() => origin ?? follow()),
    window.onDidChangeActiveTextEditor(follow),
    window.onDidChangeTextEditorViewColumn(follow),
    window.onDidChangeTextEditorSelection(({ kind }) => kind === TextEditorSelectionChangeKind.Mouse || follow()),
  );
  return {
    async provideDefinition(document, position, token, next) {
      const askedAt = Date.now();
      const links = (await next(document, position, token)) as LocationLink[] | null;
      if (linkFollowedAt > askedAt - SAME_CLICK_MILLISECONDS) return null;
      if (audits.at(document.uri))
        definitions = (links ?? []).map(({ targetUri, targetRange }) => ({ uri: targetUri, range: targetRange }));
      return links;
    },
  };
}
