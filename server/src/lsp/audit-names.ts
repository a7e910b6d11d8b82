// What tells one audit from the others, in the same words wherever one is listed.
import { basename, sep } from "node:path";
import { clip, isBlank } from "../audit/values";
import type { Checked } from "../rules/rule";
import type { TrackedAudit } from "./tracked-audit";

export function auditName(audit: TrackedAudit, { audit: model }: Checked): string {
  return isBlank(model.name?.value) ? basename(audit.path) : clip(model.name?.value ?? "");
}

export function auditDate({ audit: { date } }: Checked): string | undefined {
  return isBlank(date?.value) ? undefined : clip(date?.value ?? "", 12);
}

/** The shortest end of the audit's path that no other audit has: `AUDIT.md`, or else `old/AUDIT.md`. */
export function shortPath({ path }: TrackedAudit, audits: TrackedAudit[]): string {
  const parts = path.split(sep);
  let alike = audits.filter((other) => other.path !== path);
  for (let count = 1; count < parts.length; count++) {
    const end = parts.slice(-count);
    const suffix = sep + end.join(sep);
    alike = alike.filter((other) => other.path.endsWith(suffix));
    if (alike.length === 0) return end.join("/");
  }
  return path;
}
