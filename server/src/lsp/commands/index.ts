import { type ExecuteCommandParams, MessageType } from "vscode-languageserver";
import { Refusal } from "../../audit/refusal";
import { Interruption } from "../../evidence/repository";
import type { CommandName, Target } from "../protocol";
import { reviewCommand } from "../review";
import type { Session } from "../session";
import { Cancelled } from "../ui";
import { fix, forget, newAudit, recheck } from "./audit";
import { citeCommand, copyPermalink } from "./cite";
import { compareCommand } from "./compare";
import { exportCommand } from "./export";
import { copyFetchCommand } from "./fetch";
import { findLeads } from "./leads";
import { logChangeCommand } from "./log";
import { addAltCommand, addCapCommand, markAbsentCommand, removeCapCommand } from "./mechanism";
import { rateCommand, setStatus } from "./rate";
import { repin } from "./repin";
import { acceptCommand, showLeads } from "./review";
import { recordSearchCommand } from "./search";
import { openEvidence, openPermalink, showChanges, showHits, showRatings } from "./show";

const HANDLERS: Record<CommandName, (session: Session, target: Target) => Promise<void>> = {
  cite: citeCommand,
  copyPermalink,
  copyFetchCommand,
  showRatings,
  openEvidence,
  openPermalink,
  showChanges,
  showHits,
  showLeads,
  accept: acceptCommand,
  repin,
  recheck,
  newAudit,
  forget,
  rate: rateCommand,
  setStatus,
  addCap: addCapCommand,
  removeCap: removeCapCommand,
  addAlt: addAltCommand,
  markAbsent: markAbsentCommand,
  logChange: logChangeCommand,
  recordSearch: recordSearchCommand,
  findLeads,
  fix,
  export: exportCommand,
  compare: compareCommand,
  review: reviewCommand,
};

/** Each of these asks for text, so an editor with no input box is refused before any other question. */
const ASKS_FOR_TEXT: string[] = ["addCap", "addAlt", "markAbsent", "recordSearch"] satisfies CommandName[];

export async function executeCommand(
  session: Session,
  { command, arguments: args }: ExecuteCommandParams,
): Promise<void> {
  const name = command.replace(/^auditlens\./, "");
  if (!Object.hasOwn(HANDLERS, name)) throw new Error(`There is no command ${command}.`);
  try {
    if (ASKS_FOR_TEXT.includes(name)) session.ui.requireRichClient("an input box");
    await session.workspace.ready();
    await HANDLERS[name as CommandName](session, args?.[0] ?? {});
  } catch (error) {
    if (error instanceof Refusal || error instanceof Interruption) session.ui.tell(error.message, MessageType.Warning);
    else if (!(error instanceof Cancelled)) throw error;
  }
}
