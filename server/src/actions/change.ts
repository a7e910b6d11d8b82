// The one way in which an audit's text is changed. It keeps the derived figures in step.
import type { Change, Reading } from "../audit/editor";
import { Refusal } from "../audit/refusal";
import { scoreInputs } from "../audit/score";
import { applyEdits } from "../audit/text";
import { readAudit } from "../formats/read";
import { obstacleToFigures, updateFigures } from "../rules/figures";

/** A new section has figures of its own, and a moved Cap line can settle a heading. */
const FIGURE_ROUNDS = 3;

function errorsIn({ problems }: Reading): string[] {
  return problems.flatMap((each) => (each.severity === "error" ? each.message : []));
}

function step(reading: Reading, change: Change): Reading {
  const text = applyEdits(reading.text, change(reading));
  if (text === reading.text) return reading;
  const next = readAudit(text, reading.audit.format);
  const [before, after] = [errorsIn(reading), errorsIn(next)];
  if (after.length <= before.length) return next;
  const fresh = after.find((each) => !before.includes(each));
  throw new Refusal(`The audit would not read back after this change, so it was not made. ${fresh ?? ""}`);
}

/**
 * Each change sees the result of the one before. The figures follow a change to the score, but never while the score
 * is not the one that the author meant: they may then be all that is left of the right one.
 */
export function applyChanges(reading: Reading, changes: Change[]): Reading {
  const changed = changes.reduce(step, reading);
  const inputs = ({ audit }: Reading): string => JSON.stringify(scoreInputs(audit));
  const wantsFigures = changes.includes(updateFigures) || inputs(changed) !== inputs(reading);
  if (!wantsFigures || obstacleToFigures(changed)) return changed;
  return Array<Change>(FIGURE_ROUNDS).fill(updateFigures).reduce(step, changed);
}

export function withFiguresUpdated(reading: Reading): Reading {
  const obstacle = obstacleToFigures(reading);
  if (obstacle) throw new Refusal(obstacle);
  return applyChanges(reading, [updateFigures]);
}
