import { otherCommit } from "../audit/drafts";
import type { Reading } from "../audit/editor";
import { occurrencesOf } from "../audit/owners";
import { Refusal } from "../audit/refusal";
import { mechanismsOf, scoredCriteria } from "../audit/score";
import { clip, plural } from "../audit/values";
import { reviewMark } from "../evidence/searches";
import { renderMarkdown } from "../formats/markdown/render";
import { renderScorecard } from "../formats/scorecard/render";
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

function lossesOf({ audit, score, problems, text }: Reading, target: ExportTarget): string[] {
  const losses: string[] = [];
  const note = (count: number, what: string, why: string): unknown =>
    count > 0 && losses.push(`${plural(count, what)} ${why}.`);
  const citations = occurrencesOf(audit).flatMap(({ item }) => (item.type === "citation" ? item : []));
  const caps = audit.criteria.flatMap(mechanismsOf).flatMap((mechanism) => mechanism.caps);
  const steps = audit.safeSetup?.steps ?? [];

  note(
    problems.filter(({ severity }) => severity === "error").length,
    "part",
    "of the audit could not be read, and may be missing; check lists them",
  );
  note(
    audit.extras.length,
    "piece",
    `left out, with no place in the format, the first being "${clip(audit.extras[0]?.value ?? "", 40)}"`,
  );
  const comments = audit.format === "markdown" ? /^ *<!--/m : /^\s*#(?! links: as published)|["\]}] +# /m;
  if (audit.format !== "json" && comments.test(text)) losses.push("Comments are left out.");
  if (target === "markdown") {
    const shown = score.criteria.filter(({ id, counted }) =>
      audit.criteria
        .find((each) => each.id === id)
        ?.[counted.kind]?.caps.some((cap) => cap.id.value === counted.cap?.id && !cap.headingOnly),
    );
    note(citations.filter((each) => each.quote).length, "quote", "left out: Markdown has no place for contains");
    note(
      caps.filter((cap) => !cap.headingOnly).length - shown.length,
      "cap reason",
      "left out: a report explains only the lowest cap of the counted mechanism",
    );
    note(steps.filter((step) => step.source).length, "setup step", "without a source: Markdown has no place for it");
  } else {
    note(caps.filter((cap) => cap.headingOnly).length, "cap", "given a stand-in reason: the report kept none");
    note(
      steps.filter((step) => !step.source).length,
      "setup step",
      "given a source by guess (opt_in if cited, else operator): the report does not say",
    );
  }
  return losses;
}

export function exportAudit(reading: Reading, target: ExportTarget): Exported {
  const { audit, score } = reading;
  if (target === "summary") return { text: summary(reading), losses: [] };
  if (target === "svg") return { text: renderScoreCard(audit, score), losses: [] };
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
    losses: lossesOf(reading, target),
  };
}
