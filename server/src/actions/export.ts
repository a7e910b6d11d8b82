import { otherCommit } from "../audit/drafts";
import type { Reading } from "../audit/editor";
import type { Audit, Evidence } from "../audit/model";
import { occurrencesOf } from "../audit/owners";
import { Refusal } from "../audit/refusal";
import { scoredCriteria } from "../audit/score";
import { plural } from "../audit/values";
import type { Verdicts } from "../evidence/check";
import { heldSince } from "../evidence/held-search";
import { renderMarkdown } from "../formats/markdown/render";
import { renderScorecard } from "../formats/scorecard/render";
import { unreadParts } from "../rules/figures";
import { lossesOf } from "./export-losses";
import type { ExportTarget } from "./export-targets";
import { renderScoreCard } from "./score-card";

export interface Exported {
  text: string;
  /** What the format could not carry. */
  losses: string[];
}

function summary({ audit }: Reading): string {
  return [audit.name?.value ?? "", ...scoredCriteria(audit).map((criterion) => criterion.summary ?? "")].join("\n\n");
}

function awaitsReview(audit: Audit, item: Evidence, verdicts: Verdicts | undefined): boolean {
  if (item.type === "citation")
    return (item.kind === "evidence" || !item.link) && otherCommit(audit, item) !== undefined;
  const atPin = verdicts?.searches.get(item)?.atPin;
  return (atPin !== undefined && atPin.count !== item.hits.value) || heldSince(item) !== undefined;
}

/** Refuses evidence that awaits review. Returns a notice where that could not be told. */
function vetForJson(audit: Audit, verdicts: Verdicts | undefined): string[] {
  const waiting = occurrencesOf(audit).filter(({ item }) => awaitsReview(audit, item, verdicts));
  if (waiting.length > 0) {
    throw new Refusal(
      `This audit has ${plural(waiting.length, "piece")} of evidence awaiting review, and SafetyCard's JSON cannot say so. Accept or remove each first, or export YAML.`,
    );
  }
  return verdicts?.unavailable
    ? ["The pin could not be read, so the searches have their stated counts, which may be awaiting review."]
    : [];
}

/** JSON wants the verdicts: a search that a re-pin held back by its count shows only when it is replayed. */
export function exportAudit(reading: Reading & { verdicts?: Verdicts }, target: ExportTarget): Exported {
  const { audit, score, verdicts } = reading;
  const [unread] = unreadParts(reading);
  if (unread && audit.criteria.length === 0) throw new Refusal(`Nothing of this audit could be read. ${unread}`);
  const losses = [...lossesOf(reading, target), ...(target === "json" ? vetForJson(audit, verdicts) : [])];
  if (target === "summary") return { text: summary(reading), losses };
  if (target === "svg") return { text: renderScoreCard(audit, score), losses };
  return {
    text: target === "markdown" ? renderMarkdown(audit, score) : renderScorecard(audit, target),
    losses,
  };
}
