// The state that the readers of a report's sections share.
import { type Audit, type Claim, emptyAudit, type Span } from "../../audit/model";
import { type Problem, problem } from "../../audit/problem";
import { groupSpan, slice, trim } from "../../audit/text";
import { clip } from "../../audit/values";
import { findMentions } from "../references";
import type { Layout } from "./layout";
import { findParts, type Parted, remarksAround } from "./parts";
import { WHOLE_SEARCH } from "./patterns";
import { readProse } from "./prose";
import type { Block, Item } from "./syntax";

export interface Match {
  groups: (string | undefined)[];
  span(group: number): Span;
  end: number;
}

/** Of a match that was made with the `d` flag on text that starts at `base`. */
export function matchOf(match: RegExpExecArray, base: number): Match {
  return { groups: match, span: (group) => groupSpan(match, group, base), end: base + match.index + match[0].length };
}

export class Reader {
  readonly audit: Audit = emptyAudit("markdown");
  readonly problems: Problem[] = [];
  readonly layout: Layout = {
    dialect: "first",
    bullet: "-",
    sections: {},
    criteria: new Map(),
    mechanisms: new Map(),
    ratings: new Map(),
    lists: new Map(),
    itemEnds: new Map(),
    claimItems: new Map(),
    stepRows: new Map(),
    marks: new Map(),
    gains: new Map(),
  };

  /** The fields of the header that have been read. */
  readonly headerFields = new Set<object>();

  constructor(readonly text: string) {}

  source(span: Span): string {
    return slice(this.text, span);
  }

  /** The pattern needs the `d` flag. */
  match(pattern: RegExp, span: Span): Match | undefined {
    const match = pattern.exec(this.source(span));
    return match ? matchOf(match, span.start) : undefined;
  }

  /** Reads a user's text, and notes the references in it. */
  prose(span: Span, read: (source: string) => string = readProse): string {
    const source = this.source(span);
    for (const mention of findMentions(source, span.start)) this.audit.mentions.push(mention);
    const search = this.match(WHOLE_SEARCH, span);
    if (search)
      this.unreadable(
        search.span(0),
        "evidence here, so it is not replayed",
        "an item of a rating's evidence, after a semicolon",
      );
    return read(source);
  }

  claim(span: Span): Claim {
    return { value: this.prose(span), span: trim(this.text, span) };
  }

  unreadable(span: Span, what: string, example: string): void {
    this.problems.push(
      problem(
        "unreadable",
        span,
        `"${clip(this.source(span), 40)}" cannot be read as ${what}. Write it as: ${example}`,
      ),
    );
  }

  /** Text that could not be read has no place in the model either. */
  unread(span: Span): void {
    this.audit.extras.push({ value: this.source(span), span });
  }

  remarks(spans: Span[]): void {
    for (const span of spans) this.audit.extras.push(this.claim(span));
  }

  /** All that the span says outside the parts is an extra. */
  remarksAround(span: Span, parts: Span[]): void {
    this.remarks(remarksAround(this.text, span, parts));
  }

  /** An extra, unless it is only punctuation. */
  remark(span: Span): void {
    this.remarksAround(span, []);
  }

  /** Finds the parts, and keeps the remarks around them as extras. */
  parts<Name extends string>(span: Span, patterns: Record<Name, RegExp | RegExp[]>): Parted<Name> {
    const parted = findParts(this.text, span, patterns);
    this.remarks(parted.remarks);
    return parted;
  }

  /** Text that has no place in the model. Its references are still checked, unless it is an example. */
  extra(block: Block): void {
    if (block.type === "list") {
      for (const item of block.items) this.extraItem(item);
      return;
    }
    if (block.type === "example" && block.unclosed) {
      const fence = { start: block.start, end: block.start + 3 };
      this.problems.push(
        problem("syntax-error", fence, "This code fence is never closed, so all that follows it is an example."),
      );
    }
    this.audit.extras.push(block.type === "example" ? { value: this.source(block), span: block } : this.claim(block));
  }

  extraItem(item: Item): void {
    this.audit.extras.push(this.claim(item.line));
    for (const block of item.blocks) this.extra(block);
  }

  /** The paragraphs among the blocks, as one text. The other blocks are extras. */
  paragraphs(blocks: Block[]): Claim | undefined {
    const claims = blocks.flatMap((block) => {
      if (block.type === "paragraph") return this.claim(block);
      this.extra(block);
      return [];
    });
    const [first] = claims;
    return first && { value: claims.map((claim) => claim.value).join("\n\n"), span: first.span };
  }
}
