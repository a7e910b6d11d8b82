// Markdown's own structure, from Lezer, as a small tree of blocks.
import type { SyntaxNode } from "@lezer/common";
import { parser as commonMark, type InlineContext, Table } from "@lezer/markdown";
import type { Span } from "../../audit/model";
import { trim } from "../../audit/text";
import { linkEnd } from "../read-reference";

const OPEN_BRACKET = 91;
const DEEPEST_LIST = 8;

const parser = commonMark.configure([
  Table,
  {
    // Emphasis would eat the underscores in paths, and a typed `-` under a line is a new item, not a heading.
    remove: [
      "Emphasis",
      "Link",
      "Image",
      "LinkEnd",
      "Entity",
      "HardBreak",
      "HTMLTag",
      "LinkReference",
      "SetextHeading",
      "HTMLBlock",
    ],
    parseInline: [
      {
        name: "LinkWithBrackets",
        parse(context: InlineContext, next: number, position: number): number {
          const end = next === OPEN_BRACKET ? linkEnd(context.text, position - context.offset) : undefined;
          return end === undefined ? -1 : context.addElement(context.elt("Link", position, context.offset + end));
        },
      },
    ],
  },
]);

/** A run of inline text. */
export interface Inline extends Span {
  /** The end of each code span, by its start. */
  code: Map<number, number>;
}

export interface Item extends Span {
  /** The item's first paragraph, after the bullet. */
  line: Inline;
  /** What follows that paragraph inside the item. */
  blocks: Block[];
}

export type Block = Span &
  (
    | { type: "heading"; level: number; line: Inline }
    | { type: "paragraph"; line: Inline }
    | { type: "list"; items: Item[] }
    | { type: "table"; header: Inline[]; rows: (Span & { cells: Inline[] })[] }
    | { type: "example"; unclosed: boolean }
  );

const blank = (text: string): string => text.replace(/[^\n]/g, " ");

/**
 * The text with all that is not content blanked, at unchanged offsets: a BOM, carriage returns, front matter, comments.
 * A table's delimiter row is stretched over its trailing spaces, which Lezer does not accept.
 */
export function contentOf(text: string): string {
  return text
    .replace(/^\uFEFF|\r|\u00A0/g, " ")
    .replace(/^ ?--- *\n(?=[\w#"'-])[\s\S]{0,20000}?\n(?:---|\.\.\.) *(?=\n)/, (matter) =>
      /\*\*|^##/m.test(matter) ? matter : blank(matter),
    )
    .replace(/^ {0,3}<!--(?:(?!<!--)[\s\S]){0,100000}?-->/gm, blank)
    .replace(/^ {0,3}\|[-:| ]{1,2000}$/gm, (row) =>
      row
        .trimEnd()
        .replace("-", "-".repeat(1 + row.length - row.trimEnd().length))
        .padEnd(row.length),
    );
}

function childrenOf(node: SyntaxNode): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  for (let child = node.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

function inline(text: string, node: SyntaxNode, span: Span = { start: node.from, end: node.to }): Inline {
  return { ...trim(text, span), code: new Map(node.getChildren("InlineCode").map((code) => [code.from, code.to])) };
}

function itemOf(text: string, node: SyntaxNode, depth: number): Item {
  const [mark, first, ...rest] = childrenOf(node);
  const span = trim(text, { start: node.from, end: node.to });
  if (first?.name === "Paragraph")
    return { ...span, line: inline(text, first), blocks: blocksOf(text, rest, depth + 1) };
  const afterMark = mark?.to ?? span.end;
  const line = { start: afterMark, end: afterMark, code: new Map() };
  return { ...span, line, blocks: blocksOf(text, first ? [first, ...rest] : [], depth + 1) };
}

/** An empty cell has no node, so cells are taken from between the pipes. */
function cellsOf(text: string, row: SyntaxNode): Inline[] {
  const cells: Inline[] = [];
  let cell: SyntaxNode | undefined;
  for (const child of childrenOf(row)) {
    if (child.name === "TableCell") cell = child;
    else if (child.from > row.from) {
      cells.push(cell ? inline(text, cell) : { start: child.from, end: child.from, code: new Map() });
      cell = undefined;
    }
  }
  return cell ? [...cells, inline(text, cell)] : cells;
}

/** Markdown takes a line directly under a table for a row. With no pipe at its start, its author meant a paragraph. */
function tableOf(text: string, node: SyntaxNode): Block[] {
  const all = node
    .getChildren("TableRow")
    .map((row) => ({ ...trim(text, { start: row.from, end: row.to }), cells: cellsOf(text, row) }));
  const span = trim(text, { start: node.from, end: node.to });
  const isRow = (row: (typeof all)[number]): boolean =>
    text[span.start] === "|" ? text[row.start] === "|" : row.cells.length > 1;
  const rows = all.slice(0, all.findLastIndex(isRow) + 1);
  const head = node.getChild("TableHeader");
  const rest = all[rows.length] && { start: all[rows.length]?.start ?? 0, end: span.end };
  const table = trim(text, { start: span.start, end: rest?.start ?? span.end });
  return [
    { ...table, type: "table", header: head ? cellsOf(text, head) : [], rows },
    ...(rest ? [{ ...rest, type: "paragraph" as const, line: { ...rest, code: new Map() } }] : []),
  ];
}

function blockOf(text: string, node: SyntaxNode, depth: number): Block[] {
  const span = trim(text, { start: node.from, end: node.to });
  if (node.name.startsWith("ATXHeading")) {
    const [open, close] = node.getChildren("HeaderMark");
    const line = inline(text, node, { start: open?.to ?? node.from, end: close?.from ?? node.to });
    return [{ ...span, type: "heading", level: Number(node.name.slice(-1)), line }];
  }
  if (node.name.endsWith("List") && depth < DEEPEST_LIST) {
    return [{ ...span, type: "list", items: node.getChildren("ListItem").map((item) => itemOf(text, item, depth)) }];
  }
  if (node.name === "Table") return tableOf(text, node);
  if (node.name === "FencedCode")
    return [{ ...span, type: "example", unclosed: node.getChildren("CodeMark").length < 2 }];
  return node.name === "HorizontalRule" ? [] : [{ ...span, type: "paragraph", line: inline(text, node) }];
}

function blocksOf(text: string, nodes: SyntaxNode[], depth: number): Block[] {
  return nodes.flatMap((node) => blockOf(text, node, depth));
}

/** Takes the result of `contentOf`. */
export function parseBlocks(content: string): Block[] {
  // The parser is quadratic in the lists and quotes that one line opens, so it sees the rest as text.
  const shallow = content.replace(/^((?:[ \t]{0,80}(?:>|(?:[-*+]|\d{1,9}[.)])[ \t])){32}[ \t]{0,80})\S/gm, "$1x");
  return blocksOf(content, childrenOf(parser.parse(shallow).topNode), 0);
}

/** The matches of a global pattern in a span of the line, but for those that start in code. Offsets count from the span. */
export function matchesOutsideCode(text: string, line: Inline, span: Span, pattern: RegExp): RegExpExecArray[] {
  const code = [...line.code];
  let index = 0;
  return [...text.slice(span.start, span.end).matchAll(pattern)].filter((match) => {
    const start = span.start + match.index;
    while ((code[index]?.[1] ?? Infinity) <= start) index++;
    return (code[index]?.[0] ?? Infinity) > start;
  });
}

/** The items of the lists among the blocks, each followed by those nested in it. */
export function itemsOf(blocks: Block[]): Item[] {
  return blocks.flatMap((block) =>
    block.type === "list" ? block.items.flatMap((item) => [item, ...itemsOf(item.blocks)]) : [],
  );
}
