// What the review view and the server say to each other. The page's script imports nothing else of the server.

/** The page after the last claim. */
export const END = "end";

export interface Query {
  /** A claim's target, or `END`. Without it, the first claim that is not reviewed. */
  at?: string;
  onlyNeedsReview: boolean;
  /** Claims whose marks are on their way, and which are not to be offered again. */
  decided: string[];
  /** Claims whose pages the view has already. */
  known: string[];
  /** How many more rows each fold shows. */
  unfolded: Record<string, number>;
}

export interface Page {
  target: string;
  /** For a screen reader, when the page comes up. */
  announcement: string;
  html: string;
  actions: string;
  /** The fingerprint of what the page shows. None until the check has ended, or if it can carry no mark. */
  seen?: string;
  /** Differs whenever other evidence is shown, or in another order. */
  evidence?: string;
  /** Why it cannot be confirmed. */
  obstacle?: string;
  comment?: string;
  needsReview: boolean;
  previous?: string;
  next?: string;
}

export interface View {
  title: string;
  overview: string;
  page: Page;
  /** The claims that are not reviewed, from this one on. */
  waiting: string[];
  /** Pages of those, so that a key brings the next one up without a wait. */
  ahead: Page[];
  /** Asking again would bring more of them. */
  hasMore: boolean;
}

export type Intent = { target: string } & (
  | { type: "confirm"; seen: string }
  | { type: "dispute"; seen: string; comment: string }
  | { type: "accept"; evidence: string; choice: number }
  | { type: "remove"; evidence: string }
  | { type: "open"; spot: string; unfolded: Query["unfolded"] }
  | { type: "unmark" | "level" | "reveal" | "export" }
);

export type Outcome =
  | { kind: "done" | "cancelled" | "name-needed" }
  | { kind: "refused"; message: string }
  | { kind: "show"; uri: string; lines: { start: number; end: number } };

/** Where a command sends the view. */
export type Start = Pick<Query, "at" | "onlyNeedsReview">;

export type FromPage =
  { type: "ready" } | { type: "query"; query: Query } | { type: "intent"; id: number; intent: Intent };

export type ToPage =
  | { type: "start"; uri: string; start?: Start }
  | { type: "changed" }
  /** None if the file is no audit, or the server is gone. */
  | { type: "view"; view: View | null }
  | { type: "outcome"; id: number; outcome: Outcome };
