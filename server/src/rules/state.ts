// The status of an item of evidence, in the words that the sidebar, hovers and the command line share.

import type { Evidence, Search } from "../audit/model";
import { plural, printPlace } from "../audit/values";
import type { Verdicts } from "../evidence/check";
import type { OpenLead } from "../evidence/leads/status";
import { statusOf } from "../evidence/status";
import { reasonsOf } from "./reasons";
import type { Checked } from "./rule";

export interface State {
  tone: "good" | "moved" | "stale" | "bad" | "unchecked" | "pending";
  words: string;
}

const hitsAtPin = (count: number): string => `${plural(count, "hit")} at the pin`;

function otherHits({ searches }: Verdicts, search: Search): string {
  const { now, hidden: [hidden] = [] } = searches.get(search) ?? {};
  const count = now?.count;
  if (hidden && count === search.hits.value) return `${hitsAtPin(count)}, does not read ${hidden.path}`;
  return `${hitsAtPin(search.hits.value)}, ${count === search.hits.value ? "other lines" : count} now`;
}

export function stateOf({ verdicts }: Checked, item: Evidence): State {
  const status = statusOf(verdicts, item);
  const search = item.type === "search" ? item : undefined;
  switch (status.kind) {
    case "pending":
      return { tone: "pending", words: "checking…" };
    case "unchecked":
      return { tone: "unchecked", words: "unchecked" };
    case "vacuous":
      return { tone: "unchecked", words: search ? "reads no file" : "blank lines" };
    case "invalid":
      return { tone: "bad", words: search ? "cannot be run" : "invalid at the pin" };
    case "miscounted":
      return { tone: "bad", words: `${hitsAtPin(status.count)}, ${search?.hits.value} stated` };
    case "confirmed":
      return { tone: "good", words: "changed, and confirmed" };
    case "held":
      return { tone: "bad", words: "awaits review" };
    case "stale":
      if (status.because === "no-count") return { tone: "bad", words: "cannot be run" };
      if (item.type === "citation" && status.because === "undermined")
        return { tone: "stale", words: reasonsOf(verdicts, item)[0]?.message ?? "" };
      return { tone: "stale", words: search ? otherHits(verdicts, search) : status.because };
    case "verified":
      if (status.movedTo && item.type === "citation") {
        const how = verdicts.citations.get(item)?.now === "reformatted" ? "reformatted, now" : "moved to";
        return { tone: "moved", words: `${how} ${printPlace(status.movedTo)}` };
      }
      return { tone: "good", words: search ? plural(search.hits.value, "hit") : "valid" };
  }
}

export function leadState(lead: OpenLead): State {
  if (lead.kind === "new") return { tone: "stale", words: "new since the pin" };
  return {
    tone: "bad",
    words: lead.fate.kind === "removed" ? "awaits review, and gone since the pin" : "awaits review",
  };
}

export function nameOf(item: Evidence): string {
  return item.type === "citation" ? printPlace(item.place) : item.command.value;
}
