// From the command line's arguments to audits and their repositories.

import { dirname, relative, resolve } from "node:path";
import type { Reading } from "../audit/editor";
import { Refusal } from "../audit/refusal";
import { formatOf, isAudit } from "../formats/detect";
import { readAudit } from "../formats/read";
import { isFolder, readAuditFile, refuseEscapingLink } from "../host/audit-files";
import type { Clone } from "../host/clone";
import { Clones } from "../host/clones";
import { auditsByContent, type Found } from "../host/discovery";

export interface RepoOption {
  repo?: string;
  /** Folders that are clones, or hold them. */
  clones?: string[];
}

const clones = new Clones();

export function openAudit(path: string): Reading {
  refuseEscapingLink(path);
  const text = readAuditFile(path);
  const format = formatOf(path);
  if (!format) throw new Refusal(`${path} is not an audit: its name must end in .md, .yaml, .yml or .json.`);
  if (isAudit(text, format)) return readAudit(text, format);
  const marks =
    format === "markdown" ? '"**Commit:**" and "## Criterion details"' : "the keys pinned_commit and criteria";
  throw new Refusal(`${path} is not an audit: it lacks ${marks}.`);
}

export function cloneAt(folder: string): Clone {
  if (!isFolder(folder)) throw new Refusal(`${folder} is not a folder.`);
  return clones.holding(folder);
}

/** Before the audit has been read. */
export function likelyClone(path: string, { repo }: RepoOption): Clone {
  return clones.holding(repo ?? dirname(path));
}

export async function cloneFor(
  path: string,
  { audit }: Reading,
  { repo, clones: folders = [] }: RepoOption,
): Promise<Clone> {
  return repo === undefined
    ? clones.find(
        audit,
        resolve(path),
        folders.map((folder) => resolve(folder)),
      )
    : cloneAt(repo);
}

export async function auditsAt(path: string): Promise<Found[]> {
  if (!isFolder(path)) return [{ kind: "audit", path }];
  refuseEscapingLink(path);
  const audits = await auditsByContent(path);
  if (audits.length === 0)
    throw new Refusal(`There is no audit in ${relative(".", path) || "this folder"}. Start one with: auditlens init`);
  return audits;
}
