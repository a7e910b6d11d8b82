import { type ExtensionContext, Range, Uri, workspace } from "vscode";
import {
  ErrorAction,
  type ErrorHandler,
  LanguageClient,
  type Middleware,
  type ShowDocumentResult,
  State,
  TransportKind,
} from "vscode-languageclient/node";
import { AuditChanged, type InitializationOptions, Remembered } from "../../server/src/lsp/protocol";
import { watchArrivals } from "./arrivals";
import type { Audits } from "./audits";
import { showInItsGroup } from "./editor-groups";
import { dimFinePrint } from "./fine-print";
import { keepLinksOnTop } from "./navigation";
import { answerPrompts } from "./prompts";
import { rememberAudits, rememberedAudits } from "./remembered";

function middleware(context: ExtensionContext, audits: Audits): Middleware {
  return {
    ...watchArrivals(audits, context.subscriptions),
    window: {
      async showDocument(params, token, next) {
        const { uri, external, takeFocus, selection: at } = params;
        if (external) return (await next(params, token)) as ShowDocumentResult;
        const selection = at && new Range(at.start.line, at.start.character, at.end.line, at.end.character);
        await showInItsGroup(audits, Uri.parse(uri), { selection, preserveFocus: !takeFocus });
        return { success: true };
      },
    },
    // An editor opens a file at its top, whatever the fragment; the command goes to the code's own entry.
    handleDiagnostics(uri, diagnostics, next) {
      for (const { code } of diagnostics) {
        if (typeof code === "object")
          code.target = Uri.from({ scheme: "command", path: "auditlens.explain", query: JSON.stringify([code.value]) });
      }
      next(uri, diagnostics);
    },
  };
}

export function createClient(context: ExtensionContext, audits: Audits): LanguageClient {
  const initializationOptions = (): InitializationOptions => ({
    richClient: true,
    remembered: rememberedAudits(context),
    settings: JSON.parse(JSON.stringify(workspace.getConfiguration("auditlens"))),
  });
  // The server's working directory is ours, never the audited folder.
  const options = { cwd: context.extensionPath };
  const errorHandler: ErrorHandler = {
    // Writes to a killed server fail before its exit is seen. By default the fourth stops the client for good.
    error: () => ({ action: ErrorAction.Continue, handled: true }),
    closed: () => restarts.closed(),
  };
  const client = new LanguageClient(
    "auditlens",
    "Audit Lens",
    { module: context.asAbsolutePath("dist/server.js"), transport: TransportKind.stdio, options },
    {
      documentSelector: [{ scheme: "file" }],
      initializationOptions,
      errorHandler,
      middleware: middleware(context, audits),
    },
  );
  const restarts = client.createDefaultErrorHandler();
  context.subscriptions.push(
    client.onNotification(AuditChanged, ({ uri, summary }) => audits.update(uri, summary)),
    // With the server gone, nothing is known: the last verdicts must not stay up as if they were.
    client.onDidChangeState(({ newState }) => {
      if (newState !== State.Stopped) return;
      audits.clear();
      client.diagnostics?.clear();
    }),
    client.onNotification(Remembered, ({ uris }) => void rememberAudits(context, uris)),
    ...answerPrompts(client, audits),
    ...dimFinePrint(client, audits),
    ...keepLinksOnTop(client, audits),
  );
  return client;
}
