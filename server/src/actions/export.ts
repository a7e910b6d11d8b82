import { otherCommit } from "../audit/drafts";
import type { Reading } from "../audit/editor";
import { occurrencesOf } from "../audit/owners";
import { Refusal } from "../audit/refusal";
import { scoredCriteria } from "../audit/score";
import { plural } from "../audit/values";
import { reviewMark } from "../evidence/searches";
import { renderMarkdown } from "../formats/markdown/render";
import { renderScorecard } from "../formats/scorecard/render";
import { unreadParts } from "./change";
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

export function exportAudit(reading: Reading, target: ExportTarget): Exported {
  const { audit, score } = reading;
  const [unread] = unreadParts(reading);
  if (unread && audit.criteria.length === 0) throw new Refusal(`Nothing of this audit could be read. ${unread}`);
  const losses = lossesOf(reading, target);
  if (target === "summary") return { text: summary(reading), losses };
  if (target === "svg") return { text: renderScoreCard(audit, score), losses };
  const waiting = occurrencesOf(audit).filter(({ item }) =>
    item.type === "search" ? reviewMark(item) : (item.kind === "evidence" || !item.link) && otherCommit(audit, item),
  );
  if (target === "json" && waiting.length > 0) {
    throw new Refusal(
      `This audit has ${plural(waiting.length, "piece")} of evidence awaiting review, and SafetyCard's JSON cannot say so. Accept or remove each first, or export YAML.`,
    );
  }
  return {
    text: target === "markdown" ? renderMarkdown(audit, score) : renderScorecard(audit, target),
    losses,
  };
}
