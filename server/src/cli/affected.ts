// A claim to review as plain data, with the command that records the reading.
import { join } from "shlex";
import type { Affected, Cause } from "../actions/gate/affected";
import { claimText } from "../audit/claims";
import { pinOf, shortSha } from "../audit/values";
import { markStateOf, obstacleToConfirming } from "../rules/marks";
import type { Checked } from "../rules/rule";

export interface ResultAffected {
  target: string;
  label: string;
  finding: string | null;
  /** A path starts at the repository's root, except the audit's own, which is as it was given. */
  reasons: (Omit<Cause, "was"> & { inAudit?: true })[];
  /** One of these two is null. */
  command: string | null;
  obstacle: string | null;
}

export function affectedResult(
  file: string,
  checked: Checked,
  { claim, causes, inAudit = [] }: Affected,
  flags: string[],
  lineAt: (offset: number) => number,
): ResultAffected {
  const obstacle = obstacleToConfirming(checked, claim) ?? null;
  // The same person may confirm on the same day what the base has confirmed, and only a comment then tells the marks apart.
  const isRepeat = claim.mark?.verdict === "confirmed" && markStateOf(checked, claim)?.state === "unchecked";
  const comment = isRepeat ? ["--comment", `Read the new leads at ${shortSha(pinOf(checked.audit) ?? "")}.`] : [];
  return {
    target: claim.target,
    label: claim.label,
    finding: claimText(claim) ?? null,
    reasons: [
      ...causes.map(({ subject, message, path, line, code }) => ({ subject, message, path, line, code })),
      ...inAudit.map(({ code, span, message }) => {
        const line = lineAt(span.start);
        return { subject: `${file}:${line}`, message, path: file, line, code, inAudit: true as const };
      }),
    ],
    command: obstacle ? null : join(["auditlens", "review", file, claim.target, "--confirm", ...comment, ...flags]),
    obstacle,
  };
}

export function wayOut({ command, obstacle }: ResultAffected): string {
  return command ? `If it still holds, run: ${command}` : (obstacle ?? "");
}

/** For a line that names the cause's place itself. */
export function describeCause({ subject, message, path, line }: ResultAffected["reasons"][number]): string {
  return subject === `${path}:${line}` ? message : `${subject}: ${message}`;
}
