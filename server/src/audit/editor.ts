// What every format can do. A feature is written once against this.
import type { Level, Score } from "../../../rubric/score";
import type {
  Audit,
  Cap,
  Citation,
  Criterion,
  Evidence,
  LevelChange,
  Markable,
  Mechanism,
  Place,
  ReviewMark,
  Search,
  Span,
  Supported,
} from "./model";
import type { Problem } from "./problem";
import type { Status } from "./values";

export interface Edit extends Span {
  text: string;
}

export interface CitationDraft {
  type: "citation";
  place: Place;
  commit: string;
  /** The commit is not the audit's pin, so the citation has to name it. */
  awaitsReview?: boolean;
  /** Makes a link of a typed reference, where the format and the host have links. */
  asLink?: boolean;
  /** For the `:9` in `a.py:1, :9`: the reference before it still names its file. */
  continues?: boolean;
  quote?: string;
  note?: string;
}

export interface SearchDraft {
  type: "search";
  command: string;
  scope: string;
  hits: number;
  note?: string;
}

export type EvidenceDraft = CitationDraft | SearchDraft;

export interface RatingDraft {
  level?: Level;
  status?: Status;
  finding?: string;
  /** Empty removes it. */
  gap?: string;
}

export interface GapDraft {
  summary: string;
  criterion: string;
  owasp: string[];
  evidence: EvidenceDraft[];
}

export interface LeadsDraft {
  title: string;
  citations: CitationDraft[];
}

export type MarkDraft = Omit<ReviewMark, "span">;

/** Each method gives the edits for one change to the text that was read, or throws a Refusal. */
export interface Editor {
  setPin(commit: string, date: string): Edit[];
  addEvidence(owner: Supported, draft: EvidenceDraft): Edit[];
  removeEvidence(owner: Supported, item: Evidence): Edit[];
  /** Keeps the citation's note, and its quote unless the draft has one. */
  rewriteCitation(citation: Citation, draft: CitationDraft): Edit[];
  rewriteSearch(search: Search, draft: Omit<SearchDraft, "type">): Edit[];
  setRating(mechanism: Mechanism, parameter: string, draft: RatingDraft): Edit[];
  addCap(criterion: Criterion, mechanism: Mechanism, id: string, reason: string): Edit[];
  removeCap(mechanism: Mechanism, cap: Cap): Edit[];
  addAlt(criterion: Criterion, label: string): Edit[];
  /** Replaces the criterion's mechanisms. */
  markAbsent(criterion: Criterion, search: SearchDraft): Edit[];
  /** Replaces the criterion's structural absence with unrated parameters. */
  markPresent(criterion: Criterion): Edit[];
  /** Replaces the leads that the criterion holds. Each title comes once, with at least one citation. */
  setLeads(criterion: Criterion, drafts: LeadsDraft[]): Edit[];
  /** Replaces its review mark, or with no draft removes it. */
  setMark(node: Markable, draft: MarkDraft | undefined): Edit[];
  addGap(draft: GapDraft): Edit[];
  addLogEntry(entry: LevelChange): Edit[];
  addLimitation(text: string): Edit[];
}

/** A figure that the text states and that follows from the ratings. */
export interface Figure {
  span: Span;
  /** The criterion whose arithmetic explains it; none for the total. */
  criterion?: string;
  /** Where it is wrong: what is, and the edits that correct it. */
  wrong?: { message: string; edits: Edit[] };
}

export interface Reading {
  text: string;
  audit: Audit;
  score: Score;
  problems: Problem[];
  figures: Figure[];
  editor: Editor;
}

export type Change = (reading: Reading) => Edit[];
