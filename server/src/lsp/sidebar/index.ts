// The rows of the sidebar. The client only draws them.
import { basename } from "node:path";
import { oneDecimal } from "../../../../rubric/print";
import { totalArithmetic } from "../../actions/explain";
import { printProgress } from "../../audit/score";
import { isOwnClone } from "../../host/clones";
import type { TreeNode } from "../protocol";
import { auditName, cloneLine } from "../summary";
import type { TrackedAudit } from "../tracked-audit";
import { capRows } from "./caps";
import { criterionRow } from "./criteria";
import { gainRows } from "./gains";
import { gapRows } from "./gaps";
import { reviewRows } from "./review";
import { Rows } from "./rows";

function rootRow(rows: Rows): TreeNode {
  const { audit, score } = rows.checked;
  const progress = printProgress(score);
  const { clone, path } = rows.audit;
  const otherClone = clone && !isOwnClone(clone, path) ? basename(clone.root) : undefined;
  // The end of the audit's row is out of sight at the sidebar's default width.
  const cloneRow = { id: "clone", label: `Clone ${otherClone}`, tooltip: cloneLine(rows.audit), icon: "repo" };
  return rows.row(audit.span, {
    id: path,
    label: `${oneDecimal(score.total)} ${auditName(rows.audit, rows.checked)}`,
    description: [
      progress ? `${progress}, provisional` : score.band,
      basename(path),
      otherClone && `clone ${otherClone}`,
    ]
      .filter(Boolean)
      .join(" · "),
    tooltip: [totalArithmetic(score), cloneLine(rows.audit)].filter(Boolean).join("\n\n"),
    icon: "shield",
    context: "audit",
    children: [
      ...(otherClone ? [rows.row(audit.span, cloneRow)] : []),
      ...reviewRows(rows),
      ...capRows(rows),
      ...score.criteria.map((each) => criterionRow(rows, each)),
      ...gapRows(rows),
      ...gainRows(rows),
    ],
  });
}

export function sidebarTree(audit: TrackedAudit): TreeNode {
  const { checked, shown } = audit;
  // While the code is checked again, the last verdicts on the same text are better than none.
  return rootRow(new Rows(audit, shown?.checked.text === checked.text ? shown.checked : checked));
}
