// The messages between the server and its VS Code client, beyond the standard ones. Both import this file.
import { type Location, NotificationType, type Range, RequestType } from "vscode-languageserver-protocol";
import type { Intent, Outcome, Query, Start, View } from "./review/messages";

export interface InitializationOptions {
  /** The client speaks the messages below, registers the commands itself, and wants diagnostics pushed. */
  richClient?: boolean;
  settings?: Partial<Settings>;
  /** As the last `Remembered` gave them. */
  remembered?: string[];
}

export interface Settings {
  include: string[];
  clones: string[];
  lenses: Partial<Record<"citations" | "selection" | "leads" | "audit", boolean>>;
}

export const COMMANDS = [
  "cite",
  "copyPermalink",
  "copyFetchCommand",
  "showRatings",
  "openEvidence",
  "openPermalink",
  "showChanges",
  "showHits",
  "showLeads",
  "accept",
  "repin",
  "recheck",
  "newAudit",
  "forget",
  "rate",
  "setStatus",
  "addCap",
  "removeCap",
  "addAlt",
  "markAbsent",
  "logChange",
  "recordSearch",
  "findLeads",
  "fix",
  "export",
  "compare",
  "review",
] as const;

export type CommandName = (typeof COMMANDS)[number];

/** The one argument of every command. What a command needs and is not given, it asks for. */
export interface Target {
  /** The audit's URI. */
  audit?: string;
  criterion?: string;
  mechanism?: "default" | "alt";
  parameter?: string;
  cap?: string;
  /** Where the review view opens, such as `C4.S` or `gap.1`, and whether it is limited to Needs review. */
  claim?: string;
  onlyNeedsReview?: boolean;
  /** One of the criterion's new leads, as `path:line`. */
  lead?: string;
  /** An offset in the audit, within an item of evidence. */
  offset?: number;
  /** The document and selection that the command acts on. */
  uri?: string;
  range?: Range;
}

/** The scheme of the read-only documents that the server supplies. */
export const SCHEME = "auditlens";

export interface Summary {
  uri: string;
  name: string;
  /** As much of the path as tells it from the other audits. */
  file: string;
  date?: string;
  /** `2.9 Minimal` */
  score: string;
  progress?: string;
  errors: number;
  toReview: number;
  /** Whether the clone has the pinned commit, and whether that is still being looked up. */
  hasPin: boolean;
  isPending: boolean;
  /** What kept evidence from being checked. */
  unchecked?: string;
  tooltip: string;
  /** The audited repository's root, as the editor spells it. */
  root?: string;
  /** That root's real path. */
  clone?: string;
}

export interface TreeNode {
  /** Unique among its siblings, and steady while the audit is edited. */
  id: string;
  label: string;
  description?: string;
  tooltip?: string;
  /** A codicon, and a theme colour for it. */
  icon?: string;
  colour?: string;
  /** Which menus apply. */
  context?: string;
  target: Target;
  /** A click runs the command, or else goes to the range in the audit. */
  command?: CommandName;
  range: Range;
  children?: TreeNode[];
  expanded?: boolean;
}

export interface Mark {
  range: Range;
  /** `unchecked` lines merely have the cited numbers. `compared` ones are what a diff was opened for. */
  kind: "cited" | "stale" | "unchecked" | "lead" | "compared";
}

export interface PickItem {
  label: string;
  description?: string;
  detail?: string;
  icon?: string;
  /** A heading shown above this item. */
  group?: string;
  /** Shown while the item is highlighted. */
  preview?: Location;
}

export interface PickParams {
  title: string;
  placeholder?: string;
  /** Text to read with the list, which is too long for the placeholder. */
  footer?: { heading: string; text: string | undefined };
  items: PickItem[];
  active?: number;
  /** Escape skips this question, so a button cancels the command. */
  isOptional?: boolean;
}

export interface InputParams {
  title: string;
  prompt: string;
  value?: string;
  /** Why an empty answer will not do. Without it, Escape skips the question and a button cancels the command. */
  ifEmpty?: string;
}

/** `null` for Escape. */
export type Answer<T> = T | null | { cancelsCommand: true };

export interface DiffParams {
  title: string;
  left: string;
  right: string;
  range?: Range;
  leftRange?: Range;
}

/** Server to client: an audit was read, checked or removed. */
export const AuditChanged = new NotificationType<{ uri: string; summary?: Summary }>("auditlens/changed");
/** The audits that are listed because they were once opened. The client keeps them for the next start. */
export const Remembered = new NotificationType<{ uris: string[] }>("auditlens/remembered");
export const Pick = new RequestType<PickParams, Answer<number>, void>("auditlens/pick");
export const Input = new RequestType<InputParams, Answer<string>, void>("auditlens/input");
export const ShowDiff = new RequestType<DiffParams, void, void>("auditlens/showDiff");
/** Shows a Markdown document as it renders. */
export const ShowRendered = new RequestType<{ uri: string }, void, void>("auditlens/showRendered");
export const CloseDiff = new RequestType<{ right: string }, void, void>("auditlens/closeDiff");
/** Loads a document without showing it, so that an edit can name its version. */
export const Load = new RequestType<{ uri: string }, void, void>("auditlens/load");
export const Copy = new RequestType<{ text: string }, void, void>("auditlens/copy");
export const ShowReview = new RequestType<{ uri: string } & Start, void, void>("auditlens/showReview");
/** Answers with the URI of the file, if it was saved. */
export const SaveAs = new RequestType<{ suggested: string; text: string }, string | null, void>("auditlens/saveAs");

/** Client to server. */
export const GetTree = new RequestType<{ uri: string }, TreeNode | null, void>("auditlens/tree");
export const GetMarks = new RequestType<{ uri: string }, Mark[], void>("auditlens/marks");
/** The real path of the git clone that holds a file. */
export const GetClone = new RequestType<{ uri: string }, string | null, void>("auditlens/clone");
export const GetFinePrint = new RequestType<{ uri: string }, Range[], void>("auditlens/finePrint");
export const GetContent = new RequestType<{ uri: string }, string, void>("auditlens/content");
export const GetPreview = new RequestType<{ uri: string }, string | null, void>("auditlens/preview");
export const GetReview = new RequestType<{ uri: string; query: Query }, View | null, void>("auditlens/review");
/** Without `by`, a mark has git's user.name. */
export const SendIntent = new RequestType<{ uri: string; intent: Intent; by?: string }, Outcome, void>(
  "auditlens/intent",
);
