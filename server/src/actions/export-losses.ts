// What an export cannot carry, so that nothing drops out unnoticed.
import { claimsOf } from "../audit/claims";
import type { Reading } from "../audit/editor";
import type { Audit, Cap, Claim, Span } from "../audit/model";
import { occurrencesOf } from "../audit/owners";
import { criterionOf, mechanismsOf, ratingOf, scoredCriteria } from "../audit/score";
import { clip, plural } from "../audit/values";
import { asidesOf } from "../formats/asides";
import { DEFAULT_LABEL } from "../formats/markdown/print";
import type { Notice } from "./export-notices";
import type { ExportTarget } from "./export-targets";

function each(parts: { span: Span }[], message: string): Notice[] {
  return parts.map(({ span }) => ({ span, message }));
}

function capsOf(audit: Audit): Cap[] {
  return audit.criteria.flatMap(mechanismsOf).flatMap((mechanism) => mechanism.caps);
}

function uncountedRatings(audit: Audit): Notice[] {
  const uncounted = audit.criteria.flatMap((criterion) =>
    mechanismsOf(criterion).flatMap((mechanism) =>
      mechanism.ratings.filter((rating) => criterion.absence || rating !== ratingOf(mechanism, rating.parameter)),
    ),
  );
  return each(uncounted, "This rating is left out, being repeated or under a structurally absent criterion.");
}

function unscoredCriteria(audit: Audit): Notice[] {
  const scored = scoredCriteria(audit);
  return each(
    audit.criteria.filter((criterion) => !scored.includes(criterion)),
    "This criterion is left out, being unknown or repeated.",
  );
}

function inReport({ audit, score }: Reading): Notice[] {
  const items = occurrencesOf(audit).map(({ item }) => item);
  const quotes = items.flatMap((item) => (item.type === "citation" && item.quote) || []);
  const explained = score.criteria.map(({ id, counted }) =>
    criterionOf(audit, id)?.[counted.kind]?.caps.find((cap) => cap.id.value === counted.cap?.id),
  );
  return [
    // Every quote goes, so one notice says it all.
    ...each(quotes.slice(0, 1), `${plural(quotes.length, "quote")} left out: Markdown has no place for contains.`),
    ...each(
      capsOf(audit).flatMap((cap) => (explained.includes(cap) ? [] : cap.id)),
      "This cap's reason is left out: a report explains only the lowest cap of the counted mechanism.",
    ),
    ...each(
      audit.safeSetup?.steps.flatMap((step) => step.source ?? []) ?? [],
      "This setup step's source is left out: Markdown has no place for it.",
    ),
    ...unscoredCriteria(audit),
    ...each(
      items.filter((item) => item.type === "search" && item.command.value.trim().includes("\n")),
      "This search is put on one line, which changes a pattern with a line break in it.",
    ),
  ];
}

function inScorecard({ audit }: Reading): Notice[] {
  return [
    ...each(
      capsOf(audit).flatMap((cap) => (cap.headingOnly ? cap.id : [])),
      "This cap is given a stand-in reason: the report kept none.",
    ),
    ...each(
      audit.safeSetup?.steps.filter((step) => !step.source) ?? [],
      "This setup step is given a source by guess (opt_in if cited, else operator): the audit does not say.",
    ),
    ...each(
      audit.criteria
        .map((criterion) => criterion.default)
        .filter(({ label }) => (label ?? DEFAULT_LABEL) !== DEFAULT_LABEL),
      "This label is left out: a scorecard does not name its default mechanism.",
    ),
  ];
}

function inJson({ audit }: Reading): Notice[] {
  const marks = claimsOf(audit).flatMap(({ mark }) => mark ?? []);
  const disputes = marks.filter(({ verdict }) => verdict === "disputed");
  return [
    ...each(
      marks.slice(0, 1),
      `${plural(marks.length, "review mark")} left out: SafetyCard's JSON has no place for them.`,
    ),
    ...each(disputes, "This dispute is left out, so the JSON states its claim as if nobody doubted it."),
    ...each(
      [...audit.improvements, ...audit.reauditLog].filter(({ from, to }) => from === "SA" || to === "SA"),
      "SA is written as level 4 here: SafetyCard's JSON takes only numbers for a change of level.",
    ),
  ];
}

const BY_TARGET: Record<ExportTarget, (reading: Reading) => Notice[]> = {
  markdown: (reading) => [...uncountedRatings(reading.audit), ...inReport(reading)],
  yaml: (reading) => [...uncountedRatings(reading.audit), ...inScorecard(reading)],
  json: (reading) => [...BY_TARGET.yaml(reading), ...inJson(reading)],
  html: ({ audit }) => [...uncountedRatings(audit), ...unscoredCriteria(audit)],
  summary: () => [],
  svg: () => [],
};

export function lossesOf(reading: Reading, target: ExportTarget): Notice[] {
  const { audit } = reading;
  // A report is exported as its own text.
  if (target === "markdown" && audit.format === "markdown") return [];
  // The page has a section for the text that the model has no place for.
  const isLost = (aside: Claim): boolean => target !== "html" || !audit.extras.includes(aside);
  const asides = asidesOf(reading)
    .filter(isLost)
    .map(({ value, span }) => ({
      span,
      message: `"${clip(value)}" is left out: this form has no place for it.`,
    }));
  return [...asides, ...BY_TARGET[target](reading)];
}
