// Review marks in a report. Each is a line of its own, next to the line that it speaks of, so that git merges the
// marks of different claims without a conflict.

import type { Edit, MarkDraft } from "../../audit/editor";
import type { Markable, Span } from "../../audit/model";
import { keptMark } from "../../audit/review-marks";
import { insert, lineEnd, lineStart, removeLines, replace } from "../../audit/text";
import { criterionItem, itemAfter } from "./cap-lines";
import type { Report } from "./layout";
import { EMPHASIS } from "./patterns";
import { printRow } from "./print";
import { entity, escapePipes, readCell, readProse, writeInline } from "./prose";
import type { Reader } from "./reader";
import { addSection } from "./sections";
import type { Item } from "./syntax";

export const THE_PROSE = "the prose";

const DATE = String.raw`\d{4}-\d\d-\d\d`;
const LABEL = String.raw`${EMPHASIS}Review(?:\s+of\s+(?:[A-Z]\d+|${THE_PROSE}))?${EMPHASIS}:${EMPHASIS}\s*`;
const VERDICT = `${EMPHASIS}(confirmed|disputed)${EMPHASIS}`;
const SIGNATURE = String.raw`\s+by\s+(.{1,400}?)\s+on\s+(${DATE})`;
const COMMENT = String.raw`(?:[.:]\s*(.*?))?`;
/** In a comment, so that a rendered report does not show it. */
const FINGERPRINT = String.raw`<!--\s*fingerprint\s+([\w.?]+)\s*-->`;
/** `*Review:* **confirmed** by NAME on DATE. COMMENT<!-- fingerprint … -->` */
const MARK = new RegExp(`^${LABEL}${VERDICT}${SIGNATURE}${COMMENT}(?:${FINGERPRINT})?$`, "dis");
const LIKE_A_SIGNATURE = new RegExp(String.raw`o(?=n\s+${DATE})`, "gi");
/** In the first cell of a mark's row in the table of steps. */
const ROW_SIGN = "↳";

/** `whole` is the list item or the table row that holds the line. Its references are not checked: it may quote wrong ones. */
function readMark(reader: Reader, node: Markable, line: Span, whole: Span, read = readProse): boolean {
  const match = reader.match(MARK, line);
  if (!match) return false;
  const [, verdict = "", by = "", date = "", comment = "", fingerprint] = match.groups;
  node.review = keptMark(node.review, {
    verdict: verdict.toLowerCase() === "confirmed" ? "confirmed" : "disputed",
    by: read(by),
    date,
    comment: read(comment) || undefined,
    fingerprint,
    span: { start: line.start, end: match.span(3).end },
  });
  const { marks } = reader.layout;
  marks.set(node, [...(marks.get(node) ?? []), { line, whole }]);
  return true;
}

export function readItemMark(reader: Reader, node: Markable, { start, line }: Item): boolean {
  return readMark(reader, node, line, { start, end: line.end });
}

export function readRowMark(reader: Reader, node: Markable, row: Span & { cells: Span[] }): boolean {
  const [sign, cell, ...others] = row.cells;
  const isSigned = sign !== undefined && ["", ROW_SIGN].includes(reader.source(sign));
  if (!isSigned || !cell || !readMark(reader, node, cell, row, readCell)) return false;
  for (const other of others) reader.remark(other);
  return true;
}

export function printMark({ verdict, by, date, comment, fingerprint }: MarkDraft, subject?: string): string {
  const label = subject ? `Review of ${subject}` : "Review";
  const name = writeInline(by).replace(LIKE_A_SIGNATURE, entity);
  const words = [`*${label}:* **${verdict}** by ${name} on ${date}.`, ...(comment ? [writeInline(comment)] : [])];
  // After a space, a formatter could wrap it to the start of a line, where it would begin a block of its own.
  return words.join(" ") + (fingerprint ? `<!-- fingerprint ${fingerprint} -->` : "");
}

export function markCells(draft: MarkDraft, width: number): string[] {
  return [ROW_SIGN, escapePipes(printMark(draft)), ...Array<string>(width - 2).fill("")];
}

export function withoutFingerprints(report: string): string {
  return report.replace(new RegExp(` ?${FINGERPRINT}`, "g"), "");
}

/** None where the claim could not be read. */
export function markEdits(report: Report, node: Markable, draft: MarkDraft | undefined): Edit[] | undefined {
  const { text, layout } = report;
  const [first, ...others] = layout.marks.get(node) ?? [];
  const removals = [...(first && !draft ? [first] : []), ...others].map(({ whole }) => removeLines(text, whole));
  if (!draft) return removals;

  const criterion = report.audit.criteria.find((each) => each === node);
  const printed = printMark(draft, node === report.audit ? THE_PROSE : criterion?.id);
  const row = layout.stepRows.get(node);
  if (first) return [replace(first.line, row ? escapePipes(printed) : printed), ...removals];
  if (row) return [insert(lineEnd(text, row.span.end), `\n${printRow(markCells(draft, row.width))}`)];
  if (node === report.audit) {
    const [log, item] = [layout.sections.log, `${layout.bullet} ${printed}`];
    return [log ? insert(lineEnd(text, log.heading.end), `\n${item}`) : addSection(report, "log", item)];
  }
  if (!criterion) {
    const item = layout.claimItems.get(node);
    return item && [itemAfter(report, item, printed, 1, item.line.end)];
  }
  // At the end of the list it would meet the mark of the last rating.
  const top = criterion.absence ? undefined : layout.criteria.get(criterion)?.items[0];
  if (!top) return [criterionItem(report, criterion, printed)];
  const start = lineStart(text, top.start);
  return [insert(start, `${text.slice(start, top.start)}${layout.bullet} ${printed}\n`)];
}
