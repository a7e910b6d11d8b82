// Replays a recorded search at the pin and on the working tree.

import { cached, memoize } from "../audit/memoize";
import type { Search } from "../audit/model";
import { messageOf } from "../audit/refusal";
import { isInScope, kindOf, sparseFiles } from "./entries";
import { type HitChanges, hitChanges } from "./hit-changes";
import { type Hit, Interruption, type Repository, type Tree } from "./repository";
import { planSearch, type SearchPlan } from "./search-command";
import { describeNoText } from "./wording";

export type Count = { count: number; hits: Hit[] } | { count?: undefined; failure: string; interrupted?: boolean };

export interface SearchVerdict extends HitChanges {
  /** Why it was not run at all. */
  refusal?: string;
  /** None with no pin to count at. */
  atPin?: Count;
  now?: Count;
}

/** Tells whether a file's text is an audit. Audits never count as hits. */
export type AuditTest = (path: string) => ((text: string) => boolean) | undefined;

export interface SearchContext {
  repository: Repository;
  auditTest: AuditTest;
  signal?: AbortSignal;
}

const auditVerdicts = new WeakMap<object, boolean>();

async function withoutAudits(hits: Hit[], tree: Tree, auditTest: AuditTest): Promise<Hit[]> {
  const audits = new Set<string>();
  const visit = async (path: string): Promise<void> => {
    const test = auditTest(path);
    const file = test && (await tree.file(path));
    if (test && file?.kind === "text" && cached(auditVerdicts, file, () => test(file.text))) audits.add(path);
  };
  await Promise.all([...new Set(hits.map((hit) => hit.path))].map(visit));
  return audits.size > 0 ? hits.filter((hit) => !audits.has(hit.path)) : hits;
}

/** ripgrep prints `--` before each group of lines but the first. */
function separators(hits: Hit[]): number {
  const printed = new Set(hits.map(({ path, line }) => `${path}\0${line}`));
  const withLines = new Set(hits.flatMap(({ path, line }) => (line ? path : [])));
  // The notice that a file turned out to be binary joins that file's last group.
  const starts = hits.filter(({ path, line }) => (line ? !printed.has(`${path}\0${line - 1}`) : !withLines.has(path)));
  return Math.max(0, starts.length - 1);
}

async function scopeFault(plan: SearchPlan, tree: Tree): Promise<string | undefined> {
  for (const path of plan.paths) {
    // A folder of ignored files is in no listing, but it is there to search.
    const kind = tree.commit
      ? kindOf(await tree.entries(), path)
      : path === "."
        ? "folder"
        : (await tree.file(path)).kind;
    if (kind === "missing" || kind === "link" || kind === "submodule" || kind === "outside")
      return `its scope ${path} ${describeNoText(kind)}`;
  }
  return undefined;
}

function failed(error: unknown): Count {
  return { failure: messageOf(error), interrupted: error instanceof Interruption };
}

const counts = memoize((_printed: Hit[]) => new Map<string, Count>());

export async function countHits(
  plan: SearchPlan,
  tree: Tree,
  { repository, auditTest, signal }: SearchContext,
): Promise<Count> {
  try {
    const failure = await scopeFault(plan, tree);
    const printed = failure ? [] : await repository.search(plan, tree, signal);
    const unseen = sparseFiles(await tree.entries()).find((path) => plan.paths.some((scope) => isInScope(path, scope)));
    if (unseen) return { failure: `${unseen}, in its scope, ${describeNoText("sparse")}` };
    if (failure) return { failure };
    const style = `${plan.prefix} ${plan.separatesGroups}`;
    const known = counts(printed).get(style);
    if (known) return known;

    const isBare =
      plan.prefix === "never" ||
      (plan.prefix !== "always" && plan.paths.length === 1 && plan.paths[0] === printed[0]?.path);
    const all = await withoutAudits(printed, tree, auditTest);
    const hits = isBare ? all.filter((hit) => hit.text !== "") : all;
    return cached(counts(printed), style, () => ({
      count: hits.length + (plan.separatesGroups ? separators(all) : 0),
      hits,
    }));
  } catch (error) {
    return failed(error);
  }
}

/** Compares the hits in `pin` with those in `present`, which is the working tree unless a re-pin looks ahead. */
export async function replaySearch(
  search: Search,
  pinned: Tree | undefined | Promise<Tree | undefined>,
  present: Tree,
  context: SearchContext,
): Promise<SearchVerdict> {
  const plan = planSearch(search.command.value, search.scope.value);
  if (typeof plan === "string") return { refusal: plan, added: [], removed: [] };
  const counting = countHits(plan, present, context);
  const pin = await pinned;
  const [atPin, now] = await Promise.all([pin && countHits(plan, pin, context), counting]);
  if (!pin || atPin?.count === undefined || now.count === undefined) return { atPin, now, added: [], removed: [] };
  return hitChanges(atPin.hits, now.hits, pin, present).then(
    (changes) => ({ atPin, now, ...changes }),
    (error: unknown) => ({ atPin, now: failed(error), added: [], removed: [] }),
  );
}

export function hitsDiffer({ atPin, now, added, removed }: SearchVerdict): boolean {
  return atPin?.count !== undefined && (atPin.count !== now?.count || added.length + removed.length > 0);
}

// A re-pin leaves this in the note of a search whose count held while its lines changed, which no count could show.
const REVIEW_MARK = /(?:; )?hits changed since ([0-9a-f]{40,64})$/;

export function markForReview(note: string | undefined, commit: string): string {
  return `${note ? `${note}; ` : ""}hits changed since ${commit}`;
}

export function reviewMark(search: Search): { commit: string; noteWithout: string | undefined } | undefined {
  const match = REVIEW_MARK.exec(search.note ?? "");
  return match?.[1] ? { commit: match[1], noteWithout: search.note?.slice(0, match.index) || undefined } : undefined;
}
