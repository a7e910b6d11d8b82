// What an import statement brings in.
import { findAll, type Node } from "./node";
import type { Syntax } from "./syntax";

/** A module as it is written, and the names within it. Either may be the longer: `a.b` + `c`, or `a` + `b.c`. */
export interface ImportSource {
  module: string;
  members: string[];
}

export interface Import extends ImportSource {
  /** None for a wildcard. */
  name?: string;
  node: Node;
}

const ONLY_NAMES = /[\p{L}\p{N}_$]+/gu;

function unquoted(syntax: Syntax, node: Node): string {
  return syntax.source(node).replace(/^["'`]|["'`]$|\s/g, "");
}

function namesIn(syntax: Syntax, node: Node): string[] {
  return syntax.source(node).match(ONLY_NAMES) ?? [];
}

function itemOf(syntax: Syntax, node: Node, outer: ImportSource): Import {
  const { language } = syntax;
  const alias = node.children.find((child) => language.is("importAliases", child));
  const path =
    alias || node.children.some(({ field }) => field === "name")
      ? node.children.filter((child) => child !== alias && child.field !== null)
      : [node];
  // In a list, `self` is the module itself.
  const own = path.flatMap((each) => namesIn(syntax, each)).filter((name) => !language.data.selfNames.includes(name));
  const takesFirst = !alias && outer.module === "" && language.data.modules.bindsFirstName;
  const members = [...outer.members, ...(takesFirst ? own.slice(0, 1) : own)];
  return { module: outer.module, members, name: alias ? syntax.source(alias) : members.at(-1), node };
}

function importsUnder(syntax: Syntax, node: Node, outer: ImportSource): Import[] {
  const { language } = syntax;
  if (language.is("importNamespaces", node)) return [{ ...outer, name: syntax.source(node), node }];
  if (language.is("importWildcards", node))
    return [{ ...outer, members: [...outer.members, ...namesIn(syntax, node)], node }];
  if (language.is("importItems", node)) return [itemOf(syntax, node, outer)];
  const source = node.children.find((child) => language.is("importSources", child));
  // A source within a list is a further part of the path.
  const inner = !source
    ? outer
    : language.is("imports", node) || language.is("strings", source)
      ? { module: unquoted(syntax, source), members: [] }
      : { ...outer, members: [...outer.members, ...namesIn(syntax, source)] };
  const found = node.children.flatMap((child) => (child === source ? [] : importsUnder(syntax, child, inner)));
  const isBare = source && found.length === 0 && node.children.length === 1;
  return isBare ? [{ ...inner, name: packageName(inner.module), node }] : found;
}

/** With no name of its own, a package goes by the end of its path, less any version. */
function packageName(module: string): string | undefined {
  return module
    .replace(/\/v\d+$/, "")
    .split("/")
    .at(-1);
}

/** `export { a } from "b"` imports too. */
export function isImport({ language }: Syntax, node: Node): boolean {
  return language.is("imports", node) || node.children.some((child) => language.is("importSources", child));
}

export function importsOf(syntax: Syntax, statement: Node): Import[] {
  return importsUnder(syntax, statement, { module: "", members: [] });
}

/** The module of a value such as `require("./config")`. */
export function loadedModule(syntax: Syntax, value: Node): string | undefined {
  const { language } = syntax;
  const leaves = syntax.code
    .within(value)
    .slice(0, 8)
    .map(({ node }) => syntax.source(node));
  const callee = leaves.find((text) => text !== "await") ?? "";
  if (!language.data.modules.loaders.includes(callee) || !syntax.source(value).endsWith(")")) return undefined;
  const [argument, other] = findAll(value, (node) => language.is("strings", node));
  return argument && !other ? unquoted(syntax, argument) : undefined;
}
