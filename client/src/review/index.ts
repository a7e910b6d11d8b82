// Opens a review view for each audit, and brings it back after a reload.
import { type Disposable, type ExtensionContext, Uri, ViewColumn, type WebviewPanel, window, workspace } from "vscode";
import { ShowReview } from "../../../server/src/lsp/protocol";
import type { Start } from "../../../server/src/lsp/review/messages";
import type { Audits } from "../audits";
import type { Server } from "../server";
import { ReviewPanel } from "./panel";

const VIEW_TYPE = "auditlens.review";

export function registerReview({ extensionUri }: ExtensionContext, server: Server, audits: Audits): Disposable[] {
  const panels = new Map<string, ReviewPanel>();
  const keyOf = (uri: string): string => Uri.parse(uri).toString();
  const adopt = (panel: WebviewPanel, uri: string, start?: Start): void => {
    panels.get(keyOf(uri))?.panel.dispose();
    panels.set(keyOf(uri), new ReviewPanel(panel, uri, server, audits, extensionUri, start));
    panel.onDidDispose(() => panels.delete(keyOf(uri)));
  };
  server.onClient((client) =>
    client.onRequest(ShowReview, ({ uri, ...start }) => {
      const open = panels.get(keyOf(uri));
      const options = { enableFindWidget: true, retainContextWhenHidden: true };
      if (open) open.goTo(start);
      else adopt(window.createWebviewPanel(VIEW_TYPE, "Review", ViewColumn.Active, options), uri, start);
    }),
  );
  return [
    window.registerWebviewPanelSerializer(VIEW_TYPE, {
      async deserializeWebviewPanel(panel, state: { uri?: unknown } | undefined) {
        if (typeof state?.uri !== "string") return void panel.dispose();
        adopt(panel, state.uri);
        // The server learns of an audit with an unusual name only once it is loaded.
        await Promise.allSettled([workspace.openTextDocument(Uri.parse(state.uri))]);
      },
    }),
    audits.onDidChange((changed) => {
      for (const [key, panel] of panels) if (!changed || keyOf(changed) === key) panel.changed();
    }),
  ];
}
