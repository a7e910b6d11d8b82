import { searchDraftOf } from "../audit/drafts";
import type { Search } from "../audit/model";
import { type Owner, occurrencesOf } from "../audit/owners";
import { type Fix, type Problem, problem } from "../audit/problem";
import { clip, plural, shortSha } from "../audit/values";
import { hitsDiffer, reviewMark, type SearchVerdict } from "../evidence/searches";
import type { Checked } from "./rule";

const MOST_HITS_SHOWN = 10;

function* checkSearch(search: Search, verdict: SearchVerdict, owner: Owner): Iterable<Problem> {
  const { refusal, atPin, now, added, removed } = verdict;
  const { span } = search;
  const remove: Fix = {
    title: "Remove this search",
    change: ({ editor }) => editor.removeEvidence(owner.node, search),
  };
  const show: Fix = { title: "Show the hits", action: "showHits", at: span };
  if (refusal)
    yield problem("search-refused", search.command.span, `This search was not run: ${refusal}.`, { fixes: [remove] });
  if (!now) return;

  const stated = search.hits.value;
  if (!atPin) {
    // The header's one error covers the searches; the working tree can only raise a doubt.
    if (now.count === undefined)
      yield problem("search-failed", span, `This search cannot be run on the working tree: ${now.failure}.`, {
        severity: "warning",
      });
    else if (now.count !== stated)
      yield problem(
        "search-changed",
        span,
        `${plural(stated, "hit")} stated, ${now.count} in the working tree. The pin could not be searched.`,
        { fixes: [show] },
      );
    return;
  }
  if (atPin.count === undefined) {
    yield problem("search-failed", span, `This search has no count at the pin: ${atPin.failure}.`, { fixes: [remove] });
    return;
  }

  const mark = reviewMark(search);
  const accept = (title: string): Fix => ({
    title,
    change: ({ editor }) =>
      editor.rewriteSearch(search, {
        ...searchDraftOf(search),
        hits: atPin.count,
        note: mark ? mark.noteWithout : search.note,
      }),
  });
  if (atPin.count !== stated) {
    const message = `This search gives ${plural(atPin.count, "hit")} at the pin, not ${stated}. Look at the hits, then accept the count or change the rating.`;
    yield problem("search-count", span, message, {
      fixes: [show, accept(`Accept ${plural(atPin.count, "hit")}`), remove],
    });
  } else if (mark) {
    const message = `The count is as stated, but the matching lines are not known to be those of commit ${shortSha(mark.commit)}. Look at the hits, then accept them.`;
    yield problem("search-awaiting-review", span, message, { fixes: [show, accept("Accept these hits"), remove] });
  }

  if (now.count === undefined)
    yield problem("search-failed", span, `This search has no count on the working tree: ${now.failure}.`);
  else if (hitsDiffer(verdict)) {
    const change =
      atPin.count === now.count
        ? `${plural(now.count, "hit")} as at the pin, but on other lines of code`
        : `${plural(atPin.count, "hit")} at the pin, ${now.count} now`;
    const related = added.slice(0, MOST_HITS_SHOWN).map(({ path, line = 1, text }) => ({
      place: { path, start: line, end: line },
      message: `New hit: ${clip(text, 100)}`,
    }));
    yield problem(
      "search-changed",
      span,
      `${change} (${added.length} new, ${removed.length} gone). Check that the claim still holds.`,
      { fixes: [show], related },
    );
  }
}

export function* checkSearches({ audit, verdicts }: Checked): Iterable<Problem> {
  for (const { item, owner } of occurrencesOf(audit)) {
    const verdict = item.type === "search" && verdicts.searches.get(item);
    if (verdict && owner) yield* checkSearch(item, verdict, owner);
  }
}
