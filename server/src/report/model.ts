// What the review view and the HTML report show of an audit. It holds only text: html/ does all the escaping.
import type { Place } from "../audit/model";
import type { Tree } from "../evidence/repository";
import type { State } from "../rules/state";

/** The view shows the present code and has controls. The report is sent to others, so it shows only committed code. */
export type Medium = "view" | "report";

export interface Token {
  text: string;
  /** The highlighter's name for it, such as `keyword`. */
  scope?: string;
  /** These are the words of an edited line that differ. */
  isEdited?: boolean;
}

export interface Row {
  kind: "context" | "cited" | "added" | "removed";
  line: number;
  tokens: Token[];
}

/** Lines that can be opened in the editor. */
export interface Spot {
  id: string;
  tree: Tree;
  place: Place;
}

/** Rows that are left out until they are asked for. */
export interface Fold {
  id: string;
  count: number;
}

export interface Excerpt {
  caption?: string;
  spot: Spot;
  rows: Row[];
  above: Fold;
  /** The rest of a very long citation, or else the rest of the file. */
  below: Fold & { isCited: boolean };
}

export interface HitRow {
  kind: "context" | "added" | "removed";
  name: string;
  spot: Spot;
  tokens: Token[];
}

export interface HitList {
  caption?: string;
  rows: HitRow[];
  rest: Fold;
}

export interface EvidenceCard {
  id: string;
  type: "citation" | "mention" | "search" | "lead";
  name: string;
  scope?: string;
  note?: string;
  permalink?: string;
  state: State;
  needsReview: boolean;
  /** Why it needs review, is wrong, or could not be checked. */
  reasons: string[];
  excerpts: Excerpt[];
  hits: HitList[];
  /** The ways to accept it, and the other claims for which the same lines are then accepted. */
  acceptances: string[];
  sharedWith: string[];
}

export interface Rung {
  level: string;
  needs: string;
  position: "this" | "next" | "other";
}

export interface CapNote {
  id: string;
  meaning: string;
  reason?: string;
}

export type MarkKind = "none" | "confirmed" | "disputed" | "expired" | "unchecked" | "pending";

export interface MarkNote {
  kind: MarkKind;
  /** `Confirmed by Reviewer on 2026-11-20` */
  words: string;
  comment?: string;
  changes: string[];
}

export interface ClaimCard {
  target: string;
  /** The criterion, or the section, that it belongs to. */
  topic: string;
  title: string;
  level?: string;
  isInferred: boolean;
  text?: string;
  /** Labelled parts of the claim, such as what the next level lacks. */
  details: { label: string; text: string }[];
  question?: string;
  guidance?: string;
  ladder: Rung[];
  caps: CapNote[];
  criterionSummary?: string;
  problems: string[];
  mark: MarkNote;
  evidence: EvidenceCard[];
}
