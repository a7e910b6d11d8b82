import { scoreAll } from "../../../rubric/score";
import type { Reading } from "../audit/editor";
import { LIMITS, printMegabytes } from "../audit/limits";
import { emptyAudit, type Format } from "../audit/model";
import { problem } from "../audit/problem";
import { scoreInputs } from "../audit/score";
import { looksLikeReport, readMarkdown } from "./markdown/read";
import { looksLikeScorecard } from "./scorecard/detect";
import { readScorecard } from "./scorecard/read";

export function formatOf(path: string): Format | undefined {
  if (/\.(md|markdown)$/i.test(path)) return "markdown";
  if (/\.ya?ml$/i.test(path)) return "yaml";
  return /\.json$/i.test(path) ? "json" : undefined;
}

/** A file is an audit by its content. */
export function isAudit(text: string, format: Format | undefined): boolean {
  if (!format) return false;
  return format === "markdown" ? looksLikeReport(text) : looksLikeScorecard(text, format);
}

/** Never throws: a broken file gives a partial model and located problems. */
export function readAudit(text: string, format: Format): Reading {
  const read = format === "markdown" ? readMarkdown : readScorecard;
  if (text.length <= LIMITS.auditBytes) return read(text, format);
  const audit = emptyAudit(format);
  const message = `An audit may be at most ${printMegabytes(LIMITS.auditBytes)}, so this one was not read.`;
  const problems = [problem("limit-exceeded", audit.span, message)];
  return { ...read("", format), text, audit, score: scoreAll(scoreInputs(audit)), problems };
}

/** For a search to leave audits out of its hits. None for a file that cannot be one. */
export function auditTest(path: string): ((text: string) => boolean) | undefined {
  const format = formatOf(path);
  return format && ((text) => isAudit(text, format));
}
