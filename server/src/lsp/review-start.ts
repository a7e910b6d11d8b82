// The version of an audit that its levels are compared with, for the re-audit log.

import { dirname } from "node:path";
import { startOfReview } from "../actions/level-history";
import type { Audit } from "../audit/model";
import { pinOf } from "../audit/values";
import { pathWithin } from "../host/location";
import type { TrackedAudit } from "./tracked-audit";
import type { Workspace } from "./workspace";

const MOST_VERSIONS = 50;

const known = new WeakMap<TrackedAudit, { key: string; start: Promise<Audit | undefined> }>();

export async function reviewStart(workspace: Workspace, audit: TrackedAudit): Promise<Audit | undefined> {
  const holder = workspace.cloneHolding(dirname(audit.path));
  const find = async (): Promise<Audit | undefined> =>
    startOfReview(
      audit.checked,
      await holder.committedVersions(pathWithin(holder.root, audit.path) ?? "", MOST_VERSIONS),
    );
  // Typing a pin passes through many that are not one, and none of them may start git.
  const key = `${await holder.resolve("HEAD").catch(() => undefined)} ${pinOf(audit.checked.audit)}`;
  if (known.get(audit)?.key !== key) known.set(audit, { key, start: find().catch(() => undefined) });
  return (await known.get(audit)?.start) ?? audit.beforeReview;
}
