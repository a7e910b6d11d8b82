// Makes changes to an audit's text, and keeps its derived figures in step.
import { diffLines } from "diff";
import type { Change, Edit, Reading } from "../audit/editor";
import { Refusal } from "../audit/refusal";
import { scoreInputs } from "../audit/score";
import { applyEdits } from "../audit/text";
import { readAudit } from "../formats/read";
import { mendFigures, obstacleToMending } from "../rules/figures";

/** A new section has figures of its own, and a moved Cap line can settle a heading. */
const MENDING_ROUNDS = 3;
const MOST_DIFF_EDITS = 2000;

function step(reading: Reading, change: Change): Reading {
  const text = applyEdits(reading.text, change(reading));
  if (text === reading.text) return reading;
  const next = readAudit(text, reading.audit.format);
  const errors = ({ problems }: Reading): string[] =>
    problems.flatMap((each) => (each.severity === "error" ? each.message : []));
  if (errors(next).length > errors(reading).length) {
    throw new Refusal(
      `The audit would not read back after this change, so it was not made. ${errors(next).find((each) => !errors(reading).includes(each)) ?? ""}`,
    );
  }
  return next;
}

function withFiguresMended(reading: Reading): Reading {
  return Array.from({ length: MENDING_ROUNDS }).reduce<Reading>((each) => step(each, mendFigures), reading);
}

export function withAllFiguresMended(reading: Reading): Reading {
  const obstacle = obstacleToMending(reading);
  if (obstacle) throw new Refusal(obstacle);
  return withFiguresMended(reading);
}

/** Each change sees the result of the one before. One that leaves the score alone touches no figure. */
export function applyChanges(reading: Reading, changes: Change[]): Reading {
  const changed = changes.reduce(step, reading);
  const inputs = ({ audit }: Reading): string => JSON.stringify(scoreInputs(audit));
  return changes.includes(mendFigures) || inputs(changed) !== inputs(reading) ? withFiguresMended(changed) : changed;
}

function narrowed(before: string, { start, end, text }: Edit): Edit {
  // An edit must not begin or end inside a CRLF or a surrogate pair.
  const splits = (at: number): boolean =>
    /^(\r\n|[\ud800-\udbff][\udc00-\udfff])$/.test(before.slice(Math.max(0, at - 1), at + 1));
  let head = 0;
  while (head < text.length && start + head < end && before[start + head] === text[head]) head++;
  if (head > 0 && splits(start + head)) head--;
  let tail = 0;
  while (
    head + tail < text.length &&
    start + head + tail < end &&
    before[end - 1 - tail] === text[text.length - 1 - tail]
  )
    tail++;
  if (tail > 0 && splits(end - tail)) tail--;
  return { start: start + head, end: end - tail, text: text.slice(head, text.length - tail) };
}

/** Small edits, so that the cursor, folds and the scroll position stay where they are. */
export function editsBetween(before: string, after: string): Edit[] {
  const parts = diffLines(before, after, { maxEditLength: MOST_DIFF_EDITS });
  if (!parts) return [narrowed(before, { start: 0, end: before.length, text: after })];
  const edits: Edit[] = [];
  let position = 0;
  for (const { added, removed, value } of parts) {
    if ((added || removed) && edits.at(-1)?.end !== position) edits.push({ start: position, end: position, text: "" });
    if (!added) position += value.length;
    const edit = edits.at(-1);
    if (edit && removed) edit.end = position;
    if (edit && added) edit.text += value;
  }
  return edits.map((edit) => narrowed(before, edit));
}
