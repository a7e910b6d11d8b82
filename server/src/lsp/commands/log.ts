// The re-audit log.

import { printLevel } from "../../../../rubric/print";
import { type Level, type MechanismKind, rank } from "../../../../rubric/score";
import type { Request } from "../../actions/action";
import { loggedLevel, type UnloggedChange, unloggedChanges } from "../../actions/level-history";
import { logChange } from "../../actions/log";
import { cached } from "../../audit/memoize";
import { targetOf } from "../../audit/owners";
import { Refusal } from "../../audit/refusal";
import { PLACEHOLDER } from "../../audit/values";
import type { Target } from "../protocol";
import { reviewStart } from "../review-start";
import type { Session } from "../session";
import type { TrackedAudit } from "../tracked-audit";
import { rehearse, submit } from "./submit";
import { auditFor } from "./targets";

type Entry = Omit<UnloggedChange, "span">;

function requestsFor(entries: Entry[], reason: string): Request[] {
  return entries.map(({ criterion, mechanism, parameter, from }) =>
    logChange({ target: targetOf(criterion, mechanism, parameter), from, reason }),
  );
}

export function describeEntries(entries: Entry[]): string {
  return entries.map(({ parameter, from, to }) => `${parameter} ${printLevel(from)} → ${printLevel(to)}`).join(", ");
}

function question(entries: Entry[]): { title: string; prompt: string } {
  const title = `Re-audit log: ${entries[0]?.criterion} ${describeEntries(entries)}`;
  return { title, prompt: "Why did the level change?" };
}

/** For levels that a command is about to set. One reason serves them all. */
export async function askLogEntries(
  session: Session,
  audit: TrackedAudit,
  criterion: string,
  mechanism: MechanismKind,
  parameters: string[],
  to: Level,
): Promise<Request[]> {
  const earlier = await reviewStart(session.workspace, audit);
  const entries = parameters.flatMap((parameter) => {
    const from = earlier && loggedLevel(audit.checked.audit, earlier, criterion, mechanism, parameter);
    return from === undefined || rank(from) === rank(to) ? [] : { criterion, mechanism, parameter, from, to };
  });
  const reason = entries.length > 0 ? await session.ui.optionalInput(question(entries)) : undefined;
  return reason ? requestsFor(entries, reason) : [];
}

/** Those of one rating, or of one absent criterion, are together. */
export async function unloggedIn({ workspace }: Session, audit: TrackedAudit): Promise<UnloggedChange[][]> {
  const earlier = await reviewStart(workspace, audit);
  const bySpan = new Map<number, UnloggedChange[]>();
  for (const change of earlier ? unloggedChanges(audit.checked.audit, earlier) : [])
    cached(bySpan, change.span.start, () => []).push(change);
  return [...bySpan.values()];
}

export async function logChangeCommand(session: Session, target: Target): Promise<void> {
  const audit = await auditFor(session, target);
  const isMeant = (change: UnloggedChange): boolean =>
    (["criterion", "mechanism", "parameter"] as const).every((key) => change[key] === (target[key] ?? change[key]));
  const choices = (await unloggedIn(session, audit))
    .filter((entries) => entries.some(isMeant))
    .map((entries) => ({ label: `${entries[0]?.criterion} ${describeEntries(entries)}`, value: entries }));
  if (choices.length === 0) throw new Refusal("The re-audit log tells of every level that has changed.");
  const entries = await session.ui.choose("Log which change?", choices);
  await rehearse(audit, ...requestsFor(entries, PLACEHOLDER));
  const reason = session.isRichClient
    ? await session.ui.input({ ...question(entries), ifEmpty: "A log entry needs its reason." })
    : PLACEHOLDER;
  await submit(session, audit, "Log a changed level", requestsFor(entries, reason));
}
