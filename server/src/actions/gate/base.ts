// Where a change starts: its merge base, and the audit as it was there.
import type { Reading } from "../../audit/editor";
import { Refusal } from "../../audit/refusal";
import { clip } from "../../audit/values";
import type { Repository, Tree } from "../../evidence/repository";
import { changedPaths } from "../../evidence/search-changes";
import { formatOf } from "../../formats/detect";
import { auditIn, treeAt } from "../revisions";

export async function mergeBaseWith(repository: Repository, revision: string): Promise<Tree> {
  const advice = "A shallow clone needs its history: git fetch --unshallow";
  const [other, head] = await Promise.all([repository.resolve(revision), repository.resolve("HEAD")]);
  if (!other) throw new Refusal(`"${clip(revision)}" names no commit in this clone. Fetch it first.`);
  const base = head && (await repository.mergeBase(other, head));
  if (!base) throw new Refusal(`${clip(revision)} and HEAD have no commit in common here. ${advice}`);
  return treeAt(repository, base);
}

/** An audit that the change renames or converts is still compared with its earlier self. None if the audit is new. */
export async function auditAtBase(
  repository: Repository,
  base: Tree,
  path: string,
  { audit }: Reading,
): Promise<Reading | undefined> {
  const inPlace = await auditIn(base, path);
  if (inPlace) return inPlace;
  const [old, fresh] = await Promise.all([base.entries(), repository.working.entries()]);
  const left = changedPaths(fresh, old).filter((each) => old.get(each)?.kind === "file" && formatOf(each));
  const readings = left.map(async (each) => {
    const was = await auditIn(base, each).catch(() => undefined);
    // The old file may stay, as a pointer to the new one.
    return was && !(await auditIn(repository.working, each).catch(() => undefined)) ? was : [];
  });
  const audits = (await Promise.all(readings)).flat();
  return audits.find((each) => each.audit.name?.value === audit.name?.value) ?? audits[0];
}
