// What the demo's later commit does to its audit.
const HELD = "citation-awaiting-review";
const LEAD = "lead-awaiting-review";

/** The warnings, sorted. */
export const STALE = [
  ...Array(2).fill("citation-changed"),
  ...Array(4).fill("citation-undermined"),
  "head-differs",
  ...Array(2).fill("lead-new"),
  "search-changed",
];

export const TO_REVIEW = ["C7 SA", "C7 new lead", "C2 C L2", "C2 S L3", "C9 C L3", "C4 new lead", "C5 S L2", "C3 D L1"];

/** The errors after a re-pin, in file order. */
export const QUEUE = [HELD, HELD, HELD, HELD, LEAD, HELD, "search-count", LEAD, HELD];
