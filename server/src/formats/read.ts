import { scoreAll } from "../../../rubric/score";
import type { Reading } from "../audit/editor";
import { LIMITS, printMegabytes } from "../audit/limits";
import { emptyAudit, type Format } from "../audit/model";
import { problem } from "../audit/problem";
import { scoreInputs } from "../audit/score";
import { readMarkdown } from "./markdown/read";
import { readScorecard } from "./scorecard/read";

/** Never throws: a broken file gives a partial model and located problems. */
export function readAudit(text: string, format: Format): Reading {
  const read = format === "markdown" ? readMarkdown : readScorecard;
  if (text.length <= LIMITS.auditBytes) return read(text, format);
  const audit = emptyAudit(format);
  const message = `An audit may be at most ${printMegabytes(LIMITS.auditBytes)}, so this one was not read.`;
  const problems = [problem("limit-exceeded", audit.span, message)];
  return { ...read("", format), text, audit, score: scoreAll(scoreInputs(audit)), problems };
}
