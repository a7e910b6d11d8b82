// What one change does to an item of evidence, whatever had become of that item before.
import type { Citation, Evidence, Search } from "../../audit/model";
import { clip, plural } from "../../audit/values";
import type { CheckContext, Verdicts } from "../../evidence/check";
import type { Reason } from "../../evidence/context/site";
import { isInScope } from "../../evidence/entries";
import type { Hit, Tree } from "../../evidence/repository";
import { changedPaths } from "../../evidence/search-changes";
import { planSearch } from "../../evidence/search-command";
import { type Comparison, replaySearch } from "../../evidence/searches";
import { trace } from "../../evidence/trace";
import { reasonsFor } from "../../rules/reasons";

const MOST_HITS_NAMED = 5;

export interface Interval {
  base: Tree;
  /** Of the same audit, with the base as the present code. */
  atBase: Verdicts;
  context: CheckContext;
}

/** For evidence that cannot be compared, any change to its files counts. */
async function changedUnder(scope: string[], { base, context }: Interval): Promise<Reason[]> {
  const [old, fresh] = await Promise.all([base.entries(), context.present.entries()]);
  const changed = [...changedPaths(old, fresh), ...changedPaths(fresh, old)];
  const path = changed.find((each) => scope.some((folder) => isInScope(each, folder)));
  return path ? [{ message: `It cannot be checked, and ${path} has changed`, path, line: 1 }] : [];
}

async function citationTouches(citation: Citation, interval: Interval): Promise<Reason[]> {
  const { repository, present } = interval.context;
  const verdict = interval.atBase.citations.get(citation);
  if (!verdict || verdict.now === "gone") return [];
  const { location, file, place } = verdict;
  if (!location || !file) return changedUnder([place.path], interval);
  return reasonsFor(await trace(repository, interval.base, present, location, file), location);
}

function scopeOf({ command, scope }: Search): string[] {
  const plan = planSearch(command.value, scope.value);
  return typeof plan === "string" ? [] : plan.paths;
}

/** For a search whose hits differ. */
export function hitReasons(search: Search, { added, removed, hidden }: Comparison): Reason[] {
  const naming =
    (words: string) =>
    ({ path, line = 1, text }: Hit): Reason => ({ message: `${words}: ${clip(text, 100)}`, path, line });
  const all = [
    ...added.map(naming("A new hit")),
    ...hidden.map(({ path, cause, hits: [hit] }) => ({ message: `${path} ${cause}`, path, line: hit?.line ?? 1 })),
    ...removed.map(naming("A hit is gone")),
  ];
  if (all.length === 0)
    return [{ message: "Its count or its scope has changed", path: scopeOf(search)[0] ?? ".", line: 1 }];
  const [next, ...others] = all.slice(MOST_HITS_NAMED);
  return [
    ...all.slice(0, MOST_HITS_NAMED),
    ...(next ? [{ ...next, message: `And ${plural(others.length + 1, "more hit")}` }] : []),
  ];
}

async function searchTouches(search: Search, interval: Interval): Promise<Reason[]> {
  const { base, context } = interval;
  const verdict = await replaySearch(search, Promise.resolve(base), context.present, context);
  if (verdict.outcome === "unknown") return changedUnder(scopeOf(search), interval);
  return verdict.outcome === "same" ? [] : hitReasons(search, verdict);
}

/** Empty where the change leaves the item and its context alone. */
export function touchesOf(item: Evidence, interval: Interval): Promise<Reason[]> {
  return item.type === "search" ? searchTouches(item, interval) : citationTouches(item, interval);
}
