import { capRule } from "../../../rubric";
import type { Change, Reading } from "../audit/editor";
import { ownersOf } from "../audit/owners";
import { type Problem, problem } from "../audit/problem";
import { mechanismsOf } from "../audit/score";
import { clip } from "../audit/values";
import type { Checked } from "./rule";

export const mendFigures: Change = ({ figures }) => figures.flatMap((figure) => figure.wrong?.edits ?? []);

export function wrongFigures({ figures }: Reading): string[] {
  return figures.flatMap(({ wrong }) => wrong?.message ?? []);
}

/** What keeps the score from being the one that the author meant. */
export function unreadParts({ problems, audit }: Reading): string[] {
  const caps = audit.criteria.flatMap(mechanismsOf).flatMap((mechanism) => mechanism.caps);
  return [
    ...problems.flatMap(({ severity, message }) => (severity === "error" ? message : [])),
    ...ownersOf(audit).flatMap(({ key, rating }) =>
      rating && !rating.unrated && rating.level === undefined ? `${key} has no valid level.` : [],
    ),
    ...caps.flatMap(({ id }) => (capRule(id.value) ? [] : `"${clip(id.value, 30)}" is not a cap.`)),
  ];
}

/** Why the figures are better left alone: made from half an audit, they would replace the right ones. */
export function obstacleToMending(reading: Reading): string | undefined {
  const [unread] = unreadParts(reading);
  return unread && `A part of the audit cannot be read, so its figures are left as they are. ${unread}`;
}

export function* checkFigures(checked: Checked): Iterable<Problem> {
  if (!checked.figures.some(({ wrong }) => wrong)) return;
  // The figures depend on one another, so they are mended together.
  const fixes = obstacleToMending(checked) ? [] : [{ title: "Update all derived figures", change: mendFigures }];
  for (const { span, wrong } of checked.figures)
    if (wrong) yield problem("figure-wrong", span, wrong.message, { fixes: wrong.edits.length > 0 ? fixes : [] });
}
