// Starts the server once there is an audit, even one that cannot be read, and not before.
import { type Disposable, type ExtensionContext, type TextDocument, Uri, workspace } from "vscode";
import { formatOf, isAudit } from "../../server/src/formats/detect";
import { auditsByName, examine, nameTest } from "../../server/src/host/discovery";
import { rememberedAudits } from "./remembered";
import type { Server } from "./server";

export function startWhenNeeded(context: ExtensionContext, server: Server): Disposable[] {
  const include = (): string[] => workspace.getConfiguration("auditlens").get("include", []);
  const startIf = async (hasAudit: () => boolean | Promise<boolean>): Promise<void> => {
    if (server.isStarted || !(await hasAudit())) return;
    watcher.dispose();
    await server.client();
  };
  const checkDocument = (document: TextDocument): Promise<void> =>
    startIf(() => {
      const format = document.uri.scheme === "file" ? formatOf(document.uri.path) : undefined;
      return format !== undefined && isAudit(document.getText(), format);
    });
  const checkFile = ({ fsPath }: Uri): Promise<void> =>
    startIf(() => {
      const isNamed = nameTest(include());
      return isNamed(fsPath) && examine(fsPath, isNamed) !== undefined;
    });
  const checkFolders = (): Promise<void> =>
    startIf(async () => {
      const folders = (workspace.workspaceFolders ?? []).filter(({ uri }) => uri.scheme === "file");
      return (await Promise.all(folders.map(({ uri }) => auditsByName(uri.fsPath, include())))).flat().length > 0;
    });

  const watcher = workspace.createFileSystemWatcher("**/*.{md,MD,markdown,yaml,yml,json}", false, false, true);
  for (const document of workspace.textDocuments) void checkDocument(document);
  void startIf(() => rememberedAudits(context).some((uri) => examine(Uri.parse(uri).fsPath, nameTest())));
  void checkFolders();
  return [
    watcher,
    watcher.onDidCreate(checkFile),
    watcher.onDidChange(checkFile),
    workspace.onDidOpenTextDocument(checkDocument),
    workspace.onDidSaveTextDocument(checkDocument),
    workspace.onDidChangeWorkspaceFolders(checkFolders),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("auditlens.include") && checkFolders()),
  ];
}
