// The difference between two texts, as edits for an editor.
import { diffLines } from "diff";
import type { Edit } from "../audit/editor";

const MOST_DIFF_EDITS = 2000;

function narrowed(before: string, { start, end, text }: Edit): Edit {
  // An edit must not begin or end inside a CRLF or a surrogate pair.
  const splits = (at: number): boolean =>
    /^(\r\n|[\ud800-\udbff][\udc00-\udfff])$/.test(before.slice(Math.max(0, at - 1), at + 1));
  let head = 0;
  while (head < text.length && start + head < end && before[start + head] === text[head]) head++;
  if (head > 0 && splits(start + head)) head--;
  let tail = 0;
  while (
    head + tail < text.length &&
    start + head + tail < end &&
    before[end - 1 - tail] === text[text.length - 1 - tail]
  )
    tail++;
  if (tail > 0 && splits(end - tail)) tail--;
  return { start: start + head, end: end - tail, text: text.slice(head, text.length - tail) };
}

/** Small edits, so that the cursor, folds and the scroll position stay where they are. */
export function editsBetween(before: string, after: string): Edit[] {
  const parts = diffLines(before, after, { maxEditLength: MOST_DIFF_EDITS });
  if (!parts) return [narrowed(before, { start: 0, end: before.length, text: after })];
  const edits: Edit[] = [];
  let position = 0;
  for (const { added, removed, value } of parts) {
    if ((added || removed) && edits.at(-1)?.end !== position) edits.push({ start: position, end: position, text: "" });
    if (!added) position += value.length;
    const edit = edits.at(-1);
    if (edit && removed) edit.end = position;
    if (edit && added) edit.text += value;
  }
  return edits.map((edit) => narrowed(before, edit));
}
