// What all the sections of the sidebar are made of.
import { basename } from "node:path";
import type { Evidence, Span } from "../../audit/model";
import { clip } from "../../audit/values";
import type { Checked } from "../../rules/rule";
import { nameOf, type State, stateOf } from "../../rules/state";
import type { Target, TreeNode } from "../protocol";
import type { TrackedAudit } from "../tracked-audit";

export const WARNING = "list.warningForeground";

/** Worst first. Each has its own shape, so none is told by colour alone. */
export const TONES: Record<State["tone"], { icon: string; colour?: string }> = {
  bad: { icon: "error", colour: "list.errorForeground" },
  stale: { icon: "warning", colour: WARNING },
  unchecked: { icon: "question", colour: WARNING },
  pending: { icon: "ellipsis" },
  moved: { icon: "arrow-right", colour: "editorInfo.foreground" },
  good: { icon: "pass", colour: "testing.iconPassed" },
};

export const NO_EVIDENCE = { icon: "circle-slash", colour: WARNING };

type Row = Omit<TreeNode, "range" | "target"> & { target?: Target };

export class Rows {
  constructor(
    readonly audit: TrackedAudit,
    readonly checked: Checked,
  ) {}

  row(span: Span, row: Row): TreeNode {
    return { ...row, target: { audit: this.audit.uri, ...row.target }, range: this.audit.range(span) };
  }

  group(id: string, row: Omit<Row, "id" | "children">, children: TreeNode[]): TreeNode[] {
    const range = children[0]?.range;
    return range ? [{ ...row, id, children, range, target: { audit: this.audit.uri, ...row.target } }] : [];
  }

  worstTone(evidence: Evidence[]): { icon: string; colour?: string } | undefined {
    const tones = evidence.map((item) => stateOf(this.checked, item).tone);
    return Object.entries(TONES).find(([tone]) => tones.includes(tone as State["tone"]))?.[1];
  }

  evidence(items: Evidence[], inReview = false): TreeNode[] {
    return items.map((item, index) => {
      const { tone, words } = stateOf(this.checked, item);
      const name = nameOf(item);
      const isSearch = item.type === "search";
      return this.row(item.span, {
        id: `${index} ${name}`,
        label: clip(isSearch ? name : basename(name), 50),
        description: words,
        tooltip: [
          clip(isSearch ? `${name} in ${item.scope.value}` : name, 400),
          words,
          item.note && clip(item.note, 400),
        ]
          .filter(Boolean)
          .join("\n"),
        ...TONES[tone],
        context: isSearch ? "search" : "citation",
        command: isSearch ? "showHits" : inReview ? "showChanges" : "openEvidence",
        target: { offset: item.span.start },
      });
    });
  }
}
