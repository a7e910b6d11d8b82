import { exportAudit } from "../../actions/export";
import { EXPORT_TARGETS, type ExportTarget } from "../../actions/export-targets";
import { SaveAs, type Target } from "../protocol";
import type { Session } from "../session";
import { auditFor } from "./targets";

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
  const { text, losses } = exportAudit(to === "json" ? await audit.settled("done") : audit.checked, to);
  const suggested = `${audit.uri.replace(/\.\w+$/, "")}.${to === "svg" ? "card" : to === "summary" ? to : "export"}.${EXPORT_TARGETS[to].extension}`;
  if ((await connection.sendRequest(SaveAs, { suggested, text })) && losses.length > 0) ui.tell(losses.join(" "));
}
