// Which hits of a search are new, and which are gone. Moving or reformatting code changes no hit.

import { VersionedCache } from "../audit/memoize";
import { FIRM_CONTEXT, sharedContext } from "./blocks";
import type { Hit, Repository, Tree } from "./repository";
import { trace } from "./trace";

export interface HitChanges {
  added: Hit[];
  removed: Hit[];
  /** Some lines were formatted anew, which may have split or joined hits. */
  wereReformatted?: boolean;
}

/** Beyond this many look-alikes, nobody can say which went where. */
const MOST_PAIRS = 40_000;
const MOST_HITS_TRACED = 1000;

export function unmatched(hits: Hit[], others: Hit[], key: (hit: Hit) => string): Hit[] {
  const left = new Map<string, number>();
  for (const hit of others) left.set(key(hit), (left.get(key(hit)) ?? 0) + 1);
  return hits.filter((hit) => {
    const count = left.get(key(hit)) ?? 0;
    left.set(key(hit), count - 1);
    return count <= 0;
  });
}

const inFile = (hit: Hit): string => `${hit.path}\0${hit.text}`;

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

/** Takes out each lost hit whose code still matches in another layout, and the new hits in that code. */
async function withoutReformatted(
  { added, removed }: HitChanges,
  [old, fresh]: [Hit[], Hit[]],
  repository: Repository,
  from: Tree,
  to: Tree,
): Promise<HitChanges> {
  if (added.length === 0 || removed.length > MOST_HITS_TRACED) return { added, removed };
  // Of equal lines in one file, any may be the one that changed.
  const lost = new Set(removed.map(inFile));
  const traced = old
    .filter((hit) => lost.has(inFile(hit)))
    .map(async (hit) => {
      const file = await from.file(hit.path);
      const place = { path: hit.path, start: hit.line ?? 0, end: hit.line ?? 0 };
      const { now, location } = file.kind === "text" && hit.line ? await trace(repository, from, to, place, file) : {};
      const isThere = ({ path, line = 0 }: Hit): boolean =>
        path === location?.path && location.start <= line && line <= location.end;
      return now === "reformatted" && fresh.some(isThere) ? [{ hit, isThere }] : [];
    });
  const reformatted = (await Promise.all(traced)).flat();
  const kept = fresh.filter((hit) => !reformatted.some(({ isThere }) => isThere(hit)));
  const others = old.filter((hit) => !reformatted.some((each) => each.hit === hit));
  return { ...without({ added: kept, removed: others }, inFile), wereReformatted: reformatted.length > 0 };
}

async function compare(old: Hit[], fresh: Hit[], repository: Repository, from: Tree, to: Tree): Promise<HitChanges> {
  const unpaired = without({ added: fresh, removed: old }, inFile);
  const acrossFiles = await withoutReformatted(unpaired, [old, fresh], repository, from, to);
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
  return { ...acrossFiles, added: [...added], removed: [...removed] };
}

const comparisons = new VersionedCache<Hit[], Hit[], Promise<HitChanges>>();

export function hitChanges(
  old: Hit[],
  fresh: Hit[],
  repository: Repository,
  from: Tree,
  to: Tree,
): Promise<HitChanges> {
  return comparisons.get({ first: old, second: fresh }, () => compare(old, fresh, repository, from, to));
}
