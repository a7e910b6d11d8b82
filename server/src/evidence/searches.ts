// Replays a recorded search at the pin and on the working tree.
import type { Search } from "../audit/model";
import { messageOf } from "../audit/refusal";
import { kindOf } from "./entries";
import { cached, memoize } from "./memoize";
import { type Hit, Interruption, type Repository, type Tree } from "./repository";
import { planSearch, type SearchPlan } from "./search-command";
import { describeNoText } from "./wording";

export type Count = { count: number; hits: Hit[] } | { count?: undefined; failure: string; interrupted?: boolean };

export interface SearchVerdict {
  /** Why it was not run at all. */
  refusal?: string;
  /** None with no pin to count at. */
  atPin?: Count;
  now?: Count;
  /** The hits now whose text the pin lacks, and the other way round. */
  added: Hit[];
  removed: Hit[];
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

function separators(hits: Hit[]): number {
  return hits.filter(
    (hit, index) => index > 0 && (hit.path !== hits[index - 1]?.path || hit.line !== (hits[index - 1]?.line ?? 0) + 1),
  ).length;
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

const counts = memoize((_printed: Hit[]) => new Map<string, Count>());

export async function countHits(
  plan: SearchPlan,
  tree: Tree,
  { repository, auditTest, signal }: SearchContext,
): Promise<Count> {
  try {
    const failure = await scopeFault(plan, tree);
    if (failure) return { failure };
    const printed = await repository.search(plan, tree, signal);
    const style = `${plan.prefix} ${plan.separatesGroups}`;
    const known = counts(printed).get(style);
    if (known) return known;

    const isBare =
      plan.prefix === "never" ||
      (plan.prefix !== "always" && plan.paths.length === 1 && plan.paths[0] === printed[0]?.path);
    const all = await withoutAudits(printed, tree, auditTest);
    const hits = isBare ? all.filter((hit) => hit.text.trim() !== "") : all;
    return cached(counts(printed), style, () => ({
      count: hits.length + (plan.separatesGroups ? separators(all) : 0),
      hits,
    }));
  } catch (error) {
    return { failure: messageOf(error), interrupted: error instanceof Interruption };
  }
}

/** The hits of `a` that `b` has no hit with the same text for. Moving code changes no hit. */
const surplus = memoize((a: Hit[]) =>
  memoize((b: Hit[]): Hit[] => {
    const unmatched = (hits: Hit[], others: Hit[], key: (hit: Hit) => string): Hit[] => {
      const left = new Map<string, number>();
      for (const hit of others) left.set(key(hit), (left.get(key(hit)) ?? 0) + 1);
      return hits.filter((hit) => {
        const count = left.get(key(hit)) ?? 0;
        left.set(key(hit), count - 1);
        return count <= 0;
      });
    };
    // Hits in the same file pair off first, so that those left over are the ones worth showing.
    const inFile = (hit: Hit): string => `${hit.path}\0${hit.text}`;
    return unmatched(unmatched(a, b, inFile), unmatched(b, a, inFile), (hit) => hit.text);
  }),
);

/** Compares the hits in `pin` with those in `present`, which is the working tree unless a re-pin looks ahead. */
export async function replaySearch(
  search: Search,
  pin: Tree | undefined,
  present: Tree,
  context: SearchContext,
): Promise<SearchVerdict> {
  const plan = planSearch(search.command.value, search.scope.value);
  if (typeof plan === "string") return { refusal: plan, added: [], removed: [] };
  const [atPin, now] = await Promise.all([pin && countHits(plan, pin, context), countHits(plan, present, context)]);
  if (atPin?.count === undefined || now.count === undefined) return { atPin, now, added: [], removed: [] };
  return { atPin, now, added: surplus(now.hits)(atPin.hits), removed: surplus(atPin.hits)(now.hits) };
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
