import type { ClientCapabilities, Connection } from "vscode-languageserver";
import type { CommandName, Target } from "./protocol";
import type { Ui } from "./ui";
import type { Workspace } from "./workspace";

/** What every feature is given. */
export interface Session {
  connection: Connection;
  workspace: Workspace;
  ui: Ui;
  client: ClientCapabilities;
  isRichClient: boolean;
  /** Runs another command. */
  run(name: CommandName, target: Target): Promise<void>;
}
