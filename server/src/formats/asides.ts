// The text of an audit that its model does not hold.
import type { Reading } from "../audit/editor";
import type { Claim } from "../audit/model";
import { contentOf } from "./markdown/syntax";
import { PUBLISHED_LINKS } from "./scorecard/data";
import { commentsIn } from "./scorecard/parse";

const claimAt = (start: number, value: string): Claim => ({ value, span: { start, end: start + value.length } });

/** The lines of comments and front matter, which are those that the reader blanks. */
function hiddenLines(text: string): Claim[] {
  const content = contentOf(text);
  const words = (line: string): string => line.replace(/[^\p{L}\p{N}]/gu, "");
  return [...text.matchAll(/[^\r\n]+/g)]
    .map((line) => claimAt(line.index, line[0]))
    .filter(({ value, span }) => words(value) !== words(content.slice(span.start, span.end)));
}

function scorecardComments(text: string): Claim[] {
  let position = 0;
  return commentsIn(text).flatMap((comment) => {
    const start = text.indexOf(comment, position);
    position = start + comment.length;
    return comment.trim() === PUBLISHED_LINKS ? [] : claimAt(start, comment);
  });
}

/** Extras, comments and front matter, in order. */
export function asidesOf({ audit, text }: Reading): Claim[] {
  const comments = audit.format === "markdown" ? hiddenLines(text) : scorecardComments(text);
  return [...audit.extras, ...comments].sort((a, b) => a.span.start - b.span.start);
}
