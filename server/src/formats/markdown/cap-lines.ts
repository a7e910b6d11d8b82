// A criterion's Cap line belongs to the counted mechanism. When the other one comes to count, the lines change
// places: the old one moves under its own mechanism, so that its reason is kept.
import type { CriterionScore } from "../../../../rubric/score";
import type { Edit, Figure } from "../../audit/editor";
import type { Criterion, Mechanism, Span } from "../../audit/model";
import { insert, lineEnd, lineStart, removeLines, replace, slice } from "../../audit/text";
import type { CapLine, Report } from "./layout";
import { FOOTNOTES } from "./patterns";
import { automaticReason, printCapValue } from "./print";

const ONLY_FOOTNOTES = new RegExp(`^${FOOTNOTES}$`);

/** A new item after an existing one, `depth` levels further in. */
export function itemAfter(
  { text, layout }: Report,
  sibling: Span,
  content: string,
  depth = 0,
  end = sibling.end,
): Edit {
  const indent = text.slice(lineStart(text, sibling.start), sibling.start).replace(/\S/g, " ");
  const bulletWidth = /^\S+ {1,4}/.exec(text.slice(sibling.start, sibling.start + 8))?.[0].length ?? 2;
  return insert(lineEnd(text, end), `\n${indent}${" ".repeat(depth * bulletWidth)}${layout.bullet} ${content}`);
}

/** A new item at the end of the criterion's list, or the start of that list. */
export function criterionItem(report: Report, criterion: Criterion, content: string): Edit {
  const place = report.layout.criteria.get(criterion);
  const last = place?.items.at(-1);
  if (last) return itemAfter(report, last, content);
  return insert(
    lineEnd(report.text, place?.introEnd ?? criterion.extent.end),
    `\n\n${report.layout.bullet} ${content}`,
  );
}

export function nestedCapLine(report: Report, mechanism: Mechanism, value: string): Edit[] {
  const heading = report.layout.mechanisms.get(mechanism)?.heading;
  return heading ? [itemAfter(report, heading.item, `**Cap:** ${value}`, 1)] : [];
}

/** What an author wrote after a derived value outlives that line as a note. */
export function keepRemark(report: Report, { item, remark }: CapLine): Edit[] {
  return remark ? [itemAfter(report, item, `**Notes:** ${slice(report.text, remark)}`)] : [];
}

export function capLineFigure(report: Report, criterion: Criterion, score: CriterionScore): Figure[] {
  const { text, layout } = report;
  const lines = layout.criteria.get(criterion)?.capLines ?? [];
  const counted = criterion[score.counted.kind];
  if (score.absent || !counted) return [];

  const isDeclared = (line: CapLine): boolean => line.cap !== undefined && line.mechanism.caps.includes(line.cap);
  const own = lines.filter((line) => !line.nested);
  const declared = lines.filter((line) => line.mechanism === counted && isDeclared(line));
  const misplaced = own.filter((line) => line.mechanism !== counted && isDeclared(line));
  const values = declared.map((line) => slice(text, line.value));
  const shown = score.counted.cap?.id;
  const needsLine =
    !declared.some((line) => line.cap?.id.value === shown) && (shown !== undefined || declared.length === 0);
  const isAutomatic = !counted.caps.some((cap) => cap.id.value === shown);
  if (needsLine)
    values.push(printCapValue(shown, shown && isAutomatic ? automaticReason(shown) : undefined, layout.dialect));

  const derived = own.filter((line) => !isDeclared(line));
  const derivedIsRight = needsLine
    ? derived.every((line) => line.cap?.id.value === shown) && (derived.length > 0 || shown === undefined)
    : derived.length === 0;
  if (derivedIsRight && misplaced.length === 0 && declared.every((line) => !line.nested)) return [];

  const [first, ...others] = own;
  const items = values.map((value) => `**Cap:** ${value}`);
  // A footnote mark means nothing on a line of its own.
  const footnote = first?.remark && ONLY_FOOTNOTES.test(slice(text, first.remark)) ? slice(text, first.remark) : "";
  const edits = [
    ...misplaced.flatMap((line) => nestedCapLine(report, line.mechanism, slice(text, line.value))),
    ...[...others, ...declared.filter((line) => line.nested)].map((line) => removeLines(text, line.item)),
    ...(first
      ? [
          replace(first.value, (values[0] ?? "") + footnote),
          ...items.slice(1).map((item) => itemAfter(report, first.item, item)),
        ]
      : items.map((item) => criterionItem(report, criterion, item))),
    ...(footnote ? others : own).flatMap((line) => keepRemark(report, line)),
  ];
  const message = `${criterion.id}'s Cap line should give the counted mechanism's cap, which is ${shown ?? "none"}.`;
  return [{ span: first?.value ?? criterion.span, criterion: criterion.id, wrong: { message, edits } }];
}
