import { type ExtensionContext, Uri, workspace } from "vscode";
import {
  ErrorAction,
  type ErrorHandler,
  LanguageClient,
  type Middleware,
  State,
  TransportKind,
} from "vscode-languageclient/node";
import { AuditChanged, type InitializationOptions } from "../../server/src/lsp/protocol";
import type { Audits } from "./audits";
import { keepLinksOnTop, selectOnArrival } from "./navigation";
import { answerPrompts } from "./prompts";

function middleware(context: ExtensionContext): Middleware {
  return {
    ...selectOnArrival(context),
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
    { documentSelector: [{ scheme: "file" }], initializationOptions, errorHandler, middleware: middleware(context) },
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
    ...answerPrompts(client),
    ...keepLinksOnTop(client, audits),
  );
  return client;
}
