// One state for each item of evidence, in the words that the sidebar, hovers and the command line share.
import type { Citation, Evidence, Search } from "../audit/model";
import { plural, printPlace } from "../audit/values";
import { hitsDiffer, reviewMark } from "../evidence/searches";
import type { Checked } from "./rule";

export interface State {
  tone: "good" | "moved" | "stale" | "bad" | "unchecked" | "pending";
  words: string;
}

const PENDING: State = { tone: "pending", words: "checking…" };

function citationState({ verdicts }: Checked, citation: Citation): State {
  const verdict = verdicts.citations.get(citation);
  if (!verdict) return PENDING;
  if (verdict.awaiting) return { tone: "bad", words: "awaits review" };
  if (verdict.atPin === "invalid") return { tone: "bad", words: "invalid at the pin" };
  if (verdict.now === "unchecked") return { tone: "unchecked", words: "unchecked" };
  if (verdict.now === "moved" && verdict.location)
    return { tone: "moved", words: `moved to ${printPlace(verdict.location)}` };
  return verdict.now === "same" ? { tone: "good", words: "valid" } : { tone: "stale", words: verdict.now };
}

function searchState({ verdicts }: Checked, search: Search): State {
  const verdict = verdicts.searches.get(search);
  if (!verdict) return PENDING;
  const { atPin, now, refusal } = verdict;
  if (!atPin && !refusal) return { tone: "unchecked", words: "unchecked" };
  if (atPin?.count === undefined || now?.count === undefined) return { tone: "bad", words: "cannot be run" };
  const hits = `${plural(atPin.count, "hit")} at the pin`;
  if (atPin.count !== search.hits.value) return { tone: "bad", words: `${hits}, ${search.hits.value} stated` };
  if (reviewMark(search)) return { tone: "bad", words: "awaits review" };
  if (!hitsDiffer(verdict)) return { tone: "good", words: plural(atPin.count, "hit") };
  return { tone: "stale", words: `${hits}, ${now.count === atPin.count ? "other lines" : now.count} now` };
}

export function stateOf(checked: Checked, item: Evidence): State {
  return item.type === "citation" ? citationState(checked, item) : searchState(checked, item);
}

export function nameOf(item: Evidence): string {
  return item.type === "citation" ? printPlace(item.place) : item.command.value;
}
