import { type ExecuteCommandParams, MessageType } from "vscode-languageserver";
import { Refusal } from "../../audit/refusal";
import { Interruption } from "../../evidence/repository";
import type { CommandName, Target } from "../protocol";
import type { Session } from "../session";
import { Cancelled } from "../ui";
import { fix, newAudit, recheck } from "./audit";
import { cite, copyPermalink } from "./cite";
import { exportCommand } from "./export";
import { findLeads } from "./leads";
import { addAlt, addCap, markAbsent, removeCap } from "./mechanism";
import { logChange, rate, setStatus } from "./rate";
import { repin } from "./repin";
import { recordSearch } from "./search";
import { openEvidence, showChanges, showHits, showRatings } from "./show";

const HANDLERS: Record<CommandName, (session: Session, target: Target) => Promise<void>> = {
  cite,
  copyPermalink,
  showRatings,
  openEvidence,
  showChanges,
  showHits,
  repin,
  recheck,
  newAudit,
  rate,
  setStatus,
  addCap,
  removeCap,
  addAlt,
  markAbsent,
  logChange,
  recordSearch,
  findLeads,
  fix,
  export: exportCommand,
};

export async function executeCommand(
  session: Session,
  { command, arguments: args }: ExecuteCommandParams,
): Promise<void> {
  const name = command.replace(/^auditlens\./, "");
  if (!Object.hasOwn(HANDLERS, name)) throw new Error(`There is no command ${command}.`);
  try {
    await session.workspace.ready();
    await HANDLERS[name as CommandName](session, args?.[0] ?? {});
  } catch (error) {
    if (error instanceof Refusal || error instanceof Interruption) session.ui.tell(error.message, MessageType.Warning);
    else if (!(error instanceof Cancelled)) throw error;
  }
}
