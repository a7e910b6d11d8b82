import { describeChange, describeEffect } from "../actions/compare/print";
import { CODES, type Severity } from "../audit/problem";
import { printProgress, printTotal } from "../audit/score";
import { clip, plural, printPlace, shortSha } from "../audit/values";
import { groupLeads } from "../evidence/leads/status";
import { COLUMNS, tableCells } from "../formats/markdown/print";
import { pathWithin, realPath } from "../host/location";
import { placesOf } from "../rules/leads";
import { reviewLabel, reviewOf } from "../rules/review";
import type { Checked } from "../rules/rule";
import { nameOf, stateOf } from "../rules/state";
import { printSwing } from "../rules/swing";
import { describeCause, wayOut } from "./affected";
import type { Outcome } from "./outcome";
import { countOf, type Result, type ResultProblem } from "./result";
import { table } from "./table";
import { colours, printable } from "./terminal";

const FRAME_WIDTH = 100;
const LEAD_IN = 24;
const MARGIN = " ".repeat(9);
const MOST_DIFF_LINES = 12;

const PAINT: Record<Severity, (text: string) => string> = {
  error: colours.red,
  warning: colours.yellow,
  information: colours.blue,
  hint: colours.dim,
};

/** A rating is one long line, so the frame shows the part of it around the problem. */
function frame(lines: string[], { line, column, endLine, endColumn, severity }: ResultProblem): string {
  const text = lines[line - 1] ?? "";
  const from = column - 1 < FRAME_WIDTH - LEAD_IN ? 0 : column - 1 - LEAD_IN;
  const shown =
    (from > 0 ? "…" : "") + text.slice(from, from + FRAME_WIDTH) + (text.length > from + FRAME_WIDTH ? "…" : "");
  const start = column - 1 - from + (from > 0 ? 1 : 0);
  const length = Math.max(1, Math.min(endLine === line ? endColumn - column : FRAME_WIDTH, shown.length - start));
  const gutter = (label: string): string => colours.dim(`${label.padStart(6)} | `);
  return `${gutter(String(line))}${printable(shown.replaceAll("\t", " "))}\n${gutter("")}${" ".repeat(start)}${PAINT[severity]("^".repeat(length))}`;
}

/** The lines that changed, and one around them. */
function diffText(diff: string[]): string[] {
  const isChange = (line = " "): boolean => !line.startsWith(" ");
  const near = diff.filter((_, index) => [index - 1, index, index + 1].some((at) => isChange(diff[at])));
  const paint = (line: string): string =>
    (line.startsWith("+") ? colours.green : isChange(line) ? colours.red : colours.dim)(
      printable(line.slice(0, FRAME_WIDTH)),
    );
  const more = near.length > MOST_DIFF_LINES ? [`… and ${plural(near.length - MOST_DIFF_LINES, "more line")}`] : [];
  return [...near.slice(0, MOST_DIFF_LINES).map(paint), ...more].map((line) => MARGIN + line);
}

function problemText(file: string, lines: string[], problem: ResultProblem): string {
  const { line, column, severity, code, message, related = [], diff = [] } = problem;
  const heading = `${colours.bold(printable(`${file}:${line}:${column}`))}: ${PAINT[severity](severity)} ${colours.dim(`[${code}]`)} ${printable(message)}`;
  const places = code.startsWith("search-")
    ? related.map((each) => printable(`${MARGIN}${printPlace(each)}: ${each.message}`))
    : [];
  return [heading, frame(lines, problem), ...places, ...diffText(diff)].join("\n");
}

function reviewText(checked: Checked): string[] {
  const { entries, summary } = reviewOf(checked);
  if (entries.length === 0) return [];
  const rows = entries.flatMap((entry) =>
    [
      ...entry.items.map((item) => `${clip(nameOf(item), 80)}: ${stateOf(checked, item).words}`),
      ...groupLeads(entry.leads).map(({ title, leads }) => `${title}: ${placesOf(leads)}`),
    ].map((words, index) => (index > 0 ? ["", "", words] : [reviewLabel(entry), printSwing(entry.swing), words])),
  );
  return [`${colours.bold("Needs review")}: ${summary}\n${table([["Rating", "Could move", "Evidence"], ...rows])}`];
}

export function cloneText({ file }: Result, root: string): string {
  const shown = pathWithin(realPath("."), root) || root;
  return `${colours.dim(printable(`${file}: checked against the clone ${shown}`))}\n`;
}

function linesOf({ text }: Checked): string[] {
  return text.replace(/^\uFEFF/, "").split(/\r\n?|\n/);
}

/** With `--base`: what the change does, and how to pass. */
export function changeText({ result, checked, gate, others }: Outcome): string {
  const claims = result.affected.map((affected) => {
    const reasons = affected.reasons.map(
      (cause) =>
        `  ${printable(`${cause.path}:${cause.line}`)}: ${PAINT[CODES[cause.code]](CODES[cause.code])} ${colours.dim(`[${cause.code}]`)} ${printable(describeCause(cause))}`,
    );
    const claim = `${colours.bold(printable(affected.label))} ${printable(clip(affected.finding ?? "", 200))}`;
    return [claim, ...reasons, `  ${printable(wayOut(affected))}`].join("\n");
  });
  const rows = (gate?.changes ?? []).map((change) => [change.target, describeEffect(change), describeChange(change)]);
  const changes =
    rows.length > 0
      ? [`${colours.bold("Changes to the audit")}\n${table([["Claim", "Score", "Change"], ...rows])}`]
      : [];
  const [before, now] = [gate?.earlier && printTotal(gate.earlier.score), printTotal(checked.score)];
  const total = `${result.file}: ${before && before !== now ? `${before} → ` : ""}${now}, compared with ${shortSha(gate?.base ?? "")}`;
  const problems = others.map((problem) => problemText(result.file, linesOf(checked), problem));
  return `${[...problems, ...claims, ...changes, colours.bold(printable(total))].join("\n\n")}\n\n`;
}

export function reportText(
  { result, checked }: Outcome,
  { withScoreTable, verbose }: { withScoreTable: boolean; verbose?: boolean },
): string {
  const { score } = checked;
  const lines = linesOf(checked);
  const folded = verbose
    ? []
    : result.problems.filter(({ code }) => code === "citation-moved" || code === "citation-reformatted");
  const note = `${result.file}: ${plural(folded.length, "citation")} moved or reformatted, with the same code. --verbose lists them.`;
  const parts = [
    ...result.problems.flatMap((problem) => (folded.includes(problem) ? [] : problemText(result.file, lines, problem))),
    ...(folded.length > 0 ? [colours.dim(printable(note))] : []),
    ...reviewText(checked),
  ];
  const progress = printProgress(score);
  const total = `${colours.bold(printable(`${result.file}: ${printTotal(score)}`))}${progress ? `, provisional: ${progress}` : ""}`;
  if (withScoreTable)
    parts.push(
      table([
        COLUMNS,
        ...score.criteria.map((each) => tableCells(each, "first").map((cell) => cell.replaceAll("**", ""))),
      ]),
    );
  return parts.length > 0 ? `${[...parts, total].join("\n\n")}\n\n` : "";
}

/** What is wrong first, then the most points at risk, then the oldest pin. */
function overview(results: Result[]): string {
  const urgency = (result: Result): number[] => [
    Math.sign(countOf([result], "error")),
    result.review.points,
    countOf([result], "warning"),
    result.commitsBehind ?? 0,
  ];
  const byUrgency = (a: Result, b: Result): number =>
    urgency(b)
      .map((each, at) => each - (urgency(a)[at] ?? 0))
      .find(Boolean) ?? 0;
  const rows = results.toSorted(byUrgency).map((result) => {
    const { total, band, rated, parameters } = result.score;
    const isChecked = typeof result.commitsBehind === "number";
    return [
      result.file,
      total.toFixed(1),
      rated < parameters ? "provisional" : band,
      clip(result.date ?? "", 12),
      isChecked ? String(result.commitsBehind) : "?",
      isChecked ? result.review.points.toFixed(2) : "?",
      String(countOf([result], "error")),
      String(countOf([result], "warning")),
    ];
  });
  return table([["Audit", "Score", "Band", "Date", "Behind", "At risk", "Errors", "Warnings"], ...rows]);
}

export function closingText(results: Result[], refusals: number): string {
  const citations = results.flatMap((result) => result.citations);
  const valid = citations.filter((each) => each.atPin === "valid").length;
  const searches = results.flatMap((result) => result.searches);
  const reproduced = searches.filter((each) => each.atPin === each.stated).length;
  const errors = countOf(results, "error");
  const unchecked = refusals > 0 ? `; ${refusals} more could not be checked` : "";
  const notes = countOf(results, "information") + countOf(results, "hint");
  return [
    ...(results.length > 1 ? [overview(results), ""] : []),
    `At the pin, ${valid} of ${citations.length} citations and mentions are valid, and ${reproduced} of ${searches.length} searches reproduce.`,
    (errors + refusals > 0 ? colours.red : colours.green)(
      `${plural(errors, "error")}, ${plural(countOf(results, "warning"), "warning")}, ${plural(notes, "note")} in ${plural(results.length, "audit")}${unchecked}`,
    ),
    "",
  ].join("\n");
}
