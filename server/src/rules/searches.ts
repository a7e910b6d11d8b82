import { join } from "shlex";
import { searchDraftOf } from "../audit/drafts";
import type { SearchDraft } from "../audit/editor";
import type { Search } from "../audit/model";
import { type Occurrence, type Owner, occurrencesOf } from "../audit/owners";
import { type Fix, type Problem, problem } from "../audit/problem";
import { clip, plural, shortSha } from "../audit/values";
import { fromGrep } from "../evidence/grep-command";
import { READS_NO_FILE } from "../evidence/hit-count";
import { splitScope } from "../evidence/search-command";
import { describeHidden } from "../evidence/search-hidden-hits";
import type { Comparison, SearchVerdict } from "../evidence/searches";
import { statusOf } from "../evidence/status";
import { acceptFixes, removal, rewriting } from "./acceptance";
import type { Checked } from "./rule";

const MOST_HITS_SHOWN = 10;
const MOST_FILES_NAMED = 3;

function showHits({ span }: Search): Fix {
  return { title: "Show the hits", action: "showHits", at: span };
}

function rewrite(search: Search, title: string, changes: Partial<SearchDraft>): Fix {
  return { title, change: rewriting(search, { ...searchDraftOf(search), ...changes }) };
}

function tally({ added, removed }: Comparison): string {
  return `${added.length} new, ${removed.length} gone`;
}

function newHits(comparison: Comparison | undefined): Problem["related"] {
  if (!comparison) return undefined;
  const hidden = comparison.hidden.flatMap(
    ({ path, cause, hits }): { path: string; line?: number; message: string }[] =>
      hits.length === 0
        ? [{ path, message: `Cannot be searched: it ${cause}` }]
        : hits.map((hit) => ({ ...hit, message: `Hidden hit: ${clip(hit.text, 100)}` })),
  );
  const added = comparison.added.map((hit) => ({ ...hit, message: `New hit: ${clip(hit.text, 100)}` }));
  return [...added.slice(0, MOST_HITS_SHOWN), ...hidden.slice(0, MOST_HITS_SHOWN)].map(
    ({ path, line = 1, message }) => ({
      place: { path, start: line, end: line },
      message,
    }),
  );
}

/** A sentence on each of the first hidden files, with a space after it. */
function hiddenSentences({ hidden }: Pick<Comparison, "hidden"> = { hidden: [] }): string {
  const more = hidden.length - MOST_FILES_NAMED;
  const named = hidden.slice(0, MOST_FILES_NAMED).map((file) => `${clip(describeHidden(file), 400)}. `);
  return named.join("") + (more > 0 ? `The search passes over ${plural(more, "more file")} of this kind. ` : "");
}

/** The search stays held, since nobody has seen the hits under the new name. */
function renameFixes(search: Search, { hold }: SearchVerdict): Fix[] {
  if (!hold?.renamedScope) return [];
  const scope = join(hold.renamedScope);
  const { command } = splitScope(search.command.value);
  return [rewrite(search, `Search the renamed scope ${clip(scope)}`, { command, scope })];
}

/** The header's one error covers the searches; the working tree can only raise a doubt. */
function* withoutPin(search: Search, { now }: SearchVerdict): Iterable<Problem> {
  const { span, hits } = search;
  if (now && now.count === undefined) {
    const message = `This search cannot be run on the working tree: ${now.failure}.`;
    yield problem("search-failed", span, message, { severity: "warning" });
  } else if (now && now.count !== hits.value) {
    const message = `${plural(hits.value, "hit")} stated, ${now.count} in the working tree. The pin could not be searched.`;
    yield problem("search-changed", span, message, { fixes: [showHits(search)] });
  }
}

function* atPin(checked: Checked, occurrence: Occurrence<Search>, verdict: SearchVerdict): Iterable<Problem> {
  const { item: search } = occurrence;
  const remove = removal(occurrence);
  const { atPin: counted, hold } = verdict;
  const { span } = search;
  const renames = renameFixes(search, verdict);
  if (counted?.count === undefined) {
    const message = `This search has no count at the pin: ${counted?.failure}.`;
    yield problem("search-failed", span, message, { fixes: [...renames, remove] });
    return;
  }
  const status = statusOf(checked.verdicts, search);
  const more = {
    fixes: [showHits(search), ...renames, ...acceptFixes(checked, occurrence), remove],
    related: newHits(hold?.toPin),
  };
  const since = hold && hold.toPin.outcome !== "unknown" ? ` (${tally(hold.toPin)})` : "";
  if (counted.count !== search.hits.value && status.kind !== "confirmed") {
    const message = `This search gives ${plural(counted.count, "hit")} at the pin, not ${search.hits.value}${since}. ${hiddenSentences(hold?.toPin)}Look at the hits, then accept the count or change the rating.`;
    yield problem("search-count", span, message, more);
  } else if (status.kind === "held") {
    const message = `The count is as stated, but nobody has read the hits since commit ${shortSha(status.commit)}${since}. ${hiddenSentences(hold?.toPin)}Look at them, then accept them.`;
    yield problem("search-awaiting-review", span, message, more);
  }
  if (counted.missingPaths.length > 0) {
    const message = `The pin has no ${clip(counted.missingPaths.join(", "), 200)}, so only the rest of the scope is counted. Correct the scope.`;
    yield problem("search-scope-missing", search.scope.span, message, { fixes: renames });
  }
  if (verdict.readsNoFile)
    yield problem("search-reads-nothing", span, `At the pin, ${READS_NO_FILE}.`, { fixes: [remove] });
}

function* sincePin(search: Search, verdict: SearchVerdict): Iterable<Problem> {
  const { atPin: counted, now, outcome } = verdict;
  if (counted?.count === undefined || outcome === "same") return;
  if (now?.count === undefined || outcome === "unknown") {
    const failure = now && "failure" in now ? now.failure : "its matching lines could not be compared";
    yield problem("search-failed", search.span, `This search has no count on the working tree: ${failure}.`);
    return;
  }
  const lost = now.missingPaths.filter((path) => !counted.missingPaths.includes(path));
  const change =
    lost.length > 0
      ? `Its scope has lost ${clip(lost.join(", "), 200)} since the pin`
      : counted.count === now.count
        ? `${plural(now.count, "hit")} as at the pin, but on other lines of code`
        : `${plural(counted.count, "hit")} at the pin, ${now.count} now`;
  const printsSame = counted.count === now.count && lost.length + verdict.added.length + verdict.removed.length === 0;
  const printed = printsSame ? "" : `${change} (${tally(verdict)}). `;
  yield problem(
    "search-changed",
    search.span,
    `${printed}${hiddenSentences(verdict)}Check that the claim still holds.`,
    {
      fixes: [showHits(search)],
      related: newHits(verdict),
    },
  );
}

function* checkSearch(checked: Checked, search: Search, verdict: SearchVerdict, owner: Owner): Iterable<Problem> {
  const remove = removal({ item: search, owner });
  if (verdict.refusal) {
    const command = fromGrep(search.command.value);
    const fixes = [...(command ? [rewrite(search, `Use ripgrep: ${clip(command)}`, { command })] : []), remove];
    yield problem("search-refused", search.command.span, `This search was not run: ${verdict.refusal}.`, { fixes });
  } else if (!verdict.atPin) yield* withoutPin(search, verdict);
  else {
    yield* atPin(checked, { item: search, owner }, verdict);
    if (statusOf(checked.verdicts, search).kind !== "confirmed") yield* sincePin(search, verdict);
  }
}

export function* checkSearches(checked: Checked): Iterable<Problem> {
  for (const { item, owner } of occurrencesOf(checked.audit)) {
    const verdict = item.type === "search" && checked.verdicts.searches.get(item);
    if (verdict && owner) yield* checkSearch(checked, item, verdict, owner);
  }
}
