// A re-pin holds a search by a mark at the end of its note, which names the commit at which it was last read.
import type { Search } from "../audit/model";

const HOLD_MARK = /(?:; )?hits changed since ([0-9a-f]{40,64})$/;

export function withHoldMark(note: string | undefined, commit: string): string {
  return `${note ? `${note}; ` : ""}hits changed since ${commit}`;
}

export function withoutHoldMark(note: string | undefined): string | undefined {
  return note?.replace(HOLD_MARK, "") || undefined;
}

export function heldSince({ note }: Search): string | undefined {
  return HOLD_MARK.exec(note ?? "")?.[1];
}
