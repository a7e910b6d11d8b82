// An audit's leads: those that are new since its pin, and what has become of those that it holds.
import { otherCommit } from "../../audit/drafts";
import type { Audit, Citation, Place } from "../../audit/model";
import { isFullSha, normalizePath } from "../../audit/values";
import { kindOf, spelledAs } from "../entries";
import { isSameCode } from "../locate";
import { isTree, type Repository, type Tree } from "../repository";
import { trace } from "../trace";
import { type LeadChanges, leadChanges } from "./compare";
import { isUnsearchable, searchableText, UNSEARCHED } from "./unsearched";

export type LeadFate = { kind: "present"; place: Place } | { kind: "removed" } | { kind: "unchecked" };

export interface LeadVerdicts extends Omit<LeadChanges, "kept"> {
  held: Map<Citation, LeadFate>;
}

interface LeadContext {
  repository: Repository;
  pin: Tree;
  present: Tree;
}

/** A subpath that names no folder of the pin must not turn the watch off. */
async function auditedFolder(audit: Audit, pin: Tree): Promise<string> {
  const entries = await pin.entries();
  const folder = normalizePath(audit.subpath?.value ?? "").replace(/^\/+|\/+$/g, "");
  return folder && kindOf(entries, folder) === "folder" ? spelledAs(entries, folder) : ".";
}

/** Code that was edited and still matches is "removed" here, and is a new lead in its own right. */
async function fateOf(audit: Audit, title: string, citation: Citation, context: LeadContext): Promise<LeadFate> {
  const { repository, pin, present } = context;
  const { place } = citation;
  const commit = otherCommit(audit, citation);
  const tree = commit === undefined ? pin : isFullSha(commit) ? await repository.commit(commit) : undefined;
  if (!isTree(tree)) return { kind: "unchecked" };
  const before = await searchableText(repository, tree, place.path);
  const after = await searchableText(repository, present, place.path);
  const isKnown = after.kind === "text" || (after.kind === "missing" && !(await present.entries()).has(place.path));
  if (title === UNSEARCHED.title) {
    // After a version with no text, every hit of the file is new. After one with text, some would never be raised.
    const isAnswered = isKnown && (after.kind === "missing" || isUnsearchable(before.kind));
    return isAnswered ? { kind: "removed" } : { kind: "present", place };
  }
  if (before.kind !== "text" || place.end > before.lineCount || !isKnown) return { kind: "unchecked" };
  if (after.kind === "text" && after.text === before.text) return { kind: "present", place };

  const { kept } = await leadChanges(repository, tree, present, await auditedFolder(audit, pin));
  const { fresh } =
    kept.find(({ old }) => old.line === place.start && old.path === place.path && old.lead.title === title) ?? {};
  if (fresh) return { kind: "present", place: { path: fresh.path, start: fresh.line, end: fresh.line } };
  // The patterns may have changed since the lead was held.
  const traced = await trace(repository, tree, present, place, before);
  return isSameCode(traced) && traced.location ? { kind: "present", place: traced.location } : { kind: "removed" };
}

export async function checkLeads(audit: Audit, context: LeadContext): Promise<LeadVerdicts> {
  const { repository, pin, present } = context;
  const { added } = await leadChanges(repository, pin, present, await auditedFolder(audit, pin));
  const fates = audit.criteria
    .flatMap(({ leads }) => leads)
    .flatMap(({ title, citations }) =>
      citations.map(async (citation) => [citation, await fateOf(audit, title, citation, context)] as const),
    );
  return { added, held: new Map(await Promise.all(fates)) };
}
