// The Score section: its total, its table, the "Controls where" line and the headline.
import { criterionRule } from "../../../../rubric";
import type { Span } from "../../audit/model";
import { anyOf } from "../../audit/regexp";
import { trim } from "../../audit/text";
import { APPLICABLE, CRITERION_ID, cellFigure, SCORE_TAG, TOTAL } from "./figure-parts";
import type { ScoreCell, ScoreRow, ScoreTable, Section } from "./layout";
import { findParts, IN_PARENTHESES, type Part } from "./parts";
import { FOOTNOTE } from "./patterns";
import { COLUMNS } from "./print";
import { readColumns, readOtherCells } from "./read-table";
import type { Reader } from "./reader";
import type { Block } from "./syntax";

type Table = Block & { type: "table" };

const SENTENCE_END = anyOf(
  String.raw`[\s\S]{0,400}?\(surface\s+absent\)`,
  String.raw`.{0,400}?(?=\. |\.?$)`, // where those words are left out
);
const TRAILING_ASIDES = `(?: ?${anyOf(FOOTNOTE, String.raw`\(${IN_PARENTHESES}\)`)}){0,4}`;
/** The sentence alone, since the headline may follow it in the same paragraph. */
const APPLICABLE_SENTENCE = new RegExp(
  String.raw`^Controls\s+where\s[^:]{0,120}:\s+[\d*]${SENTENCE_END}${TRAILING_ASIDES}\.?${TRAILING_ASIDES}`,
  "di",
);

/** A criterion's name that is not the rubric's is its author's own text. */
export function readName(reader: Reader, id: string, name: Part): void {
  const words = (text = ""): string => text.toLowerCase().replace(/&amp;|[^a-z]/g, "");
  if (words(name.text) !== words(criterionRule(id)?.name)) reader.remark(name.whole);
}

function idOf(reader: Reader, cell: Span | undefined): string | undefined {
  const id = cell && findParts(reader.text, cell, { id: CRITERION_ID }).parts.id;
  return id && /^\W*$/.test(reader.text.slice(cell.start, id.whole.start)) ? id.text?.toUpperCase() : undefined;
}

function isScoreTable(reader: Reader, { header, rows }: Table): boolean {
  const numbered = header.findIndex((cell) => reader.source(cell).includes("#"));
  return rows.length === 0 ? numbered === 0 : rows.some(({ cells }) => idOf(reader, cells[Math.max(0, numbered)]));
}

function readCell(reader: Reader, span: Span, column: string, id: string): ScoreCell {
  const { parts, remarks } = findParts(reader.text, span, {
    figure: cellFigure(column, id),
    tag: column === "Score" ? SCORE_TAG : [],
  });
  return { span, ...parts, remarks };
}

/** Where cells cannot be told apart by their place: those that are more than a figure of some column. */
function cellsWithRemarks(reader: Reader, cells: Span[], id: string): Span[] {
  const isFigure = (span: Span, column: string): boolean => {
    const { figure, remarks } = readCell(reader, span, column, id);
    return remarks.length === 0 && (column !== "Criterion" || figure.text === criterionRule(id)?.name);
  };
  // Any name will do in the name's own place, for a criterion that the rubric does not have.
  const isName = (span: Span, index: number): boolean =>
    index === 1 && !criterionRule(id) && readCell(reader, span, "Criterion", id).remarks.length === 0;
  return cells.filter((span, index) => !isName(span, index) && !COLUMNS.some((column) => isFigure(span, column)));
}

function readRow(reader: Reader, row: Table["rows"][number], columns: number[], width: number): ScoreRow {
  const id = idOf(reader, row.cells[columns[0] ?? 0]) ?? "";
  const cells = COLUMNS.flatMap((column, index) => {
    const span = row.cells[columns[index] ?? -1];
    return span ? readCell(reader, span, column, id) : [];
  });
  // With a cell too many or too few, the others may have shifted.
  const isAligned =
    cells.length === COLUMNS.length &&
    (row.cells.length === width || cells.every(({ figure, span }) => figure.text || span.start === span.end));
  const before = reader.audit.extras.length;
  if (isAligned && criterionRule(id)) {
    for (const cell of cells) reader.remarks(cell.remarks);
    if (cells[1]) readName(reader, id, cells[1].figure);
    readOtherCells(reader, row.cells, columns);
  } else reader.remarks(cellsWithRemarks(reader, row.cells, id));
  return { span: row, id, cells: isAligned ? cells : undefined, hasRemarks: reader.audit.extras.length > before };
}

function readTable(reader: Reader, table: Table): ScoreTable {
  const width = table.header.length;
  const named = readColumns(reader, table.header, COLUMNS);
  const byPlace = width === COLUMNS.length ? COLUMNS.map((_, index) => index) : undefined;
  const columns = named.includes(-1) ? byPlace : named;
  return { span: table, width, columns, rows: table.rows.map((row) => readRow(reader, row, columns ?? [], width)) };
}

export function readScore(reader: Reader, { heading }: Section, blocks: Block[]): void {
  const { layout } = reader;
  layout.total = { span: heading, ...reader.parts(heading, TOTAL) };
  const rest = blocks.flatMap((block): Block[] => {
    if (block.type === "table" && !layout.table && isScoreTable(reader, block)) {
      layout.table = readTable(reader, block);
      return [];
    }
    const sentence = block.type === "paragraph" && !layout.applicable && reader.match(APPLICABLE_SENTENCE, block);
    if (!sentence) return [block];
    layout.applicable = { span: sentence.span(0), ...reader.parts(sentence.span(0), APPLICABLE) };
    const after = trim(reader.text, { start: sentence.end, end: block.end });
    return after.end > after.start ? [{ ...block, ...after }] : [];
  });
  reader.audit.headline = reader.paragraphs(rest);
}
