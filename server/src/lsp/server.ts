// Wires the features to the connection.

import { basename, dirname, join } from "node:path";
import {
  CodeActionKind,
  type Connection,
  createConnection,
  DidChangeConfigurationNotification,
  DidChangeWatchedFilesNotification,
  FileChangeType,
  type InitializeParams,
  type ServerCapabilities,
  TextDocumentSyncKind,
  TextDocuments,
} from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { URI } from "vscode-uri";
import { version } from "../../../package.json";
import { renderPreview } from "../actions/preview";
import { formatOf } from "../formats/detect";
import { probe } from "../host/disk";
import { locate, pathWithin, realPath } from "../host/location";
import { findProblems } from "../rules";
import { marks } from "./cited-ranges";
import { CodeActions, FIX_ALL } from "./code-actions";
import { executeCommand } from "./commands";
import { completion } from "./completion";
import { throttled } from "./file-events";
import { finePrint } from "./fine-print";
import { hover } from "./hover";
import { inlayHints } from "./inlay-hints";
import { codeLenses } from "./lenses";
import { definition, documentLinks } from "./navigation";
import { outline } from "./outline";
import {
  COMMANDS,
  GetClone,
  GetContent,
  GetFinePrint,
  GetMarks,
  GetPreview,
  GetTree,
  type InitializationOptions,
  Remembered,
} from "./protocol";
import { diagnosticsOf, Publisher, pullsDiagnostics } from "./publisher";
import { answerReviewView } from "./review";
import type { Session } from "./session";
import { sidebarTree } from "./sidebar";
import { Ui } from "./ui";
import { virtualContent } from "./virtual-documents";
import { Workspace } from "./workspace";

function capabilities(session: Session): ServerCapabilities {
  return {
    textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
    workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
    hoverProvider: true,
    definitionProvider: true,
    documentLinkProvider: {},
    codeLensProvider: {},
    codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix, FIX_ALL], resolveProvider: true },
    completionProvider: { triggerCharacters: ["/"] },
    documentSymbolProvider: { label: "Audit" },
    inlayHintProvider: true,
    diagnosticProvider: pullsDiagnostics(session)
      ? { identifier: "auditlens", interFileDependencies: true, workspaceDiagnostics: false }
      : undefined,
    executeCommandProvider: session.isRichClient
      ? undefined
      : { commands: COMMANDS.map((name) => `auditlens.${name}`) },
  };
}

function answerRequests(session: Session): void {
  const { connection, workspace } = session;
  const actions = new CodeActions(session);
  connection.onHover((params) => hover(session, params));
  connection.onDefinition((params) => definition(session, params));
  connection.onDocumentLinks((params) => documentLinks(session, params));
  connection.onCodeLens((params) => codeLenses(session, params));
  connection.onCodeAction((params) => actions.provide(params));
  connection.onCodeActionResolve((action) => actions.resolve(action));
  connection.onCompletion((params) => completion(session, params));
  connection.onDocumentSymbol((params) => outline(session, params));
  connection.onExecuteCommand((params) => executeCommand(session, params));
  connection.languages.inlayHint.on((params) => inlayHints(session, params));
  connection.languages.diagnostics.on(async ({ textDocument }) => {
    const audit = workspace.auditAt(textDocument.uri);
    return {
      kind: "full",
      items: audit ? diagnosticsOf(session, audit, findProblems(await audit.settled("done"))) : [],
    };
  });
  connection.onRequest(GetMarks, ({ uri }) => marks(workspace, uri));
  connection.onRequest(GetClone, ({ uri }) => {
    const path = workspace.uris.pathOf(uri);
    const location = path === undefined ? undefined : locate(dirname(path));
    return location?.git ? location.root : null;
  });
  connection.onRequest(GetFinePrint, ({ uri }) => {
    const audit = workspace.auditAt(uri);
    return audit ? finePrint(audit.checked).map((span) => audit.range(span)) : [];
  });
  connection.onRequest(GetContent, ({ uri }) => virtualContent(workspace, uri));
  connection.onRequest(GetTree, ({ uri }) => {
    const audit = workspace.auditAt(uri);
    return audit ? sidebarTree(audit, workspace.audits) : null;
  });
  connection.onRequest(GetPreview, ({ uri }) => {
    const audit = workspace.auditAt(uri);
    return audit ? renderPreview(audit.checked) : null;
  });
}

/** The path of a file that may be an audit, where a link is itself and not its target. */
function ownPath(uri: string): string | undefined {
  if (!uri.startsWith("file:") || !formatOf(uri)) return undefined;
  const { fsPath } = URI.parse(uri);
  return join(realPath(dirname(fsPath)), basename(fsPath));
}

function followFiles({ connection, workspace }: Session): void {
  const documents = new TextDocuments(TextDocument);
  const changedOnDisk = throttled((files) => workspace.changedOnDisk(files));
  const pathsOf = (events: { uri: string }[]): string[] =>
    events.flatMap(({ uri }) => workspace.uris.pathOf(uri) ?? []);
  documents.onDidChangeContent(({ document }) => workspace.changedInEditor(document.uri, document));
  documents.onDidClose(({ document }) => workspace.changedInEditor(document.uri, undefined));
  documents.onDidSave(({ document }) => workspace.changedOnDisk(pathsOf([document])));
  documents.listen(connection);
  connection.onDidChangeWatchedFiles(({ changes }) => {
    changedOnDisk([...pathsOf(changes), ...changes.flatMap(({ uri }) => ownPath(uri) ?? [])]);
    // A folder that is moved in comes as one event, whatever it holds.
    const created = pathsOf(changes.filter(({ type }) => type === FileChangeType.Created));
    if (
      created.length <= 3 &&
      created.some((path) => !/[\\/](\.git|node_modules)[\\/]/.test(path) && probe(path, ".").kind === "folder")
    )
      workspace.discover();
  });
}

function followSettings({ connection, workspace, client }: Session, params: InitializeParams): void {
  let folders = params.workspaceFolders?.map(({ uri }) => uri) ?? (params.rootUri ? [params.rootUri] : []);
  const options = params.initializationOptions as InitializationOptions | undefined;
  workspace.configure(folders, options?.settings);
  workspace.recall(options?.remembered);
  connection.onDidChangeConfiguration(async ({ settings }) => {
    workspace.configure(
      folders,
      settings?.auditlens ??
        (client.workspace?.configuration ? await connection.workspace.getConfiguration("auditlens") : undefined) ??
        workspace.settings,
    );
  });
  if (client.workspace?.didChangeConfiguration?.dynamicRegistration)
    void connection.client.register(DidChangeConfigurationNotification.type, { section: "auditlens" });
  if (!client.workspace?.workspaceFolders) return;
  connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
    folders = [
      ...folders.filter((uri) => !removed.some((folder) => folder.uri === uri)),
      ...added.map(({ uri }) => uri),
    ];
    workspace.configure(folders, workspace.settings);
  });
}

function watch({ connection, client }: Session, baseUri?: string, pattern = "**/*"): void {
  const watching = client.workspace?.didChangeWatchedFiles;
  if (!watching?.dynamicRegistration || (baseUri && !watching.relativePatternSupport)) return;
  const globPattern = baseUri ? { baseUri, pattern } : pattern;
  connection.client
    .register(DidChangeWatchedFilesNotification.type, { watchers: [{ globPattern }] })
    .catch(() => undefined);
}

function createSession(connection: Connection, params: InitializeParams): Session {
  const isRichClient = (params.initializationOptions as InitializationOptions | undefined)?.richClient === true;
  const workspace: Workspace = new Workspace({
    published: (audit) => publisher.published(audit),
    removed: (uri) => publisher.removed(uri),
    unreadableChanged: () => publisher.unreadableChanged(),
    rememberedChanged: (uris) => isRichClient && connection.sendNotification(Remembered, { uris }),
    listedOutside: (folder) => watch(session, workspace.uris.uriOf(folder), "*"),
    attached: ({ root }) =>
      workspace.uris.folders.some((folder) => pathWithin(folder, root) !== undefined) ||
      watch(session, workspace.uris.uriOf(root)),
  });
  const session: Session = {
    connection,
    workspace,
    client: params.capabilities,
    isRichClient,
    ui: new Ui(connection, isRichClient, params.capabilities.window?.showDocument?.support === true),
    run: (name, target) => executeCommand(session, { command: name, arguments: [target] }),
  };
  const publisher = new Publisher(session);
  return session;
}

export function serve(): void {
  const connection = createConnection(process.stdin, process.stdout);
  // One failed check must not take the other audits' diagnostics with it.
  process.on("unhandledRejection", (error) =>
    connection.console.error(error instanceof Error ? (error.stack ?? error.message) : String(error)),
  );
  connection.onInitialize((params) => {
    const session = createSession(connection, params);
    answerRequests(session);
    answerReviewView(session);
    followFiles(session);
    connection.onInitialized(() => {
      followSettings(session, params);
      watch(session);
    });
    return { capabilities: capabilities(session), serverInfo: { name: "auditlens", version } };
  });
  connection.listen();
}
