// Spells a file's code without what a formatter may change: layout, comments, quote style, and optional punctuation.
import type { Language } from "./language";
import { NO_CHILDREN, type Node } from "./node";
import { addWords, countWhile, GAP, type Token, TokenStream } from "./token-stream";

export interface CodeToken extends Token {
  node: Node;
}

/** The type of the leaves that a string's or a docstring's text is cut into. */
export const TEXT = "(text)";

const STRING_OPENING = /^(?<prefix>[a-z]*)(?<hashes>#*)(?<quote>"""|'''|["'`])/i;
const ESCAPED_QUOTE = /\\(["'\\])/g;
const QUOTED_SPACE = /^\W(" "|' ')\W$/;
const CLOSERS = new Set([")", "]", "}", ">"]);
const BRACES = new Set(["{", "}"]);

function spellNumber(written: string): string {
  const text = written.toLowerCase().replaceAll("_", "");
  return /^[\d.]*[.e][\d.e+-]*$/.test(text) ? `${Number(text)}f` : text;
}

export class Tokenizer {
  readonly code = new TokenStream<CodeToken>();
  /** The words of the comments. */
  readonly remarks = new TokenStream();
  readonly comments: Node[] = [];
  private readonly lineStarts = [0];

  constructor(
    private readonly text: string,
    private readonly language: Language,
  ) {
    for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) this.lineStarts.push(at + 1);
  }

  lineAt(offset: number): number {
    return countWhile(this.lineStarts, (start) => start <= offset);
  }

  private emit(node: Node, spelling: string): Node {
    this.code.add(spelling, (from, to) => {
      node.from = from;
      node.to = to;
      return { from, to, line: this.lineAt(node.start), node };
    });
    return node;
  }

  private piece(parent: Node, start: number, end: number, spelling: string, type = TEXT): Node {
    return this.emit({ type, field: null, parent, children: NO_CHILDREN, start, end, from: 0, to: 0 }, spelling);
  }

  private pieces(
    parent: Node,
    start: number,
    end: number,
    pattern: RegExp,
    spell: (text: string) => string,
    type?: string,
  ): Node[] {
    return [...this.text.slice(start, end).matchAll(pattern)].map(({ 0: text, index }) =>
      this.piece(parent, start + index, start + index + text.length, spell(text), type),
    );
  }

  /** A line at a time, so that lines of a long string can be cited. */
  private string(node: Node, isContinued: boolean): Node[] {
    const { language, text } = this;
    const opening = STRING_OPENING.exec(text.slice(node.start, Math.min(node.end, node.start + 300)));
    const { prefix = "", hashes = "", quote = "" } = opening?.groups ?? {};
    const [start, end] = [node.start + (opening?.[0].length ?? 0), node.end - quote.length - hashes.length];
    if (language.is("prose", node)) return this.pieces(node, start, end, /\S+/g, (word) => GAP + word);
    const kind = [...prefix.toLowerCase().replace(/[uf]/g, "")].sort().join("") + (quote === "`" ? quote : "");
    const mark = language.is("keys", node) ? GAP : isContinued && !kind ? "" : `${GAP}${kind}"`;
    const lines = (from: number, to: number): Node[] =>
      this.pieces(node, from, to, /[^\n]*\n|[^\n]+/g, (line) =>
        kind ? line : line.replace(ESCAPED_QUOTE, (pair, character) => (character === "\\" ? pair : character)),
      );
    const parts = [[this.piece(node, node.start, start, mark)]];
    let at = start;
    for (const inner of node.children.filter((child) => language.is("interpolations", child))) {
      parts.push(lines(at, inner.start), [this.visit(inner)]);
      at = inner.end;
    }
    return [...parts.flat(), ...lines(at, end), this.piece(node, end, node.end, "")];
  }

  private makesTuple(comma: Node): boolean {
    const { parent } = comma;
    return this.language.is("tuples", parent) && !parent?.children.some((each) => each.type === "," && each !== comma);
  }

  private isOptional(node: Node, next: Node | undefined): boolean {
    const { language } = this;
    if (language.is("spacers", node)) return QUOTED_SPACE.test(this.text.slice(node.start, node.end));
    if (node.type === "," && this.makesTuple(node)) return false;
    if (node.type === ",") return !next || CLOSERS.has(next.type) || language.is("optional", node);
    return language.is("optional", node) || (BRACES.has(node.type) && language.is("transparent", node.parent));
  }

  private children(node: Node): Node[] {
    const { language, text } = this;
    const kept: Node[] = [];
    let at = node.start;
    // A grammar hides some tokens, such as the `>` in Python's `{x:>4}`.
    const hidden = (end: number): void => {
      if (end > at && text.slice(at, end).trim())
        kept.push(...this.pieces(node, at, end, /[^\s\\]+/g, (word) => GAP + word, "(hidden)"));
    };
    node.children.forEach((child, index, all) => {
      hidden(child.start);
      at = child.end;
      if (language.is("comments", child)) {
        this.comments.push(child);
        addWords(this.remarks, text.slice(child.start, child.end), this.lineAt(child.start));
        return;
      }
      const next =
        child.type === ","
          ? all.slice(index + 1, index + 50).find((each) => !language.is("comments", each))
          : undefined;
      if (this.isOptional(child, next)) {
        child.children = NO_CHILDREN;
        child.from = child.to = this.code.text.length;
        kept.push(child);
      } else kept.push(this.visit(child, kept.length > 0 && language.is("concatenations", node)));
    });
    hidden(node.end);
    return kept;
  }

  /** Takes the comments out of the tree, and gives each node its extent in the code. */
  visit(node: Node, isContinued = false): Node {
    const { language } = this;
    const from = this.code.text.length;
    // In TypeScript, the keyword `string` has the type of a string.
    if (node.children.length > 0 && language.is("strings", node)) node.children = this.string(node, isContinued);
    else if (language.is("prose", node))
      node.children = this.pieces(node, node.start, node.end, /\S+/g, (word) => GAP + word);
    else if (node.children.length > 0) node.children = this.children(node);
    else if (node.parent && node.end > node.start) {
      const written = this.text.slice(node.start, node.end);
      this.emit(node, GAP + (language.is("numbers", node) ? spellNumber(written) : written));
    }
    node.from = from;
    node.to = this.code.text.length;
    return node;
  }
}
