// A source file as tree-sitter itself sees it, and the parts of it around a citation.
import { dirname, join } from "node:path";
import { Language, Parser } from "@vscode/tree-sitter-wasm";
import { dialectOf } from "./dialects";

const parsers = new Map();

export async function loadGrammars() {
  const folder = dirname(require.resolve("@vscode/tree-sitter-wasm"));
  await Parser.init({ locateFile: (name) => join(folder, name) });
  for (const grammar of ["python", "typescript", "tsx", "javascript", "go", "rust"])
    parsers.set(grammar, new Parser().setLanguage(await Language.load(join(folder, `tree-sitter-${grammar}.wasm`))));
}

/** The tree is freed afterwards, so no node may outlive the work. */
export function withTree(path, text, work) {
  const tree = parsers.get(dialectOf(path).grammar).parse(text);
  try {
    return work(tree.rootNode);
  } finally {
    tree.delete();
  }
}

export const parses = (path, text) => !dialectOf(path) || withTree(path, text, (root) => !root.hasError);
export const ancestors = (node) => (node ? [node, ...ancestors(node.parent)] : []);
export const holds = (outer, inner) => outer.startIndex <= inner.startIndex && inner.endIndex <= outer.endIndex;
export const wholeWord = (name) => new RegExp(`(?<![\\w$])${name.replaceAll("$", "\\$")}(?![\\w$])`, "g");
export const countOf = (name, text) => (text.includes(name) ? (text.match(wholeWord(name))?.length ?? 0) : 0);

const NOT_PRODUCT = /(^|[/_.-])(tests?|spec|examples?|docs?|fixtures?|testdata|benches|mocks?|samples?)([/_.-]|$)/i;
export const isProductCode = (path) => dialectOf(path) !== undefined && !NOT_PRODUCT.test(path);

function leavesOn(node, { start, end }) {
  if (node.endPosition.row < start - 1 || node.startPosition.row > end - 1 || /comment/.test(node.type)) return [];
  if (node.childCount > 0) return node.children.flatMap((child) => leavesOn(child, { start, end }));
  return node.startPosition.row >= start - 1 && node.text.trim() ? [node] : [];
}

/** The functions that hold the first or the last of some lines' code, outermost first. */
export function functionsAround(root, place) {
  const leaves = leavesOn(root, place);
  const { functions } = dialectOf(place.path);
  return [leaves[0], leaves.at(-1)].map((leaf) => ancestors(leaf).find(({ type }) => functions.includes(type)));
}

export class Scene {
  /** `files` is the text of every file with a dialect, by path. */
  constructor(root, place, files, random) {
    Object.assign(this, { root, place, files, random, path: place.path, dialect: dialectOf(place.path) });
    this.text = files.get(place.path);
    this.lines = this.text.split("\n");
    this.cited = this.lines.slice(place.start - 1, place.end).join("\n");
    this.leaves = leavesOn(root, place);
    this.first = this.leaves[0];
    this.around = ancestors(this.first);
    this.function = this.around.find((node) => this.is("functions", node));
    this.statements = this.first ? this.statementsAround() : [];
    /** The statement that the cited lines start in, if it is in a function's body. */
    this.opening = this.around.find(
      (node) => this.function && this.is("blocks", node.parent) && holds(this.function, node.parent),
    );
  }

  is(role, node) {
    const types = this.dialect[role];
    return node != null && (Array.isArray(types) ? types.includes(node.type) : Object.hasOwn(types, node.type));
  }

  pick(list) {
    return list[this.random(Math.max(1, list.length))];
  }

  isCited(node) {
    return node.endPosition.row >= this.place.start - 1 && node.startPosition.row <= this.place.end - 1;
  }

  statementsAround() {
    const isStatement = (node) => this.isCited(node) && !/comment/.test(node.type);
    const block = this.around.find((node) => this.is("blocks", node) && holds(node, this.leaves.at(-1)));
    return block.namedChildren.filter(isStatement);
  }

  /** The plain names that the cited lines read. */
  names() {
    const isRead = (leaf) =>
      leaf.type === "identifier" &&
      !/(\.|::)\s*$/.test(this.text.slice(Math.max(0, leaf.startIndex - 2), leaf.startIndex)) &&
      !ancestors(leaf).some(({ type }) => /^(type|type_annotation|attribute_item|type_arguments)$/.test(type));
    const isDefined = (leaf) =>
      ["name", "left", "pattern", "alias"].some((field) =>
        ancestors(leaf)
          .slice(1, 4)
          .some((node) => {
            const part = !/binary|comparison|boolean/.test(node.type) && node.childForFieldName(field);
            return part && holds(part, leaf);
          }),
      ) || ancestors(leaf).some((node) => /parameters?(_list)?$/.test(node.type) || this.is("imports", node));
    const defined = new Set(this.leaves.filter(isDefined).map(({ text }) => text));
    return [...new Set(this.leaves.filter(isRead).map(({ text }) => text))].filter(
      (name) => !defined.has(name) && !/^(self|cls|_)$/.test(name),
    );
  }

  /** `name = value` and the like under a node, where the name stands alone. */
  definitionsIn(node, role = "assignments") {
    const shapes = this.dialect[role];
    return node.descendantsOfType(Object.keys(shapes)).flatMap((each) => {
      const [name, value] = shapes[each.type].map((field) => each.childForFieldName(field));
      const isPlain = name && value && /^[\w$]+$/.test(name.text) && !this.is("functions", value);
      return isPlain && value.text !== this.dialect.nothing ? { name: name.text, value, node: each } : [];
    });
  }

  constantsIn(root) {
    const isNested = (node) => ancestors(node.parent).some((each) => each.parent && this.is("blocks", each));
    return this.definitionsIn(root).filter(({ node }) => !isNested(node));
  }

  startsLine(node) {
    return node !== undefined && this.lines[node.startPosition.row].slice(0, node.startPosition.column).trim() === "";
  }

  padOf(node) {
    return /^\s*/.exec(this.lines[node.startPosition.row])[0];
  }

  // An edit is the files that it writes, and how far it moves the cited lines if it leaves them whole.

  replace(node, text) {
    return { writes: { [this.path]: this.text.slice(0, node.startIndex) + text + this.text.slice(node.endIndex) } };
  }

  /** `row` counts from 0. */
  insert(row, lines, pad = "") {
    if (row >= this.place.start && row < this.place.end) return undefined;
    const text = this.lines.toSpliced(row, 0, ...lines.map((line) => pad + line)).join("\n");
    return { writes: { [this.path]: text }, shift: row < this.place.start ? lines.length : 0 };
  }

  /** Above the cited lines too, where those start with a comment. */
  insertBefore(node, lines) {
    if (!this.startsLine(node)) return undefined;
    return this.insert(Math.min(node.startPosition.row, this.place.start - 1), lines, this.padOf(node));
  }

  insertAfter(node, lines) {
    const { row, column } = node.endPosition;
    return this.insert(column === 0 ? row : row + 1, lines, this.padOf(node));
  }

  insertAfterImports(lines) {
    const last = this.root.namedChildren.findLast(
      (node) => this.is("imports", node) && node.endIndex < this.first.startIndex,
    );
    return last && this.insertAfter(last, lines);
  }

  /** Rewrites the whole statements that the cited lines are in. */
  wrap(rewrite) {
    const [first, last] = [this.statements[0], this.statements.at(-1)];
    if (!rewrite || !this.startsLine(first)) return undefined;
    const [top, bottom] = [first.startPosition.row, last.endPosition.row + (last.endPosition.column > 0 ? 1 : 0)];
    const lines = rewrite(this.lines.slice(top, bottom), this.padOf(first));
    return { writes: { [this.path]: this.lines.toSpliced(top, bottom - top, ...lines).join("\n") } };
  }

  /** The cited function's name, if nothing else in the repository is defined under it, and the other files that have it. */
  uniqueFunction() {
    const node = this.around.findLast((each) => this.is("functions", each));
    const name = node?.childForFieldName("name")?.text;
    if (!name || name.length < 8 || name.startsWith("__")) return undefined;
    const users = [...this.files].filter(
      ([path, text]) => dialectOf(path).family === this.dialect.family && countOf(name, text) > 0,
    );
    const definition = new RegExp(
      `(def|fn|function|func(?: \\([^)]*\\))?) ${name}\\b|^\\s*(async )?${name}\\(.*\\{$`,
      "gm",
    );
    const definitions = users.flatMap(([, text]) => text.match(definition) ?? []);
    return definitions.length === 1 && users.length < 12 ? { node, name, users } : undefined;
  }
}
