// A text that changes only at its end keeps its spelling up to there: its links, escapes and line breaks.
export interface ChangedTail {
  /** The old spelling of what both texts start with. */
  kept: string;
  /** The rest of the new text. */
  added: string;
}

/** None where the texts start differently, or the end that goes is not spelt as it reads. */
export function changedTail(written: string, before: string, after: string): ChangedTail | undefined {
  let shared = 0;
  while (shared < before.length && before[shared] === after[shared]) shared++;
  let end = written.length;
  for (let at = before.length - 1; at >= shared; at--) {
    // A space may have been folded into a line break and its indentation.
    const unfolded = before[at] === " " ? written.slice(0, end).trimEnd().length : end;
    if (unfolded < end) end = unfolded;
    else if (written[--end] !== before[at]) return undefined;
  }
  return shared > 0 ? { kept: written.slice(0, end), added: after.slice(shared) } : undefined;
}
