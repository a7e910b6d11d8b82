import type { Change, Reading } from "../audit/editor";
import { type Code, type Problem, problem } from "../audit/problem";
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

/** What keeps the score from being the one that the author meant. */
export function unreadParts(reading: Reading): string[] {
  const misread = [checkCriteria, checkRatings, checkCaps]
    .flatMap((rule) => [...rule(reading)])
    .filter(({ code }) => CHANGES_THE_SCORE.includes(code));
  return [...reading.problems.filter(({ severity }) => severity === "error"), ...misread].map(({ message }) => message);
}

/** Why the figures are better left alone: made from half an audit, they would replace the right ones. */
export function obstacleToFigures(reading: Reading): string | undefined {
  const [unread] = unreadParts(reading);
  return unread && `A part of the audit cannot be read, so its figures are left as they are. ${unread}`;
}

export function* checkFigures(checked: Checked): Iterable<Problem> {
  if (!checked.figures.some(({ wrong }) => wrong)) return;
  // The figures depend on one another, so they are updated together.
  const fixes = obstacleToFigures(checked) ? [] : [{ title: "Update all derived figures", change: updateFigures }];
  for (const { span, wrong } of checked.figures)
    if (wrong) yield problem("figure-wrong", span, wrong.message, { fixes: wrong.edits.length > 0 ? fixes : [] });
}
