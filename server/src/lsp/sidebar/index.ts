// The rows of the sidebar. The client only draws them.
import { basename } from "node:path";
import { oneDecimal } from "../../../../rubric/print";
import { totalArithmetic } from "../../actions/explain";
import { printProgress } from "../../audit/score";
import { clip } from "../../audit/values";
import { isOwnClone } from "../../host/clones";
import { auditDate, auditName, shortPath } from "../audit-names";
import type { TreeNode } from "../protocol";
import { cloneLine, fileLine } from "../summary";
import type { TrackedAudit } from "../tracked-audit";
import { uncheckedOf } from "../unchecked";
import { capRows } from "./caps";
import { criterionRow } from "./criteria";
import { gainRows } from "./gains";
import { gapRows } from "./gaps";
import { progressRows } from "./marks";
import { reviewRows } from "./review";
import { Rows, TONES } from "./rows";
import { uncheckedRows } from "./unchecked";

/** Among other audits, a name leaves room for the path. */
const LONGEST_NAME_AMONG_OTHERS = 18;

function rootRow(rows: Rows, audits: TrackedAudit[]): TreeNode {
  const { audit, score } = rows.checked;
  const progress = printProgress(score);
  const { clone, path } = rows.audit;
  const otherClone = clone && !isOwnClone(clone, path) ? basename(clone.root) : undefined;
  // The end of the audit's row is out of sight at the sidebar's default width.
  const cloneRow = { id: "clone", label: `Clone ${otherClone}`, tooltip: cloneLine(rows.audit), icon: "repo" };
  const unchecked = uncheckedOf(rows.checked);
  const state = [unchecked && "unchecked", progress ? `${progress}, provisional` : score.band];
  const place = [shortPath(rows.audit, audits), auditDate(rows.checked)];
  const isAlone = audits.length === 1;
  const name = auditName(rows.audit, rows.checked);
  return rows.row(audit.span, {
    id: path,
    label: `${oneDecimal(score.total)} ${isAlone ? name : clip(name, LONGEST_NAME_AMONG_OTHERS)}`,
    description: [...(isAlone ? [...state, ...place] : [...place, ...state]), otherClone && `clone ${otherClone}`]
      .filter(Boolean)
      .join(" · "),
    tooltip: [
      `${name}: ${totalArithmetic(score)}`,
      unchecked?.detail,
      fileLine(rows.audit, rows.checked),
      cloneLine(rows.audit),
    ]
      .filter(Boolean)
      .join("\n\n"),
    ...(unchecked ? TONES.unchecked : { icon: "shield" }),
    context: "audit",
    children: [
      ...(otherClone ? [rows.row(audit.span, cloneRow)] : []),
      ...uncheckedRows(rows),
      ...reviewRows(rows),
      ...progressRows(rows),
      ...capRows(rows),
      ...score.criteria.map((each) => criterionRow(rows, each)),
      ...gapRows(rows),
      ...gainRows(rows),
    ],
  });
}

export function sidebarTree(audit: TrackedAudit, audits: TrackedAudit[]): TreeNode {
  const { checked, shown } = audit;
  // While the code is checked again, the last verdicts on the same text are better than none.
  return rootRow(new Rows(audit, shown?.checked.text === checked.text ? shown.checked : checked), audits);
}
