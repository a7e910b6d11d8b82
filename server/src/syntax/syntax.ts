// A parsed file.
import { clip } from "../audit/values";
import type { Language } from "./language";
import type { Node, ParseResult } from "./node";
import { countWhile, type Extent, type LineRange, type TokenStream } from "./token-stream";
import { type CodeToken, Tokenizer } from "./tokenizer";

/** What a function's body is spelt as, where only the code around it is compared. */
const ELIDED = "{…}";

const UNGROUPED = ["transparent", "strings", "concatenations"] as const;

export class Syntax {
  readonly root: Node;
  readonly code: TokenStream<CodeToken>;
  readonly remarks: TokenStream;
  readonly comments: Node[];
  /** Each part that the grammar could not read, as its text. */
  readonly errors: string[];
  private readonly tokenizer: Tokenizer;

  constructor(
    readonly text: string,
    readonly language: Language,
    { root, errors }: ParseResult,
  ) {
    this.tokenizer = new Tokenizer(text, language);
    this.root = this.tokenizer.visit(root);
    ({ code: this.code, remarks: this.remarks, comments: this.comments } = this.tokenizer);
    this.errors = errors.map((node) => this.code.slice(node));
  }

  lineOf(node: Node): number {
    return this.tokenizer.lineAt(node.start);
  }

  lastLineOf(node: Node): number {
    const last = node.children.at(-1);
    return last ? this.lastLineOf(last) : this.tokenizer.lineAt(Math.max(node.start, node.end - 1));
  }

  source({ start, end }: { start: number; end: number }): string {
    return this.text.slice(start, end);
  }

  /** Short enough for a message. */
  excerpt(first: Node, last: Node = first, length = 60): string {
    return clip(this.source({ start: first.start, end: last.end }), length);
  }

  leavesOn(lines: LineRange): Node[] {
    return this.code.onLines(lines).map(({ node }) => node);
  }

  /** The token so many places after a leaf, or before it. */
  beside(leaf: Node, step: number): Node | undefined {
    const { tokens } = this.code;
    return tokens[countWhile(tokens, ({ node }) => node.start < leaf.start) + step]?.node;
  }

  /** A formatter adds and drops the braces of `|x| { x + 1 }`, so that block is an expression and not a body. */
  private isBody(node: Node): boolean {
    const { language } = this;
    if (!language.is("functions", node.parent) || !language.is("blocks", node)) return false;
    const hasOptionalBraces = language.is("transparent", node) && node.children[0]?.type === "{";
    return !hasOptionalBraces || node.children.filter(({ from, to }) => to > from).length > 1;
  }

  private spell(node: Node, extent: Extent, elidesBodies: boolean): string {
    const { language } = this;
    if (node.to <= extent.from || node.from >= extent.to) return "";
    if (node.children.length === 0)
      return this.code.slice({ from: Math.max(node.from, extent.from), to: Math.min(node.to, extent.to) });
    if (elidesBodies && this.isBody(node)) return ELIDED;
    const inner = node.children.map((child) => this.spell(child, extent, elidesBodies)).join("");
    const isAround = node.from <= extent.from && extent.to <= node.to;
    const isGroup = !isAround && !UNGROUPED.some((role) => language.is(role, node));
    return isGroup ? `\x01${inner}\x02` : inner;
  }

  /** The tokens of an extent, and how they nest within it. Equal shapes are the same code. */
  shapeOf(extent: Extent): string {
    return this.spell(this.root, extent, false);
  }

  /** The shape of some nodes, without the bodies of functions within them: those are code of their own. */
  signatureOf(nodes: readonly Node[]): string {
    return nodes.map((node) => this.spell(node, node, true)).join("");
  }
}
