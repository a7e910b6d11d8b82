// One model for every format. Anything may be missing, since an audit is read while it is typed.
import type { Level, MechanismKind } from "../../../rubric/score";

/** Offsets into the audit's text. */
export interface Span {
  start: number;
  end: number;
}

export interface Claim<T = string> {
  value: T;
  span: Span;
}

/** Lines of a file, counted from 1, both ends included. */
export interface Place {
  path: string;
  start: number;
  end: number;
}

export interface Citation {
  type: "citation";
  kind: "evidence" | "mention";
  /** `[a.py:1](url)`, a lone URL, `` `a.py:1` ``, plain `a.py:1`, or a scorecard's mapping. */
  form: "link" | "url" | "code" | "bare" | "keys";
  span: Span;
  /** As written: a mention's path may be only the end of one. */
  place: Place;
  /** Empty in the second half of `a.py:1, :9`. */
  pathSpan: Span;
  linesSpan: Span;
  link?: Claim;
  quote?: Claim;
  /** The commit that the citation names for itself, if it does. */
  commit?: string;
  note?: string;
}

export interface Search {
  type: "search";
  span: Span;
  command: Claim;
  scope: Claim;
  hits: Claim<number>;
  note?: string;
}

export type Evidence = Citation | Search;

/** A record that a person has read a claim. */
export interface ReviewMark {
  span: Span;
  verdict: "confirmed" | "disputed";
  by: string;
  date: string;
  comment?: string;
  /** Of what was read. */
  fingerprint?: string;
}

/** Anything that rests on a list of evidence. */
export interface Supported {
  /** Where a problem with the whole is shown. */
  span: Span;
  /** All of its text. None for a structural absence, whose text and mark are its criterion's. */
  extent?: Span;
  evidence: Evidence[];
  review?: ReviewMark;
}

export interface Rating extends Supported {
  parameter: string;
  /** Missing where it is unrated or unreadable. */
  level?: Level;
  /** Left open on purpose. */
  unrated: boolean;
  levelSpan: Span;
  status?: Claim;
  finding?: string;
  gap?: string;
}

export interface Cap {
  id: Claim;
  reason?: string;
  /** Named only in a mechanism's heading, which has no room for a reason. */
  headingOnly?: boolean;
}

export interface Mechanism {
  kind: MechanismKind;
  span: Span;
  label?: string;
  ratings: Rating[];
  caps: Cap[];
}

/** Leads of one kind that a re-pin found to be new, and that nobody has read yet. They are not evidence. */
export interface HeldLeads {
  span: Span;
  title: string;
  citations: Citation[];
}

export interface Criterion {
  id: string;
  /** The heading or id. */
  span: Span;
  /** All that belongs to it. */
  extent: Span;
  summary?: string;
  absence?: Supported;
  default: Mechanism;
  alt?: Mechanism;
  leads: HeldLeads[];
  notes?: string;
  review?: ReviewMark;
}

export type Markable = Supported | Criterion | Audit;

export interface CriticalGap extends Supported {
  summary?: string;
  criterion?: Claim;
  owasp: Claim[];
}

export interface LevelChange {
  criterion: string;
  parameter: string;
  from: Level;
  to: Level;
  /** An improvement's summary, or a log entry's reason. */
  text?: string;
}

export interface StatedChange extends LevelChange {
  span: Span;
  playbook?: string;
}

export interface SetupStep extends Supported {
  setup?: string;
  how?: string;
  givesYou?: string;
  criterion?: Claim;
  /** A Markdown report does not say. */
  source?: Claim;
}

export interface SafeSetup {
  span: Span;
  intro?: string;
  steps: SetupStep[];
  approving: string[];
  handling: string[];
}

export interface RuleOfTwo {
  span: Span;
  untrustedInput?: string;
  sensitiveData?: string;
  stateChange?: string;
  sameSession?: boolean;
}

export type Format = "markdown" | "yaml" | "json";

export interface Audit {
  format: Format;
  /** Where a problem with the audit as a whole is shown. */
  span: Span;
  id?: Claim;
  /** A scorecard's own version keys, carried along unread. */
  versions?: Record<string, string | number | undefined>;
  name?: Claim;
  repoUrl?: Claim;
  subpath?: Claim;
  commit?: Claim;
  version?: Claim;
  date?: Claim;
  description?: Claim;
  category?: Claim;
  configuration?: Claim;
  capabilities: { name: string; state?: string; span: Span }[];
  headline?: Claim;
  safeSetup?: SafeSetup;
  gaps: CriticalGap[];
  criteria: Criterion[];
  ruleOfTwo?: RuleOfTwo;
  improvements: StatedChange[];
  reauditLog: StatedChange[];
  limitations: string[];
  /** References in prose. One that names no file turns out not to be a mention. */
  mentions: Citation[];
  /** Of the mentions that lie in no criterion, gap or step. */
  review?: ReviewMark;
  /** Text that the model has no place for, in order. Comments and front matter are not among it. */
  extras: Claim[];
  /** A scorecard made from a report whose links have the published spelling, which an export then keeps. */
  publishedLinks?: boolean;
}

export function emptyAudit(format: Format): Audit {
  return {
    format,
    span: { start: 0, end: 0 },
    capabilities: [],
    gaps: [],
    criteria: [],
    improvements: [],
    reauditLog: [],
    limitations: [],
    mentions: [],
    extras: [],
  };
}
