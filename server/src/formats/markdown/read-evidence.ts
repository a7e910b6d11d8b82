// A list of evidence: `[a.py:1](url) (note); searched `rg x` in `src` → 0 hits`.
import type { Citation, Evidence, Search, Span } from "../../audit/model";
import { parsePermalink } from "../../audit/permalink";
import { anyOf } from "../../audit/regexp";
import { groupSpan, trim } from "../../audit/text";
import { LINES } from "../../audit/values";
import { matchAt, readLink, readReference, readUrl } from "../read-reference";
import { ARROW, DASH, FOOTNOTES } from "./patterns";
import { readCode } from "./prose";
import type { Reader } from "./reader";
import { type Inline, matchesOutsideCode } from "./syntax";

const SEARCHED = /searched\s+(?=`)/iy;
const IN = /\s+in\s+(?=`)/iy;
const HITS = new RegExp(String.raw`\s*${ARROW}\s*(\d{1,9})\s+hits?\b`, "iy");
const TYPED = new RegExp(String.raw`[^\s;\`]{1,500}:${LINES}(?![\w-])`, "y");
const NOTE_OPENS = /\s+\(/y;
const SEPARATOR = /\s*[;,]\s*/y;
const BEFORE_EVIDENCE = new RegExp(String.raw`(?<!\S)${DASH}\s+|\bEvidence:\s*`, "dgi");
/** A link's bracket and label, which may be cut short. */
const LINK_OPENING = String.raw`\[(?:(?!\]\()[^\n]){0,600}?`;
/** Only evidence starts like this, or links to code, so it is an error if it cannot be read. */
const SURELY_EVIDENCE = new RegExp(anyOf(String.raw`searched\s+(?:\x60|rg\b)`, String.raw`${LINK_OPENING}:\d`), "iy");
const LINK_ADDRESS = new RegExp(String.raw`${LINK_OPENING}\]\(<?([^\s>]{1,2000}?)>?\)?[;,.]?(?!\S)`, "y");
/** A typed reference with a typo, such as `a.py:10-`. An IP address has no letter. */
const BROKEN_REFERENCE = /^(?=[^:]*\p{L})`?\S*[./]\S*:[\w-]*`?$/u;
/** Parentheses in a cell hold remarks too, such as `python:3` or `localhost:8080`. */
const LOOKS_LIKE_FILE = /^(?!-)(.*\/|.*\.\p{L}\w*$|\p{Lu})/u;
const CELL_LIST_CLOSES = new RegExp(String.raw`\)\.?${FOOTNOTES}\.?$`);
const MOST_TRIES = 16;

interface Entry {
  /** None where it cannot be read. */
  item?: Evidence;
  span: Span;
  note?: Span;
}

/** Parses without side effects, since several starting points may be tried. */
class ListParser {
  constructor(
    private readonly text: string,
    private readonly line: Inline,
    private readonly end: number,
  ) {}

  private after(pattern: RegExp, at: number | undefined): number | undefined {
    return at !== undefined && matchAt(pattern, this.text, at) && pattern.lastIndex <= this.end
      ? pattern.lastIndex
      : undefined;
  }

  private code(start: number | undefined): Span | undefined {
    const end = start === undefined ? undefined : this.line.code.get(start);
    return start === undefined || end === undefined ? undefined : { start, end };
  }

  private search(start: number): Search | undefined {
    const command = this.code(this.after(SEARCHED, start));
    const scope = this.code(this.after(IN, command?.end));
    const [counted, hits] = (scope && matchAt(HITS, this.text, scope.end)) ?? [];
    if (!command || !scope || !counted || !hits) return undefined;
    const value = (span: Span): string => readCode(this.text.slice(span.start, span.end));
    const hitsStart = scope.end + counted.indexOf(hits);
    return {
      type: "search",
      span: { start, end: scope.end + counted.length },
      command: { value: value(command), span: command },
      scope: { value: value(scope), span: scope },
      hits: { value: Number(hits), span: { start: hitsStart, end: hitsStart + hits.length } },
    };
  }

  private citation(start: number): Citation | undefined {
    const span = this.code(start);
    if (span) {
      const fence = matchAt(/`+ ?/y, this.text, start)?.[0].length ?? 1;
      const citation = readReference(this.text, { start: start + fence, end: span.end - fence }, "code");
      return citation && /^(?!-).*[\p{L}_]/u.test(citation.place.path) ? { ...citation, span } : undefined;
    }
    const linked = readLink(this.text, start) ?? readUrl(this.text, start);
    const end = linked || this.isSurelyEvidence(start) ? undefined : this.after(TYPED, start);
    const typed = end === undefined ? undefined : readReference(this.text, { start, end }, "bare");
    return linked ?? (typed && /[\p{L}_]/u.test(typed.place.path) ? typed : undefined);
  }

  private item(start: number): Evidence | undefined {
    const item = this.search(start) ?? this.citation(start);
    return item && item.span.end <= this.end ? item : undefined;
  }

  isSurelyEvidence(at: number): boolean {
    if (this.after(SURELY_EVIDENCE, at) !== undefined) return true;
    const address = at < this.end ? matchAt(LINK_ADDRESS, this.text, at)?.[1] : undefined;
    return address !== undefined && parsePermalink(address) !== undefined;
  }

  /** Where the next item starts, if an item may end here. */
  private next(at: number): number | undefined {
    if (at >= this.end - 1 && /^[.;]?$/.test(this.text.slice(at, this.end))) return this.end;
    const start = this.after(SEPARATOR, at);
    return start !== undefined && (this.isSurelyEvidence(start) || this.item(start)) ? start : undefined;
  }

  /** The first offset outside code that passes the test. */
  private scan(from: number, test: (at: number) => boolean): number | undefined {
    for (let at = from; at < this.end; at = this.line.code.get(at) ?? at + 1) if (test(at)) return at;
    return undefined;
  }

  // Each of these costs a scan to the end of the line.
  private hasUnclosedNote = false;
  private unpairedNotes = 0;

  /** The parenthesis that pairs with the one before `start`. Escaped ones do not count. */
  private closing(start: number): number | undefined {
    let depth = 1;
    let escapedAt = -1;
    return this.scan(start, (at) => {
      const mark = at === escapedAt ? "" : this.text[at];
      if (mark === "\\") escapedAt = at + 1;
      if (mark === "(") depth++;
      return mark === ")" && --depth === 0;
    });
  }

  /**
   * A note ends at the parenthesis that pairs with its first, if an item can end there: `(in run(); a.py:3 too)`.
   * Otherwise its parentheses do not pair up, and it ends at the first one where an item can end: `(step 1) only)`.
   */
  private note(itemEnd: number): Span | undefined {
    const start = this.hasUnclosedNote ? undefined : this.after(NOTE_OPENS, itemEnd);
    if (start === undefined) return undefined;
    const paired = this.unpairedNotes < MOST_TRIES ? this.closing(start) : undefined;
    if (paired !== undefined && this.next(paired + 1) !== undefined) return { start, end: paired };
    this.unpairedNotes++;
    let depth = 1;
    let closed: number | undefined;
    const stop = this.scan(start, (at) => {
      const mark = this.text[at];
      if (mark === "(") depth++;
      if (mark === ")" && --depth === 0) closed ??= at;
      return mark === ")" ? this.next(at + 1) !== undefined : closed !== undefined && this.isSurelyEvidence(at);
    });
    // Evidence after the note's own closing parenthesis is not part of it.
    const end = stop !== undefined && this.text[stop] !== ")" ? closed : stop;
    this.hasUnclosedNote = end === undefined;
    return end === undefined ? undefined : { start, end };
  }

  parse(from: number): Entry[] {
    const entries: Entry[] = [];
    this.hasUnclosedNote = false;
    this.unpairedNotes = 0;
    for (let start = from; start < this.end; ) {
      const item = this.item(start);
      const note = item && this.note(item.span.end);
      let end = note ? note.end + 1 : (item?.span.end ?? start);
      if (item) entries.push({ item, span: { start, end }, note });
      if (!item || this.next(end) === undefined) {
        const from = end;
        end = this.scan(item ? end : end + 1, (at) => this.text[at] === ";" && this.next(at) !== undefined) ?? this.end;
        const span = trim(this.text, { start: this.after(SEPARATOR, from) ?? from, end });
        entries.push({ span });
      }
      start = this.next(end) ?? this.end;
    }
    return entries;
  }
}

function accept(reader: Reader, entries: Entry[], readNote?: (source: string) => string): Evidence[] {
  return entries.flatMap(({ item, span, note }) => {
    if (!item) {
      if (/^searched/i.test(reader.source(span)))
        reader.unreadable(span, "a search", "searched `rg -n 'pattern'` in `src` → 0 hits");
      else reader.unreadable(span, "a citation", "[path:10-20](permalink), with a semicolon between two citations");
      reader.unread(span);
      return [];
    }
    if (item.type === "citation") item.kind = "evidence";
    if (note) item.note = reader.prose(note, readNote);
    reader.layout.itemEnds.set(item, span.end);
    return item;
  });
}

export interface EvidenceList {
  evidence: Evidence[];
  /** Where the text before the evidence ends. */
  textEnd: number;
  end?: number;
}

/** A span that holds nothing but evidence. */
export function readEvidence(reader: Reader, line: Inline, span: Span): EvidenceList {
  const entries = new ListParser(reader.text, line, span.end).parse(span.start);
  return { evidence: accept(reader, entries), textEnd: span.start, end: entries.at(-1)?.span.end };
}

function separatorsOutsideCode(reader: Reader, line: Inline, span: Span, pattern: RegExp): Span[] {
  return matchesOutsideCode(reader.text, line, span, pattern).map((match) => groupSpan(match, 0, span.start));
}

function split(
  reader: Reader,
  parser: ListParser,
  span: Span,
  separators: Span[],
  readNote?: (source: string) => string,
): EvidenceList {
  const tries = separators.slice(-MOST_TRIES).map((separator) => ({ separator, entries: parser.parse(separator.end) }));
  const chosen =
    tries.find(({ entries }) => entries.length > 0 && entries.every((entry) => entry.item)) ??
    tries.find(
      ({ separator }) => parser.isSurelyEvidence(separator.end) || reader.source(separator).startsWith("Evidence"),
    ) ??
    tries.findLast(({ entries }) =>
      entries.some(({ item, span }) => !item && BROKEN_REFERENCE.test(reader.source(span))),
    );
  if (!chosen) return { evidence: [], textEnd: span.end };
  return {
    evidence: accept(reader, chosen.entries, readNote),
    textEnd: trim(reader.text, { start: span.start, end: chosen.separator.start }).end,
    end: chosen.entries.at(-1)?.span.end,
  };
}

/** Text, then perhaps a dash or `Evidence:` and a list. The text may hold dashes of its own. */
export function readTextAndEvidence(reader: Reader, line: Inline, span: Span): EvidenceList {
  const parser = new ListParser(reader.text, line, span.end);
  return split(reader, parser, span, separatorsOutsideCode(reader, line, span, BEFORE_EVIDENCE));
}

/** A table cell that may end in a list in parentheses. */
export function readCellEvidence(reader: Reader, cell: Inline, readNote: (source: string) => string): EvidenceList {
  const close = CELL_LIST_CLOSES.exec(reader.source(cell))?.index;
  if (close === undefined) return { evidence: [], textEnd: cell.end };
  const parser = new ListParser(reader.text, cell, cell.start + close);
  const openings = separatorsOutsideCode(reader, cell, cell, /(?<!\S)\(/dg)
    .slice(-MOST_TRIES)
    .filter(({ end }) => {
      const item = parser.parse(end)[0]?.item;
      return item?.type === "citation" && !item.link
        ? LOOKS_LIKE_FILE.test(item.place.path)
        : item || parser.isSurelyEvidence(end);
    });
  const list = split(reader, parser, cell, openings, readNote);
  if (list.end !== undefined) reader.remark({ start: cell.start + close + 1, end: cell.end });
  return list;
}
