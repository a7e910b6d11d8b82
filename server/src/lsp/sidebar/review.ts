import { printExact } from "../../../../rubric/print";
import { clip } from "../../audit/values";
import { reviewLabel, reviewOf } from "../../rules/review";
import type { TreeNode } from "../protocol";
import { type Rows, WARNING } from "./rows";

export function reviewRows(rows: Rows): TreeNode[] {
  const { entries, summary } = reviewOf(rows.checked);
  const children = entries.map((entry) => {
    const { owner, items, points } = entry;
    return rows.row(owner?.node.span ?? items[0]?.span ?? rows.checked.audit.span, {
      id: owner?.key ?? "mentions",
      label: reviewLabel(entry),
      description: [points > 0 && printExact(points), clip(owner?.text ?? "")].filter(Boolean).join(" · "),
      ...rows.worstTone(items),
      context: owner?.rating && "rating",
      target: {
        criterion: owner?.criterion?.id,
        mechanism: owner?.mechanism?.kind,
        parameter: owner?.rating?.parameter,
      },
      children: rows.evidence(items, true),
    });
  });
  return rows.group(
    "review",
    {
      label: "Needs review",
      description: summary,
      tooltip: summary,
      icon: "eye",
      colour: WARNING,
      expanded: true,
      context: "review",
    },
    children,
  );
}
