// With no grammar to ask, a changed line that touches the cited ones stands in for all of their context.
import type { Place } from "../../audit/model";
import { GAP, type LineRange } from "../../syntax/token-stream";
import { isProse } from "../dead-files";
import { wordsOf } from "../reformatted";
import type { SourceText } from "../source-text";
import type { Reason } from "./site";

const MOST_BLANK_LINES = 20;

export function nearestText(file: SourceText, line: number, step: number): number {
  let at = line;
  while (file.lines[at - 1]?.trim() === "" && Math.abs(at - line) < MOST_BLANK_LINES) at += step;
  return at;
}

//   a [X] b    a [X] c       changed
//   a [X] b    a [X] _ b     not: only a blank line is new
//   a [X] _ b  a [X] _ c     not: c does not touch it
export function neighbourChanges(before: SourceText, was: Place, after: SourceText, now: Place): Reason[] {
  const edge = ({ start, end }: LineRange, step: number): number => (step < 0 ? start - 1 : end + 1);
  const text = (file: SourceText, line: number): string => file.lines[line - 1]?.trimEnd() ?? "";
  // Prose may be wrapped anew, so there the next word stands for the next line.
  const nextWord = (file: SourceText, line: number, step: number): string => {
    const words = wordsOf(file).slice(wordsOf(file).extentOf({ start: line, end: line }) ?? { from: 0, to: 0 });
    return words.split(GAP).at(step < 0 ? -1 : 1) ?? "";
  };
  return [-1, 1].flatMap((step) => {
    const [old, fresh] = [edge(was, step), edge(now, step)];
    const [oldText, freshText] = [nearestText(before, old, step), nearestText(after, fresh, step)];
    const isRewrapped = isProse(now.path) && nextWord(before, oldText, step) === nextWord(after, freshText, step);
    if (text(before, old) === text(after, fresh) || text(before, oldText) === text(after, freshText) || isRewrapped)
      return [];
    const line = Math.max(1, Math.min(fresh, after.lineCount));
    const message = `The line just ${step < 0 ? "above" : "below"} this has changed (line ${line})`;
    return {
      message,
      path: now.path,
      line,
      was: { path: was.path, line: Math.max(1, Math.min(old, before.lineCount)) },
    };
  });
}

const SETTINGS_FILE = /\.(ya?ml|env|ini|cfg|conf|properties)$|(^|\/)\.env(\.\w+)?$/;
const OUTER_KEY = /^(?:export )?([\w.][\w.-]*)\s*[:=]/;
const NEXT_SECTION = /^(\[|---)/;

/** The later lines of a settings file that set a cited key again, since most readers take the last. */
export function keysSetAgain(file: SourceText, place: Place): { key: string; text: string; line: number }[] {
  if (!SETTINGS_FILE.test(place.path)) return [];
  const keyOf = (text: string): string => OUTER_KEY.exec(text)?.[1] ?? "";
  const cited = file.slice(place).map(keyOf);
  const rest = file.lines.slice(place.end);
  const end = rest.findIndex((text) => NEXT_SECTION.test(text));
  return rest.slice(0, end < 0 ? undefined : end).flatMap((text, index) => {
    const key = keyOf(text);
    return key && cited.includes(key) ? { key, text: text.trim(), line: place.end + index + 1 } : [];
  });
}

export function keyChanges(before: SourceText, was: Place, after: SourceText, now: Place): Reason[] {
  const old = keysSetAgain(before, was).map(({ text }) => text);
  return keysSetAgain(after, now)
    .filter(({ text }) => !old.includes(text))
    .map(({ key, line }) => ({ message: `${key} is set again at line ${line}`, path: now.path, line }));
}
