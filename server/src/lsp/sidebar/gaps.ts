import { ownersOf } from "../../audit/owners";
import { clip } from "../../audit/values";
import type { TreeNode } from "../protocol";
import { markOf } from "./marks";
import type { Rows } from "./rows";

export function gapRows(rows: Rows): TreeNode[] {
  const children = ownersOf(rows.checked.audit)
    .filter(({ type }) => type === "gap")
    .map(({ key, target, label, text = "", node }) => {
      const mark = markOf(rows, node);
      return rows.row(node.span, {
        id: key,
        label,
        description: [mark?.word, clip(text, 100)].filter(Boolean).join(" · "),
        tooltip: [clip(text, 600), mark?.tooltip].filter(Boolean).join("\n"),
        ...rows.claimLook(node.evidence, mark?.look),
        context: "claim",
        command: "review",
        target: { claim: target },
        children: rows.evidence(node.evidence),
      });
    });
  return rows.group("gaps", { label: "Critical gaps", description: String(children.length), icon: "flame" }, children);
}
