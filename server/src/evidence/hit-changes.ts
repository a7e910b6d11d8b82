// Which hits of a search are new, and which are gone. Moving code changes no hit.

import { cached, memoize } from "../audit/memoize";
import { FIRM_CONTEXT, sharedContext } from "./blocks";
import type { Hit, Tree } from "./repository";

export interface HitChanges {
  added: Hit[];
  removed: Hit[];
}

/** Beyond this many look-alikes, nobody can say which went where. */
const MOST_PAIRS = 40_000;

function unmatched(hits: Hit[], others: Hit[], key: (hit: Hit) => string): Hit[] {
  const left = new Map<string, number>();
  for (const hit of others) left.set(key(hit), (left.get(key(hit)) ?? 0) + 1);
  return hits.filter((hit) => {
    const count = left.get(key(hit)) ?? 0;
    left.set(key(hit), count - 1);
    return count <= 0;
  });
}

function without({ added, removed }: HitChanges, key: (hit: Hit) => string): HitChanges {
  return { added: unmatched(added, removed, key), removed: unmatched(removed, added, key) };
}

/** The same line in another file is the same hit only if the code around it went along. */
async function wentAlong(old: Hit, fresh: Hit, from: Tree, to: Tree): Promise<boolean> {
  const [before, after] = await Promise.all([from.file(old.path), to.file(fresh.path)]);
  if (before.kind !== "text" || after.kind !== "text" || !old.line || !fresh.line) return false;
  const copies = [
    { path: old.path, file: before, start: old.line - 1 },
    { path: fresh.path, file: after, start: fresh.line - 1 },
  ] as const;
  return before.text === after.text || sharedContext(...copies, 1) >= FIRM_CONTEXT;
}

async function compare(old: Hit[], fresh: Hit[], from: Tree, to: Tree): Promise<HitChanges> {
  const acrossFiles = without({ added: fresh, removed: old }, (hit) => `${hit.path}\0${hit.text}`);
  const byText = without(acrossFiles, (hit) => hit.text);
  if (byText.added.length + byText.removed.length > 0) return byText;
  if (acrossFiles.added.length ** 2 > MOST_PAIRS) return acrossFiles;

  const added = new Set(acrossFiles.added);
  const removed = new Set(acrossFiles.removed);
  for (const hit of removed) {
    for (const other of added) {
      if (other.text !== hit.text || !(await wentAlong(hit, other, from, to))) continue;
      removed.delete(hit);
      added.delete(other);
      break;
    }
  }
  return { added: [...added], removed: [...removed] };
}

const comparisons = memoize((_old: Hit[]) => new WeakMap<Hit[], HitChanges>());

export async function hitChanges(old: Hit[], fresh: Hit[], from: Tree, to: Tree): Promise<HitChanges> {
  const changes = comparisons(old).get(fresh) ?? (await compare(old, fresh, from, to));
  return cached(comparisons(old), fresh, () => changes);
}
