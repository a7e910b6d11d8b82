import type { Change, Reading } from "../audit/editor";
import { type Problem, problem } from "../audit/problem";
import type { Checked } from "./rule";

export const mendFigures: Change = ({ figures }) => figures.flatMap((figure) => figure.wrong?.edits ?? []);

export function wrongFigures({ figures }: Reading): string[] {
  return figures.flatMap(({ wrong }) => wrong?.message ?? []);
}

export function* checkFigures({ figures }: Checked): Iterable<Problem> {
  // The figures depend on one another, so they are mended together.
  const fixes = [{ title: "Update all derived figures", change: mendFigures }];
  for (const { span, wrong } of figures)
    if (wrong) yield problem("figure-wrong", span, wrong.message, { fixes: wrong.edits.length > 0 ? fixes : [] });
}
