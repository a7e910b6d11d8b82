// Functions and classes: their names, and the attributes on them.
import { memoize } from "../audit/memoize";
import { childIn, closest, findAll, type Node, upFrom, walk } from "./node";
import type { Syntax } from "./syntax";

export function isScope({ language }: Syntax, node: Node): boolean {
  // A keyword may share its type with the node that it starts, as `class` does.
  return node.children.length > 0 && (language.is("functions", node) || language.is("classes", node));
}

export function functionAround({ language }: Syntax, node: Node): Node | undefined {
  return closest(node.parent, (each) => language.is("functions", each));
}

/** Its own name, or that of what it is assigned to. */
export function nameNodeOf({ language }: Syntax, scope: Node): Node | undefined {
  const isTarget = (node: Node): boolean => language.is("targets", node) || language.is("declarations", node);
  const target = language.is("blocks", scope.parent) ? undefined : scope.parent?.children.find(isTarget);
  return (
    childIn(scope, "name") ?? (target?.children.length ? target.children.findLast(({ from, to }) => to > from) : target)
  );
}

export function nameOf(syntax: Syntax, scope: Node): string {
  const name = nameNodeOf(syntax, scope);
  return name ? syntax.source(name).replace(/["']/g, "") : "";
}

/** The types that a Go method or a Rust `impl` belongs to. */
export function qualifiersOf(syntax: Syntax, scope: Node): string[] {
  const { language } = syntax;
  return scope.children
    .filter((child) => language.is("qualifiers", child))
    .flatMap((child) => findAll(child, (node) => language.is("typeNames", node)).slice(0, 1))
    .map((node) => syntax.source(node));
}

/** The functions and classes around a node, innermost first. */
export function scopesAround(syntax: Syntax, node: Node): Node[] {
  return [...upFrom(node)].filter((each) => isScope(syntax, each));
}

/** Such as `Agent.run`, outermost first, without the functions that have no name. */
export function namePathOf(syntax: Syntax, scope: Node): string[] {
  return scopesAround(syntax, scope)
    .toReversed()
    .flatMap((each) => [...qualifiersOf(syntax, each), nameOf(syntax, each)])
    .filter(Boolean);
}

export const namedScopes = memoize((syntax: Syntax): Node[] => {
  const scopes: Node[] = [];
  walk(syntax.root, (node) => {
    if (isScope(syntax, node) && nameNodeOf(syntax, node)) scopes.push(node);
  });
  return scopes;
});

/** Those before it, and those within it that apply to it. */
export function attributesOf(syntax: Syntax, node: Node): Node[] {
  const { language } = syntax;
  const siblings = node.parent?.children ?? [];
  const attributes = node.children.filter(
    (child) => language.is("innerAttributes", child) || (isScope(syntax, node) && language.is("attributes", child)),
  );
  for (let at = siblings.indexOf(node) - 1; language.is("attributes", siblings[at]); at--)
    attributes.push(siblings[at] as Node);
  if (node.parent && isScope(syntax, node.parent)) return attributes.filter(({ parent }) => parent === node);
  const { directive } = language.data;
  const directives =
    !node.parent && directive ? syntax.comments.filter((each) => RegExp(directive).test(syntax.source(each))) : [];
  return [...attributes, ...directives];
}

export function isTestAttribute(syntax: Syntax, node: Node): boolean {
  const { language } = syntax;
  const { testAttribute } = language.data;
  const isAttribute = language.is("attributes", node) || language.is("innerAttributes", node);
  return isAttribute && testAttribute !== undefined && RegExp(testAttribute).test(syntax.source(node));
}

export function isInTest(syntax: Syntax, node: Node): boolean {
  return [...upFrom(node)].some((each) => attributesOf(syntax, each).some((mark) => isTestAttribute(syntax, mark)));
}
