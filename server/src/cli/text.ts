import type { Severity } from "../audit/problem";
import { printProgress, printTotal } from "../audit/score";
import { clip, plural, printPlace } from "../audit/values";
import { groupLeads } from "../evidence/leads/status";
import { COLUMNS, tableCells } from "../formats/markdown/print";
import { pathWithin, realPath } from "../host/location";
import { placesOf } from "../rules/leads";
import { reviewLabel, reviewOf } from "../rules/review";
import type { Checked } from "../rules/rule";
import { nameOf, stateOf } from "../rules/state";
import { printSwing } from "../rules/swing";
import { countOf, type Result, type ResultProblem } from "./result";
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

function table([header = [], ...rows]: string[][]): string {
  const widths = header.map((title, column) =>
    rows.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), title.length),
  );
  const line = (cells: string[]): string =>
    printable(
      cells
        .map((cell, column) => cell.padEnd(widths[column] ?? 0))
        .join("  ")
        .trimEnd(),
    );
  return [colours.dim(line(header)), ...rows.map(line)].join("\n");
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

export function reportText(result: Result, checked: Checked, withScoreTable: boolean): string {
  const { score, text } = checked;
  const lines = text.replace(/^\uFEFF/, "").split(/\r\n?|\n/);
  const review = reviewText(checked);
  const parts = [...result.problems.map((problem) => problemText(result.file, lines, problem)), ...review];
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

export function closingText(results: Result[], refusals: number): string {
  const rows = results.map((result) => {
    const { total, band, rated, parameters } = result.score;
    return [
      result.file,
      total.toFixed(1),
      rated < parameters ? "provisional" : band,
      String(countOf([result], "error")),
      String(countOf([result], "warning")),
    ];
  });
  const citations = results.flatMap((result) => result.citations);
  const valid = citations.filter((each) => each.atPin === "valid").length;
  const searches = results.flatMap((result) => result.searches);
  const reproduced = searches.filter((each) => each.atPin === each.stated).length;
  const errors = countOf(results, "error");
  const unchecked = refusals > 0 ? `; ${refusals} more could not be checked` : "";
  const notes = countOf(results, "information") + countOf(results, "hint");
  return [
    ...(results.length > 1 ? [table([["Audit", "Score", "Band", "Errors", "Warnings"], ...rows]), ""] : []),
    `At the pin, ${valid} of ${citations.length} citations and mentions are valid, and ${reproduced} of ${searches.length} searches reproduce.`,
    (errors + refusals > 0 ? colours.red : colours.green)(
      `${plural(errors, "error")}, ${plural(countOf(results, "warning"), "warning")}, ${plural(notes, "note")} in ${plural(results.length, "audit")}${unchecked}`,
    ),
    "",
  ].join("\n");
}
