import { type CapRule, capRule } from "../../../../rubric";
import { capCost, gainOfLifting } from "../../../../rubric/gains";
import { printExact, twoDecimals } from "../../../../rubric/print";
import type { CriterionScore, MechanismScore } from "../../../../rubric/score";
import type { Criterion } from "../../audit/model";
import { criterionOf } from "../../audit/score";
import { clip, isBlank } from "../../audit/values";
import type { TreeNode } from "../protocol";
import type { Rows } from "./rows";

interface ActiveCap {
  cap: CapRule;
  mechanism: MechanismScore;
  cost: number;
}

function activeCaps(score: CriterionScore): ActiveCap[] {
  return score.mechanisms
    .flatMap((mechanism) => mechanism.caps.map((cap) => ({ cap, mechanism, cost: capCost(score, mechanism, cap) })))
    .filter(({ mechanism, cost }) => mechanism === score.counted || cost > 0);
}

function capRow(rows: Rows, criterion: Criterion, { cap, mechanism, cost }: ActiveCap, price: string): TreeNode {
  const { id } = criterion;
  const declared = criterion[mechanism.kind]?.caps.find((each) => each.id.value === cap.id);
  const reason = isBlank(declared?.reason) ? capRule(cap.id)?.holdsWhen : declared?.reason;
  const effect = `${price} · max ${twoDecimals(cap.ceiling)}`;
  return rows.row(declared?.id.span ?? criterion.span, {
    id: `${id} ${mechanism.kind} ${cap.id}`,
    label: cap.criterion ? cap.id : `${cap.id} on ${id}${mechanism.kind === "alt" ? " alt" : ""}`,
    description: `${effect} · ${clip(reason ?? "", 120)}`,
    tooltip: `${cap.id}: ${effect}\n${clip(reason ?? "", 600)}`,
    icon: cost > 0 ? "lock" : "unlock",
    context: declared && "cap",
    target: { criterion: id, mechanism: mechanism.kind, cap: cap.id },
  });
}

/** Caps that cut the same points have one cost, which is given once. */
function criterionCapRows(rows: Rows, score: CriterionScore): TreeNode[] {
  const criterion = criterionOf(rows.checked.audit, score.id);
  if (!criterion) return [];
  const caps = activeCaps(score);
  const costly = caps.filter(({ cost }) => cost > 0);
  const shared = costly.length > 1 ? costly : [];
  const together = printExact(Math.max(0, ...shared.map(({ cost }) => cost)));
  const alone = ({ mechanism, cap }: ActiveCap): string =>
    `+${printExact(gainOfLifting(score, mechanism, cap))} if lifted alone`;
  return [
    ...rows.group(
      score.id,
      {
        label: `${shared.length} caps on ${score.id}`,
        description: `cost ${together} together`,
        tooltip: `Lifting all of them would add ${together} to ${score.id}.`,
        icon: "lock",
        expanded: true,
      },
      shared.map((each) => capRow(rows, criterion, each, alone(each))),
    ),
    ...caps
      .filter((each) => !shared.includes(each))
      .map((each) => capRow(rows, criterion, each, `costs ${printExact(each.cost)}`)),
  ];
}

export function capRows(rows: Rows): TreeNode[] {
  const { audit, score } = rows.checked;
  const children = score.criteria.flatMap((each) => criterionCapRows(rows, each));
  const count = children.flatMap((row) => row.children ?? row).length;
  const heading = { label: "Active caps", description: count > 0 ? String(count) : "none", icon: "lock" };
  return count > 0
    ? rows.group("caps", { ...heading, expanded: true }, children)
    : [rows.row(audit.span, { id: "caps", ...heading })];
}
