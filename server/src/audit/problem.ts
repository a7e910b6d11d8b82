import type { Change } from "./editor";
import type { Place, Span } from "./model";

export type Severity = "error" | "warning" | "information" | "hint";

/** The codes are public: scripts filter on them, and docs/diagnostics.md has an entry for each. */
export const CODES = {
  "syntax-error": "error",
  "limit-exceeded": "error",
  unreadable: "error",
  "unknown-key": "warning",
  "field-missing": "warning",
  "field-invalid": "error",
  "placeholder-left": "warning",
  "pin-invalid": "error",
  "date-invalid": "error",
  "audit-unfinished": "error",
  "criterion-missing": "error",
  "criterion-unknown": "error",
  "criterion-duplicate": "error",
  "summary-missing": "error",
  "rating-missing": "error",
  "rating-duplicate": "error",
  "rating-incomplete": "error",
  "level-invalid": "error",
  "inferred-too-high": "error",
  "level-above-strength": "error",
  "absence-without-search": "error",
  "absence-with-ratings": "warning",
  "evidence-missing": "warning",
  "next-level-missing": "warning",
  "quote-missing": "warning",
  "cap-unknown": "error",
  "cap-misplaced": "error",
  "cap-without-reason": "error",
  "opt-in-cap-suggested": "hint",
  "critical-gap-missing": "warning",
  "owasp-unknown": "warning",
  "too-many-improvements": "error",
  "improvement-level": "warning",
  "limitation-missing": "error",
  "setup-invalid": "error",
  "figure-wrong": "error",
  "pin-unavailable": "error",
  "head-differs": "information",
  "citation-file": "error",
  "citation-range": "error",
  "citation-quote": "error",
  "citation-link": "error",
  "citation-blank": "warning",
  "mention-unresolved": "warning",
  "citation-unlinked": "warning",
  "citation-awaiting-review": "error",
  "citation-moved": "information",
  "citation-reformatted": "information",
  "citation-undermined": "warning",
  "citation-changed": "warning",
  "citation-gone": "warning",
  "citation-unconfirmed": "warning",
  "lead-new": "warning",
  "lead-awaiting-review": "error",
  "search-refused": "error",
  "search-failed": "error",
  "search-reads-nothing": "warning",
  "search-scope-missing": "warning",
  "search-count": "error",
  "search-changed": "warning",
  "search-awaiting-review": "error",
  "review-disputed": "warning",
  "review-expired": "warning",
  "change-unlogged": "warning",
  "change-unreviewed": "warning",
} as const satisfies Record<string, Severity>;

export type Code = keyof typeof CODES;

/** An edit, or a step that needs the editor's own interface. */
export type Fix = { title: string } & (
  | { change: Change }
  | { action: "repin" | "accept" | "showLeads" | "showChanges" | "showHits"; at: Span }
);

export interface Problem {
  code: Code;
  severity: Severity;
  span: Span;
  message: string;
  fixes?: Fix[];
  /** Places in the working tree that bear on it. */
  related?: { place: Place; message: string }[];
  /** The cited lines before and after, each starting with `-`, `+` or a space. */
  diff?: string[];
}

export function problem(code: Code, span: Span, message: string, more?: Partial<Problem>): Problem {
  return { code, severity: CODES[code], span, message, ...more };
}
