// A count leaves out whatever looks like an audit or a summary. A config file or a prompt can be made to look so.
import { criterionIds } from "../../../rubric";
import type { AuditTest } from "./hit-count";
import type { Tree } from "./repository";

const FULL_COMMIT = /\b[0-9a-f]{40}/i;
const RECORDED_SEARCH = /\bsearch(ed)?["']?:?\s+[>|"'`-]*\s*rg\s/i;
const CRITERIA = criterionIds.map((id) => new RegExp(`\\b${id}\\b`));
const SUMMARY_ENDING = /[._-]summary\.\w+$/i;
const AUDIT_ENDINGS = [".md", ".yaml", ".yml", ".json"];

/** The audit that is being checked has a pin and a search, however unfinished it is. */
function hasSubstance(text: string): boolean {
  return FULL_COMMIT.test(text) && (RECORDED_SEARCH.test(text) || CRITERIA.every((id) => id.test(text)));
}

/**
 * For a file that a count leaves out: whether it is the auditor's work, and so hides nothing.
 *
 *   an audit with a pin, and a search or every criterion     yes
 *   this audit's summary, or a score card                    yes
 *   x.summary.txt beside the audit x.md                      yes
 *   settings.yaml with pinned_commit, criteria and a hook    no
 *   prompt.summary.txt with the shape of a summary           no
 */
export async function isAuditorsFile(path: string, text: string, tree: Tree, auditTest: AuditTest): Promise<boolean> {
  // Under a name that says nothing, only this audit's own summary passes.
  if (hasSubstance(text) || /\.svg$/i.test(path) || auditTest("unnamed.txt")?.(text)) return true;
  if (!SUMMARY_ENDING.test(path)) return false;
  const neighbours = await Promise.all(AUDIT_ENDINGS.map((ending) => tree.file(path.replace(SUMMARY_ENDING, ending))));
  return neighbours.some((file) => file.kind === "text" && hasSubstance(file.text));
}
