// Which hits of the leads are new between two trees, and where the old ones went. Only files that differ are read.
import { LRUCache } from "lru-cache";
import pLimit from "p-limit";
import { cached, VersionedCache } from "../../audit/memoize";
import { isDead } from "../dead-files";
import { differingFiles, isInScope } from "../entries";
import type { NoText, Repository, Tree } from "../repository";
import type { SourceText } from "../source-text";
import { type LeadHit, leadHitsIn, mayHoldLeads } from "./hits";

export interface UnreadFile {
  path: string;
  kind: NoText;
}

export interface LeadChanges {
  added: LeadHit[];
  /** Each old hit that is still there, in a file that differs. */
  kept: { old: LeadHit; fresh: LeadHit }[];
  /** Source files that differ and have no text to search. */
  unread: UnreadFile[];
}

/** There is no code here. A link's target is a file of its own. */
const EMPTY: NoText[] = ["missing", "folder", "link", "submodule", "sparse", "outside"];

/** By blob, so that a keystroke reads one file again and not all that differ. */
const hitsByBlob = new LRUCache<string, LeadHit[]>({ max: 50_000 });
const hitsByText = new VersionedCache<SourceText, Repository, Promise<LeadHit[]>>();
const comparisons = new VersionedCache<Tree, Tree, Promise<LeadChanges>>();
/** Bounds the files in memory, and lets git read blobs in batches. */
const MOST_FILES_AT_ONCE = 32;
const oneParseAtATime = pLimit(1);

async function blobOf(tree: Tree, path: string): Promise<string | undefined> {
  return tree.unsaved.includes(path) ? undefined : (await tree.entries()).get(path)?.id;
}

async function hitsOf(repository: Repository, tree: Tree, path: string): Promise<LeadHit[] | UnreadFile> {
  const blob = await blobOf(tree, path);
  const known = blob && hitsByBlob.get(`${blob} ${path}`);
  if (known) return known;
  const file = await tree.file(path);
  if (file.kind !== "text") return EMPTY.includes(file.kind) ? [] : { path, kind: file.kind };
  const hits = await hitsByText.get({ first: file, second: repository, key: path }, () =>
    // The break lets the editor's requests through.
    oneParseAtATime(() => new Promise(setImmediate).then(() => leadHitsIn(repository, path, file))),
  );
  // A file on disk may have changed since it was listed, so only a commit vouches for a blob.
  if (blob && tree.commit) hitsByBlob.set(`${blob} ${path}`, hits);
  return hits;
}

/**
 * Pairs hits one to one, the likeliest first, so that a second copy of an old line is the one left over.
 *
 *   before                      after
 *   run(cmd)                    run(⏎ cmd,⏎ )             the same: reformatted
 *   run(cmd) in a.py            run(cmd) in b.py          the same: moved
 *   run(cmd) in f()             in f(), and in g()        the one in g() is new
 *   run(cmd)                    run(cmd, shell=True)      new
 *   # run(cmd), or in a test    run(cmd)                  new
 */
function pair(old: LeadHit[], fresh: LeadHit[]): Omit<LeadChanges, "unread"> {
  const rough = new Set([...old, ...fresh].flatMap(({ path, isRough }) => (isRough ? path : [])));
  const likenesses: ((hit: LeadHit) => string[] | undefined)[] = [
    ({ code, path, scope, text, around }) => [code, path, scope, text, around],
    ({ code, path, scope, text }) => [code, path, scope, text],
    ({ code, path, scope }) => [code, path, scope],
    ({ code, scope, around }) => [code, scope, around],
    ({ code, scope }) => [code, scope],
    ({ code, path }) => [code, path],
    ({ code }) => [code],
    ({ path, text }) => (rough.has(path) ? [path, text] : undefined),
  ];
  const [lost, added] = [new Set(old), new Set(fresh)];
  const kept: LeadChanges["kept"] = [];
  for (const likeness of likenesses) {
    const keyOf = (hit: LeadHit): string | undefined => likeness(hit)?.concat(hit.lead.title).join("\x01");
    const waiting = new Map<string | undefined, LeadHit[]>();
    for (const hit of lost) cached(waiting, keyOf(hit), () => []).push(hit);
    waiting.delete(undefined);
    for (const hit of added) {
      const partner = waiting.get(keyOf(hit))?.shift();
      if (!partner) continue;
      lost.delete(partner);
      added.delete(hit);
      kept.push({ old: partner, fresh: hit });
    }
  }
  return { added: [...added], kept };
}

/** Git does not vouch for every file, such as one that was only touched. */
async function hasSameText(from: Tree, to: Tree, path: string): Promise<boolean> {
  if (await blobOf(to, path)) return false;
  const [before, after] = await Promise.all([from.file(path), to.file(path)]);
  return before.kind === "text" && after.kind === "text" && before.text === after.text;
}

async function compare(repository: Repository, from: Tree, to: Tree, folder: string): Promise<LeadChanges> {
  const [before, after] = await Promise.all([from.entries(), to.entries()]);
  // To an audit of an example, that example is live.
  const isWatched = (path: string): boolean =>
    mayHoldLeads(path) && isInScope(path, folder) && !isDead(folder === "." ? path : path.slice(folder.length + 1));
  const limit = pLimit(MOST_FILES_AT_ONCE);
  const unsaved = to.unsaved.filter((path) => after.has(path));
  const suspects = [...new Set([...differingFiles(before, after), ...unsaved])].filter(isWatched).sort();
  const areSame = await limit.map(suspects, (path) => hasSameText(from, to, path));
  const changed = suspects.filter((_, index) => !areSame[index]);

  const unread = new Map<string, UnreadFile>();
  const hitsIn = async (tree: Tree, paths: string[]): Promise<LeadHit[]> =>
    (await limit.map(paths, (path) => hitsOf(repository, tree, path))).flatMap((found) => {
      if (Array.isArray(found)) return found;
      if (tree === to) unread.set(found.path, found);
      return [];
    });
  const fresh = await hitsIn(to, changed);
  if (fresh.length === 0) return { added: [], kept: [], unread: [...unread.values()] };
  const deleted = differingFiles(after, before).filter((path) => !after.has(path) && isWatched(path));
  return { ...pair(await hitsIn(from, [...changed, ...deleted]), fresh), unread: [...unread.values()] };
}

/** `folder` is the audit's subpath, or `.`. */
export function leadChanges(repository: Repository, from: Tree, to: Tree, folder: string): Promise<LeadChanges> {
  const version = `${from.version} ${to.version}`;
  return comparisons.get({ first: from, second: to, version, key: folder }, () =>
    compare(repository, from, to, folder),
  );
}
