// One criterion under "Criterion details".

import { parameterIds } from "../../../../rubric";
import { automaticCaps, type MechanismKind } from "../../../../rubric/score";
import type { Criterion, Mechanism, Rating, Span } from "../../audit/model";
import { problem } from "../../audit/problem";
import { anyOf } from "../../audit/regexp";
import { levelsOf, mechanismsOf } from "../../audit/score";
import { lineEnd, trim } from "../../audit/text";
import { parseLevel } from "../../audit/values";
import { ARITHMETIC, COUNTED, criterionHeading } from "./figure-parts";
import type { CapLine, CriterionLayout } from "./layout";
import { readItemMark } from "./marks";
import { findParts, IN_PARENTHESES, remarksAround, withoutAsides } from "./parts";
import { BOLD, DASH, EMPHASIS, FOOTNOTES, LOOKS_LIKE_CAP, LOOKS_LIKE_LEAD, LOOKS_LIKE_RATING } from "./patterns";
import { automaticReason } from "./print";
import { readEvidence, readTextAndEvidence } from "./read-evidence";
import { readName } from "./read-score";
import type { Match, Reader } from "./reader";
import { type Block, type Inline, type Item, itemsOf } from "./syntax";

const labelled = (label: string): RegExp =>
  new RegExp(String.raw`^${EMPHASIS}${label}${EMPHASIS}:${EMPHASIS}\s*`, "di");

export const CRITERION_HEADING = /^([A-Z]\d+)\b[.:]?\s*/di;
const RATING = labelled(String.raw`([A-Z])\s+(L\s?\d+|L?\?|SA|\d)(${FOOTNOTES})`);
const NEXT_LEVEL = labelled(String.raw`To\s+reach\s+the\s+next\s+level`);
const CAP = labelled("Caps?");
const CAP_ID = String.raw`[\`*]{0,2}([\w-]*\w)[\`*]{0,2}`;
const BEFORE_REASON = anyOf(String.raw`\s*(?:[:,;]|${DASH})\s*`, String.raw`\.?$`, String.raw`\.?\s+`);
const CAP_VALUE = new RegExp(`^${CAP_ID}(${FOOTNOTES})${BEFORE_REASON}`, "d");
/** `none`, a dash or nothing. A dash before an id is a stray one. */
const NO_CAP = /^(?:[`*]{0,2}none\b[`*]{0,2}|[—–-](?!\s*[A-Z]\d)|$)/di;
const ABSENCE = labelled(String.raw`Structural\s+absence`);
const LEADS = labelled(String.raw`New\s+leads?`);
const NOTES = labelled("Notes?");
const STATUS = new RegExp(String.raw`\((verified|inferred)\)(\.?${FOOTNOTES}\.?)$`, "di");
/** `**label** (alt; arithmetic) ← counted`, with room for a remark before and after the parentheses. */
const MECHANISM = new RegExp(
  String.raw`^${BOLD}(.+?)${BOLD}(?![*_])(.{0,400}?)\((default|alt)\b(${IN_PARENTHESES})\)(.*)$`,
  "dis",
);
const CAP_EXAMPLE = "- **Cap:** ID — The reason.";
const LEADS_EXAMPLE = "- **New lead:** Its kind — [path:10](permalink)";
const RATING_EXAMPLE = `- **${parameterIds[0]} L2:** The finding. — [path:10-20](permalink) (verified)`;

/** A text that follows a label starts no line, so only its later lines can be items that lost their bullets. */
function laterLines(reader: Reader, span: Span): Span {
  return { start: Math.min(span.end, lineEnd(reader.text, span.start)), end: span.end };
}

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
    if (!isRated && !this.readNotes(item) && !this.readLeads(item) && !this.readMark(item)) {
      if (/^[*_]{2}/.test(reader.source(item.line)) && !under && !this.isNested(item)) {
        reader.unreadable(item.line, "a rating, a cap or a note", RATING_EXAMPLE);
      } else reportStrayRating(reader, item.line);
      reader.audit.extras.push(reader.claim(item.line));
    }
    if (isRated && !this.isNested(item)) this.layout.items.push(item);
    for (const block of item.blocks) this.readBlock(block, heading ?? under);
  }

  /** A mark within a rating's item is that rating's, and any other the criterion's. */
  private readMark(item: Item): boolean {
    const { reader, rating, criterion } = this;
    const isInRating = rating?.extent !== undefined && item.start < rating.extent.end;
    return readItemMark(reader, isInRating ? rating : criterion, item);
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

  /** A finding or a note may say "(default)" too, so an item with a remark needs a mechanism's figures or ratings. */
  private isMechanism(item: Item, match: Match): boolean {
    const { reader } = this;
    const { parts, remarks } = findParts(reader.text, match.span(5), COUNTED);
    if ([RATING, NEXT_LEVEL, CAP, ABSENCE, NOTES, LEADS].some((label) => reader.match(label, item.line))) return false;
    if (remarks.length === 0 && !match.groups[2]?.trim()) return true;
    const hasRatings = itemsOf(item.blocks).some(({ line }) => reader.match(RATING, line));
    return hasRatings || parts.mark.text !== undefined || /\braw\s/i.test(match.groups[4] ?? "");
  }

  private readMechanism(item: Item): Mechanism | undefined {
    const { reader, criterion } = this;
    const match = reader.match(MECHANISM, item.line);
    if (!match || !this.isMechanism(item, match)) return undefined;
    const kind = match.groups[3]?.toLowerCase() as MechanismKind;
    const known = criterion[kind];
    if (known && reader.layout.mechanisms.has(known)) {
      reader.problems.push(
        problem(
          "rating-duplicate",
          item.line,
          `${criterion.id} has a second ${kind} mechanism. A criterion has one default mechanism and at most one alt.`,
        ),
      );
      reader.unread(item.line);
      return known;
    }
    const mechanism = known ?? { kind, span: item.line, ratings: [], caps: [] };
    mechanism.span = item.line;
    mechanism.label = reader.prose(match.span(1));
    criterion[kind] = this.mechanism = mechanism;

    reader.remark(match.span(2));
    const arithmetic = match.span(4);
    const { parts } = reader.parts(arithmetic, ARITHMETIC);
    const cap = parts.cap.text?.toUpperCase();
    if (cap) mechanism.caps.push({ id: { value: cap, span: parts.cap.value }, headingOnly: true });
    const beforeScore = { start: arithmetic.start, end: parts.score.text ? parts.score.whole.start : arithmetic.end };
    if (!cap && /cap/i.test(withoutAsides(reader.source(beforeScore))))
      reader.unreadable(item.line, "a mechanism's heading", `- **label** (${kind}; raw 0.30, cap ID → 0.25)`);
    const { mark } = reader.parts(match.span(5), COUNTED).parts;
    const heading = {
      item,
      line: item.line,
      arithmetic,
      parts,
      mark: mark.whole,
      cap,
      counted: mark.text !== undefined,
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
    reportStrayRating(reader, laterLines(reader, body));
    reader.remark(head.span(3));
    if (status) reader.remark(status.span(2));
    this.rating = {
      parameter,
      level: parseLevel(written),
      unrated: written.endsWith("?"),
      span: trim(reader.text, head.span(0)),
      extent: { start: item.start, end: item.end },
      levelSpan: head.span(2),
      status: status && { value: reader.source(status.span(1)).toLowerCase(), span: status.span(1) },
      finding: reader.prose(finding),
      evidence,
    };
    this.mechanism.ratings.push(this.rating);
    reader.layout.ratings.set(this.rating, { item, line, finding });
    reader.layout.claimItems.set(this.rating, item);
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
    reportStrayRating(this.reader, laterLines(this.reader, span));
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
    const restAfter = (start: number): Span | undefined =>
      remarksAround(reader.text, value, [{ ...value, end: start }])[0];
    const none = reader.match(NO_CAP, value);
    const match = reader.match(CAP_VALUE, value);
    if (none) this.capLines.push({ ...line, remark: restAfter(none.end) });
    else if (match) {
      const id = { value: reader.source(match.span(1)).toUpperCase(), span: match.span(1) };
      const written = { start: match.end, end: value.end };
      reader.remark(match.span(2));
      // A remark after an automatic reason does not make the cap a declared one, which would outlive its cause.
      const automatic = automaticReason(id.value);
      if (automatic && reader.source(written).startsWith(automatic))
        this.capLines.push({
          ...line,
          cap: { id, reason: automatic },
          remark: restAfter(match.end + automatic.length),
        });
      else this.capLines.push({ ...line, cap: { id, reason: reader.prose(written) } });
    } else {
      reader.unreadable(item.line, "a cap", CAP_EXAMPLE);
      reader.unread(item.line);
    }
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

  private readLeads(item: Item): boolean {
    const { reader } = this;
    const { line } = item;
    const span = this.rest(LEADS, line);
    if (!span) return false;
    const reported = reader.problems.length;
    const { evidence, textEnd } = readTextAndEvidence(reader, line, span);
    const citations = evidence.filter((each) => each.type === "citation");
    const title = reader.prose({ start: span.start, end: textEnd });
    if (reader.problems.length > reported) return true;
    if (!title || citations.length === 0 || citations.length < evidence.length) {
      reader.unreadable(line, "a new lead", LEADS_EXAMPLE);
      reader.unread(line);
      return true;
    }
    const leads = { span: trim(reader.text, { start: line.start, end: textEnd }), title, citations };
    this.criterion.leads.push(leads);
    this.layout.leads.set(leads, { item: { start: item.start, end: line.end }, line });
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

/** A rating, cap or lead that has lost its bullet, or is where none can be, must not pass as prose. */
export function reportStrayRating(reader: Reader, span: Span): void {
  const cap = reader.match(LOOKS_LIKE_CAP, span);
  if (cap)
    reader.unreadable(trim(reader.text, cap.span(0)), "a cap here", `${CAP_EXAMPLE} (an item under its criterion)`);
  const lead = reader.match(LOOKS_LIKE_LEAD, span);
  if (lead)
    reader.unreadable(
      trim(reader.text, lead.span(0)),
      "a new lead here",
      `${LEADS_EXAMPLE} (an item under its criterion)`,
    );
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
  const id = head.groups[1]?.toUpperCase() ?? "";
  const { parts } = reader.parts(line, criterionHeading(id));
  readName(reader, id, parts.name);
  if (parts.score.text && reader.audit.criteria.length === 0)
    reader.layout.dialect = reader.text[parts.score.whole.start] === ":" ? "second" : "first";

  const listAt = blocks.findIndex(
    (block) => block.type === "list" && block.items.some((item) => /^[*_]{2}/.test(reader.source(item.line))),
  );
  const intro = listAt < 0 ? blocks : blocks.slice(0, listAt);
  for (const block of intro) if (block.type !== "example") reportStrayRating(reader, block);
  const criterion: Criterion = {
    id,
    span: line,
    extent: { start: heading.start, end: blocks.at(-1)?.end ?? heading.end },
    summary: reader.paragraphs(intro)?.value,
    default: { kind: "default", span: line, ratings: [], caps: [] },
    leads: [],
  };
  const layout: CriterionLayout = {
    heading: line,
    parts,
    capLines: [],
    items: [],
    leads: new Map(),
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
