import type { Reading } from "../audit/editor";
import type { Problem } from "../audit/problem";
import type { Verdicts } from "../evidence/check";

/** An audit as read, with what is known of its evidence. */
export interface Checked extends Reading {
  verdicts: Verdicts;
}

export type Rule = (checked: Checked) => Iterable<Problem>;

export function oneOf(choices: readonly string[]): string {
  return choices.length > 1 ? `${choices.slice(0, -1).join(", ")} or ${choices.at(-1)}` : choices.join("");
}
