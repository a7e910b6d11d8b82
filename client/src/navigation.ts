// Two things that VS Code does differently from what an auditor needs.
import {
  type Disposable,
  type ExtensionContext,
  extensions,
  type LocationLink,
  languages,
  Selection,
  TextEditorSelectionChangeKind,
  window,
} from "vscode";
import { DocumentLinkRequest, type LanguageClient, type Middleware } from "vscode-languageclient/node";
import type { Audits } from "./audits";

const ARRIVAL_MILLISECONDS = 3000;
const MARKDOWN_SETTLES_MILLISECONDS = [500, 3000];

/** Go to Definition puts a bare cursor at the target's start. This selects the cited lines once it is there. */
export function selectOnArrival(context: ExtensionContext): Middleware {
  let expected: { links: LocationLink[]; until: number } | undefined;
  const arrive = (): void => {
    const editor = window.activeTextEditor;
    if (!editor || !expected || Date.now() > expected.until || !editor.selection.isEmpty) return;
    const link = expected.links.find(
      ({ targetUri, targetRange }) =>
        targetUri.toString() === editor.document.uri.toString() && targetRange.start.isEqual(editor.selection.start),
    );
    if (!link) return;
    expected = undefined;
    const { start, end } = editor.document.validateRange(link.targetRange);
    editor.selection = new Selection(start, end);
  };
  context.subscriptions.push(
    window.onDidChangeActiveTextEditor(arrive),
    window.onDidChangeTextEditorSelection(({ kind }) => kind === TextEditorSelectionChangeKind.Mouse || arrive()),
  );
  return {
    async provideDefinition(document, position, token, next) {
      const links = (await next(document, position, token)) as LocationLink[] | null;
      expected = links?.length ? { links, until: Date.now() + ARRIVAL_MILLISECONDS } : undefined;
      return links;
    },
  };
}

/**
 * Where two providers link the same text, the one registered last wins. VS Code's Markdown server may start after
 * ours, and would send a citation to the browser, so ours is registered again behind it.
 */
export function keepLinksOnTop(client: LanguageClient, audits: Audits): Disposable[] {
  let registration: Disposable | undefined;
  let isScheduled = false;
  const register = (): void => {
    registration?.dispose();
    registration = languages.registerDocumentLinkProvider(
      { scheme: "file", language: "markdown" },
      {
        provideDocumentLinks: (document, token) =>
          audits.at(document.uri)
            ? client.getFeature(DocumentLinkRequest.method).getProvider(document)?.provideDocumentLinks(document, token)
            : [],
      },
    );
  };
  const afterMarkdownStarts = async (): Promise<void> => {
    const document = window.activeTextEditor?.document;
    if (isScheduled || document?.languageId !== "markdown" || !audits.at(document.uri)) return;
    isScheduled = true;
    await extensions.getExtension("vscode.markdown-language-features")?.activate();
    register();
    for (const delay of MARKDOWN_SETTLES_MILLISECONDS) setTimeout(register, delay);
  };
  return [
    window.onDidChangeActiveTextEditor(afterMarkdownStarts),
    audits.onDidChange(afterMarkdownStarts),
    { dispose: () => registration?.dispose() },
  ];
}
