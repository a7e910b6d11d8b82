import type { Reading } from "../audit/editor";
import { LIMITS, printMegabytes } from "../audit/limits";
import { emptyAudit, type Format } from "../audit/model";
import { type Code, problem } from "../audit/problem";
import { readMarkdown } from "./markdown/read";
import { readScorecard } from "./scorecard/read";

/** Never throws: a broken file gives a partial model and located problems. */
export function readAudit(text: string, format: Format): Reading {
  const read = format === "markdown" ? readMarkdown : readScorecard;
  const refused = (code: Code, message: string): Reading => {
    const audit = emptyAudit(format);
    return { ...read("", format), text, audit, problems: [problem(code, audit.span, message)] };
  };
  if (text.length > LIMITS.auditBytes)
    return refused(
      "limit-exceeded",
      `An audit may be at most ${printMegabytes(LIMITS.auditBytes)}, so this one was not read.`,
    );
  if (!text.includes("\n") && text.trim().includes("\r"))
    return refused("syntax-error", "The lines of this file end in CR alone. Save it with LF or CRLF.");
  return read(text, format);
}
