import { ownersOf } from "../../audit/owners";
import { clip } from "../../audit/values";
import type { TreeNode } from "../protocol";
import { NO_EVIDENCE, type Rows } from "./rows";

export function gapRows(rows: Rows): TreeNode[] {
  const children = ownersOf(rows.checked.audit)
    .filter(({ type }) => type === "gap")
    .map(({ key, target, label, text = "", node }) =>
      rows.row(node.span, {
        id: key,
        label,
        description: clip(text, 100),
        tooltip: clip(text, 600),
        ...(rows.worstTone(node.evidence) ?? NO_EVIDENCE),
        command: "review",
        target: { claim: target },
        children: rows.evidence(node.evidence),
      }),
    );
  return rows.group("gaps", { label: "Critical gaps", description: String(children.length), icon: "flame" }, children);
}
