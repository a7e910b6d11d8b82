import type { Edit } from "./editor";
import type { Span } from "./model";
import { Refusal } from "./refusal";

export function insert(at: number, text: string): Edit {
  return { start: at, end: at, text };
}

export function replace({ start, end }: Span, text: string): Edit {
  return { start, end, text };
}

export function slice(text: string, span: Span): string {
  return text.slice(span.start, span.end);
}

export function covers(span: Span, offset: number): boolean {
  return span.start <= offset && offset <= span.end;
}

export function lineStart(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
}

/** Before the line's `\r\n` or `\n`. */
export function lineEnd(text: string, offset: number): number {
  const end = text.indexOf("\n", offset);
  return end < 0 ? text.length : text[end - 1] === "\r" ? end - 1 : end;
}

/** Removes the lines that the span touches, with the line end before them. */
export function removeLines(text: string, span: Span): Edit {
  const start = lineEnd(text, Math.max(0, lineStart(text, span.start) - 1));
  return { start, end: lineEnd(text, span.end), text: "" };
}

export function trim(text: string, span: Span): Span {
  const inner = slice(text, span);
  const start = span.end - inner.trimStart().length;
  return { start, end: Math.max(start, span.start + inner.trimEnd().length) };
}

/** The span of a group in a match that was made with the `d` flag on text that starts at `base`. */
export function groupSpan(match: RegExpExecArray, group: number, base: number): Span {
  const [start, end] = match.indices?.[group] ?? [match.index, match.index];
  return { start: base + start, end: base + end };
}

/** New lines take the text's own line end. The same edit twice, as a YAML alias gives, is made once. */
export function applyEdits(text: string, edits: Edit[]): string {
  const eol = /\r?\n/.exec(text)?.[0] ?? "\n";
  const distinct = new Map(edits.map((edit) => [`${edit.start} ${edit.end} ${edit.text}`, edit]));
  let result = "";
  let position = 0;
  for (const edit of [...distinct.values()].sort((a, b) => a.start - b.start || a.end - b.end)) {
    if (edit.start < position) throw new Refusal("Two parts of this change touch the same text, so none was made.");
    result += text.slice(position, edit.start) + edit.text.replace(/\r?\n/g, eol);
    position = edit.end;
  }
  return result + text.slice(position);
}
