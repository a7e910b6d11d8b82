import { bestSteps } from "../../../../rubric/gains";
import { printGain, printLevel } from "../../../../rubric/print";
import { describeStep, gainAfterCaps } from "../../actions/explain";
import { criterionOf, scoreInputs } from "../../audit/score";
import { clip } from "../../audit/values";
import { statedGain } from "../../formats/markdown/print";
import type { TreeNode } from "../protocol";
import type { Rows } from "./rows";

const MOST_STEPS = 5;

export function gainRows(rows: Rows): TreeNode[] {
  const { audit } = rows.checked;
  const steps = bestSteps(scoreInputs(audit))
    .slice(0, MOST_STEPS)
    .map((step) => {
      const { title, needs } = describeStep(step);
      const span = criterionOf(audit, step.criterion)?.span ?? audit.span;
      return rows.row(span, {
        id: step.criterion,
        label: `${printGain(step.gain)} ${title}`,
        description: needs,
        tooltip: needs,
        icon: "arrow-up",
      });
    });
  const stated = audit.improvements.map((change, index) =>
    rows.row(change.span, {
      id: String(index),
      label: `${change.criterion} ${change.parameter} ${printLevel(change.from)}→${printLevel(change.to)}`,
      description: [gainAfterCaps(audit, change), `${statedGain(change)} before`].filter(Boolean).join(", "),
      tooltip: clip(change.text ?? "", 600),
      icon: "tools",
    }),
  );
  return [
    ...rows.group("steps", { label: "Best next steps", icon: "rocket" }, steps),
    ...rows.group("improvements", { label: "Stated improvements", icon: "checklist" }, stated),
  ];
}
