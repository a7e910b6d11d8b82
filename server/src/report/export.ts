import { type Exported, exportAudit, noticesOf } from "../actions/export";
import type { ExportTarget } from "../actions/export-targets";
import type { Repository } from "../evidence/repository";
import { findProblems } from "../rules";
import type { Checked } from "../rules/rule";
import { claimCard } from "./claim-card";
import { Excerpts } from "./excerpts";
import { Highlighter } from "./highlight";
import { reportHtml } from "./html/report";
import { itemsOf } from "./items";
import type { Scene } from "./scene";

/** Any form, the page that shows the cited code among them. The check must have ended. */
export async function exportTo(checked: Checked, repository: Repository, target: ExportTarget): Promise<Exported> {
  if (target !== "html") return exportAudit(checked, target);
  const problems = findProblems(checked);
  const notices = noticesOf(checked, target, problems);
  const scene: Scene = {
    medium: "report",
    checked,
    problems,
    repository,
    excerpts: new Excerpts(await Highlighter.load()),
  };
  const cards = await Promise.all(itemsOf(checked).map((item) => claimCard(scene, item)));
  return { text: reportHtml(checked, problems, cards), notices };
}
