// Walks a parsed scorecard leniently: a value of the wrong shape is reported, and reading goes on.
import { isAlias, isMap, isScalar, isSeq, type Node, type Pair, type Scalar, type YAMLMap } from "yaml";
import type { Citation, Claim, Span } from "../../audit/model";
import { type Code, problem } from "../../audit/problem";
import { lineEnd, slice, trim } from "../../audit/text";
import { clip } from "../../audit/values";
import { findMentions } from "../references";
import { NO_SLASH_COMMENTS, type Parsed, spanOf } from "./parse";
import { holdsScoredValue, misspeltKey } from "./unknown-keys";

export interface Source extends Parsed {
  text: string;
  mentions: Map<number, Citation>;
  /** By where they start, since an alias is read more than once. */
  extras: Map<number, Claim>;
  /** The mappings that `<<` merges into others. */
  merged: Set<Node>;
  /** The scalar that each mention is in. */
  scalars: Map<Citation, Cursor>;
}

function keyOf(pair: Pair): string {
  return isScalar(pair.key) ? String(pair.key.value) : "";
}

const MERGE = "<<";

/** A place in the scorecard. Its node may be missing. */
export class Cursor {
  readonly node: Node | undefined;
  /** The anchor through which this place is shared with another, if it is. */
  readonly sharedBy: string | undefined;
  private fields: Map<string, Cursor> | undefined;

  constructor(
    readonly source: Source,
    /** As written, which may be an alias. */
    readonly written: Node | undefined,
    readonly parent?: Cursor,
    readonly pair?: Pair,
    mergedFrom?: Cursor,
  ) {
    this.node = isAlias(written) ? source.targets.get(written) : written;
    const isShared = this.node?.anchor !== undefined && [...source.targets.values()].includes(this.node);
    this.sharedBy = isShared ? this.node?.anchor : (mergedFrom ?? parent)?.sharedBy;
  }

  get isEmpty(): boolean {
    return !this.node || (isScalar(this.node) && this.node.value === null);
  }

  get scalar(): string | number | undefined {
    const value = isScalar(this.node) ? this.node.value : undefined;
    return typeof value === "string" || typeof value === "number" ? value : undefined;
  }

  get span(): Span {
    return this.node && !this.isEmpty ? trim(this.source.text, spanOf(this.node)) : this.head;
  }

  /** Its key, or else its first line: short enough to underline. */
  get head(): Span {
    if (isScalar(this.pair?.key)) return spanOf(this.pair.key);
    if (!this.written) return this.parent?.head ?? { start: 0, end: 0 };
    const { start, end } = spanOf(this.written);
    const near = this.source.text.slice(start, Math.min(end, start + 200));
    return { start, end: start + lineEnd(near, 0) };
  }

  private get name(): string {
    return this.pair ? keyOf(this.pair) : this.parent ? `An item of ${this.parent.name}` : "A scorecard";
  }

  report(code: Code, message: string, span = this.head): void {
    this.source.problems.push(problem(code, span, message));
  }

  private expected(what: string): void {
    if (this.isEmpty) return;
    this.report(
      "field-invalid",
      `${this.name} must be ${what}, not "${clip(slice(this.source.text, this.span), 30)}".`,
    );
    this.unread();
  }

  /** Keeps what is written here, with its key, as an extra. */
  unread(): void {
    const { text, extras } = this.source;
    const value = this.written && spanOf(this.written);
    const span = trim(text, { start: this.head.start, end: Math.max(this.head.end, value?.end ?? 0) });
    extras.set(span.start, { value: slice(text, span), span });
  }

  private collect(map: YAMLMap, fields: Map<string, Cursor>, mergedFrom?: Cursor): void {
    const merges: Cursor[] = [];
    for (const pair of map.items) {
      const key = keyOf(pair);
      const field = new Cursor(this.source, (pair.value as Node | null) ?? undefined, this, pair, mergedFrom);
      // The parser joins such a comment to the key after it, which would then go unread.
      if (/^\/[/*]/.test(key) && isScalar(pair.key) && pair.key.type === "PLAIN")
        field.report("syntax-error", `${NO_SLASH_COMMENTS}.`);
      else if (key === MERGE) merges.push(...(isSeq(field.node) ? field.list() : [field]));
      else if (!fields.has(key)) fields.set(key, field);
      else if (!mergedFrom) field.report("syntax-error", `The key ${key} is here twice. Keep one.`);
    }
    for (const merge of merges) {
      if (!isMap(merge.node)) continue;
      this.source.merged.add(merge.node);
      this.collect(merge.node, fields, merge);
    }
  }

  entries(): Map<string, Cursor> {
    if (!this.fields) {
      this.fields = new Map();
      if (isMap(this.node)) this.collect(this.node, this.fields);
    }
    return this.fields;
  }

  /** Whether this is a mapping. Any other keys than these are reported. */
  is(keys: string[]): boolean {
    if (!isMap(this.node)) this.expected(`a mapping with the keys ${keys.join(", ")}`);
    for (const [key, field] of this.entries()) {
      if (keys.includes(key)) continue;
      field.reportUnknown(key, keys);
      field.unread();
    }
    return isMap(this.node);
  }

  private reportUnknown(key: string, known: string[]): void {
    const isVoid = this.isEmpty || (isSeq(this.node) && this.node.items.length === 0);
    const meant = isVoid ? undefined : misspeltKey(key, known);
    // What an anchor holds is read where it is used.
    const isScored = meant !== undefined || (!this.holdsAnchor && holdsScoredValue(this.node));
    const advice = meant ? `Write it as ${meant}.` : `The keys here are ${known.join(", ")}.`;
    const notRead = `The key "${clip(key, 40)}" is not read`;
    if (isScored) this.report("unreadable", `${notRead}, so the score leaves it out. ${advice}`);
    else this.report("unknown-key", `${notRead}. ${advice}`);
  }

  /** For a known key whose value is not of ours. */
  keepUnknown(advice: string): void {
    this.report("unknown-key", `The key "${this.name}" is not read. ${advice}`);
    this.unread();
  }

  private get holdsAnchor(): boolean {
    const { start, end } = this.written ? spanOf(this.written) : this.head;
    return [...this.source.targets.values()].some((node) => start <= spanOf(node).start && spanOf(node).start < end);
  }

  has(key: string): boolean {
    return this.entries().has(key);
  }

  get(key: string): Cursor {
    return this.entries().get(key) ?? new Cursor(this.source, undefined, this);
  }

  list(): Cursor[] {
    if (isSeq(this.node)) return this.node.items.map((item) => new Cursor(this.source, item as Node, this));
    this.expected("a list");
    return [];
  }

  /** The mappings in a list. */
  each(keys: string[]): Cursor[] {
    return this.list().filter((item) => item.is(keys));
  }

  /** A scalar as it was typed, so that `12`, `1.10` and an all-digit SHA stay text. */
  text(spell: (text: string) => string = (text) => text): Claim | undefined {
    if (!isScalar(this.node)) this.expected("text");
    if (!isScalar(this.node) || this.isEmpty) return undefined;
    const { value, source } = this.node as Scalar;
    return { value: spell(typeof value === "string" ? value : (source ?? String(value))), span: this.span };
  }

  flag(): boolean | undefined {
    const text = this.text()?.value ?? "";
    if (/^(true|yes|false|no)$/i.test(text)) return /^[ty]/i.test(text);
    if (isScalar(this.node)) this.expected("true or false");
    return undefined;
  }

  /** A user's text. The references in it are noted. */
  prose(): Claim | undefined {
    const claim = this.text((text) => text.trim());
    if (!claim || !/[:#]L?\d|https?:\/\//.test(claim.value)) return claim;
    const written = slice(this.source.text, claim.span);
    const searchable = written.startsWith('"')
      ? written.replace(/\\(u20[\da-f]{2}|.)/gis, (sequence) =>
          sequence === "\\\\" ? "\\\\" : " ".repeat(sequence.length),
        )
      : written;
    for (const mention of findMentions(searchable, claim.span.start)) {
      mention.place.path = mention.place.path.replace(/(?<=.)\/\//g, "/");
      this.source.mentions.set(mention.span.start, mention);
      this.source.scalars.set(mention, this);
    }
    return claim;
  }
}
