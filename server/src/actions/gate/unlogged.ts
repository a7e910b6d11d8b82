// A change to the score needs its reason in the re-audit log.
import { parameterIds } from "../../../../rubric";
import { printLevel } from "../../../../rubric/print";
import { rank } from "../../../../rubric/score";
import type { Audit, LevelChange } from "../../audit/model";
import { targetOf } from "../../audit/owners";
import { type Problem, problem } from "../../audit/problem";
import { criterionOf, levelOf } from "../../audit/score";
import { isBlank, PLACEHOLDER } from "../../audit/values";
import { printLogEntry } from "../../formats/markdown/print";
import { levelChangeData } from "../../formats/scorecard/data";
import { printFlow } from "../../formats/scorecard/print";
import type { AuditChange } from "../compare/change";
import { describeChange } from "../compare/print";
import { unloggedChanges } from "../level-history";

function advice({ format }: Audit, change: LevelChange): string {
  const entry =
    format === "markdown"
      ? `- ${printLogEntry({ ...change, text: PLACEHOLDER })}`
      : printFlow({ ...levelChangeData(change), reason: PLACEHOLDER }, format === "json");
  return `The re-audit log does not say why. Add to it, with the reason: ${entry}`;
}

function withReasonedEntries(audit: Audit): Audit {
  return { ...audit, reauditLog: audit.reauditLog.filter(({ text }) => !isBlank(text)) };
}

/** An entry can only name a level, so any new one for its criterion speaks for a cap, an alt or an absence. */
export function unloggedProblems(fresh: Audit, old: Audit, changes: AuditChange[]): Problem[] {
  const [audit, earlier] = [withReasonedEntries(fresh), withReasonedEntries(old)];
  const isWhole = (id: string): boolean => changes.some(({ kind, target }) => kind === "absence" && target === id);
  const levels = unloggedChanges(audit, earlier).flatMap((change): Problem[] => {
    const { criterion, mechanism, parameter, from: logged, to, span } = change;
    const was = levelOf(criterionOf(earlier, criterion), mechanism, parameter) ?? logged;
    // An entry does not name its mechanism, so one for the default also seems to move an alt of the same level.
    if (isWhole(criterion) || rank(was) === rank(to)) return [];
    const said = `${targetOf(criterion, mechanism, parameter)} was ${printLevel(was)} and is now ${printLevel(to)}`;
    const message =
      rank(was) === rank(logged)
        ? `${said}. ${advice(audit, change)}`
        : `${said}, but the re-audit log takes it to ${printLevel(logged)}. Correct that entry.`;
    return [problem("change-unlogged", span, message)];
  });
  const entriesFor = ({ reauditLog }: Audit, id: string): number =>
    reauditLog.filter(({ criterion }) => criterion === id).length;
  const [parameter = ""] = parameterIds;
  const others = changes.flatMap((change): Problem[] => {
    const criterion = criterionOf(audit, change.target.split(".")[0]);
    if (!criterion || !["cap", "alt", "absence"].includes(change.kind)) return [];
    const { id, span } = criterion;
    if (entriesFor(audit, id) > entriesFor(earlier, id)) return [];
    const [from = 0, to = 0] = [criterionOf(earlier, id), criterion].map((each) => levelOf(each, "default", parameter));
    const message = `${change.target} has changed (${describeChange(change)}). ${advice(audit, { criterion: id, parameter, from, to })}`;
    return [problem("change-unlogged", span, message)];
  });
  return [...levels, ...others];
}
