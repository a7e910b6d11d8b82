// Whether cited lines are still code.
import type { Place } from "../../audit/model";
import type { Syntax } from "../../syntax/syntax";
import { TEXT } from "../../syntax/tokenizer";
import type { Reason } from "./site";

function census(syntax: Syntax, place: Place): { code: number; text: number } {
  const leaves = syntax.leavesOn(place).filter(({ type }) => type !== ",");
  const text = leaves.filter(({ type }) => type === TEXT).length;
  return { code: leaves.length - text, text };
}

/** For lines with the same text. The cause is where the comment or the string around them opens. */
export function livenessChange(before: Syntax, was: Place, after: Syntax, now: Place): Reason | undefined {
  const [old, fresh] = [census(before, was), census(after, now)];
  if (old.code === fresh.code && old.text > 0 === fresh.text > 0) return undefined;
  const here = { path: now.path, was: { path: was.path, line: was.start } };
  if (fresh.code > old.code)
    return { ...here, line: now.start, message: "This was inside a comment or a string, and is code now" };
  const comment = after.comments.find(
    (node) =>
      after.lineOf(node) <= now.end &&
      after.lastLineOf(node) >= now.start &&
      after.lineOf(node) < after.lastLineOf(node),
  );
  const opening = comment ?? after.leavesOn(now).find(({ type }) => type === TEXT)?.parent;
  const line = opening ? after.lineOf(opening) : now.start;
  const kind = comment || !opening ? "comment" : "string";
  return { ...here, line, message: `This is now inside a ${kind} that opens at line ${line}, so it does not run` };
}
