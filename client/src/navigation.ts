import { type Disposable, extensions, languages, window } from "vscode";
import { DocumentLinkRequest, type LanguageClient } from "vscode-languageclient/node";
import type { Audits } from "./audits";

const MARKDOWN_SETTLES_MILLISECONDS = [500, 3000];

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
