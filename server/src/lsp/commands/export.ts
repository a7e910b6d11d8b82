import { MessageType } from "vscode-languageserver";
import { EXPORT_TARGETS, type ExportTarget } from "../../actions/export-targets";
import { exportTo } from "../../report/export";
import { shortPath } from "../audit-names";
import { SaveAs, type Target } from "../protocol";
import type { Session } from "../session";
import { auditFor } from "./targets";

/** A notification has room for only a few notices. */
const MOST_SHOWN = 5;

const SUFFIXES: Partial<Record<ExportTarget, string>> = { svg: "card", summary: "summary" };
const EXPORT_SUFFIXES_AND_EXTENSION = /(\.export(-2)?)*\.\w+$/;

/** The files that were written, by path. Each opens at once, so the next Export is likely to be run from it. */
const written = new Map<string | undefined, { from: string; text: string }>();

/** An export stands in for its audit until it is edited, or is asked for by its own row. */
function withSource({ workspace }: Session, target: Target): Target {
  const uri = target.uri ?? "";
  const file = written.get(workspace.uris.pathOf(uri));
  const isAsWritten = file && workspace.documentAt(uri)?.getText() === file.text.replace(/^\uFEFF/, "");
  return !target.audit && isAsWritten && workspace.auditAt(file.from) ? { audit: file.from } : target;
}

function suggestedUri(uri: string, to: ExportTarget): string {
  const stem = `${uri.replace(EXPORT_SUFFIXES_AND_EXTENSION, "")}.${SUFFIXES[to] ?? "export"}`;
  const { extension } = EXPORT_TARGETS[to];
  return `${stem}.${extension}` === uri ? `${stem}-2.${extension}` : `${stem}.${extension}`;
}

export async function exportCommand(session: Session, target: Target): Promise<void> {
  const { ui, connection, workspace } = session;
  ui.requireRichClient("a save dialog");
  const audit = await auditFor(session, withSource(session, target));
  const choices = Object.entries(EXPORT_TARGETS).map(([label, { description }]) => ({
    label,
    description,
    value: label as ExportTarget,
  }));
  const to = await ui.pick(`Export ${shortPath(audit, workspace.audits)} as`, choices);
  const { text, notices } = await exportTo(await audit.settled("done"), await audit.repository(), to);
  const saved = await connection.sendRequest(SaveAs, { suggested: suggestedUri(audit.uri, to), text });
  if (saved) written.set(workspace.uris.pathOf(saved), { from: audit.uri, text });
  if (!saved || notices.length === 0) return;

  const all = notices.map(({ line, message }) => (line ? `Line ${line}: ${message}` : message));
  const rest = all.length - MOST_SHOWN;
  if (rest > 0) connection.console.info([`Export of ${audit.uri} as ${to}:`, ...all].join("\n"));
  const more = rest > 0 ? [`The Audit Lens output has these and ${rest} more.`] : [];
  ui.tell([...all.slice(0, MOST_SHOWN), ...more].join(" "), MessageType.Warning);
}
