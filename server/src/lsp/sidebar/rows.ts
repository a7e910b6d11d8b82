// What all the sections of the sidebar are made of.
import { basename } from "node:path";
import type { Evidence, Span } from "../../audit/model";
import { clip } from "../../audit/values";
import type { MarkState } from "../../rules/marks";
import type { Checked } from "../../rules/rule";
import { nameOf, type State, stateOf } from "../../rules/state";
import type { Target, TreeNode } from "../protocol";
import type { TrackedAudit } from "../tracked-audit";

export const WARNING = "list.warningForeground";

export interface Look {
  icon: string;
  colour?: string;
}

/** Worst first. Each has its own shape, so none is told by colour alone. */
export const TONES: Record<State["tone"] | MarkState["state"] | "noEvidence", Look> = {
  bad: { icon: "error", colour: "list.errorForeground" },
  disputed: { icon: "thumbsdown", colour: WARNING },
  expired: { icon: "history", colour: WARNING },
  stale: { icon: "warning", colour: WARNING },
  unchecked: { icon: "question", colour: WARNING },
  pending: { icon: "ellipsis" },
  noEvidence: { icon: "circle-slash", colour: WARNING },
  confirmed: { icon: "verified-filled", colour: "charts.blue" },
  moved: { icon: "arrow-right", colour: "editorInfo.foreground" },
  good: { icon: "pass", colour: "testing.iconPassed" },
};

export const UNRATED: Look = { icon: "circle-large-outline" };

/** Valid evidence does not make a claim true, or its level good, so a claim gets no tick for it. */
const UNREVIEWED: Look = { icon: "circle-small-filled" };

export function worst(looks: (Look | undefined)[]): Look | undefined {
  return Object.values(TONES).find((look) => looks.includes(look));
}

/** Whether the look asks for attention. */
export function isTrouble(look: Look | undefined): look is Look {
  return look !== undefined && ![TONES.confirmed, TONES.moved, TONES.good].includes(look);
}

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

  worstTone(evidence: Evidence[]): Look | undefined {
    return worst(evidence.map((item) => TONES[stateOf(this.checked, item).tone]));
  }

  /** The worst of a claim's evidence and its mark. */
  claimLook(evidence: Evidence[], mark: Look | undefined): Look {
    const look = worst([this.worstTone(evidence) ?? TONES.noEvidence, mark]);
    return isTrouble(look) ? look : (mark ?? UNREVIEWED);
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
