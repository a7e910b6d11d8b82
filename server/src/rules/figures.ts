import type { Change, Reading } from "../audit/editor";
import { type Code, type Fix, type Problem, problem } from "../audit/problem";
import { checkCaps } from "./caps";
import { checkCriteria } from "./criteria";
import { checkRatings } from "./ratings";
import type { Checked } from "./rule";

/** Each leaves out of the score something that its author wrote. */
const CHANGES_THE_SCORE: Code[] = [
  "criterion-unknown",
  "criterion-duplicate",
  "rating-duplicate",
  "level-invalid",
  "cap-unknown",
  "cap-misplaced",
];

export const updateFigures: Change = ({ figures }) => figures.flatMap((figure) => figure.wrong?.edits ?? []);

export function wrongFigures({ figures }: Reading): string[] {
  return figures.flatMap(({ wrong }) => wrong?.message ?? []);
}

function leftOutOfScore(reading: Reading): Problem[] {
  return [checkCriteria, checkRatings, checkCaps]
    .flatMap((rule) => [...rule(reading)])
    .filter(({ code }) => CHANGES_THE_SCORE.includes(code));
}

/** What keeps the score from being the one that the author meant. */
export function unreadParts(reading: Reading): string[] {
  const unread = reading.problems.filter(({ severity }) => severity === "error");
  return [...unread, ...leftOutOfScore(reading)].map(({ message }) => message);
}

/** Why the figures are better left alone: made from half an audit, they would replace the right ones. */
export function obstacleToFigures(reading: Reading): string | undefined {
  const [unread] = unreadParts(reading);
  return unread && `A part of the audit cannot be read, so its figures are left as they are. ${unread}`;
}

/** The figures depend on one another, so they are updated together. */
export function figureFixes(reading: Reading): Fix[] {
  return obstacleToFigures(reading) ? [] : [{ title: "Update all derived figures", change: updateFigures }];
}

export function* checkFigures(checked: Checked): Iterable<Problem> {
  // What was left out of the score is an error of its own, and the figures may well be right for what was meant.
  if (!checked.figures.some(({ wrong }) => wrong) || leftOutOfScore(checked).length > 0) return;
  const fixes = figureFixes(checked);
  for (const { span, wrong } of checked.figures)
    if (wrong) yield problem("figure-wrong", span, wrong.message, { fixes: wrong.edits.length > 0 ? fixes : [] });
}
