// All that evidence needs to know of a repository. host/ implements it.
import type { Parse } from "../syntax/node";
import type { SearchPlan } from "./search-command";
import type { SourceText } from "./source-text";

const UNKNOWABLE = ["unreadable", "not-fetched", "lfs", "filtered", "encoded"] as const;

/** The file is there and may well have text, but what it says cannot be known here. */
export type Unknowable = (typeof UNKNOWABLE)[number];

export type NoText =
  "missing" | "folder" | "binary" | "link" | "submodule" | "sparse" | "too-large" | "outside" | Unknowable;

export function isUnknowable(kind: NoText | "text"): kind is Unknowable {
  return (UNKNOWABLE as readonly string[]).includes(kind);
}

export type FileContent = SourceText | { kind: NoText };

/** `built-in` is `ident` or `working-tree-encoding`, which git can undo without running anything. */
export type Conversion = "lfs" | "filter" | "built-in";

export interface Entry {
  kind: "file" | "link" | "submodule" | "sparse";
  /** The blob's id, where the content is known to be that blob's. */
  id?: string;
  /** In the working tree, what git's attributes put between the stored file and the one on disk. */
  conversion?: Conversion;
}

export type Entries = ReadonlyMap<string, Entry>;

/** The files of a commit, or of the working tree with its unsaved buffers. */
export interface Tree {
  /** None for the working tree. */
  readonly commit?: string;
  /** Rises whenever any content may have changed. */
  readonly version: number;
  /** Files whose text is an editor's, whatever `entries` says of them. */
  readonly unsaved: string[];
  /** The same object for as long as nothing on disk changes. */
  entries(): Promise<Entries>;
  /** The same object for as long as the file does not change. */
  file(path: string): Promise<FileContent>;
  /** What a symbolic link holds. */
  linkTarget?(path: string): Promise<string | undefined>;
  /** For each text file among the paths. */
  fingerprints(paths: string[]): Promise<Map<string, Int32Array>>;
}

export interface Unavailable {
  reason: "no-git" | "no-repository" | "no-commit" | "failed";
  detail?: string;
}

export interface Hit {
  path: string;
  /** None where the command prints file names. */
  line?: number;
  text: string;
  /** The line ends in CRLF. */
  hasCr?: boolean;
}

export interface Repository {
  readonly root: string;
  readonly working: Tree;
  readonly parse: Parse;
  commit(sha: string): Promise<Tree | Unavailable>;
  /** The full SHA of the commit that a revision names. */
  resolve(revision: string): Promise<string | undefined>;
  /** The commit and those before it, by first parents, as far as the clone has them. */
  ancestry(commit: string, most: number): Promise<string[]>;
  mergeBase(one: string, other: string): Promise<string | undefined>;
  /** How many commits `head` has that `commit` lacks. */
  commitsAfter(commit: string, head: string): Promise<number | undefined>;
  /** Whether a remote branch has the commit, as of the last fetch. */
  isPushed(commit: string): Promise<boolean>;
  /** The texts that a file has had in the history of HEAD, newest first. */
  committedVersions(path: string, most: number): Promise<string[]>;
  /** The addresses of the remotes that are on a web host, with aliases resolved, `origin` first. */
  remotes(): Promise<string[]>;
  /** Git's `user.name`. */
  userName(): Promise<string | undefined>;
  /** Every line that the search prints on that tree's saved files. Rejects if it cannot be run to its end. */
  search(plan: SearchPlan, tree: Tree, signal?: AbortSignal): Promise<Hit[]>;
}

export function isTree(result: Tree | Unavailable | undefined): result is Tree {
  return result !== undefined && "entries" in result;
}

/** A failure that says nothing about the input, such as a killed process. Trying again may work. */
export class Interruption extends Error {}
