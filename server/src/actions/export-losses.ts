// What an export cannot carry, so that nothing drops out unnoticed.
import type { Reading } from "../audit/editor";
import type { Audit } from "../audit/model";
import { occurrencesOf } from "../audit/owners";
import { criterionOf, mechanismsOf, ratingOf, scoredCriteria } from "../audit/score";
import { clip, plural } from "../audit/values";
import { DEFAULT_LABEL } from "../formats/markdown/print";
import { PUBLISHED_LINKS } from "../formats/scorecard/data";
import { commentsIn } from "../formats/scorecard/parse";
import { unreadParts } from "../rules/figures";
import type { ExportTarget } from "./export-targets";

type Loss = [count: number, what: string, why: string];

function commentCount({ audit, text }: Reading): number {
  if (audit.format === "markdown") return text.match(/^ *<!--|(?<![\s\S])\uFEFF?---/gm)?.length ?? 0;
  return commentsIn(text).filter((comment) => comment.trim() !== PUBLISHED_LINKS).length;
}

function uncountedRatings(audit: Audit): number {
  return audit.criteria.flatMap((criterion) =>
    mechanismsOf(criterion).flatMap((mechanism) =>
      mechanism.ratings.filter((rating) => criterion.absence || rating !== ratingOf(mechanism, rating.parameter)),
    ),
  ).length;
}

function inReport({ audit, score }: Reading): Loss[] {
  const items = occurrencesOf(audit).map(({ item }) => item);
  const caps = audit.criteria.flatMap(mechanismsOf).flatMap((mechanism) => mechanism.caps);
  const explained = score.criteria.filter(({ id, counted }) =>
    criterionOf(audit, id)?.[counted.kind]?.caps.some((cap) => cap.id.value === counted.cap?.id && !cap.headingOnly),
  );
  return [
    [
      items.filter((item) => item.type === "citation" && item.quote).length,
      "quote",
      "left out: Markdown has no place for contains",
    ],
    [
      caps.filter((cap) => !cap.headingOnly).length - explained.length,
      "cap reason",
      "left out: a report explains only the lowest cap of the counted mechanism",
    ],
    [
      audit.safeSetup?.steps.filter((step) => step.source).length ?? 0,
      "setup step",
      "without a source: Markdown has no place for it",
    ],
    [audit.criteria.length - scoredCriteria(audit).length, "criterion section", "left out, being unknown or repeated"],
    [
      items.filter((item) => item.type === "search" && item.command.value.trim().includes("\n")).length,
      "search command",
      "put on one line, which changes a pattern with a line break in it",
    ],
  ];
}

function inScorecard({ audit }: Reading): Loss[] {
  const caps = audit.criteria.flatMap(mechanismsOf).flatMap((mechanism) => mechanism.caps);
  return [
    [caps.filter((cap) => cap.headingOnly).length, "cap", "given a stand-in reason: the report kept none"],
    [
      audit.safeSetup?.steps.filter((step) => !step.source).length ?? 0,
      "setup step",
      "given a source by guess (opt_in if cited, else operator): the report does not say",
    ],
    [
      audit.criteria.filter((each) => (each.default.label ?? DEFAULT_LABEL) !== DEFAULT_LABEL).length,
      "label",
      "left out: a scorecard does not name its default mechanism",
    ],
  ];
}

export function lossesOf(reading: Reading, target: ExportTarget): string[] {
  const { audit, score } = reading;
  const unread = unreadParts(reading);
  const losses: Loss[] = [
    [
      unread.length,
      "part",
      `of the audit could not be read, so the export may be wrong or incomplete. ${unread[0]?.replace(/\.$/, "")}`,
    ],
  ];
  if (target === "json")
    losses.push([score.parameters - score.rated, "parameter", "unrated, so SafetyCard's checker will refuse the file"]);
  if (target !== "svg" && target !== "summary") {
    losses.push(
      [
        audit.extras.length,
        "piece",
        `left out, with no place in the format, the first being "${clip(audit.extras[0]?.value ?? "", 40)}"`,
      ],
      [commentCount(reading), "block", "of comment or front matter left out"],
      [uncountedRatings(audit), "rating", "left out, being repeated or under a structurally absent criterion"],
      ...(target === "markdown" ? inReport(reading) : inScorecard(reading)),
    );
  }
  return losses.flatMap(([count, what, why]) => (count > 0 ? `${plural(count, what)} ${why}.` : []));
}
