// A re-pin rewrites commits, line numbers and the references in prose. It must not expire a mark by that.
import { claimsOf, type Reviewable } from "../audit/claims";
import type { Reading } from "../audit/editor";
import { claimParts, parseFingerprint, printFingerprint } from "../evidence/fingerprint";
import { partOf } from "../evidence/marks";
import type { Repository, Tree } from "../evidence/repository";
import type { Checked } from "../rules/rule";
import { applyChanges } from "./change";
import { check } from "./check";

/** Only the parts that held before the re-pin are renewed, so a mark that had expired stays so. */
async function renewedFingerprint(before: Checked, was: Reviewable, after: Checked, now: Reviewable): Promise<string> {
  const read = parseFingerprint(was.mark?.fingerprint ?? "");
  const context = await after.verdicts.context;
  const { parts = [], unchecked = [], leads = [] } = before.verdicts.marks.get(was) ?? {};
  // The leads that it covered are in the pin now, and must not excuse a later copy of themselves.
  const evidence = read.evidence.filter((part) => !(before.verdicts.confirmed.has(was.node) && leads.includes(part)));
  for (const [item, part] of parts) {
    const carried = now.evidence[was.evidence.indexOf(item)];
    if (carried && !unchecked.includes(item) && now.evidence.length === was.evidence.length)
      evidence[evidence.indexOf(part)] = await partOf(after.audit, after.verdicts, carried, context);
  }
  const words = read.words === claimParts(was, before.audit).words ? claimParts(now, after.audit).words : read.words;
  return printFingerprint({ ...read, words, evidence });
}

/** `before` is the audit at its old pin, checked against the target. */
export async function withMarksRenewed(
  before: Checked,
  repinned: Reading,
  repository: Repository,
  target: Tree,
): Promise<Reading> {
  if (before.verdicts.marks.size === 0) return repinned;
  const after = await check(repinned, repository, target);
  const renewals = claimsOf(after.audit).map(async (now, index) => {
    const [was, { mark, node }] = [claimsOf(before.audit)[index], now];
    const fingerprint = was && mark?.fingerprint && (await renewedFingerprint(before, was, after, now));
    return mark && fingerprint && fingerprint !== mark.fingerprint
      ? after.editor.setMark(node, { ...mark, fingerprint })
      : [];
  });
  const edits = (await Promise.all(renewals)).flat();
  return applyChanges(repinned, [() => edits]);
}
