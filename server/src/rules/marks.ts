// What has become of each review mark, in the words that every interface shares.
import { claimsOf, levelsClaimed, type Reviewable } from "../audit/claims";
import type { Evidence, ReviewMark } from "../audit/model";
import { type Fix, type Problem, problem } from "../audit/problem";
import { clip, printPlace } from "../audit/values";
import { evidenceOf, leadsOf, type MarkChange, readabilityOf } from "../evidence/marks";
import { needsReview, statusOf, unreviewedStatusOf } from "../evidence/status";
import { reasonsOf } from "./reasons";
import type { Checked } from "./rule";
import { nameOf, stateOf } from "./state";

export interface MarkState {
  state: ReviewMark["verdict"] | "expired" | "unchecked" | "pending";
  mark: ReviewMark;
  /** Why it has expired. */
  changes: string[];
}

const short = (item: Evidence): string => clip(nameOf(item), 80);

function describeEvidence(checked: Checked, item: Evidence): string {
  if (!needsReview(statusOf(checked.verdicts, item))) return `${short(item)} is not the evidence that was read`;
  const [reason] = item.type === "citation" ? reasonsOf(checked.verdicts, item) : [];
  return `${short(item)} has changed (${reason?.message ?? stateOf(checked, item).words})`;
}

function describe(checked: Checked, claim: Reviewable, change: MarkChange): string {
  const spaced = (levels: string): string => levels.replace(/(?<=.)(?=L|SA)/g, " ");
  switch (change.about) {
    case "fingerprint":
      return "it has no fingerprint of what was read";
    case "levels":
      return `the level was ${spaced(change.was)} and is now ${spaced(levelsClaimed(claim))}`;
    case "words":
      return "the claim was edited";
    case "evidence":
      return describeEvidence(checked, change.item);
    case "removed-evidence":
      return "some of its evidence was removed";
    case "lead":
      return "there is a new lead";
  }
}

export function markStateOf(checked: Checked, claim: Reviewable): MarkState | undefined {
  const { mark } = claim;
  if (!mark) return undefined;
  const { marks, settled, confirmed } = checked.verdicts;
  const verdict = marks.get(claim);
  const changes = verdict?.changes.map((change) => describe(checked, claim, change)) ?? [];
  if (changes.length > 0) return { state: "expired", mark, changes };
  if (!verdict && !settled) return { state: "pending", mark, changes };
  const isKnown = mark.verdict === "disputed" || confirmed.has(claim.node);
  return { state: isKnown ? mark.verdict : "unchecked", mark, changes };
}

function whyUnreadable({ verdicts }: Checked, item: Evidence): string {
  if (readabilityOf(verdicts, item) === "gone")
    return item.type === "search"
      ? "has a path in its scope that is gone. Correct the scope first"
      : "is gone. Remove that citation first, and cite what now supports the claim once the pin has it";
  const { kind } = unreviewedStatusOf(verdicts, item);
  if (kind === "miscounted") return "has another count at the pin than the stated one. Accept the count first";
  return kind === "invalid" ? "is wrong at the pin. Correct it first" : "could not be checked";
}

/** None where a person may confirm the claim. */
export function obstacleToConfirming(checked: Checked, claim: Reviewable): string | undefined {
  const { audit, verdicts } = checked;
  const { target, owner } = claim;
  if (!verdicts.settled) return "The check has not ended yet.";
  if (owner?.rating && owner.rating.level === undefined)
    return `${target} has no level yet, so it cannot be confirmed.`;
  if (!verdicts.leads) return `${target} cannot be confirmed while the pinned commit cannot be read.`;
  const lost = leadsOf(audit, verdicts, claim).find((lead) => lead.kind === "held" && lead.fate.kind === "unchecked");
  if (lost) return `${target} cannot be confirmed: its lead at ${printPlace(lost.place)} could not be checked.`;
  const item = evidenceOf(verdicts, claim).find((each) => readabilityOf(verdicts, each) !== "readable");
  return item && `${target} cannot be confirmed: ${short(item)} ${whyUnreadable(checked, item)}.`;
}

/** A criterion is read through its ratings. It counts, as the prose does, once something of its own has changed. */
export function claimsToRead({ audit, verdicts }: Checked): Reviewable[] {
  const hasChanged = (claim: Reviewable): boolean =>
    leadsOf(audit, verdicts, claim).length > 0 || claim.evidence.some((item) => needsReview(statusOf(verdicts, item)));
  return claimsOf(audit).filter((claim) => claim.owner || claim.mark || hasChanged(claim));
}

export interface Progress {
  confirmed: number;
  disputed: number;
  expired: number;
  total: number;
  /** `28 of 40 confirmed, 2 disputed` */
  summary: string;
}

export function progressOf(checked: Checked): Progress {
  const states = claimsToRead(checked).map((claim) => markStateOf(checked, claim)?.state);
  const count = (state: MarkState["state"]): number => states.filter((each) => each === state).length;
  const others = (["disputed", "expired", "unchecked"] as const).flatMap((state) =>
    count(state) > 0 ? `${count(state)} ${state}` : [],
  );
  const summary = [`${count("confirmed")} of ${states.length} confirmed`, ...others].join(", ");
  const [confirmed, disputed, expired] = [count("confirmed"), count("disputed"), count("expired")];
  return { confirmed, disputed, expired, total: states.length, summary };
}

export function* checkMarks(checked: Checked): Iterable<Problem> {
  for (const claim of claimsOf(checked.audit)) {
    const { state, mark, changes = [] } = markStateOf(checked, claim) ?? {};
    if (!mark) continue;
    const fixes: Fix[] = [{ title: "Remove this mark", change: ({ editor }) => editor.setMark(claim.node, undefined) }];
    const said = `${clip(mark.by)} ${mark.verdict} ${claim.target} on ${mark.date}`;
    const comment = mark.verdict === "disputed" && mark.comment ? ` "${clip(mark.comment, 300)}"` : "";
    if (state === "disputed") yield problem("review-disputed", mark.span, `${said}.${comment}`, { fixes });
    if (state === "expired")
      yield problem("review-expired", mark.span, `${said}, but ${changes.join("; ")}. Review it again.${comment}`, {
        fixes,
      });
  }
}
