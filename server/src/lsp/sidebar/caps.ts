import { capRule } from "../../../../rubric";
import { capCost } from "../../../../rubric/gains";
import { printExact, twoDecimals } from "../../../../rubric/print";
import { criterionOf } from "../../audit/score";
import { clip, isBlank } from "../../audit/values";
import type { TreeNode } from "../protocol";
import type { Rows } from "./rows";

export function capRows(rows: Rows): TreeNode[] {
  const children = rows.checked.score.criteria.flatMap((score) => {
    const criterion = criterionOf(rows.checked.audit, score.id);
    if (!criterion) return [];
    return score.mechanisms.flatMap((mechanism) =>
      mechanism.caps.flatMap((cap) => {
        const cost = capCost(score, mechanism, cap);
        if (mechanism !== score.counted && cost === 0) return [];
        const declared = criterion[mechanism.kind]?.caps.find(({ id }) => id.value === cap.id);
        const reason = isBlank(declared?.reason) ? capRule(cap.id)?.holdsWhen : declared?.reason;
        const effect = `costs ${printExact(cost)} · max ${twoDecimals(cap.ceiling)}`;
        return rows.row(declared?.id.span ?? criterion.span, {
          id: `${score.id} ${mechanism.kind} ${cap.id}`,
          label: cap.criterion ? cap.id : `${cap.id} on ${score.id}${mechanism.kind === "alt" ? " alt" : ""}`,
          description: `${effect} · ${clip(reason ?? "", 120)}`,
          tooltip: `${cap.id}: ${effect}\n${clip(reason ?? "", 600)}`,
          icon: cost > 0 ? "lock" : "unlock",
          context: declared && "cap",
          target: { criterion: score.id, mechanism: mechanism.kind, cap: cap.id },
        });
      }),
    );
  });
  const none = rows.row(rows.checked.audit.span, {
    id: "caps",
    label: "Active caps",
    description: "none",
    icon: "lock",
  });
  return children.length > 0
    ? rows.group(
        "caps",
        { label: "Active caps", description: String(children.length), icon: "lock", expanded: true },
        children,
      )
    : [none];
}
