import { MessageType } from "vscode-languageserver";
import { EXPORT_TARGETS, type ExportTarget } from "../../actions/export-targets";
import { exportTo } from "../../report/export";
import { SaveAs, type Target } from "../protocol";
import type { Session } from "../session";
import { auditFor } from "./targets";

/** A notification has room for only a few notices. */
const MOST_SHOWN = 5;

export async function exportCommand(session: Session, target: Target): Promise<void> {
  const { ui, connection } = session;
  ui.requireRichClient("a save dialog");
  const audit = await auditFor(session, target);
  const choices = Object.entries(EXPORT_TARGETS).map(([label, { description }]) => ({
    label,
    description,
    value: label as ExportTarget,
  }));
  const to = await ui.pick("Export as", choices);
  const { text, notices } = await exportTo(await audit.settled("done"), await audit.repository(), to);
  const suggested = `${audit.uri.replace(/\.\w+$/, "")}.${to === "svg" ? "card" : to === "summary" ? to : "export"}.${EXPORT_TARGETS[to].extension}`;
  if (!(await connection.sendRequest(SaveAs, { suggested, text })) || notices.length === 0) return;

  const all = notices.map(({ line, message }) => (line ? `Line ${line}: ${message}` : message));
  const rest = all.length - MOST_SHOWN;
  if (rest > 0) connection.console.info([`Export of ${audit.uri} as ${to}:`, ...all].join("\n"));
  const more = rest > 0 ? [`The Audit Lens output has these and ${rest} more.`] : [];
  ui.tell([...all.slice(0, MOST_SHOWN), ...more].join(" "), MessageType.Warning);
}
