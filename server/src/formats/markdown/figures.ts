// Compares what a report states with what its ratings give, and says how to fix each difference.
import { criterionRule } from "../../../../rubric";
import { percentage, printExact, roundings, twoDecimals } from "../../../../rubric/print";
import { type CriterionScore, POINT, type Score } from "../../../../rubric/score";
import type { Edit, Figure } from "../../audit/editor";
import type { Criterion, Span } from "../../audit/model";
import { criterionOf, printTotal } from "../../audit/score";
import { insert, lineEnd, removeLines, replace, slice } from "../../audit/text";
import { clip, plural } from "../../audit/values";
import { capLineFigure } from "./cap-lines";
import type { Report, ScoreCell, ScoreTable } from "./layout";
import type { Part } from "./parts";
import {
  COLUMNS,
  COUNTED_MARK,
  printApplicable,
  printArithmetic,
  printHeadingFigures,
  printRow,
  printScoreTable,
  statedGain,
  tableCells,
} from "./print";
import { addSection } from "./sections";

/** Letter case, emphasis, padding and the spelling of "no cap" make no difference. */
function plain(text: string): string {
  return text
    .replace(/[*_`\\]/g, "")
    .replace(/&amp;/g, "&")
    .replace(/\s+/g, " ")
    .trim()
    .toLowerCase()
    .replace(/^(—|–|--?|none)$/, "");
}

function statesAmount(stated: string | undefined, thousandths: number): boolean {
  return (
    /^\d+(\.\d+)?$/.test(stated ?? "") &&
    [thousandths, ...roundings(thousandths, 10)].includes(Math.round(Number(stated) * POINT))
  );
}

/** Changes a part's value, adds the part as `whole` where it is missing, and removes it where it has no value. */
function setPart(
  part: Part,
  value: string | undefined,
  whole = value,
  right = plain(part.text ?? "") === plain(value ?? ""),
): Edit[] {
  if (right) return [];
  if (value === undefined) return [replace(part.sharesParentheses ? part.value : part.whole, "")];
  return [part.text === undefined ? replace(part.whole, whole ?? value) : replace(part.value, value)];
}

function setAmount(part: Part, thousandths: number, before = "", after = ""): Edit[] {
  const value = twoDecimals(thousandths);
  return setPart(part, value, before + value + after, statesAmount(part.text, thousandths));
}

class Figures {
  readonly found: Figure[] = [];

  constructor(
    private readonly report: Report,
    private readonly score: Score,
  ) {}

  private stated(span: Span): string {
    return slice(this.report.text, span);
  }

  /** The figure is right if it needs no edit. */
  private compare(span: Span, what: string, expected: string, edits: Edit[], criterion?: string): void {
    const stated = clip(this.stated(span), 100).replaceAll("**", "") || "nothing";
    this.check(span, `${what} says ${stated}; it should be ${expected.replaceAll("**", "")}.`, edits, criterion);
  }

  private check(span: Span, message: string, edits: Edit[], criterion?: string): void {
    this.found.push({ span, criterion, wrong: edits.length > 0 ? { message, edits } : undefined });
  }

  private wrong(span: Span, message: string, edits: Edit[], criterion?: string): void {
    this.found.push({ span, criterion, wrong: { message, edits } });
  }

  scoreSection(): void {
    const { layout, audit, text } = this.report;
    const { total, table } = layout;
    const heading = `Score: ${printTotal(this.score)}`;
    const whole = [printScoreTable(this.score, layout.dialect), printApplicable(this.score) ?? []].flat().join("\n\n");
    if (!total) {
      if (audit.criteria.length > 0)
        this.wrong(audit.span, `The report has no "## ${heading}" section.`, [
          addSection(this.report, "score", `\n${whole}`, heading),
        ]);
      return;
    }
    this.total(total);
    if (table) {
      this.table(table);
      this.applicable(table.span);
    } else
      this.wrong(total.span, "The score table is missing.", [insert(lineEnd(text, total.span.end), `\n\n${whole}\n`)]);
  }

  private total({ span, parts }: NonNullable<Report["layout"]["total"]>): void {
    const expected = printTotal(this.score);
    const [, total, most, band] = /^(\S+) \/ (\S+)(?: \((.*)\))?/.exec(expected) ?? [];
    const edits = [
      ...setPart(parts.colon, ":"),
      ...setPart(parts.total, total, ` ${total}`),
      ...setPart(parts.most, most, ` / ${most}`),
      ...setPart(parts.band, band, ` (${band})`),
    ];
    if (parts.total.text === undefined) this.compare(span, "The heading", `Score: ${expected}`, edits);
    else this.compare({ start: parts.total.whole.start, end: parts.band.whole.end }, "The total", expected, edits);
  }

  private table({ span, width, columns, rows }: ScoreTable): void {
    const { text, layout } = this.report;
    const header = { start: span.start, end: lineEnd(text, span.start) };
    if (!columns) {
      this.wrong(
        header,
        `The table needs the columns ${COLUMNS.join(", ")}. Add those that it lacks, or delete it to have it written anew.`,
        [],
      );
      return;
    }
    const unused = new Set(rows);
    let previousEnd = rows[0] ? removeLines(text, rows[0].span).start : span.end;
    for (const criterion of this.score.criteria) {
      const { id } = criterion;
      const row = rows.find((each) => each.id === id);
      const cells = tableCells(criterion, layout.dialect);
      const printed = printRow(Array.from({ length: width }, (_, at) => cells[columns.indexOf(at)] ?? ""));
      if (!row) {
        this.wrong(header, `The table has no row for ${id}.`, [insert(previousEnd, `\n${printed}`)], id);
        continue;
      }
      unused.delete(row);
      previousEnd = lineEnd(text, row.span.end);
      // A criterion that is missing has its own error; its row may be all that is left of it.
      if (!criterionOf(this.report.audit, id)) continue;
      if (row.cells)
        for (const [index, cell] of row.cells.entries()) this.cell(cell, COLUMNS[index], cells[index] ?? "", criterion);
      else if (!row.hasRemarks) this.compare(row.span, `${id}'s row`, printed, [replace(row.span, printed)], id);
      else this.wrong(row.span, `${id}'s row does not have one cell for each column. Fix it by hand.`, [], id);
    }
    for (const row of unused)
      this.wrong(
        row.span,
        "This row is for no criterion, or repeats one. Remove it.",
        row.id && !row.hasRemarks ? [removeLines(text, row.span)] : [],
      );
  }

  private cell(
    { span, figure, tag }: ScoreCell,
    column: string | undefined,
    expected: string,
    { id, counted }: CriterionScore,
  ): void {
    const exact = column === "Raw" ? counted.raw : column === "Score" ? counted.score : undefined;
    const expectedTag = column === "Score" ? /\((\w+)\)/.exec(expected)?.[1] : undefined;
    const beforeRemark = span.end > span.start ? " " : "";
    const edits =
      exact === undefined || figure.text === undefined
        ? setPart(figure, expected, expected + beforeRemark)
        : [...setAmount(figure, exact), ...setPart(tag, expectedTag, ` (${expectedTag})`)];
    this.compare(span, `The table's ${column} for ${id}`, expected, edits, id);
  }

  private applicable(table: Span): void {
    const { text, layout } = this.report;
    const line = layout.applicable;
    const expected = printApplicable(this.score);
    if (!expected || !this.score.applicable) {
      if (!line) return;
      const { span } = line;
      const kept = line.remarks.map((remark) => this.stated(remark)).join(" ");
      const isAlone = !kept && !text.slice(span.end, lineEnd(text, span.end)).trim();
      this.wrong(span, "No criterion is SA, so this line does not belong in the report.", [
        isAlone ? removeLines(text, span) : replace(span, kept),
      ]);
    } else if (!line) {
      this.wrong(layout.total?.span ?? table, `A criterion is SA, so the table needs the line "${expected}"`, [
        insert(lineEnd(text, table.end), `\n\n${expected}`),
      ]);
    } else {
      const { span, parts } = line;
      const { sum, count } = this.score.applicable;
      const absent = this.score.criteria.length - count;
      const criteria = plural(absent, "criterion", "criteria");
      const percent = count > 0 ? String(percentage(sum, count)) : undefined;
      const percentages = [sum, ...roundings(sum, 10)].flatMap((each) => roundings(each / 10 / count, 1));
      const isRightPercent = count > 0 ? percentages.includes(Number(parts.percent.text)) : !parts.percent.text;
      const edits = [
        ...setAmount(parts.sum, sum, " "),
        ...setPart(parts.count, count.toFixed(1), ` / ${count.toFixed(1)}`, Number(parts.count.text) === count),
        ...setPart(parts.percent, percent, ` (${percent}%)`, isRightPercent),
        ...setPart(parts.absent, criteria, `; ${criteria}`, Number.parseInt(parts.absent.text ?? "", 10) === absent),
      ];
      const figures = (each: string): string => clip(each.replace(/^[^:]*:/, ""), 100).replace(/ scored SA.*/, " SA");
      const message = `This line says ${figures(this.stated(span))}. The scores with a risk surface add up to ${printExact(sum)}, so it should be ${figures(expected)}.`;
      this.check(span, message, edits);
    }
  }

  criterion(criterion: Criterion, score: CriterionScore): void {
    const { layout } = this.report;
    const { id, counted } = score;
    const place = layout.criteria.get(criterion);
    if (!place) return;
    const { name, score: amount, confidence } = place.parts;
    const isFirstDialect = layout.dialect === "first";
    const amountEdits = setAmount(amount, counted.score, isFirstDialect ? " — " : ": ");
    const confidenceEdits = setPart(
      confidence,
      counted.confidence,
      ` (${counted.confidence}${isFirstDialect ? "" : " confidence"})`,
    );
    if (amount.text !== undefined && confidence.text !== undefined) {
      this.compare(amount.value, `${id}'s heading`, twoDecimals(counted.score), amountEdits, id);
      this.compare(confidence.value, `${id}'s confidence`, counted.confidence, confidenceEdits, id);
    } else {
      const nameEdits = name.text === undefined ? [replace(name.whole, ` ${criterionRule(id)?.name}`)] : [];
      const message = `${id}'s heading should end in "${printHeadingFigures(score, layout.dialect).trim()}".`;
      this.wrong(place.heading, message, [...nameEdits, ...amountEdits, ...confidenceEdits], id);
    }

    for (const mechanism of score.absent ? [] : score.mechanisms) {
      const model = criterion[mechanism.kind];
      const heading = model && layout.mechanisms.get(model)?.heading;
      if (!heading) continue;
      const what = `${id}'s ${mechanism.kind} mechanism`;
      const edits = [
        ...setAmount(heading.parts.raw, mechanism.raw, "; raw "),
        ...setPart(heading.parts.cap, mechanism.cap?.id, `, cap ${mechanism.cap?.id}`),
        ...setAmount(heading.parts.score, mechanism.score, " → "),
      ];
      const expected = printArithmetic(mechanism);
      const message = `${what} says "${clip(this.stated(heading.arithmetic).slice(1))}"; it should be "${expected.slice(2)}".`;
      // A cap that is unknown or misplaced has its own error, and fixing the heading must not erase it.
      const keepsCap = model.caps.some(
        (cap) => cap.headingOnly && !mechanism.caps.some((each) => each.id === cap.id.value),
      );
      this.check(heading.arithmetic, message, keepsCap ? [] : edits, id);
      const counts = mechanism === counted;
      if (heading.counted !== counts && (criterion.alt || heading.counted)) {
        const reason = counts
          ? "counts, so it needs the mark"
          : "does not count (an alt counts only where it scores higher), so it must not have the mark";
        this.wrong(
          counts ? heading.line : heading.mark,
          `${what} ${reason} "${COUNTED_MARK.trim()}".`,
          [replace(heading.mark, counts ? COUNTED_MARK : "")],
          id,
        );
      }
    }
    this.found.push(...capLineFigure(this.report, criterion, score));
  }

  gains(): void {
    for (const [change, span] of this.report.layout.gains) {
      const expected = statedGain(change);
      const right = Number(this.stated(span).replace("−", "-").replace("+", "")) === Number(expected);
      this.compare(span, "The gain before caps", expected, right ? [] : [replace(span, expected)]);
    }
  }
}

export function figuresOf(report: Report, score: Score): Figure[] {
  const figures = new Figures(report, score);
  figures.scoreSection();
  for (const each of score.criteria) {
    const criterion = criterionOf(report.audit, each.id);
    if (criterion) figures.criterion(criterion, each);
  }
  figures.gains();
  return figures.found;
}
