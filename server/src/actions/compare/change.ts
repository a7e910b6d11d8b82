import type { Reviewable } from "../../audit/claims";

/** One difference between two audits. What was added has no `from`, and what was removed no `to`. */
export interface AuditChange {
  target: string;
  kind: "level" | "cap" | "absence" | "alt" | "claim" | "evidence" | "lead" | "mark";
  from: string | null;
  to: string | null;
  /** On the score, in thousandths. The effects of a comparison add up to the difference of the exact scores. */
  effect: number;
}

export interface ClaimPair {
  old?: Reviewable;
  fresh?: Reviewable;
}

/** Pairs each item with at most one of the other list: first by the first test, then what is left by the next. */
export function paired<T>(olds: T[], news: T[], ...tests: ((old: T, fresh: T) => boolean)[]): { old?: T; fresh?: T }[] {
  const [left, partners] = [new Set(olds), new Map<T, T>()];
  for (const test of tests) {
    for (const fresh of news.filter((each) => !partners.has(each))) {
      const old = [...left].find((each) => test(each, fresh));
      if (old !== undefined && left.delete(old)) partners.set(fresh, old);
    }
  }
  return [...news.map((fresh) => ({ old: partners.get(fresh), fresh })), ...[...left].map((old) => ({ old }))];
}
