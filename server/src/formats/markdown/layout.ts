// Where things stand in a report, for edits and derived figures. The model has no need of it.
import type {
  Audit,
  Cap,
  Criterion,
  Evidence,
  Mechanism,
  Rating,
  Span,
  StatedChange,
  Supported,
} from "../../audit/model";
import type { Block } from "./syntax";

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
    mark: Span;
    raw?: string;
    cap?: string;
    score?: string;
    counted: boolean;
  };
}

export interface CapLine {
  item: Span;
  /** What follows `**Cap:**`. */
  value: Span;
  /** None for `none`. */
  cap?: Cap;
  /** What its author wrote after `none`. */
  remark?: Span;
  /** The mechanism that the line speaks of. */
  mechanism: Mechanism;
  nested: boolean;
}

export interface CriterionLayout {
  heading: Span;
  name: Span;
  score?: Span;
  confidence?: Span;
  capLines: CapLine[];
  /** The items that rate it, in order: all but the notes. */
  items: Span[];
  absence?: Span;
  /** Where its summary ends. */
  introEnd: number;
}

export interface Layout {
  dialect: Dialect;
  bullet: string;
  sections: Partial<Record<SectionName, Section>>;
  total?: Span;
  table?: Block & { type: "table" };
  applicable?: Span;
  criteria: Map<Criterion, CriterionLayout>;
  mechanisms: Map<Mechanism, MechanismLayout>;
  ratings: Map<Rating, RatingLayout>;
  lists: Map<Supported, EvidenceLayout>;
  /** The end of each item of evidence with its note. */
  itemEnds: Map<Evidence, number>;
  gains: Map<StatedChange, Span>;
}

/** A report that has been read. */
export interface Report {
  text: string;
  audit: Audit;
  layout: Layout;
}
