import type { ExtensionContext } from "vscode";
import { Audits } from "./audits";
import { registerCommands } from "./commands";
import { trackContext } from "./context";
import { showGutterMarks } from "./gutter";
import { registerPreview } from "./preview";
import { registerReview } from "./review";
import { registerSelectionLens } from "./selection-lens";
import { Server } from "./server";
import { Sidebar } from "./sidebar";
import { startWhenNeeded } from "./start";
import { showStatus } from "./status-bar";
import { registerVirtualDocuments } from "./virtual-documents";

/** What other extensions, and the tests, may read. */
export interface Api {
  audits: Audits;
  sidebar: Sidebar;
  isRunning(): boolean;
}

let server: Server | undefined;

export function activate(context: ExtensionContext): Api {
  const audits = new Audits();
  const own = new Server(context, audits);
  const sidebar = new Sidebar(own, audits);
  server = own;
  context.subscriptions.push(
    sidebar,
    ...registerCommands(own, audits),
    ...registerPreview(own, audits),
    ...registerReview(context, own, audits),
    ...registerSelectionLens(audits),
    ...showGutterMarks(context, own, audits),
    ...showStatus(own, audits),
    ...trackContext(audits),
    registerVirtualDocuments(own),
    ...startWhenNeeded(context, own),
  );
  return { audits, sidebar, isRunning: () => own.isStarted };
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
