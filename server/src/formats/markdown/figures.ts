// Compares what a report states with what its ratings give, and says how to mend each difference.
import { criterionRule } from "../../../../rubric";
import { printExact, roundings, twoDecimals } from "../../../../rubric/print";
import { type CriterionScore, POINT, type Score } from "../../../../rubric/score";
import type { Edit, Figure } from "../../audit/editor";
import type { Criterion, Span } from "../../audit/model";
import { criterionOf, printTotal } from "../../audit/score";
import { groupSpan, insert, lineEnd, removeLines, replace, slice } from "../../audit/text";
import { clip } from "../../audit/values";
import { capLineFigure } from "./cap-lines";
import type { Report } from "./layout";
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

/** The figure alone: a remark may follow it. */
const TOTAL = /^score\s*:\s*(\**(?:[\d.,?]+|TODO)(?:\s*\/\s*[\d.,]+)?\**(?:\s*\(\w*\))?\**)/di;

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

class Figures {
  readonly found: Figure[] = [];

  constructor(
    private readonly report: Report,
    private readonly score: Score,
  ) {}

  private stated(span: Span): string {
    return slice(this.report.text, span);
  }

  private compare(
    span: Span,
    what: string,
    expected: string,
    criterion?: string,
    right = plain(this.stated(span)) === plain(expected),
  ): void {
    const stated = clip(this.stated(span), 100).replaceAll("**", "") || "nothing";
    const message = `${what} says ${stated}; it should be ${expected.replaceAll("**", "")}.`;
    this.found.push({ span, criterion, wrong: right ? undefined : { message, edits: [replace(span, expected)] } });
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
    const figure = TOTAL.exec(this.stated(total));
    const label = /^score\s*:?/i.exec(this.stated(total))?.[0] ?? "";
    if (figure) this.compare(groupSpan(figure, 1, total.start), "The total", printTotal(this.score));
    else this.compare({ start: total.start, end: total.start + label.length }, "The heading", heading);

    if (table) {
      this.table(table);
      this.applicable(table);
    } else this.wrong(total, "The score table is missing.", [insert(lineEnd(text, total.end), `\n\n${whole}\n`)]);
  }

  private table(table: NonNullable<Report["layout"]["table"]>): void {
    const { text, layout } = this.report;
    const idOf = (row: (typeof table.rows)[number]): string => plain(this.stated(row.cells[0] ?? row)).toUpperCase();
    // A table with columns of its author's own is read by its titles, and those columns are left alone.
    const titles = table.header.map((cell) => plain(this.stated(cell)));
    const isPlain = titles.length === COLUMNS.length;
    const named = COLUMNS.map((column) => titles.indexOf(plain(column)));
    const columns = named.includes(-1) ? COLUMNS.map((_, index) => index) : named;
    if (named.includes(-1) && !isPlain) {
      this.wrong(
        { start: table.start, end: lineEnd(text, table.start) },
        `The table needs the columns ${COLUMNS.join(", ")}. Add those that it lacks, or delete it to have it written anew.`,
        [],
      );
      return;
    }
    const unused = new Set(table.rows);
    let previousEnd = table.rows[0] ? removeLines(text, table.rows[0]).start : table.end;
    for (const criterion of this.score.criteria) {
      const row = table.rows.find((each) => idOf(each) === criterion.id);
      const cells = tableCells(criterion, layout.dialect);
      if (!row) {
        this.wrong(
          { start: table.start, end: lineEnd(text, table.start) },
          `The table has no row for ${criterion.id}.`,
          [insert(previousEnd, `\n${printRow(titles.map((_, at) => cells[columns.indexOf(at)] ?? ""))}`)],
          criterion.id,
        );
        continue;
      }
      unused.delete(row);
      previousEnd = lineEnd(text, row.end);
      // A criterion that is missing has its own error; its row may be all that is left of it.
      if (!criterionOf(this.report.audit, criterion.id)) continue;
      if (row.cells.length === table.header.length)
        this.cells(
          columns.map((at) => row.cells[at] ?? row),
          cells,
          criterion,
        );
      else if (row.cells.length < cells.length && isPlain)
        this.compare(row, `${criterion.id}'s row`, printRow(cells), criterion.id);
      else
        this.wrong(
          row,
          `${criterion.id}'s row does not have one cell for each column. Mend it by hand.`,
          [],
          criterion.id,
        );
    }
    for (const row of unused) {
      const isDerived = isPlain && /^[A-Z]\d+$/.test(idOf(row));
      this.wrong(
        row,
        "This row stands for no criterion, or repeats one. Remove it.",
        isDerived ? [removeLines(text, row)] : [],
      );
    }
  }

  private cells(spans: Span[], expected: string[], { id, counted }: CriterionScore): void {
    spans.forEach((span, index) => {
      const column = COLUMNS[index];
      const cell = expected[index] ?? "";
      const [amount, tag] = plain(this.stated(span)).split(/ (.*)/);
      const exact = column === "Raw" ? counted.raw : column === "Score" ? counted.score : undefined;
      const right = exact === undefined ? undefined : statesAmount(amount, exact) && tag === plain(cell).split(" ")[1];
      this.compare(span, `The table's ${column} for ${id}`, cell, id, right);
    });
  }

  private applicable(table: Span): void {
    const { text, layout } = this.report;
    const span = layout.applicable;
    const expected = printApplicable(this.score);
    if (!expected || !this.score.applicable) {
      if (span)
        this.wrong(span, "No criterion is SA, so this line does not belong in the report.", [
          text.slice(span.end, lineEnd(text, span.end)).trim() ? replace(span, "") : removeLines(text, span),
        ]);
    } else if (!span) {
      this.wrong(layout.total ?? table, `A criterion is SA, so the table needs the line "${expected}"`, [
        insert(lineEnd(text, table.end), `\n\n${expected}`),
      ]);
    } else {
      const { sum, count } = this.score.applicable;
      const [, statedSum, statedCount, percent, absent] =
        /: ([\d.]+) ?\/ ?([\d.]+)(?: \((\w+) ?%\))?[;,] (\d+) criteri/.exec(plain(this.stated(span))) ?? [];
      const percentages = [sum, ...roundings(sum, 10)].flatMap((each) => roundings(each / 10 / count, 1));
      const right =
        statesAmount(statedSum, sum) &&
        Number(statedCount) === count &&
        Number(absent) === this.score.criteria.length - count &&
        (count === 0 || percentages.includes(Number(percent)));
      const figures = (line: string): string => clip(line.replace(/^[^:]*:/, ""), 100).replace(/ scored SA.*/, " SA");
      const message = `This line says ${figures(this.stated(span))}. The scores with a risk surface add up to ${printExact(sum)}, so it should be ${figures(expected)}.`;
      this.found.push({ span, wrong: right ? undefined : { message, edits: [replace(span, expected)] } });
    }
  }

  criterion(criterion: Criterion, score: CriterionScore): void {
    const { layout } = this.report;
    const { id, counted } = score;
    const place = layout.criteria.get(criterion);
    if (!place) return;
    if (place.score && place.confidence) {
      this.compare(
        place.score,
        `${id}'s heading`,
        twoDecimals(counted.score),
        id,
        statesAmount(this.stated(place.score), counted.score),
      );
      this.compare(place.confidence, `${id}'s confidence`, counted.confidence, id);
    } else {
      const name = place.name.end > place.name.start ? "" : ` ${criterionRule(id)?.name}`;
      const figures = printHeadingFigures(score, layout.dialect);
      this.wrong(
        place.heading,
        `${id}'s heading should end in "${figures.trim()}".`,
        [replace({ start: place.name.end, end: place.heading.end }, name + figures)],
        id,
      );
    }

    for (const mechanism of score.absent ? [] : score.mechanisms) {
      const model = criterion[mechanism.kind];
      const heading = model && layout.mechanisms.get(model)?.heading;
      if (!heading) continue;
      const what = `${id}'s ${mechanism.kind} mechanism`;
      const right =
        statesAmount(heading.raw, mechanism.raw) &&
        statesAmount(heading.score, mechanism.score) &&
        heading.cap === mechanism.cap?.id;
      const expected = printArithmetic(mechanism);
      const message = `${what} says "${clip(this.stated(heading.arithmetic).slice(1))}"; it should be "${expected.slice(2)}".`;
      // A cap that is unknown or misplaced has its own error, and mending the heading must not erase it.
      const keepsCap = model.caps.some(
        (cap) => cap.headingOnly && !mechanism.caps.some((each) => each.id === cap.id.value),
      );
      this.found.push({
        span: heading.arithmetic,
        criterion: id,
        wrong: right || keepsCap ? undefined : { message, edits: [replace(heading.arithmetic, expected)] },
      });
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
      this.compare(span, "The gain before caps", expected, undefined, right);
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
