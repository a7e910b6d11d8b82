// A claim to review as plain data, with the command that records the reading.
import { join } from "shlex";
import type { Affected, Cause } from "../actions/gate/affected";
import { claimText } from "../audit/claims";
import { obstacleToConfirming } from "../rules/marks";
import type { Checked } from "../rules/rule";

export interface ResultAffected {
  target: string;
  label: string;
  finding: string | null;
  reasons: Omit<Cause, "was">[];
  /** One of these two is null. */
  command: string | null;
  obstacle: string | null;
}

export function affectedResult(
  file: string,
  checked: Checked,
  { claim, causes }: Affected,
  flags: string[],
): ResultAffected {
  const obstacle = obstacleToConfirming(checked, claim) ?? null;
  return {
    target: claim.target,
    label: claim.label,
    finding: claimText(claim) ?? null,
    reasons: causes.map(({ subject, message, path, line, code }) => ({ subject, message, path, line, code })),
    command: obstacle ? null : join(["auditlens", "review", file, claim.target, "--confirm", ...flags]),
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
