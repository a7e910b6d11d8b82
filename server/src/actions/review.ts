// A person's word on one claim.

import * as z from "zod";
import type { Reviewable } from "../audit/claims";
import type { Change, Reading } from "../audit/editor";
import { Refusal } from "../audit/refusal";
import { VERDICTS } from "../audit/review-marks";
import { claimParts, printFingerprint } from "../evidence/fingerprint";
import { presentFingerprint } from "../evidence/marks";
import type { Repository } from "../evidence/repository";
import { unreviewedStatusOf } from "../evidence/status";
import { acceptancesOf, rewriting } from "../rules/acceptance";
import { releasing } from "../rules/leads";
import { obstacleToConfirming } from "../rules/marks";
import type { Checked } from "../rules/rule";
import { defineAction, prose } from "./action";
import { applyChanges } from "./change";
import { check } from "./check";
import { claimAt, target } from "./targets";

export class NameNeeded extends Refusal {}

/** Of the claim, its evidence and their context in the present code. */
export async function fingerprintOf({ audit, verdicts }: Checked, claim: Reviewable): Promise<string> {
  await verdicts.done;
  return printFingerprint(await presentFingerprint(audit, verdicts, claim, await verdicts.context));
}

/** To confirm a claim is to accept its held leads, and the held evidence that the pin has just as the present code does. */
async function acceptHeld(start: Checked, written: string, repository: Repository): Promise<[Checked, Change[]]> {
  const { node, criterion } = claimAt(start.audit, written);
  const changes =
    node === criterion && criterion.leads.length > 0 ? [releasing((_, { id }) => id === criterion.id)] : [];
  let checked = changes.length > 0 ? await check(applyChanges(start, changes), repository) : start;
  for (const index of claimAt(start.audit, written).evidence.keys()) {
    const itemIn = ({ audit }: Reading) => claimAt(audit, written).evidence[index];
    const item = itemIn(checked);
    const [offer, other] = item ? acceptancesOf(checked, item) : [];
    if (!offer || other) continue;
    const change: Change = (latest) => {
      const same = itemIn(latest);
      return same ? rewriting(same, offer.draft)(latest) : [];
    };
    const accepted = await check(applyChanges(checked, [change]), repository);
    const renewed = itemIn(accepted);
    if (!renewed || unreviewedStatusOf(accepted.verdicts, renewed).kind !== "verified") continue;
    checked = accepted;
    changes.push(change);
  }
  return [checked, changes];
}

/** All that the audit itself says of a claim. */
function asWritten({ audit }: Reading, written: string): string {
  const claim = claimAt(audit, written);
  const withoutSpans = (key: string, value: unknown): unknown => (/span$/i.test(key) ? undefined : value);
  return JSON.stringify([audit.commit, claimParts(claim, audit), claim.evidence, claim.criterion?.leads], withoutSpans);
}

export const review = defineAction(
  {
    target,
    verdict: z.enum(VERDICTS),
    comment: z.string().trim().optional().describe("What the reviewer found."),
    by: prose("The reviewer's name. The default is git's user.name.").max(200).optional(),
    date: z.iso.date(),
    seen: z.string().optional().describe("The fingerprint of what the reviewer was shown."),
  },
  async ({ target: written, verdict, comment, date, seen, ...input }, { reading, repository }) => {
    const claim = claimAt(reading.audit, written);
    const hasChanged = new Refusal(
      `${claim.target} has changed since it was shown, so it was not marked. Read it again.`,
    );
    // A format with no place for marks says so before anything is asked.
    reading.editor.setMark(claim.node, undefined);
    const by = input.by ?? (await repository.userName());
    if (!by) throw new NameNeeded("A mark names its reviewer, and git has no user.name. Set that, or give a name.");

    const asShown = await check(reading, repository);
    if (seen !== undefined && seen !== (await fingerprintOf(asShown, claim))) throw hasChanged;
    const obstacle = verdict === "confirmed" && obstacleToConfirming(asShown, claim);
    if (obstacle) throw new Refusal(obstacle);
    const [checked, accepting] =
      verdict === "confirmed" ? await acceptHeld(asShown, written, repository) : [asShown, []];
    const fingerprint = await fingerprintOf(checked, claimAt(checked.audit, written));

    const requireSameClaim: Change = (latest) => {
      if (asWritten(latest, written) !== asWritten(reading, written)) throw hasChanged;
      return [];
    };
    const draft = { verdict, by, date, comment: comment || undefined, fingerprint };
    return [requireSameClaim, ...accepting, ({ audit, editor }) => editor.setMark(claimAt(audit, written).node, draft)];
  },
);

export const removeMark = defineAction({ target }, (input) => [
  ({ audit, editor }) => editor.setMark(claimAt(audit, input.target).node, undefined),
]);
