// Cited code at one of its two places, and what there is to say of the difference.
import type { Place } from "../../audit/model";
import type { Node } from "../../syntax/node";
import type { Syntax } from "../../syntax/syntax";
import type { Extent } from "../../syntax/token-stream";

export interface Line {
  path: string;
  line: number;
}

/** Why a person must look. Its place is in the present code. */
export interface Reason extends Line {
  message: string;
  /** The cause as it was, where it was there. */
  was?: Line;
}

export interface ParsedFile {
  path: string;
  syntax: Syntax;
}

export interface Site extends ParsedFile {
  place: Place;
  /** Never empty. */
  leaves: Node[];
  first: Node;
  last: Node;
}

/** None where the lines hold no code. */
export function siteOf(place: Place, syntax: Syntax, extent: Extent | undefined): Site | undefined {
  const tokens = extent ? syntax.code.within(extent) : syntax.code.onLines(place);
  const leaves = tokens.flatMap(({ node }) => (node.type === "," || node.to === node.from ? [] : node));
  const [first, last] = [leaves[0], leaves.at(-1)];
  return first && last && { path: place.path, place, syntax, leaves, first, last };
}

export function isCited({ first, last }: Site, node: Node): boolean {
  return node.end > first.start && node.start < last.end;
}

export function lineOf({ path, syntax }: ParsedFile, node: Node): Line {
  return { path, line: syntax.lineOf(node) };
}

export function startOf({ path, place }: Site): Line {
  return { path, line: place.start };
}

/** One thing that cited code depends on. Two are the same if they have a key in common. */
export interface Fact {
  keys: string[];
  at: Line;
  /** How a message names it. */
  label: string;
}

export type Difference<T> =
  { before: T; after: T } | { before: T; after?: undefined } | { before?: undefined; after: T };

/** What is left of each list once the same facts are taken out of both. A removed and an added fact make an edit. */
export function differences<T extends Fact>(
  before: T[],
  after: T[],
  arePaired = (_old: T, _fresh: T) => true,
): Difference<T>[] {
  const added = [...after];
  const take = (test: (fact: T) => boolean): T | undefined => {
    const index = added.findIndex(test);
    return index < 0 ? undefined : added.splice(index, 1)[0];
  };
  const removed = before.filter((old) => !take(({ keys }) => keys.some((key) => old.keys.includes(key))));
  const changed = removed.map(
    (old) => ({ before: old, after: take((fresh) => arePaired(old, fresh)) }) as Difference<T>,
  );
  return [...changed, ...added.map((fresh) => ({ after: fresh }))];
}

/** Points at the cause, or at the cited lines where the cause is gone. */
export function reasonFor({ before, after }: Difference<Fact>, site: Site, message: string): Reason {
  return { message, ...(after?.at ?? startOf(site)), was: before?.at };
}
