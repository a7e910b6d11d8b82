// One citation, mention or search, with all that is needed to judge it.
import { identityOf, sameLinesAs } from "../actions/accept-everywhere";
import type { Evidence, Span } from "../audit/model";
import { linkerOf } from "../audit/owners";
import { isFullSha, pinOf, shortSha } from "../audit/values";
import { heldSince, withoutHoldMark } from "../evidence/held-search";
import { needsReview, statusOf } from "../evidence/status";
import { acceptancesOf } from "../rules/acceptance";
import { reasonsOf } from "../rules/reasons";
import type { Checked } from "../rules/rule";
import { nameOf, type State, stateOf } from "../rules/state";
import { citationCode } from "./citation-code";
import { idOf } from "./excerpts";
import type { EvidenceCard } from "./model";
import type { Scene } from "./scene";
import { searchHits } from "./search-hits";

/** Another pin, or any edit to the item, gives another id, so an id also says what a person saw. */
export function evidenceId({ audit }: Checked, item: Evidence): string {
  return idOf(pinOf(audit), identityOf(audit, item));
}

export function problemsWithin({ problems }: Scene, { start, end }: Span): string[] {
  return problems
    .filter(
      ({ span, severity }) =>
        start <= span.start && span.start < end && (severity === "error" || severity === "warning"),
    )
    .map(({ message }) => message);
}

/** A report is read without the repository, so it names the commit that each verdict is about. */
function stateIn({ medium, checked }: Scene, item: Evidence): State {
  const state = stateOf(checked, item);
  const status = statusOf(checked.verdicts, item);
  const at = `at ${shortSha(pinOf(checked.audit) ?? "")}`;
  if (status.kind === "verified" && (medium === "report" || state.tone === "good"))
    return { tone: "good", words: item.type === "search" ? `${state.words}, verified ${at}` : `verified ${at}` };
  // The reason follows in full.
  if (status.kind === "stale" && status.because === "undermined") return { ...state, words: "its context changed" };
  return status.kind === "stale" && medium === "report" && item.type === "citation"
    ? { ...state, words: `valid ${at}, ${state.words} since` }
    : state;
}

export async function evidenceCard(scene: Scene, item: Evidence): Promise<EvidenceCard> {
  const { checked } = scene;
  const { audit, verdicts } = checked;
  const id = evidenceId(checked, item);
  const status = statusOf(verdicts, item);
  const others = sameLinesAs(checked, item).filter((each) => each.item !== item);
  const card = {
    id,
    name: nameOf(item),
    state: stateIn(scene, item),
    needsReview: needsReview(status),
    acceptances: acceptancesOf(checked, item).map(({ title }) => title),
    sharedWith: [...new Set(others.map(({ owner }) => owner?.label ?? "the prose"))],
  };
  const problems = status.kind === "verified" ? [] : problemsWithin(scene, item.span);
  if (item.type === "search") {
    const verdict = verdicts.searches.get(item);
    const isStated = !heldSince(item) && verdict?.atPin?.count === item.hits.value;
    const hits = verdict ? searchHits(scene, id, verdict, isStated) : [];
    const note = withoutHoldMark(item.note);
    return { ...card, type: "search", scope: item.scope.value, note, reasons: problems, hits, excerpts: [] };
  }
  const verdict = verdicts.citations.get(item);
  const commit = verdict?.awaiting?.commit ?? pinOf(audit) ?? "";
  const reasons = (card.needsReview ? reasonsOf(verdicts, item) : (verdict?.reasons ?? [])).map(
    ({ message }) => message,
  );
  return {
    ...card,
    type: item.kind === "mention" ? "mention" : "citation",
    note: item.note,
    permalink: isFullSha(commit) ? linkerOf(audit).link(commit, verdict?.place ?? item.place) : undefined,
    reasons: reasons.length > 0 && !verdict?.fault && !verdict?.linkFault && verdict?.source ? reasons : problems,
    hits: [],
    excerpts: verdict ? await citationCode(scene, id, verdict) : [],
  };
}
