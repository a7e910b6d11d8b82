// Replays a recorded search at the pin and on the present code.
import type { Search } from "../audit/model";
import { differingFiles } from "./entries";
import { heldSince } from "./held-search";
import { type HitChanges, hitChanges } from "./hit-changes";
import { type Count, type Counted, countHits, failed, readsNoFile, type SearchContext } from "./hit-count";
import { renamedScope } from "./renamed-scope";
import { type Hit, isTree, type Tree } from "./repository";
import { planSearch, planVariant, type SearchPlan } from "./search-command";
import { type HiddenFile, hiddenFiles } from "./search-hidden-hits";

export interface Comparison extends HitChanges {
  /** `unknown` where either side has no count. */
  outcome: "same" | "different" | "unknown";
  /** Changed files that the search passes over, though they have a new match or cannot be searched. */
  hidden: HiddenFile[];
}

/** What has happened to a held search since the commit at which it was last read. */
export interface Hold {
  tree?: Tree;
  toPin: Comparison;
  /** Whether the present code has the very hits that were read, and as many as are stated. */
  isRestored: boolean;
  /** The scope's paths at the pin, where some have been renamed. */
  renamedScope?: string[];
}

export interface SearchVerdict extends Comparison {
  /** Why it was not run at all. */
  refusal?: string;
  /** None with no pin to count at. */
  atPin?: Count;
  now?: Count;
  readsNoFile?: boolean;
  hold?: Hold;
}

interface Replay<Result extends Count = Count> {
  plan: SearchPlan;
  tree: Tree;
  result: Result;
}

const NOT_COMPARED: Comparison = { outcome: "unknown", added: [], removed: [], hidden: [] };

/** These print a file's name, a count or a fragment, and so hide an edit to the line that matches. */
const HIDES_LINES = /^--(files-with-matches|count|count-matches|only-matching|include-zero|replace=.*)$/s;

const isCounted = (replay: Replay | undefined): replay is Replay<Counted> => replay?.result.count !== undefined;

async function replay(plan: SearchPlan, tree: Tree, context: SearchContext): Promise<Replay> {
  return { plan, tree, result: await countHits(plan, tree, context) };
}

function matchingLines({ plan, tree }: Omit<Replay, "result">, context: SearchContext): Promise<Replay> {
  const shown = (flags: string[]): string[] => flags.filter((flag) => !HIDES_LINES.test(flag));
  return replay(planVariant(plan, { matching: shown(plan.matching), output: shown(plan.output) }), tree, context);
}

async function hidesEdits(before: Replay<Counted>, after: Replay<Counted>): Promise<boolean> {
  if (![...after.plan.matching, ...after.plan.output].some((flag) => HIDES_LINES.test(flag))) return false;
  const [old, fresh] = await Promise.all([before.tree.entries(), after.tree.entries()]);
  const differing = new Set([...differingFiles(old, fresh), ...differingFiles(fresh, old)]);
  return [before, after].some(({ result }) => result.hits.some(({ path }) => differing.has(path)));
}

async function compare(before: Replay | undefined, after: Replay, context: SearchContext): Promise<Comparison> {
  if (!isCounted(before) || !isCounted(after)) return NOT_COMPARED;
  const [old, fresh] = (await hidesEdits(before, after))
    ? await Promise.all([matchingLines(before, context), matchingLines(after, context)])
    : [before, after];
  if (!isCounted(old) || !isCounted(fresh)) return NOT_COMPARED;
  const [changes, hidden] = await Promise.all([
    hitChanges(old.result.hits, fresh.result.hits, context.repository, old.tree, fresh.tree),
    hiddenFiles(before, after, fresh.result.hits, context),
  ]);
  const isSame =
    (before.result.count === after.result.count || changes.wereReformatted) &&
    changes.added.length + changes.removed.length + hidden.length === 0 &&
    after.result.missingPaths.every((path) => before.result.missingPaths.includes(path));
  return { ...changes, hidden, outcome: isSame ? "same" : "different" };
}

async function holdOf(
  search: Search,
  commit: string,
  atPin: Replay,
  now: Replay,
  context: SearchContext,
): Promise<Hold> {
  const tree = await context.repository.commit(commit);
  if (!isTree(tree)) return { toPin: NOT_COMPARED, isRestored: false };
  const { plan } = atPin;
  // Once the auditor has taken the renamed scope, the hits that were read are under the old one.
  const earlierPaths = await renamedScope(plan.paths, atPin.tree, tree);
  const read = await replay(earlierPaths ? planVariant(plan, { paths: earlierPaths }) : plan, tree, context);
  const [toPin, toNow] = await Promise.all([compare(read, atPin, context), compare(read, now, context)]);
  const isRestored = !earlierPaths && toNow.outcome === "same" && read.result.count === search.hits.value;
  return { tree, toPin, isRestored, renamedScope: await renamedScope(plan.paths, tree, atPin.tree) };
}

/** `present` is the working tree, unless a re-pin looks ahead. */
export async function replaySearch(
  search: Search,
  pinned: Promise<Tree | undefined>,
  present: Tree,
  context: SearchContext,
): Promise<SearchVerdict> {
  const plan = planSearch(search.command.value, search.scope.value);
  if (typeof plan === "string") return { refusal: plan, ...NOT_COMPARED };
  const replaying = replay(plan, present, context);
  const pin = await pinned;
  const [atPin, now] = await Promise.all([pin && replay(plan, pin, context), replaying]);
  const commit = heldSince(search);
  try {
    const [comparison, isEmpty, hold] = await Promise.all([
      compare(atPin, now, context),
      atPin?.result.count === 0 && readsNoFile(plan, atPin.tree, context),
      atPin && commit ? holdOf(search, commit, atPin, now, context) : undefined,
    ]);
    return { atPin: atPin?.result, now: now.result, readsNoFile: isEmpty, hold, ...comparison };
  } catch (error) {
    return { atPin: atPin?.result, now: failed(error), ...NOT_COMPARED };
  }
}

/** The lines that the search matches in a tree, whatever it prints of them. */
export async function presentLines(search: Search, tree: Tree, context: SearchContext): Promise<Hit[] | undefined> {
  const plan = planSearch(search.command.value, search.scope.value);
  const lines = typeof plan === "string" ? undefined : await matchingLines({ plan, tree }, context);
  return isCounted(lines) ? lines.result.hits : undefined;
}
