// A syntax tree as plain objects, so that nothing has to be freed by hand.

export interface Node {
  type: string;
  /** Its field in its parent, if it has one. */
  field: string | null;
  parent: Node | undefined;
  children: readonly Node[];
  /** Offsets in the file. */
  start: number;
  end: number;
  /** Offsets in the file's code, as `TokenStream` spells it. */
  from: number;
  to: number;
}

/** Gives no tree for a file that is nested too deep. */
export type Parse = (grammar: string, text: string) => Promise<ParseResult | undefined>;

export interface ParseResult {
  root: Node;
  /** The parts that the grammar could not read. */
  errors: Node[];
}

export const NO_CHILDREN: readonly Node[] = [];

/** The node, then each around it. */
export function* upFrom(node: Node | undefined): Iterable<Node> {
  for (let each = node; each; each = each.parent) yield each;
}

export function closest(node: Node | undefined, test: (node: Node) => boolean): Node | undefined {
  for (let each = node; each; each = each.parent) if (test(each)) return each;
  return undefined;
}

export function contains(outer: Node, inner: Node): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

/** In order. `visit` returns false to leave out what is under a node. */
export function walk(node: Node, visit: (node: Node) => unknown): void {
  if (visit(node) !== false) for (const child of node.children) walk(child, visit);
}

/** Without looking under a node that passes the test, or that `skip` names. */
export function findAll(node: Node, test: (node: Node) => boolean, skip?: (node: Node) => boolean): Node[] {
  const found: Node[] = [];
  walk(node, (each) => {
    if (each !== node && skip?.(each)) return false;
    return !(test(each) && found.push(each));
  });
  return found;
}

export function childIn(node: Node, field: string): Node | undefined {
  return node.children.find((child) => child.field === field);
}
