// A whole report in the published form, first dialect.

import { criterionRule, parameterIds, rubric } from "../../../../rubric";
import { printLevel } from "../../../../rubric/print";
import type { CriterionScore, MechanismScore, Score } from "../../../../rubric/score";
import { draftOf } from "../../audit/drafts";
import type { Audit, Criterion, Evidence, Mechanism, ReviewMark, SafeSetup, StatedChange } from "../../audit/model";
import { linkerOf } from "../../audit/owners";
import { criterionOf, printTotal, ratingOf } from "../../audit/score";
import { PLACEHOLDER, printLines } from "../../audit/values";
import { printLabel } from "../references";
import type { SectionName } from "./layout";
import { markCells, printMark, THE_PROSE } from "./marks";
import {
  attach,
  automaticReason,
  COUNTED_MARK,
  DEFAULT_LABEL,
  NO_GAPS,
  printApplicable,
  printArithmetic,
  printCapabilityState,
  printCapValue,
  printEvidence,
  printGap,
  printHeadingFigures,
  printInline,
  printLeads,
  printLogEntry,
  printNextLevel,
  printNote,
  printRating,
  printScoreTable,
  printTable,
  printText,
  SECTION_TITLES,
  SETUP_COLUMNS,
  statedGain,
} from "./print";
import { escapePipes, writeCode, writeInline, writeProse } from "./prose";

type PrintList = (evidence: Evidence[]) => string;

const heading = (name: SectionName): string => `## ${SECTION_TITLES[name]}`;
const bullets = (items: string[]): string[] => items.map((item) => `- ${item}`);
const orElse = (lines: string[], nothing: string): string[] => (lines.length > 0 ? lines : [nothing]);
const paragraphs = (text: string | undefined): string => (text ?? "").trim().split(/\n\n/).map(printText).join("\n\n");
const markUnder = (mark: ReviewMark | undefined): string[] => (mark ? [`  - ${printMark(mark)}`] : []);

function listPrinter(audit: Audit): PrintList {
  const linker = linkerOf(audit);
  const print = (item: Evidence): string =>
    item.type === "citation" && item.form === "link" && item.link && /^https?:\/\/[^\s<>]+$/.test(item.link.value)
      ? `[${printLabel(item.place.path, printLines(item.place))}](${item.link.value})${printNote(item.note)}`
      : printEvidence(draftOf(audit, item), linker, audit.publishedLinks ? "published" : undefined);
  return (evidence) => evidence.map(print).join("; ");
}

function header(audit: Audit): string[] {
  const subpath = audit.subpath?.value ? ` (${writeCode(audit.subpath.value)})` : "";
  const surface = (
    audit.capabilities.length > 0 ? audit.capabilities : rubric.capabilities.map((name) => ({ name, state: undefined }))
  )
    .map(({ name, state }) => `${name.replaceAll("_", " ")} ${printCapabilityState(state)}`)
    .join(" · ");
  const category = audit.category?.value;
  return [
    `# Defense-in-Depth Score: ${printText(audit.name?.value)}`,
    "",
    `**Repo:** ${printText(audit.repoUrl?.value)}${subpath} · **Commit:** ${writeCode(audit.commit?.value || PLACEHOLDER)}${printNote(audit.version?.value)} · **Reviewed:** ${printText(audit.date?.value)}`,
    `**What it is:** ${printText(audit.description?.value)}`,
    `**Category:** ${printText(Object.hasOwn(rubric.categories, category ?? "") ? rubric.categories[category ?? ""] : category)}`,
    `**Scored configuration:** ${printText(audit.configuration?.value)}`,
    `**Agent surface (default):** ${writeProse(surface)}`,
  ];
}

function setup({ intro, steps, approving, handling }: SafeSetup, list: PrintList): string[] {
  const rows = steps.flatMap((step) => [
    [
      printText(step.setup),
      printText(step.how) + attach(list(step.evidence), "cell", "first"),
      printText(step.givesYou) + printNote(step.criterion?.value),
    ].map(escapePipes),
    ...(step.review ? [markCells(step.review, SETUP_COLUMNS.length)] : []),
  ]);
  const advice = (title: string, items: string[]): string[] =>
    items.length > 0 ? [`### ${title}`, "", ...bullets(items.map(writeProse)), ""] : [];
  return [
    heading("setup"),
    "",
    paragraphs(intro),
    "",
    printTable(SETUP_COLUMNS, rows),
    "",
    ...advice("Approving with confidence", approving),
    ...advice("Handling data", handling),
  ];
}

function ratings(mechanism: Mechanism | undefined, list: PrintList): string[] {
  return parameterIds.flatMap((parameter) => {
    const rating = ratingOf(mechanism, parameter);
    const evidence = attach(list(rating?.evidence ?? []), "rating", "first");
    const line = `- ${printRating(parameter, { ...rating, status: rating?.status && writeProse(rating.status.value) }, evidence)}`;
    return [line, ...markUnder(rating?.review), ...(rating?.gap ? [`  - ${printNextLevel(rating.gap)}`] : [])];
  });
}

function mechanisms(criterion: Criterion | undefined, score: CriterionScore, list: PrintList): string[] {
  const withHeading = (each: MechanismScore): string[] => {
    const mechanism = criterion?.[each.kind];
    const label = printText(mechanism?.label ?? (each.kind === "default" ? DEFAULT_LABEL : undefined)).replaceAll(
      "**",
      "\\*\\*",
    );
    return [
      `- **${label}** (${each.kind}${printArithmetic(each)})${each === score.counted ? COUNTED_MARK : ""}`,
      ...ratings(mechanism, list).map((line) => `  ${line}`),
    ];
  };
  const shown = score.counted.cap?.id;
  const declared = criterion?.[score.counted.kind]?.caps.find((cap) => cap.id.value === shown);
  return [
    ...(criterion?.alt ? score.mechanisms.flatMap(withHeading) : ratings(criterion?.default, list)),
    `- **Cap:** ${printCapValue(shown, declared ? declared.reason : automaticReason(shown ?? ""), "first")}`,
  ];
}

function details(criterion: Criterion | undefined, score: CriterionScore, list: PrintList): string[] {
  const mark = criterion?.review ? [`- ${printMark(criterion.review, criterion.id)}`] : [];
  return [
    "",
    `### ${score.id} ${criterionRule(score.id)?.name}${printHeadingFigures(score, "first")}`,
    "",
    paragraphs(criterion?.summary),
    "",
    ...(criterion?.absence
      ? [`- **Structural absence:** ${list(criterion.absence.evidence)}`, ...mark]
      : [...mark, ...mechanisms(criterion, score, list)]),
    ...(criterion?.leads ?? []).map(
      ({ title, citations }) =>
        `- ${printLeads(
          title,
          citations.map((each) => list([each])),
          "first",
        )}`,
    ),
    ...(criterion?.notes ? [`- **Notes:** ${writeInline(criterion.notes)}`] : []),
  ];
}

function ruleOfTwo({ ruleOfTwo: rule }: Audit): string {
  return [
    `[A] untrusted input: ${printInline(rule?.untrustedInput)}`,
    `[B] sensitive data/systems: ${printInline(rule?.sensitiveData)}`,
    `[C] state change / egress: ${printInline(rule?.stateChange)}`,
    `Same default session? ${rule?.sameSession === undefined ? PLACEHOLDER : rule.sameSession ? "Yes" : "No"}`,
  ].join(" · ");
}

function improvement(change: StatedChange, index: number): string {
  const levels = `${writeProse(`${change.criterion} ${change.parameter}`)} ${printLevel(change.from)}→${printLevel(change.to)}`;
  return `${index + 1}. ${printText(change.text)} — ${levels}, ${statedGain(change)} before caps${printNote(change.playbook)}`;
}

export function renderMarkdown(audit: Audit, score: Score): string {
  const list = listPrinter(audit);
  const gaps = audit.gaps.flatMap((gap) => {
    const tags = { criterion: gap.criterion?.value, owasp: gap.owasp.map((id) => id.value) };
    return [`- ${printGap({ ...gap, ...tags }, attach(list(gap.evidence), "gap", "first"))}`, ...markUnder(gap.review)];
  });
  const noGaps = score.rated < score.parameters ? "- None." : `- ${NO_GAPS}`;
  const applicable = printApplicable(score);
  return [
    ...header(audit),
    "",
    `${heading("score")}: ${printTotal(score)}`,
    "",
    printScoreTable(score, "first"),
    "",
    ...(applicable ? [applicable] : []),
    "",
    paragraphs(audit.headline?.value),
    "",
    ...(audit.safeSetup ? setup(audit.safeSetup, list) : []),
    heading("gaps"),
    ...orElse(gaps, noGaps),
    "",
    heading("details"),
    ...score.criteria.flatMap((each) => details(criterionOf(audit, each.id), each, list)),
    "",
    heading("ruleOfTwo"),
    ruleOfTwo(audit),
    "",
    heading("improvements"),
    ...orElse(audit.improvements.map(improvement), "None proposed."),
    "",
    heading("log"),
    ...bullets(audit.review ? [printMark(audit.review, THE_PROSE)] : []),
    ...orElse(bullets(audit.reauditLog.map(printLogEntry)), "- No changes."),
    "",
    heading("limitations"),
    ...orElse(bullets(audit.limitations.map(printText)), `- ${PLACEHOLDER}`),
    "",
  ].join("\n");
}
