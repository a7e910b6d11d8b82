// What has to hold for a piece of code to run.
import { closest, contains, findAll, type Node, upFrom } from "./node";
import type { Syntax } from "./syntax";

/** A condition, loop, `try` or `with`, as seen from one of its parts. */
export interface Guard {
  node: Node;
  /** The part that holds the code. */
  part: Node;
  signature: string;
  /** Such as `if allowed`. */
  label: string;
}

export function headerOf({ language }: Syntax, node: Node): Node[] {
  return node.children.filter((child) => child.to > child.from && !language.is("branches", child));
}

function isGuard({ language }: Syntax, node: Node): boolean {
  return (
    language.is("conditionals", node) ||
    node.children.some((child) => language.is("branches", child) || language.is("conditionOperators", child))
  );
}

/** A handler that no longer raises or returns lets the code after it run. */
function handlerSignature(syntax: Syntax, handler: Node): string {
  const { language } = syntax;
  const leaves = (node: Node): boolean => language.is("raises", node) || language.is("returns", node);
  const exits = findAll(handler, leaves, (node) => language.is("functions", node));
  return `${syntax.signatureOf(headerOf(syntax, handler))} ${exits.length > 0}`;
}

function guardOf(syntax: Syntax, node: Node, part: Node): Guard {
  const { language } = syntax;
  const header = headerOf(syntax, node);
  const isBranch = language.is("branches", part);
  const others = isBranch ? node.children.filter((child) => child !== part) : [];
  // An `elif` runs only where those before it did not.
  const earlier = others.filter(
    (child) => child.field !== null && child.field === part.field && child.start < part.start && isGuard(syntax, child),
  );
  const handlers = language.is("handlers", part) ? [] : others.filter((child) => language.is("handlers", child));
  const branch = isBranch ? (part.field ?? part.type) : "";
  const signature = [
    syntax.signatureOf(header),
    branch,
    ...(language.is("alternatives", part) ? earlier.map((child) => syntax.signatureOf(headerOf(syntax, child))) : []),
    ...handlers.map((handler) => handlerSignature(syntax, handler)),
  ].join("\n");
  const opening = header.filter(
    (child) => !others.some((other) => other.start < child.start && language.is("branches", other)),
  );
  const text = syntax.excerpt(node, opening.at(-1) ?? node).replace(/\s*[:{]$/, "");
  return { node, part, signature, label: part.field === "alternative" ? `else of ${text}` : text };
}

/** Innermost first, up to but not including `within`. */
export function guardsOf(syntax: Syntax, node: Node, within?: Node): Guard[] {
  const guards: Guard[] = [];
  for (const part of upFrom(node)) {
    const { parent } = part;
    if (!parent || parent === within) break;
    if (isGuard(syntax, parent)) guards.push(guardOf(syntax, parent, part));
  }
  return guards;
}

function partOf(outer: Node | undefined, node: Node): Node | undefined {
  return closest(node, ({ parent }) => parent === outer);
}

/**
 * The guards that `earlier` has and `later` has not. None at all where the two are in branches of which only one runs.
 *
 *   if a: EARLIER          if a: EARLIER         EARLIER
 *   LATER          [if a]  else: LATER    none   if a: LATER    []
 */
export function guardsBetween(syntax: Syntax, earlier: Node, later: Node): Guard[] | undefined {
  const { language } = syntax;
  const common = closest(earlier, (node) => contains(node, later));
  if (common === earlier) return [];
  const [own, other] = [partOf(common, earlier), partOf(common, later)];
  if (language.is("alternatives", own) && language.is("alternatives", other)) return undefined;
  const isOwnBranch = own && common && language.is("branches", own) && own.field !== other?.field;
  return [...guardsOf(syntax, earlier, common), ...(isOwnBranch ? [guardOf(syntax, common, own)] : [])].filter(
    ({ part }) => language.is("branches", part) || language.is("conditionals", part.parent) || part.field === "right",
  );
}
