// The pieces of a report, in either dialect. Edits, derived figures and whole exports are all made of these.
import { capRule, criterionRule, parameterIds, rubric } from "../../../../rubric";
import { percentage, printGain, printLevel, twoDecimals } from "../../../../rubric/print";
import { type CriterionScore, type MechanismScore, points, type Score } from "../../../../rubric/score";
import type { EvidenceDraft, RatingDraft } from "../../audit/editor";
import type { LevelChange } from "../../audit/model";
import type { Linker } from "../../audit/permalink";
import { capitalize, PLACEHOLDER, plural, printLines } from "../../audit/values";
import { printLabel, printLinesOf } from "../references";
import type { Dialect, EvidenceLayout, SectionName } from "./layout";
import { NONE_BECAUSE } from "./patterns";
import { entity, writeCode, writeInline, writeNote, writeProse } from "./prose";
import { withoutEvidenceMarks } from "./write-claim";

export const SECTION_TITLES: Record<SectionName, string> = {
  score: "Score",
  setup: "Safest setup",
  gaps: "Critical gaps",
  details: "Criterion details",
  ruleOfTwo: "Rule-of-Two check",
  improvements: "Highest-impact improvements",
  log: "Re-audit log",
  limitations: "Limitations",
};

export const COLUMNS = ["#", "Criterion", ...parameterIds, "Raw", "Cap", "Score", "Confidence"];
export const DEFAULT_LABEL = "default configuration";
export const SETUP_COLUMNS = ["Setup", "How", "What it gives you"];
export const NO_GAPS = "None: no criterion is capped and no blast radius is at the worst level.";
export const COUNTED_MARK = " ← counted";

/** A Cap line with this reason is derived: it comes and goes with its cause. */
export function automaticReason(id: string): string | undefined {
  const zero = capRule(id)?.automaticAtZero;
  if (zero) return `Applied automatically while ${zero} is at L0.`;
  return id === rubric.rules.optIn.cap ? "Applied automatically to an alt." : undefined;
}

export function printCapabilityState(state: string | undefined): string {
  return state?.replace("_", "-") ?? "?";
}

export function printNote(note: string | undefined): string {
  return note ? ` (${writeNote(note)})` : "";
}

export function printEvidence(draft: EvidenceDraft, linker: Linker, style?: "published"): string {
  if (draft.type === "search") {
    return `searched ${writeCode(draft.command)} in ${writeCode(draft.scope)} → ${draft.hits} hits${printNote(draft.note)}`;
  }
  const { place } = draft;
  const url = linker.link(draft.commit, place, style);
  const reference = url
    ? `[${printLabel(place.path, printLines(place))}](${url})`
    : writeCode(`${place.path}:${printLinesOf(draft)}`);
  return reference + printNote(draft.note);
}

/** A list of evidence with what joins it to the text before it. */
export function attach(list: string, brackets: EvidenceLayout["brackets"], dialect: Dialect): string {
  if (!list) return "";
  if (brackets === "cell") return ` (${list})`;
  if (brackets === "none") return ` ${list}`;
  return dialect === "first" ? ` — ${list}` : `${brackets === "gap" ? "." : ""} Evidence: ${list}`;
}

export function printText(text: string | undefined): string {
  return writeProse(text ?? "") || PLACEHOLDER;
}

/** Text that follows a label. */
export function printInline(text: string | undefined): string {
  return writeInline(text ?? "") || PLACEHOLDER;
}

export function printFinding(text: string | undefined, hasEvidence: boolean): string {
  return withoutEvidenceMarks(printInline(text), hasEvidence);
}

export function printNextLevel(gap: string): string {
  return `*To reach the next level:* ${writeInline(gap)}`;
}

export function printRating(
  parameter: string,
  draft: Omit<RatingDraft, "status"> & { status?: string },
  evidence = "",
): string {
  return `**${parameter} ${printLevel(draft.level)}:** ${printFinding(draft.finding, evidence !== "")}${evidence}${draft.status ? ` (${draft.status})` : ""}`;
}

export function printCapValue(id: string | undefined, reason: string | undefined, dialect: Dialect): string {
  return id ? `${id}${dialect === "first" ? " —" : ":"} ${printInline(reason)}` : "none";
}

export function printLeads(title: string, links: string[], dialect: Dialect): string {
  const label = links.length === 1 ? "New lead" : "New leads";
  return `**${label}:** ${printFinding(title, true)}${attach(links.join("; "), "rating", dialect)}`;
}

export function printGap(gap: { summary?: string; owasp: string[]; criterion?: string }, evidence: string): string {
  const tags = gap.owasp.length > 0 ? `${gap.owasp.map(writeProse).join(", ")}; ` : "";
  const item = `${withoutEvidenceMarks(printText(gap.summary), evidence !== "")}${gap.criterion ? ` (${tags}${writeProse(gap.criterion)})` : ""}${evidence}`;
  return NONE_BECAUSE.test(item) ? item.replace(/./, entity) : item;
}

export function printLogEntry({ criterion, parameter, from, to, text }: LevelChange): string {
  return `${writeProse(`${criterion} ${parameter}`)}: ${printLevel(from)} → ${printLevel(to)}. ${printInline(text)}`;
}

export function statedGain({ parameter, from, to }: LevelChange): string {
  return printGain(points(parameter, to) - points(parameter, from));
}

export function printArithmetic({ raw, cap, score }: MechanismScore): string {
  return `; raw ${twoDecimals(raw)}${cap ? `, cap ${cap.id}` : ""} → ${twoDecimals(score)}`;
}

export function printHeadingFigures({ counted }: CriterionScore, dialect: Dialect): string {
  const score = twoDecimals(counted.score);
  return dialect === "first" ? ` — ${score} (${counted.confidence})` : `: ${score} (${counted.confidence} confidence)`;
}

export function tableCells({ id, absent, counted }: CriterionScore, dialect: Dialect): string[] {
  const tag = absent ? " (SA)" : counted.kind === "alt" ? " (alt)" : "";
  return [
    id,
    criterionRule(id)?.name ?? "",
    ...parameterIds.map((parameter) => printLevel(counted.levels[parameter])),
    twoDecimals(counted.raw),
    counted.cap?.id ?? (dialect === "first" ? "—" : "none"),
    `**${twoDecimals(counted.score)}**${tag}`,
    capitalize(counted.confidence),
  ];
}

export function printRow(cells: string[]): string {
  return `| ${cells.join(" | ")} |`;
}

export function printTable(header: string[], rows: string[][]): string {
  return [printRow(header), `|${"---|".repeat(header.length)}`, ...rows.map(printRow)].join("\n");
}

export function printScoreTable(score: Score, dialect: Dialect): string {
  return printTable(
    COLUMNS,
    score.criteria.map((criterion) => tableCells(criterion, dialect)),
  );
}

export function printApplicable(score: Score): string | undefined {
  if (!score.applicable) return undefined;
  const { sum, count } = score.applicable;
  const share = count > 0 ? ` (${percentage(sum, count)}%)` : "";
  const absent = plural(score.criteria.length - count, "criterion", "criteria");
  return `Controls where a risk surface exists: ${twoDecimals(sum)} / ${count.toFixed(1)}${share}; ${absent} scored SA (surface absent).`;
}
