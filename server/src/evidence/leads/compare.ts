import pLimit from "p-limit";
import { cached, VersionedCache } from "../../audit/memoize";
import { differingFiles } from "../entries";
import type { FileContent, NoText, Repository, Tree } from "../repository";
import { type LeadHit, liveHits } from "./hits";
import { type Match, matchesIn, untouchedMatches } from "./matches";
import { isUnsearchable, searchableText, UNSEARCHED } from "./unsearched";
import { watchedAmong } from "./watched";

type LeadLine = Pick<LeadHit, "lead" | "path" | "line">;

export interface NewLead extends LeadLine {
  /** Why its file cannot be read as it is, and so cannot be cited or confirmed. */
  noText?: NoText;
}

export interface LeadChanges {
  added: NewLead[];
  /** Each old hit that is still there, in a file that differs. */
  kept: { old: LeadLine; fresh: LeadLine }[];
}

/** What an edit did to one file's matches. */
interface FileChanges {
  kept: LeadChanges["kept"];
  /** The live hits that the text alone does not account for, now and before. */
  fresh: LeadHit[];
  old(): Promise<LeadHit[]>;
  noText?: NoText;
  unsearched?: NewLead;
}

const NO_CHANGES: FileChanges = { kept: [], fresh: [], old: async () => [] };
/** Bounds the files in memory, and lets git read blobs in batches. */
const MOST_FILES_AT_ONCE = 32;
const oneParseAtATime = pLimit(1);

/** So that a keystroke reads one file again, and not all that differ. */
const byBlobs = new VersionedCache<Tree, Tree, Promise<FileChanges>>();
const byText = new VersionedCache<Tree, FileContent, Promise<FileChanges>>();
const comparisons = new VersionedCache<Tree, Tree, Promise<LeadChanges>>();

async function compareFile(repository: Repository, from: Tree, to: Tree, path: string): Promise<FileChanges> {
  const stored = await to.file(path);
  const after = await searchableText(repository, to, path);
  if (isUnsearchable(after.kind))
    return { ...NO_CHANGES, unsearched: { lead: UNSEARCHED, path, line: 1, noText: after.kind } };
  const before = await searchableText(repository, from, path);
  if (before.kind === "text" && after.kind === "text" && before.text === after.text) return NO_CHANGES;
  // The break lets the editor's requests through.
  await new Promise(setImmediate);
  const [old = [], fresh = []] = [before, after].map((file) => (file.kind === "text" ? matchesIn(file) : []));
  const untouched = untouchedMatches(old, fresh);
  const paired = new Set([...untouched].flat());
  const hitsIn = async (file: FileContent, matches: Match[]): Promise<LeadHit[]> =>
    file.kind === "text" ? oneParseAtATime(() => liveHits(repository, path, file, matches)) : [];
  const lost = old.filter((match) => !paired.has(match));
  const lineOf = ({ lead, line }: Match): LeadLine => ({ lead, path, line });
  let lostHits: Promise<LeadHit[]> | undefined;
  return {
    noText: stored.kind === "text" ? undefined : stored.kind,
    kept: [...untouched].map(([was, now]) => ({ old: lineOf(was), fresh: lineOf(now) })),
    fresh: await hitsIn(
      after,
      fresh.filter((match) => !paired.has(match)),
    ),
    old:
      lost.length > 0
        ? () => (lostHits ??= searchableText(repository, from, path).then((file) => hitsIn(file, lost)))
        : NO_CHANGES.old,
  };
}

async function changesIn(repository: Repository, from: Tree, to: Tree, path: string): Promise<FileChanges> {
  const entry = (await to.entries()).get(path);
  const compute = (): Promise<FileChanges> => compareFile(repository, from, to, path);
  return entry && (entry.id === undefined || to.unsaved.includes(path))
    ? byText.get({ first: from, second: await to.file(path), key: path }, compute)
    : byBlobs.get({ first: from, second: to, key: `${entry?.id} ${path}` }, compute);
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
function pair(old: LeadHit[], fresh: LeadHit[]): LeadChanges {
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

async function compare(repository: Repository, from: Tree, to: Tree, folder: string): Promise<LeadChanges> {
  const [before, after] = await Promise.all([from.entries(), to.entries()]);
  const limit = pLimit(MOST_FILES_AT_ONCE);
  const unsaved = to.unsaved.filter((path) => after.has(path));
  const changesOf = async (paths: string[], tree: Tree): Promise<Map<string, FileChanges>> => {
    const watched = await watchedAmong(repository, tree, [...new Set(paths)].sort(), folder);
    return new Map(
      await limit.map(watched, async (path) => [path, await changesIn(repository, from, to, path)] as const),
    );
  };
  const byPath = await changesOf([...differingFiles(before, after), ...unsaved], to);
  const changed = [...byPath.values()];
  const [fresh, untouched] = [changed.flatMap((each) => each.fresh), changed.flatMap(({ kept }) => kept)];
  const unsearched = changed.flatMap((each) => each.unsearched ?? []);
  if (fresh.length === 0) return { added: unsearched, kept: untouched };

  const deleted = await changesOf(
    differingFiles(after, before).filter((path) => !after.has(path)),
    from,
  );
  const { added, kept } = pair(
    (await limit.map([...changed, ...deleted.values()], (each) => each.old())).flat(),
    fresh,
  );
  return {
    added: [...added.map((hit) => ({ ...hit, noText: byPath.get(hit.path)?.noText })), ...unsearched],
    kept: [...untouched, ...kept],
  };
}

/** `folder` is the audit's subpath, or `.`. */
export function leadChanges(repository: Repository, from: Tree, to: Tree, folder: string): Promise<LeadChanges> {
  const version = `${from.version} ${to.version}`;
  return comparisons.get({ first: from, second: to, version, key: folder }, () =>
    compare(repository, from, to, folder),
  );
}
