// `auditlens diff`: what differs between two audits.
import { basename, dirname, posix, resolve } from "node:path";
import { POINT } from "../../../rubric/score";
import { compareAudits } from "../actions/compare";
import {
  type Comparison,
  comparisonAsMarkdown,
  describeChange,
  describeEffect,
  describeVersion,
} from "../actions/compare/print";
import { auditAtRevision } from "../actions/revisions";
import { probe } from "../host/disk";
import { pathWithin, realPath } from "../host/location";
import { cloneAt, cloneFor, openAudit, type RepoOption } from "./inputs";
import { changeResult } from "./result";
import { table } from "./table";
import { printable } from "./terminal";

interface DiffOptions extends RepoOption {
  format: "text" | "json" | "markdown";
}

/** As in git, the path in `REV:PATH` starts at the repository's root, unless it starts with a dot. A drive's letter is no revision. */
const AT_A_REVISION = /^(?![a-z]:[\\/])(?<revision>[^:]+):(?<path>.+)$/i;

async function versionNamed(name: string, { repo }: RepoOption): Promise<Comparison["old"]> {
  const { revision, path } = AT_A_REVISION.exec(name)?.groups ?? {};
  if (!revision || !path || probe(dirname(resolve(name)), basename(name)).kind !== "missing")
    return { ...openAudit(name), name };
  const clone = cloneAt(repo ?? ".");
  const here = /^\.\.?\//.test(path) ? (pathWithin(clone.root, realPath(".")) ?? "") : "";
  return { ...(await auditAtRevision(clone, revision, posix.join(here, path))), name };
}

function asJson({ old, fresh, changes }: Comparison): string {
  const [before, after] = [old, fresh].map(({ name, audit, score }) => ({
    file: name,
    pin: audit.commit?.value ?? null,
    score: score.total / POINT,
    band: score.band,
  }));
  return JSON.stringify({ old: before, new: after, changes: changes.map(changeResult) }, null, 2);
}

function asText({ old, fresh, changes }: Comparison): string {
  const rows = changes.map((change) => [change.target, describeEffect(change), describeChange(change)]);
  const body = rows.length > 0 ? table([["Claim", "Score", "Change"], ...rows]) : "No differences.";
  return `${printable(`Old  ${describeVersion(old)}\nNew  ${describeVersion(fresh)}`)}\n\n${body}`;
}

export async function diffCommand(oldName: string, newName: string, options: DiffOptions): Promise<void> {
  const [old, fresh] = [await versionNamed(oldName, options), await versionNamed(newName, options)];
  const onDisk = [newName, oldName].find((name) => !AT_A_REVISION.test(name)) ?? "AUDIT.md";
  const changes = await compareAudits(old.audit, fresh.audit, await cloneFor(onDisk, fresh, options));
  const print = { text: asText, json: asJson, markdown: comparisonAsMarkdown }[options.format];
  process.stdout.write(`${print({ old, fresh, changes }).trimEnd()}\n`);
}
