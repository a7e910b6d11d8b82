// Where a file defines each name, and where it reads it.
import { cached, memoize } from "../audit/memoize";
import { type Import, type ImportSource, importsOf, loadedModule } from "./imports";
import { childIn, closest, type Node, walk } from "./node";
import { isScope, qualifiersOf } from "./scopes";
import type { Syntax } from "./syntax";

interface Placed {
  /** `a.b` for `a.b = 1`. */
  path: string[];
  /** The name itself, and all that defines it. */
  name: Node;
  node: Node;
  /** Where the name can be seen: a block, a function, a class, a record or the file. */
  home: Node;
  /** The offset from which it holds. */
  holdsFrom: number;
}

export type Binding = Placed &
  (
    | { kind: "scope"; scope: Node }
    | { kind: "import"; source: ImportSource }
    /** An `update` keeps some of the earlier value, as `+=`, `a[0] =` and `a.add(b)` do. */
    | { kind: "value" | "parameter" | "update" | "mutation"; values: Node[] }
  );

export interface Names {
  /** By the first name of their path, in file order. */
  bindings: Map<string, Binding[]>;
  wildcards: Import[];
  /** The tokens that read a name or a member. */
  references: Map<string, Node[]>;
  /** Of those, the ones that start a read, each with whether its last member is only assigned to. */
  reads: Map<Node, boolean>;
}

const UPDATE_OPERATOR = /^(?:[-+*/%&|^<>@?]+=|\+\+|--)$/;

const NOT_VALUES = ["notNames", "branches", "attributes"] as const;

export function isMember(syntax: Syntax, leaf: Node): boolean {
  return syntax.language.is("accessors", syntax.beside(leaf, -1));
}

/** `config` for the `steps` in `config.limits.steps`. */
export function chainRoot(syntax: Syntax, leaf: Node): Node {
  let root = leaf;
  while (isMember(syntax, root)) root = syntax.beside(root, -2) ?? syntax.root;
  return root;
}

/** The leaf and the members after it, as in `config.limits.steps`, and the token after those. */
export function chainFrom(syntax: Syntax, leaf: Node): { path: string[]; next: Node | undefined } {
  const path = [syntax.source(leaf)];
  for (let step = 1; ; step += 2) {
    const [next, member] = [syntax.beside(leaf, step), syntax.beside(leaf, step + 1)];
    if (!member || !syntax.language.is("accessors", next)) return { path, next };
    path.push(syntax.source(member));
  }
}

class Collector implements Names {
  readonly bindings = new Map<string, Binding[]>();
  readonly wildcards: Import[] = [];
  readonly references = new Map<string, Node[]>();
  readonly reads = new Map<Node, boolean>();
  private readonly assigned = new Set<Node>();
  private readonly defining = new Set<Node>();

  constructor(private readonly syntax: Syntax) {
    walk(syntax.root, (node) => this.visit(node));
  }

  private add(binding: Binding): void {
    cached(this.bindings, binding.path[0] ?? "", () => []).push(binding);
  }

  private homeOf(node: Node, isInBlock: boolean): Node {
    const { syntax } = this;
    const { language } = syntax;
    const isHome = (each: Node): boolean =>
      isScope(syntax, each) ||
      (isInBlock && language.is("blocks", each) && !(each.parent && isScope(syntax, each.parent)));
    return language.is("records", node.parent) ? (node.parent as Node) : (closest(node.parent, isHome) ?? syntax.root);
  }

  private isTarget(node: Node): boolean {
    return this.syntax.language.is("targets", node) || this.syntax.language.is("declarations", node);
  }

  /** The siblings that give a target its value. */
  private valuesBeside(target: Node): Node[] {
    const { language } = this.syntax;
    const siblings = target.parent?.children ?? [];
    // Keywords and punctuation are spelt as their type.
    const isValue = (node: Node): boolean =>
      UPDATE_OPERATOR.test(node.type) ||
      ((node.children.length > 0 || node.field !== null || language.is("names", node)) &&
        this.syntax.source(node) !== node.type) ||
      node.field === "value" ||
      node.field === "right";
    return siblings.filter(
      (node) => isValue(node) && !this.isTarget(node) && !NOT_VALUES.some((role) => language.is(role, node)),
    );
  }

  /** Each name in a pattern. `outer` are the values of the patterns around it. */
  private bind(
    node: Node,
    statement: Node,
    outer: Node[],
    place: { home: Node; isParameter: boolean; isHoisted: boolean },
  ): void {
    const { syntax } = this;
    const { language } = syntax;
    if (language.is("notNames", node)) return;
    const values = this.isTarget(node) ? [...outer, ...this.valuesBeside(node)] : outer;
    const isKey = language.is("records", place.home);
    if (node.children.length > 0 && !(isKey && language.is("strings", node))) {
      const nested = node.children.filter((child) => this.isTarget(child));
      // In `a.b[c]`, only `a` starts what is assigned to.
      const isChain = node.children.some(
        (child, index) => index > 0 && (child.type === "[" || language.is("accessors", child)),
      );
      const parts = nested.length > 0 ? nested : isChain ? node.children.slice(0, 1) : node.children;
      if (!isKey) for (const part of parts) this.bind(part, statement, values, place);
      return;
    }
    if (!isKey && !language.is("names", node) && !language.is("memberNames", node)) return;
    const { path, next } = isKey
      ? { path: [syntax.source(node).replace(/["']/g, "")], next: undefined }
      : chainFrom(syntax, node);
    const isUpdate = next?.type === "[" || values.some(({ type }) => UPDATE_OPERATOR.test(type));
    if (!isUpdate && !isKey) (path.length === 1 ? this.defining : this.assigned).add(node);
    const holdsFrom = place.isHoisted ? 0 : Math.max(node.end, ...values.map(({ end }) => end));
    const placed = { path, name: node, node: statement, home: place.home, holdsFrom };
    const [only] = values;
    const module = only && values.length === 1 && !isKey ? loadedModule(syntax, only) : undefined;
    if (module !== undefined)
      this.add({ ...placed, kind: "import", source: { module, members: this.isTarget(node) ? [] : path } });
    else if (
      only &&
      values.length === 1 &&
      !place.isParameter &&
      isScope(syntax, only) &&
      only.children.some((child) => language.is("blocks", child))
    )
      this.add({ ...placed, kind: "scope", scope: only });
    else
      this.add({
        ...placed,
        kind: place.isParameter ? "parameter" : isUpdate ? "update" : "value",
        values: isUpdate ? [statement] : values,
      });
  }

  private visitLeaf(leaf: Node): void {
    const { syntax } = this;
    const { language } = syntax;
    const isName = language.is("names", leaf);
    if (this.defining.has(leaf) || !(isName || language.is("memberNames", leaf))) return;
    const name = syntax.source(leaf);
    cached(this.references, name, () => []).push(leaf);
    if (isName && !isMember(syntax, leaf)) this.reads.set(leaf, this.assigned.has(leaf));
    const call = language.data.mutators.includes(name) && isMember(syntax, leaf) ? leaf.parent?.parent : undefined;
    const root = call && syntax.code.within(call)[0]?.node;
    if (!call || !root || syntax.beside(leaf, 1)?.type !== "(" || !language.is("names", root)) return;
    const path = chainFrom(syntax, root).path.slice(0, -1);
    if (path.length > 0)
      this.add({
        kind: "mutation",
        path,
        name: root,
        node: call,
        values: [call],
        home: this.homeOf(call, false),
        holdsFrom: call.end,
      });
  }

  private visit(node: Node): boolean {
    const { syntax } = this;
    const { language } = syntax;
    if (language.is("notNames", node) || language.is("exports", node)) return false;
    if (language.is("imports", node)) {
      for (const { name, module, members, node: item } of importsOf(syntax, node)) {
        const placed = { name: item, node, home: this.homeOf(node, false), holdsFrom: 0 };
        if (name === undefined) this.wildcards.push({ module, members, node: item });
        else this.add({ ...placed, path: [name], kind: "import", source: { module, members } });
      }
      return false;
    }
    const name = isScope(syntax, node) ? childIn(node, "name") : undefined;
    if (name) {
      this.defining.add(name);
      const placed = { path: [syntax.source(name)], name, node, home: this.homeOf(node, false), holdsFrom: 0 };
      if (qualifiersOf(syntax, node).length === 0) this.add({ ...placed, kind: "scope", scope: node });
    }
    const statement = node.parent ?? node;
    if (language.is("parameters", node))
      this.bind(node, node, [], { home: statement, isParameter: true, isHoisted: true });
    else if (this.isTarget(node) && !this.isWithinPattern(node)) {
      const home = language.is("records", statement.parent)
        ? (statement.parent as Node)
        : this.homeOf(node, language.is("declarations", node));
      this.bind(node, statement, [], { home, isParameter: false, isHoisted: language.is("hoisted", node) });
    }
    if (node.children.length === 0) this.visitLeaf(node);
    return true;
  }

  /** Such a target was bound with the pattern or the parameters around it. */
  private isWithinPattern(target: Node): boolean {
    const { language } = this.syntax;
    const outer = closest(
      target.parent,
      (node) =>
        this.isTarget(node) ||
        language.is("parameters", node) ||
        language.is("blocks", node) ||
        language.is("records", node),
    );
    return outer !== undefined && (this.isTarget(outer) || language.is("parameters", outer));
  }
}

export const namesOf = memoize((syntax: Syntax): Names => new Collector(syntax));

/** The names that some leaves read, each with its members. */
export function readsAmong(syntax: Syntax, leaves: Node[]): { path: string[]; at: Node }[] {
  const { reads } = namesOf(syntax);
  return leaves
    .filter((leaf) => reads.has(leaf))
    .map((at) => ({ path: chainFrom(syntax, at).path.slice(0, reads.get(at) ? -1 : undefined), at }));
}

export function bindingsAmong(syntax: Syntax, leaves: Node[]): Binding[] {
  const { bindings } = namesOf(syntax);
  const names = new Set(leaves.map((leaf) => syntax.source(leaf).replace(/["']/g, "")));
  const [first, last] = [leaves[0], leaves.at(-1)];
  return [...names]
    .flatMap((name) => bindings.get(name) ?? [])
    .filter(({ name }) => first && last && name.end > first.start && name.start < last.end);
}
