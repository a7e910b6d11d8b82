import { clip } from "../../audit/values";
import { itemsOf } from "../../report/items";
import { reviewLabel, reviewOf } from "../../rules/review";
import { printSwing } from "../../rules/swing";
import type { TreeNode } from "../protocol";
import { leadRows, leadTone } from "./leads";
import { type Rows, WARNING } from "./rows";

export function reviewRows(rows: Rows): TreeNode[] {
  const { entries, summary } = reviewOf(rows.checked);
  const children = entries.map((entry) => {
    const { owner, items, leads, swing } = entry;
    const label = reviewLabel(entry);
    const moves = printSwing(swing);
    const stakes =
      swing.up + swing.down > 0
        ? `The score could move by ${moves.replace(" ", " or ")}.`
        : "It cannot move the score.";
    if (leads[0]) {
      const { id, span } = leads[0].criterion;
      const titles = [...new Set(leads.map(({ title }) => title))].join(", ");
      return rows.row(span, {
        id: `${id} leads`,
        label,
        description: `${moves} · ${leads.length > 1 ? `${leads.length}: ` : ""}${titles}`,
        tooltip: `${label}: ${titles}\n${stakes}`,
        ...leadTone(leads),
        context: "claim",
        command: "review",
        target: { criterion: id, claim: id, onlyNeedsReview: true },
        children: leadRows(rows, leads),
      });
    }
    return rows.row(owner?.node.span ?? items[0]?.span ?? rows.checked.audit.span, {
      id: owner?.key ?? "mentions",
      label,
      // The word says why this row is above some that could move further.
      description: [moves, entry.isCritical && owner?.rating && "capped", clip(owner?.text ?? "")]
        .filter(Boolean)
        .join(" · "),
      tooltip: [label, clip(owner?.text ?? "", 400), stakes].filter(Boolean).join("\n"),
      ...rows.worstTone(items),
      context: owner?.rating ? "rating" : "claim",
      command: "review",
      target: {
        claim:
          owner?.target ??
          itemsOf(rows.checked).find(({ evidence }) => evidence.some((item) => items.includes(item)))?.target,
        onlyNeedsReview: true,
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
      target: { onlyNeedsReview: true },
    },
    children,
  );
}
