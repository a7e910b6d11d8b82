// Which levels have changed since an earlier version of the audit, and which of those the re-audit log lacks.
import { parameterIds } from "../../../rubric";
import { type Level, type MechanismKind, rank } from "../../../rubric/score";
import type { Reading } from "../audit/editor";
import type { Audit, LevelChange, Span } from "../audit/model";
import { criterionOf, levelOf, mechanismsOf, ratingOf, scoredCriteria } from "../audit/score";
import { readAudit } from "../formats/read";

export interface UnloggedChange extends LevelChange {
  mechanism: MechanismKind;
  span: Span;
}

/**
 * What a re-audit started from: the last committed version with another pin, or else the last committed version.
 * A draft is no such start, since its levels were never published. `versions` are newest first.
 */
export function startOfReview({ audit }: Reading, versions: string[]): Audit | undefined {
  let newest: Audit | undefined;
  for (const [index, text] of versions.entries()) {
    const { audit: version, score } = readAudit(text, audit.format);
    if (score.rated < score.parameters) continue;
    if (version.commit?.value !== audit.commit?.value) return version;
    if (index === 0) newest = version;
  }
  return newest;
}

/** The level that the earlier version and the entries since then give. Older entries tell of older changes. */
export function loggedLevel(
  audit: Audit,
  earlier: Audit,
  criterion: string,
  kind: MechanismKind,
  parameter: string,
): Level | undefined {
  const entriesIn = ({ reauditLog }: Audit): LevelChange[] =>
    reauditLog.filter((entry) => entry.criterion === criterion && entry.parameter === parameter);
  const fresh = entriesIn(audit);
  for (const old of entriesIn(earlier)) {
    const index = fresh.findIndex(({ from, to }) => rank(from) === rank(old.from) && rank(to) === rank(old.to));
    if (index >= 0) fresh.splice(index, 1);
  }
  // An entry does not name its mechanism, so it counts for the one whose level it starts from.
  return fresh.reduce(
    (level, { from, to }) => (level !== undefined && rank(level) === rank(from) ? to : level),
    levelOf(criterionOf(earlier, criterion), kind, parameter),
  );
}

export function unloggedChanges(audit: Audit, earlier: Audit): UnloggedChange[] {
  return scoredCriteria(audit).flatMap((criterion) =>
    mechanismsOf(criterion).flatMap((mechanism) =>
      parameterIds.flatMap((parameter) => {
        const from = loggedLevel(audit, earlier, criterion.id, mechanism.kind, parameter);
        const to = levelOf(criterion, mechanism.kind, parameter);
        if (from === undefined || to === undefined || rank(from) === rank(to)) return [];
        const { span } = criterion.absence ?? ratingOf(mechanism, parameter) ?? criterion;
        return { criterion: criterion.id, mechanism: mechanism.kind, parameter, from, to, span };
      }),
    ),
  );
}
