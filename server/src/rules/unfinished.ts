import { ownersOf } from "../audit/owners";
import { type Problem, problem } from "../audit/problem";
import type { Checked } from "./rule";

export function* checkUnfinished({ audit, score }: Checked): Iterable<Problem> {
  const next = ownersOf(audit).find(({ rating, criterion }) => rating?.unrated && !criterion?.absence);
  if (!next) return;
  const progress = `${score.rated} of ${score.parameters} parameters are rated`;
  yield problem(
    "audit-unfinished",
    audit.span,
    `This audit is unfinished: ${progress}, so its score is provisional. Next is ${next.key}.`,
  );
}
