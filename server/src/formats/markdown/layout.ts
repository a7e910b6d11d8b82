// Where things are in a report, for edits and derived figures. The model has no need of it.
import type {
  Audit,
  Cap,
  Criterion,
  Evidence,
  HeldLeads,
  Markable,
  Mechanism,
  Rating,
  Span,
  StatedChange,
  Supported,
} from "../../audit/model";
import type { APPLICABLE, ARITHMETIC, TOTAL } from "./figure-parts";
import type { Part, Parted } from "./parts";

export type Dialect = "first" | "second";

export type SectionName = "score" | "setup" | "gaps" | "details" | "ruleOfTwo" | "improvements" | "log" | "limitations";

export interface Section {
  heading: Span;
  /** Of its last block. */
  end: number;
  lastItem?: Span;
  /** Its "None" line. */
  placeholder?: Span;
}

export interface EvidenceLayout {
  /** Where the text ends that the evidence follows. */
  textEnd: number;
  /** Where the last item ends, readable or not, if there is one. */
  end?: number;
  /** What goes before and after the first item. */
  brackets: "rating" | "gap" | "cell" | "none";
}

export interface RatingLayout {
  /** The whole item, with what is nested in it. */
  item: Span;
  line: Span;
  finding: Span;
  gap?: Span;
  /** The line that holds the gap. */
  gapItem?: Span;
}

export interface MechanismLayout {
  /** Only where the criterion has an alt. */
  heading?: {
    item: Span;
    line: Span;
    arithmetic: Span;
    parts: Record<keyof typeof ARITHMETIC, Part>;
    mark: Span;
    cap?: string;
    counted: boolean;
  };
}

export interface CapLine {
  item: Span;
  /** What follows `**Cap:**`. */
  value: Span;
  /** None for `none`. */
  cap?: Cap;
  /** What its author wrote after `none` or an automatic reason. */
  remark?: Span;
  /** The mechanism that the line speaks of. */
  mechanism: Mechanism;
  nested: boolean;
}

export interface CriterionLayout {
  heading: Span;
  parts: Record<"name" | "score" | "confidence", Part>;
  capLines: CapLine[];
  /** The items that rate it, in order: all but the notes and leads. */
  items: Span[];
  absence?: Span;
  leads: Map<HeldLeads, { item: Span; line: Span }>;
  /** Where its summary ends. */
  introEnd: number;
}

export interface ScoreCell {
  span: Span;
  figure: Part;
  tag: Part;
  remarks: Span[];
}

export interface ScoreRow {
  span: Span;
  id: string;
  /** In the order of `COLUMNS`. None where the row's cells do not line up with them. */
  cells?: ScoreCell[];
  hasRemarks: boolean;
}

export interface ScoreTable {
  span: Span;
  width: number;
  /** Where each of `COLUMNS` is. None where one is missing. */
  columns?: number[];
  rows: ScoreRow[];
}

export interface Layout {
  dialect: Dialect;
  bullet: string;
  sections: Partial<Record<SectionName, Section>>;
  total?: Parted<keyof typeof TOTAL> & { span: Span };
  table?: ScoreTable;
  applicable?: Parted<keyof typeof APPLICABLE> & { span: Span };
  criteria: Map<Criterion, CriterionLayout>;
  mechanisms: Map<Mechanism, MechanismLayout>;
  ratings: Map<Rating, RatingLayout>;
  lists: Map<Supported, EvidenceLayout>;
  /** The end of each item of evidence with its note. */
  itemEnds: Map<Evidence, number>;
  /** The list item of each rating and gap, and the table row of each step. */
  claimItems: Map<Markable, Span & { line: Span }>;
  stepRows: Map<Markable, { span: Span; width: number }>;
  marks: Map<Markable, { line: Span; whole: Span }[]>;
  gains: Map<StatedChange, Span>;
}

/** A report that has been read. */
export interface Report {
  text: string;
  audit: Audit;
  layout: Layout;
}
