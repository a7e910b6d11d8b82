import type { TreeNode } from "../protocol";
import { uncheckedOf } from "../unchecked";
import { type Rows, TONES } from "./rows";

export function uncheckedRows(rows: Rows): TreeNode[] {
  const unchecked = uncheckedOf(rows.checked);
  if (!unchecked) return [];
  const { title, detail, fetch } = unchecked;
  const { commit, span: whole } = rows.checked.audit;
  const span = commit?.span ?? whole;
  const copy = { id: "fetch", label: "Copy the fetch command", tooltip: fetch, icon: "copy" };
  return [
    rows.row(span, {
      id: "unchecked",
      label: title,
      tooltip: detail,
      ...TONES.unchecked,
      expanded: true,
      children: fetch ? [rows.row(span, { ...copy, command: "copyFetchCommand" })] : [],
    }),
  ];
}
