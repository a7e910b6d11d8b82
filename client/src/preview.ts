import { commands, type Disposable, Uri, ViewColumn, type WebviewPanel, window } from "vscode";
import { GetPreview } from "../../server/src/lsp/protocol";
import type { Audits } from "./audits";
import { targetOf } from "./commands";
import type { Server } from "./server";
import { withoutIcons } from "./text";

const SETTLE_MILLISECONDS = 200;

const STYLE = `
  body { max-width: 60em; line-height: 1.55; padding: 1em 1.5em; font-size: 14px; overflow-wrap: break-word; }
  svg { max-width: 100%; height: auto; }
  h1, h2 { border-bottom: 1px solid var(--vscode-panel-border); padding-bottom: 0.2em; }
  table { border-collapse: collapse; display: block; overflow-x: auto; }
  th, td { border: 1px solid var(--vscode-panel-border); padding: 0.25em 0.6em; text-align: left; }
  @media (max-width: 50em) {
    body { padding: 0.5em 1em; }
    table { font-size: 12px; }
    th, td { padding: 0.2em 0.3em; }
  }`;

function page(body: string): string {
  const policy = "default-src 'none'; style-src 'unsafe-inline'";
  return `<!DOCTYPE html><html><head><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="${policy}"><style>${STYLE}</style></head><body>${body}</body></html>`;
}

export function registerPreview(server: Server, audits: Audits): Disposable[] {
  const panels = new Map<string, { panel: WebviewPanel; timer?: NodeJS.Timeout }>();

  const draw = async (uri: string): Promise<void> => {
    const body = await (await server.client()).sendRequest(GetPreview, { uri });
    const panel = panels.get(uri)?.panel;
    if (panel) panel.webview.html = page(body ?? "<p>This file is no longer an audit.</p>");
  };
  const open = async (argument: unknown): Promise<WebviewPanel | undefined> => {
    const { audit, uri: active } = targetOf(argument);
    const named = Uri.parse(audit ?? active ?? "untitled:");
    const choices = audits.all.map((each) => ({
      label: withoutIcons(each.file),
      description: withoutIcons([each.name, each.score, each.date].filter(Boolean).join(" · ")),
      summary: each,
    }));
    const summary =
      audits.at(named) ??
      (choices.length === 1
        ? choices[0]
        : await window.showQuickPick(choices, { title: "Preview which audit?", matchOnDescription: true })
      )?.summary;
    if (!summary) return undefined;
    const { uri, name, file } = summary;
    const title = `Preview: ${audits.all.length > 1 ? file : name}`;
    const beside = { viewColumn: ViewColumn.Beside, preserveFocus: true };
    const panel =
      panels.get(uri)?.panel ??
      window.createWebviewPanel("auditlens.preview", title, beside, {
        localResourceRoots: [],
        enableFindWidget: true,
      });
    panel.reveal(undefined, true);
    panel.onDidDispose(() => panels.delete(uri));
    panels.set(uri, { panel });
    await draw(uri);
    return panel;
  };
  const follow = (changed: string | undefined): void => {
    for (const [uri, entry] of panels) {
      if (changed && changed !== uri) continue;
      clearTimeout(entry.timer);
      entry.timer = setTimeout(() => draw(uri), SETTLE_MILLISECONDS);
    }
  };
  return [commands.registerCommand("auditlens.preview", open), audits.onDidChange(follow)];
}
