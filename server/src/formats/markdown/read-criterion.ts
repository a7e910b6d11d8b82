// One criterion under "Criterion details".
import { parameterIds } from "../../../../rubric";
import { automaticCaps, type MechanismKind } from "../../../../rubric/score";
import type { Criterion, Mechanism, Rating, Span } from "../../audit/model";
import { problem } from "../../audit/problem";
import { levelsOf, mechanismsOf } from "../../audit/score";
import { trim } from "../../audit/text";
import { parseLevel } from "../../audit/values";
import type { CapLine, CriterionLayout } from "./layout";
import { ARROW, DASH, EMPHASIS, LOOKS_LIKE_CAP, LOOKS_LIKE_RATING } from "./patterns";
import { automaticReason } from "./print";
import { readEvidence, readTextAndEvidence } from "./read-evidence";
import type { Reader } from "./reader";
import type { Block, Inline, Item } from "./syntax";

const labelled = (label: string): RegExp =>
  new RegExp(String.raw`^${EMPHASIS}${label}${EMPHASIS}:${EMPHASIS}\s*`, "di");

export const CRITERION_HEADING = /^([A-Z]\d+)\b[.:]?\s*/di;
const FIGURES = new RegExp(
  String.raw`(?:\s(${DASH})|:)\s{1,9}([\d.,?]+)(?:\s{1,9}\((\w*)(?:\s+confidence)?\)|$)`,
  "di",
);
const RATING = labelled(String.raw`([A-Z])\s+(L\s?\d+|L?\?|SA|\d)`);
const NEXT_LEVEL = labelled(String.raw`To\s+reach\s+the\s+next\s+level`);
const CAP = labelled("Caps?");
const CAP_VALUE = new RegExp(String.raw`^[\`*]{0,2}([\w-]*\w)[\`*]{0,2}(?:\s*(?::|${DASH})\s*|\.?$|\s+)`, "d");
const ABSENCE = labelled(String.raw`Structural\s+absence`);
const NOTES = labelled("Notes?");
const STATUS = /\((verified|inferred)\)\.?$/di;
const MECHANISM = /^(?:\*\*|__)(.+?)(?:\*\*|__)\s{0,9}\((default|alt)\b([^()]*)\)(\s*(?:←|\\?<-{1,2})\s*counted)?$/dis;
const ARITHMETIC = new RegExp(String.raw`^;\s*raw\s+([\d.]+)(?:,\s*cap\s+([\w-]*\w))?\s*${ARROW}\s*([\d.]+)$`, "di");
const CAP_EXAMPLE = "- **Cap:** ID — The reason.";
const RATING_EXAMPLE = `- **${parameterIds[0]} L2:** The finding. — [path:10-20](permalink) (verified)`;

class CriterionReader {
  private readonly capLines: (Omit<CapLine, "mechanism"> & { under?: Mechanism })[] = [];
  private mechanism: Mechanism;
  private rating: Rating | undefined;

  constructor(
    private readonly reader: Reader,
    private readonly criterion: Criterion,
    private readonly layout: CriterionLayout,
  ) {
    this.mechanism = criterion.default;
  }

  readItem(item: Item, under?: Mechanism): void {
    const { reader } = this;
    const heading = this.readMechanism(item);
    const isRated =
      heading ||
      this.readRating(item) ||
      this.readNextLevel(item) ||
      this.readCap(item, under) ||
      this.readAbsence(item);
    if (!isRated && !this.readNotes(item)) {
      if (/^[*_]{2}/.test(reader.source(item.line)) && !under && !this.isNested(item)) {
        reader.unreadable(item.line, "a rating, a cap or a note", RATING_EXAMPLE);
      } else reportStrayRating(reader, item.line);
      reader.audit.extras.push(reader.claim(item.line));
    }
    if (isRated && !this.isNested(item)) this.layout.items.push(item);
    for (const block of item.blocks) this.readBlock(block, heading ?? under);
  }

  private isNested(item: Item): boolean {
    return item.start < (this.layout.items.at(-1)?.end ?? 0);
  }

  readBlock(block: Block, under?: Mechanism): void {
    if (block.type === "list") for (const item of block.items) this.readItem(item, under);
    else {
      if (block.type === "paragraph") reportStrayRating(this.reader, block);
      this.reader.extra(block);
    }
  }

  private readMechanism(item: Item): Mechanism | undefined {
    const { reader, criterion } = this;
    const match = reader.match(MECHANISM, item.line);
    if (!match) return undefined;
    const kind = match.groups[2]?.toLowerCase() as MechanismKind;
    const known = criterion[kind];
    if (known && reader.layout.mechanisms.has(known)) {
      reader.problems.push(
        problem(
          "rating-duplicate",
          item.line,
          `${criterion.id} has a second ${kind} mechanism. A criterion has one default mechanism and at most one alt.`,
        ),
      );
      return known;
    }
    const mechanism = known ?? { kind, span: item.line, ratings: [], caps: [] };
    mechanism.span = item.line;
    mechanism.label = reader.prose(match.span(1));
    criterion[kind] = this.mechanism = mechanism;

    const arithmetic = match.span(3);
    const figures = reader.match(ARITHMETIC, arithmetic);
    const [, raw, cap, score] = figures?.groups ?? [];
    if (figures && cap)
      mechanism.caps.push({ id: { value: cap.toUpperCase(), span: figures.span(2) }, headingOnly: true });
    if (!figures && /cap/i.test(reader.source(arithmetic)))
      reader.unreadable(item.line, "a mechanism's heading", `- **label** (${kind}; raw 0.30, cap ID → 0.25)`);
    const mark = { start: arithmetic.end + 1, end: item.line.end };
    const heading = {
      item,
      line: item.line,
      arithmetic,
      mark,
      raw,
      cap: cap?.toUpperCase(),
      score,
      counted: mark.end > mark.start,
    };
    reader.layout.mechanisms.set(mechanism, { heading });
    return mechanism;
  }

  private readRating(item: Item): boolean {
    const { reader } = this;
    const { line } = item;
    const head = reader.match(RATING, line);
    const parameter = head?.groups[1]?.toUpperCase() ?? "";
    if (!head || !parameterIds.includes(parameter)) return false;

    const written = head.groups[2] ?? "";
    const status = reader.match(STATUS, line);
    const body = trim(reader.text, { start: head.end, end: status ? status.span(0).start : line.end });
    const { evidence, textEnd, end } = readTextAndEvidence(reader, line, body);
    const finding = { start: body.start, end: textEnd };
    reportStrayRating(reader, body);
    this.rating = {
      parameter,
      level: parseLevel(written),
      unrated: written.endsWith("?"),
      span: trim(reader.text, head.span(0)),
      levelSpan: head.span(2),
      status: status && { value: reader.source(status.span(1)).toLowerCase(), span: status.span(1) },
      finding: reader.prose(finding),
      evidence,
    };
    this.mechanism.ratings.push(this.rating);
    reader.layout.ratings.set(this.rating, { item, line, finding });
    reader.layout.lists.set(this.rating, { textEnd, end, brackets: "rating" });
    return true;
  }

  private rest(pattern: RegExp, line: Inline): Span | undefined {
    const head = this.reader.match(pattern, line);
    return head && { start: head.end, end: line.end };
  }

  private readNextLevel(item: Item): boolean {
    const span = this.rest(NEXT_LEVEL, item.line);
    const layout = this.rating && this.reader.layout.ratings.get(this.rating);
    if (!span || !this.rating || !layout || layout.gap) return false;
    reportStrayRating(this.reader, span);
    this.rating.gap = this.reader.prose(span);
    layout.gap = span;
    layout.gapItem = { start: item.start, end: item.line.end };
    return true;
  }

  private readCap(item: Item, under: Mechanism | undefined): boolean {
    const { reader } = this;
    const value = this.rest(CAP, item.line);
    if (!value) return false;
    const line = { item, value, under, nested: under !== undefined };
    const match = reader.match(CAP_VALUE, value);
    const id = match?.groups[1]?.toUpperCase();
    if (/^[—–-]?$/.test(reader.source(value))) this.capLines.push(line);
    else if (match && id === "NONE")
      this.capLines.push({ ...line, remark: match.end < value.end ? { start: match.end, end: value.end } : undefined });
    else if (match && id) {
      const reason = reader.prose({ start: match.end, end: value.end });
      this.capLines.push({ ...line, cap: { id: { value: id, span: match.span(1) }, reason } });
    } else reader.unreadable(item.line, "a cap", CAP_EXAMPLE);
    return true;
  }

  private readAbsence(item: Item): boolean {
    const span = this.rest(ABSENCE, item.line);
    if (!span || this.criterion.absence) return false;
    const { evidence, textEnd, end } = readEvidence(this.reader, item.line, span);
    this.criterion.absence = { span: trim(this.reader.text, { start: item.line.start, end: span.start }), evidence };
    this.reader.layout.lists.set(this.criterion.absence, { textEnd, end, brackets: "none" });
    this.layout.absence = item;
    return true;
  }

  private readNotes(item: Item): boolean {
    const span = this.rest(NOTES, item.line);
    if (span) this.criterion.notes = [this.criterion.notes ?? [], this.reader.prose(span)].flat().join("\n");
    return span !== undefined;
  }

  /**
   * The criterion's own Cap lines are those of the mechanism that counted when they were written, which is not
   * always the one that counts after a level is retyped. The headings tell which it was.
   */
  assignCaps(): void {
    const { criterion, reader } = this;
    const mechanisms = mechanismsOf(criterion);
    const headingOf = (mechanism: Mechanism) => reader.layout.mechanisms.get(mechanism)?.heading;
    const ids = this.capLines.flatMap((line) => (line.nested ? [] : (line.cap?.id.value ?? [])));
    const naming = mechanisms.filter((each) => ids.includes(headingOf(each)?.cap ?? ""));
    const marked = mechanisms.find((each) => headingOf(each)?.counted);
    const owner = (naming.length === 1 ? naming[0] : marked) ?? criterion.default;

    for (const { remark } of this.capLines) if (remark) reader.audit.extras.push(reader.claim(remark));
    this.layout.capLines = this.capLines.map(({ under, ...line }) => ({ ...line, mechanism: under ?? owner }));
    for (const mechanism of mechanisms) {
      const lines = this.layout.capLines.filter((line) => line.mechanism === mechanism);
      const caps = lines.flatMap((line) => line.cap ?? []);
      // "Cap: none" does not lift a cap from the heading of a mechanism that no longer counts, or never did.
      if (
        caps.length > 0 ||
        (lines.length > 0 &&
          marked === mechanism &&
          !mechanisms.some((each) => each !== marked && headingOf(each)?.counted))
      )
        mechanism.caps = caps;
      const automatic = automaticCaps(criterion.id, mechanism.kind, levelsOf(mechanism)).map((cap) => cap.id);
      mechanism.caps = mechanism.caps.filter((cap) =>
        cap.headingOnly ? !automatic.includes(cap.id.value) : cap.reason !== automaticReason(cap.id.value),
      );
    }
  }
}

/** A rating or cap that has lost its bullet, or stands where none can, must not pass as prose. */
export function reportStrayRating(reader: Reader, span: Span): void {
  const cap = reader.match(LOOKS_LIKE_CAP, span);
  if (cap)
    reader.unreadable(trim(reader.text, cap.span(0)), "a cap here", `${CAP_EXAMPLE} (an item under its criterion)`);
  const match = reader.match(LOOKS_LIKE_RATING, span);
  if (match)
    reader.unreadable(
      trim(reader.text, match.span(0)),
      "a rating here",
      `${RATING_EXAMPLE}, on a line of its own under a criterion's heading`,
    );
}

export function readCriterion(reader: Reader, heading: Block & { type: "heading" }, blocks: Block[]): void {
  const { line } = heading;
  const head = reader.match(CRITERION_HEADING, line);
  if (!head) return;
  const figures = reader.match(FIGURES, line);
  if (figures && reader.audit.criteria.length === 0) reader.layout.dialect = figures.groups[1] ? "first" : "second";

  const listAt = blocks.findIndex(
    (block) => block.type === "list" && block.items.some((item) => /^[*_]{2}/.test(reader.source(item.line))),
  );
  const intro = listAt < 0 ? blocks : blocks.slice(0, listAt);
  for (const block of intro) if (block.type !== "example") reportStrayRating(reader, block);
  const criterion: Criterion = {
    id: head.groups[1]?.toUpperCase() ?? "",
    span: line,
    extent: { start: heading.start, end: blocks.at(-1)?.end ?? heading.end },
    summary: reader.paragraphs(intro)?.value,
    default: { kind: "default", span: line, ratings: [], caps: [] },
  };
  const layout: CriterionLayout = {
    heading: line,
    name: trim(reader.text, { start: head.end, end: Math.max(head.end, figures?.span(0).start ?? line.end) }),
    score: figures?.span(2),
    confidence: figures?.groups[3] === undefined ? undefined : figures.span(3),
    capLines: [],
    items: [],
    introEnd: intro.at(-1)?.end ?? heading.end,
  };
  reader.audit.criteria.push(criterion);
  reader.layout.criteria.set(criterion, layout);

  const items = new CriterionReader(reader, criterion, layout);
  for (const block of blocks.slice(intro.length)) items.readBlock(block);
  items.assignCaps();
  const bullet = layout.items[0] && reader.text[layout.items[0].start];
  if (bullet === "*" || bullet === "+") reader.layout.bullet = bullet;
}
