// Review marks: on the row of the claim that has one, and counted in a row of their own.
import { claimsOf, type Reviewable } from "../../audit/claims";
import { memoize } from "../../audit/memoize";
import type { Audit, Markable } from "../../audit/model";
import { printProgress } from "../../audit/score";
import { clip } from "../../audit/values";
import { claimsToRead, type MarkState, markStateOf, progressOf } from "../../rules/marks";
import type { TreeNode } from "../protocol";
import { type Look, type Rows, TONES } from "./rows";

export interface ShownMark {
  state: MarkState["state"];
  /** For the start of a row's description. */
  word: string;
  look: Look;
  tooltip: string;
}

const WORDS: Record<MarkState["state"], string> = {
  confirmed: "confirmed",
  disputed: "disputed",
  expired: "expired",
  unchecked: "mark unchecked",
  pending: "checking…",
};

const claimsByNode = memoize((audit: Audit) => new Map(claimsOf(audit).map((claim) => [claim.node, claim])));

export function markOf({ checked }: Rows, node: Markable | undefined): ShownMark | undefined {
  const claim = node && claimsByNode(checked.audit).get(node);
  const found = claim && markStateOf(checked, claim);
  if (!found) return undefined;
  const { state, mark, changes } = found;
  const said = `${clip(mark.by)} ${mark.verdict} this on ${mark.date}`;
  const caveat =
    state === "expired" ? `, but ${changes.join("; ")}` : state === "unchecked" ? ", which could not be checked" : "";
  const comment = mark.comment ? `\n"${clip(mark.comment, 400)}"` : "";
  return { state, word: WORDS[state], look: TONES[state], tooltip: `${said}${caveat}.${comment}` };
}

/** Of a criterion's ratings, what needs attention first: `1 disputed`, `3/4 confirmed`. */
export function countMarks(marks: (ShownMark | undefined)[]): string[] {
  return (["disputed", "expired", "confirmed"] as const).flatMap((state) => {
    const count = marks.filter((mark) => mark?.state === state).length;
    return count === 0 ? [] : `${count}${state === "confirmed" ? `/${marks.length}` : ""} ${state}`;
  });
}

function contestedRow(rows: Rows, claim: Reviewable): TreeNode[] {
  const { mark, label, target, node, owner } = claim;
  const shown = markOf(rows, node);
  // A dispute stays listed while it is checked again, so that the rows do not jump with each key.
  if (!mark || !shown || (shown.state !== "expired" && mark.verdict !== "disputed")) return [];
  const why = shown.state === "expired" ? markStateOf(rows.checked, claim)?.changes.join("; ") : mark.comment;
  return [
    rows.row(mark.span, {
      id: target,
      label,
      description: [shown.word, clip(why ?? "", 120)].filter(Boolean).join(" · "),
      tooltip: [label, clip(owner?.text ?? "", 400), shown.tooltip].filter(Boolean).join("\n"),
      ...shown.look,
      context: "claim",
      command: "review",
      target: { claim: target },
    }),
  ];
}

export function progressRows(rows: Rows): TreeNode[] {
  const { checked } = rows;
  const claims = claimsToRead(checked);
  const marks = claims.flatMap(({ node }) => markOf(rows, node) ?? []);
  // An audit that is still being written is not up for review.
  if (marks.length === 0 && printProgress(checked.score)) return [];
  const { summary, confirmed, total } = progressOf(checked);
  return [
    rows.row(checked.audit.span, {
      id: "progress",
      label: summary,
      description: marks.some(({ state }) => state === "pending") ? WORDS.pending : undefined,
      tooltip: `Review marks: ${summary}`,
      ...(confirmed === total ? TONES.confirmed : { icon: "checklist" }),
      command: "review",
      expanded: true,
      children: claims.flatMap((claim) => contestedRow(rows, claim)),
    }),
  ];
}
