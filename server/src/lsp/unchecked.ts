// What a check could not look at, and what would let it.
import { occurrencesOf } from "../audit/owners";
import { pinOf, plural, shortSha } from "../audit/values";
import type { Unavailable } from "../evidence/repository";
import { statusOf } from "../evidence/status";
import { describeUnavailable, fetchCommand, refetchCommand } from "../evidence/wording";
import type { Checked } from "../rules/rule";

export interface Unchecked {
  /** Fits a row of the sidebar. */
  title: string;
  detail: string;
  /** A shell command that gets what is missing. */
  fetch?: string;
}

function titleOf({ reason }: Unavailable, pin: string): string {
  switch (reason) {
    case "no-commit":
      return `Commit ${shortSha(pin)} is missing`;
    case "no-repository":
      return `No clone with commit ${shortSha(pin)}`;
    case "no-git":
      return "git is not installed";
    case "failed":
      return "The check failed";
  }
}

export function uncheckedOf({ audit, verdicts }: Checked): Unchecked | undefined {
  const pin = pinOf(audit);
  const { unavailable } = verdicts;
  if (!pin) return { title: "No commit is pinned", detail: "Evidence is checked only against a commit's full SHA." };
  if (unavailable)
    return {
      title: titleOf(unavailable, pin),
      detail: `The evidence could not be checked at the pin: ${describeUnavailable(unavailable, pin)}`,
      fetch: unavailable.reason === "no-commit" ? fetchCommand(pin) : undefined,
    };
  const count = occurrencesOf(audit).filter(({ item }) => statusOf(verdicts, item).kind === "unchecked").length;
  if (count === 0) return undefined;
  const isPartial = [...verdicts.citations.values()].some(({ unknowable }) => unknowable?.kind === "not-fetched");
  return {
    title: `${plural(count, "item")} unchecked`,
    detail: `${plural(count, "piece")} of evidence could not be checked. The Problems panel says why.`,
    fetch: isPartial ? refetchCommand(pin) : undefined,
  };
}
