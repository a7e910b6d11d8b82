import { LIMITS, printMegabytes } from "../audit/limits";
import { shortSha } from "../audit/values";
import type { NoText, Unavailable } from "./repository";

const NO_TEXT: Record<NoText, string> = {
  missing: "does not exist",
  folder: "is a folder, not a file",
  binary: "is a binary file (or UTF-16), which has no lines",
  link: "is a symbolic link or lies behind one, and links are not followed",
  submodule: "is in a submodule, whose files are not part of this repository's commits",
  sparse: "is left out by this sparse checkout (git sparse-checkout disable brings it back)",
  "too-large": `is larger than the ${printMegabytes(LIMITS.citedFileBytes)} that a cited file may be`,
  outside: "is outside the repository's files",
  unreadable: "cannot be read",
  "not-fetched": "is not in this partial clone",
  lfs: "is stored in Git LFS, so the commit holds only a pointer to it",
  filtered: "goes through a git filter (see .gitattributes), and filters are never run",
  encoded: "is not valid in the working-tree-encoding that .gitattributes gives it",
};

export function describeNoText(kind: NoText): string {
  return NO_TEXT[kind];
}

/** Why a commit cannot be read, and the way to get it. */
export const fetchCommand = (commit: string): string => `git fetch origin ${commit}`;

/** For a partial clone, which has the commit but not its files. */
export const refetchCommand = (commit: string): string => `git fetch --refetch --no-filter origin ${commit}`;

export function describeUnavailable({ reason, detail }: Unavailable, commit: string): string {
  switch (reason) {
    case "no-git":
      return "git is not installed, or not on PATH. Install it";
    case "no-repository":
      return "no git repository was found for this audit. Put the audit in a clone, open the clone beside it, or name it with --repo";
    case "no-commit":
      return `commit ${shortSha(commit)} is not in this clone. Get it with: ${fetchCommand(commit)}`;
    case "failed":
      return `${detail}. Check again`;
  }
}
