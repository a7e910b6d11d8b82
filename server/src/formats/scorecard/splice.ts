// Changes to YAML or JSON text that leave every other byte, and every comment, where it is.
import {
  isCollection,
  isMap,
  isNode,
  isPair,
  isScalar,
  isSeq,
  type Node,
  parseDocument,
  type YAMLMap,
  type YAMLSeq,
} from "yaml";
import type { Edit } from "../../audit/editor";
import type { Span } from "../../audit/model";
import { Refusal } from "../../audit/refusal";
import { insert, lineEnd, lineStart, removeLines, replace, slice, trim } from "../../audit/text";
import { changedTail } from "../changed-tail";
import type { Cursor } from "./cursor";
import { commentsIn, spanOf } from "./parse";
import { type Data, printFlow, printItem, printPair, printScalar } from "./print";

type Collection = YAMLMap | YAMLSeq;

export class Splicer {
  constructor(
    private readonly text: string,
    private readonly json: boolean,
  ) {}

  /** A node or pair without the comments and blank lines that follow it. */
  private extent(part: unknown): Span {
    if (isPair(part)) {
      const key = this.extent(part.key);
      const value = isNode(part.value) ? this.extent(part.value) : key;
      return {
        start: key.start,
        end:
          value.end > value.start
            ? value.end
            : key.end + (/^\s*:/.exec(this.text.slice(key.end, key.end + 9))?.[0].length ?? 0),
      };
    }
    const span = trim(this.text, spanOf(part as Node));
    return isCollection(part) && !part.flow ? { ...span, end: this.extent(part.items.at(-1)).end } : span;
  }

  private indentAt(offset: number): string {
    return " ".repeat(this.text.slice(lineStart(this.text, offset), offset).replace("\uFEFF", "").length);
  }

  private inFlow(at: Cursor | undefined): boolean {
    return at !== undefined && ((isCollection(at.node) && at.node.flow === true) || this.inFlow(at.parent));
  }

  /** Comments inside text that is removed, each on a line of its own. */
  private comments(span: Span): string {
    return commentsIn(slice(this.text, span))
      .map((comment) => `\n${this.indentAt(span.start)}${comment.trimEnd()}`)
      .join("");
  }

  private appendToFlow(collection: Collection, content: string): Edit {
    const span = spanOf(collection);
    const last = collection.items.at(-1);
    if (!last) return insert(span.start + 1, isMap(collection) ? ` ${content} ` : content);
    const { start, end } = this.extent(last);
    const startsLine = this.text.slice(Math.max(span.start, lineStart(this.text, start)), start).trim() === "";
    return insert(end, `,${startsLine ? `\n${this.text.slice(lineStart(this.text, start), start)}` : " "}${content}`);
  }

  private appendToBlock(collection: Collection, print: (indent: string) => string): Edit {
    const first = isMap(collection) ? this.extent(collection.items[0]) : spanOf(collection);
    const indent = this.indentAt(first.start);
    return insert(lineEnd(this.text, this.extent(collection).end), `\n${indent}${print(indent)}`);
  }

  private mapAt(at: Cursor): YAMLMap {
    if (!isMap(at.node))
      throw new Refusal("That part of the scorecard is not a mapping. Fix the problems shown there first.");
    return at.node;
  }

  set(at: Cursor, key: string, value: Data): Edit[] {
    const map = this.mapAt(at);
    const field = at.get(key);
    const flow = this.inFlow(at);
    const flowPair = `${printFlow(key, this.json)}: ${printFlow(value, this.json)}`;
    const pair = map.items.find((each) => each === field.pair);
    if (!pair)
      return [
        flow ? this.appendToFlow(map, flowPair) : this.appendToBlock(map, (indent) => printPair(key, value, indent)),
      ];

    const old = field.written;
    if (isScalar(old) && typeof value !== "object" && spanOf(old).end > spanOf(old).start)
      return [this.setScalar(field, value)];
    const span = this.extent(pair);
    if (flow) return [replace(span, flowPair)];
    // A comment after the old value stays on the key's line.
    const trailing = this.text.slice(span.end, lineEnd(this.text, span.end));
    const printed = printPair(key, value, this.indentAt(span.start)).replace(/$/m, () => trailing);
    return [replace({ ...span, end: span.end + trailing.length }, printed + this.comments(span))];
  }

  /** Adds a key after the mapping's first. */
  setSecond(at: Cursor, key: string, value: Data): Edit[] {
    if (this.inFlow(at)) return this.set(at, key, value);
    const first = this.extent(this.mapAt(at).items[0]);
    const indent = this.indentAt(first.start);
    return [insert(lineEnd(this.text, first.end), `\n${indent}${printPair(key, value, indent)}`)];
  }

  /** Keeps the scalar's quotes. */
  setScalar(at: Cursor, value: Data): Edit {
    const span = this.extent(at.written);
    const old = slice(this.text, span);
    const staysPlain =
      isScalar(at.written) &&
      at.written.type === "PLAIN" &&
      typeof value === "string" &&
      /^(\d+-\d+(-\d+)?|[1-9]\d{0,8})$/.test(value);
    if (this.json) return replace(span, staysPlain && /^\d+$/.test(value) ? value : JSON.stringify(value));
    if (staysPlain) return replace(span, value);
    // Quotes that the old value needed say nothing of the author's taste.
    const isPlain = (each: Data): boolean => printScalar(each, this.inFlow(at.parent)) === each;
    if (/^["']/.test(old) && !isPlain(at.scalar) && isPlain(value)) return replace(span, String(value));
    if (typeof value === "string" && old.startsWith('"')) return replace(span, JSON.stringify(value));
    if (typeof value === "string" && old.startsWith("'") && !/\p{C}/u.test(value))
      return replace(span, `'${value.replaceAll("'", "''")}'`);
    const headerComment = /^[|>]\S*( +#.*)/.exec(old)?.[1] ?? "";
    return replace(span, printScalar(value, this.inFlow(at.parent)) + headerComment);
  }

  /** Changes a text that differs only at its end, and keeps the spelling of the rest. None where that would not read back. */
  setTail(at: Cursor, value: string): Edit | undefined {
    const { written, pair } = at;
    if (!isScalar(written) || written.anchor || !pair || typeof written.value !== "string") return undefined;
    const span = this.extent(written);
    const old = slice(this.text, span);
    const quote = /^["']/.exec(old)?.[0] ?? "";
    const tail = changedTail(old.slice(quote.length, old.length - quote.length), written.value.trimEnd(), value);
    if (!tail) return undefined;

    const flow = this.inFlow(at.parent);
    const isPlain = (text: string): boolean => !this.json && printScalar(text, flow) === text;
    const singleQuoted = (text: string): string => text.replaceAll("'", "''");
    const added =
      quote === '"' ? JSON.stringify(tail.added).slice(1, -1) : quote ? singleQuoted(tail.added) : tail.added;
    const spellings = [
      // Quotes that only the old end needed go with it.
      ...(quote && isPlain(value) && !isPlain(written.value) ? [tail.kept + tail.added] : []),
      ...(written.type !== "PLAIN" || isPlain(value) || !isPlain(written.value)
        ? [quote + tail.kept + added + quote]
        : []),
      ...(written.type === "PLAIN" ? [`"${tail.kept}${added}"`, `'${singleQuoted(tail.kept + added)}'`] : []),
    ];
    const indent = this.indentAt(this.extent(pair).start);
    const spelling = spellings.find((each) => {
      const document = parseDocument(flow ? `{ key: ${each} }` : `${indent}key: ${each}\n`);
      return document.errors.length === 0 && String(document.get("key")).trim() === value;
    });
    return spelling === undefined ? undefined : replace(span, spelling);
  }

  append(at: Cursor, key: string, value: Data): Edit[] {
    const { node, isEmpty } = at.get(key);
    if (!isEmpty && !isSeq(node)) throw new Refusal(`${key} is not a list. Fix that first.`);
    if (!isSeq(node) || (node.items.length === 0 && !this.inFlow(at))) return this.set(at, key, [value]);
    if (node.flow) return [this.appendToFlow(node, printFlow(value, this.json))];
    const last = node.items.at(-1);
    return [this.appendToBlock(node, (indent) => printItem(value, indent, isMap(last) && !last.flow))];
  }

  /** Removes a mapping's pair or a list's item. */
  remove(at: Cursor): Edit[] {
    const { parent } = at;
    const collection = parent?.node;
    const part = at.pair ?? at.written;
    const index = isCollection(collection) ? (collection.items as unknown[]).indexOf(part) : -1;
    if (!parent || !isCollection(collection) || index < 0) return [];
    const [previous, next] = [collection.items[index - 1], collection.items[index + 1]];
    const span = this.extent(part);
    const keeping = (removed: Span): Edit => {
      const comments = this.comments(removed);
      return replace(removed, comments && `${comments}\n${this.indentAt(span.start)}`);
    };

    if (collection.flow) {
      if (previous) return [keeping({ start: this.extent(previous).end, end: span.end })];
      return [
        keeping(
          next
            ? { ...span, end: this.extent(next).start }
            : { start: spanOf(collection).start + 1, end: spanOf(collection).end - 1 },
        ),
      ];
    }
    if (!previous && !next && parent.parent && parent.pair)
      return this.set(parent.parent, String(parent.pair.key), isSeq(collection) ? [] : {});
    // The first key of a list item shares its line with the dash.
    if (isMap(collection) && !previous && next) return [keeping({ ...span, end: this.extent(next).start })];
    const start = isSeq(collection) ? this.dashBefore(span.start) : span.start;
    const whole = { start, end: lineEnd(this.text, span.end) };
    return [{ ...removeLines(this.text, whole), text: this.comments(whole) }];
  }

  private dashBefore(offset: number): number {
    for (let start = lineStart(this.text, offset); start > 0; start = lineStart(this.text, start - 1)) {
      const dash = /^\s*-/.exec(this.text.slice(start, Math.min(offset, start + 200)));
      if (dash) return start + dash[0].length - 1;
    }
    return offset;
  }
}
