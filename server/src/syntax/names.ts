// Where a file defines each name, and where it reads it.
import { cached, memoize } from "../audit/memoize";
import { placeAssignments } from "./assignments";
import { type Import, type ImportSource, importsOf, isImport, loadedModule } from "./imports";
import { childIn, closest, type Node, walk } from "./node";
import { isScope, nameOf, qualifiersOf } from "./scopes";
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
  /** It makes a new name, and does not assign to one that is there. */
  isDeclaration: boolean;
  /** For an assignment to a name from outside its function, the home of that name. */
  outerHome?: Node;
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

/** What all the names of one pattern have in common. */
interface Pattern {
  statement: Node;
  home: Node;
  isParameter: boolean;
  isHoisted: boolean;
  isDeclaration: boolean;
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
  private readonly outerStatements: Node[] = [];
  private readonly assigned = new Set<Node>();
  private readonly defining = new Set<Node>();

  constructor(private readonly syntax: Syntax) {
    walk(syntax.root, (node) => this.visit(node));
    for (const namesakes of this.bindings.values()) placeAssignments(syntax, namesakes, this.outerStatements);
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

  /** Each name in a pattern. `outerValues` are the values of the patterns around it. */
  private bind(node: Node, outerValues: Node[], pattern: Pattern): void {
    const { language } = this.syntax;
    if (language.is("notNames", node)) return;
    const values = this.isTarget(node) ? [...outerValues, ...this.valuesBeside(node)] : outerValues;
    if (language.is("records", pattern.home)) {
      if (node.children.length === 0 || language.is("strings", node)) this.bindKey(node, values, pattern);
    } else if (node.children.length > 0) for (const part of this.assignedParts(node)) this.bind(part, values, pattern);
    else if (language.is("names", node) || language.is("memberNames", node)) this.bindName(node, values, pattern);
  }

  //   { a = 1 }    the target within: a
  //   a.b[c]       the start of the chain: a
  //   (a, b)       each part
  private assignedParts({ children }: Node): readonly Node[] {
    const targets = children.filter((child) => this.isTarget(child));
    if (targets.length > 0) return targets;
    const isChain = children
      .slice(1)
      .some((child) => child.type === "[" || this.syntax.language.is("accessors", child));
    return isChain ? children.slice(0, 1) : children;
  }

  private placed(name: Node, path: string[], values: Node[], pattern: Pattern): Placed {
    const { statement, home, isHoisted, isDeclaration } = pattern;
    const holdsFrom = isHoisted ? 0 : Math.max(name.end, ...values.map(({ end }) => end));
    return { path, name, node: statement, home, holdsFrom, isDeclaration };
  }

  /** A function or a class with a body is code of its own, and not a value to compare. */
  private addValue(placed: Placed, values: Node[]): void {
    const { syntax } = this;
    const [only, second] = values;
    const hasBody = only?.children.some((child) => syntax.language.is("blocks", child));
    if (only && !second && hasBody && isScope(syntax, only)) this.add({ ...placed, kind: "scope", scope: only });
    else this.add({ ...placed, kind: "value", values });
  }

  private bindKey(key: Node, values: Node[], pattern: Pattern): void {
    const path = [this.syntax.source(key).replace(/["']/g, "")];
    this.addValue({ ...this.placed(key, path, values, pattern), isDeclaration: true }, values);
  }

  private bindName(name: Node, values: Node[], pattern: Pattern): void {
    const { syntax } = this;
    const { path, next } = chainFrom(syntax, name);
    const placed = this.placed(name, path, values, pattern);
    const isUpdate = next?.type === "[" || values.some(({ type }) => UPDATE_OPERATOR.test(type));
    if (!isUpdate) (path.length === 1 ? this.defining : this.assigned).add(name);
    const [only, second] = values;
    const module = only && !second ? loadedModule(syntax, only) : undefined;
    if (module !== undefined)
      this.add({ ...placed, kind: "import", source: { module, members: this.isTarget(name) ? [] : path } });
    else if (pattern.isParameter) this.add({ ...placed, kind: "parameter", values });
    else if (isUpdate) this.add({ ...placed, kind: "update", values: [pattern.statement] });
    else this.addValue(placed, values);
  }

  private visitLeaf(leaf: Node): void {
    const { syntax } = this;
    const { language } = syntax;
    const isName = language.is("names", leaf);
    if (this.defining.has(leaf) || !(isName || language.is("memberNames", leaf))) return;
    const name = syntax.source(leaf);
    cached(this.references, name, () => []).push(leaf);
    if (isName && !isMember(syntax, leaf)) this.reads.set(leaf, this.assigned.has(leaf));
    if (language.data.mutators.includes(name) && isMember(syntax, leaf)) this.visitMutator(leaf);
  }

  /** The `add` of `a.b.add(c)`. */
  private visitMutator(method: Node): void {
    const { syntax } = this;
    const call = method.parent?.parent;
    const root = call && syntax.code.within(call)[0]?.node;
    if (!call || !root || syntax.beside(method, 1)?.type !== "(" || !syntax.language.is("names", root)) return;
    const path = chainFrom(syntax, root).path.slice(0, -1);
    const placed = { path, name: root, node: call, home: this.homeOf(call, false), holdsFrom: call.end };
    if (path.length > 0) this.add({ ...placed, isDeclaration: false, kind: "mutation", values: [call] });
  }

  /** One that holds in the whole of its function, class or file. */
  private declared(name: Node, path: string[], node: Node): Placed {
    return { path, name, node, home: this.homeOf(node, false), holdsFrom: 0, isDeclaration: true };
  }

  private visitImport(statement: Node): void {
    for (const { name, module, members, node } of importsOf(this.syntax, statement)) {
      if (name === undefined) this.wildcards.push({ module, members, node });
      else this.add({ ...this.declared(node, [name], statement), kind: "import", source: { module, members } });
    }
  }

  private visitScope(scope: Node): void {
    const { syntax } = this;
    const name = childIn(scope, "name");
    if (!name) return;
    this.defining.add(name);
    if (qualifiersOf(syntax, scope).length === 0)
      this.add({ ...this.declared(name, [nameOf(syntax, scope)], scope), kind: "scope", scope });
  }

  private visitTarget(target: Node, statement: Node): void {
    const { language } = this.syntax;
    const isDeclaration = language.is("declarations", target);
    const record = language.is("records", statement.parent) ? statement.parent : undefined;
    const home = record ?? this.homeOf(target, isDeclaration);
    const isHoisted = language.is("hoisted", target);
    this.bind(target, [], { statement, home, isParameter: false, isHoisted, isDeclaration });
  }

  /** Whether to look under the node. */
  private visit(node: Node): boolean {
    const { syntax } = this;
    const { language } = syntax;
    const parent = node.parent ?? node;
    if (language.is("notNames", node) || language.is("exports", node)) return false;
    if (isImport(syntax, node)) {
      this.visitImport(node);
      return false;
    }
    if (isScope(syntax, node)) this.visitScope(node);
    if (language.is("outerNames", node)) this.outerStatements.push(node);
    if (language.is("defaultExports", node)) this.addValue(this.declared(node, ["default"], parent), [node]);
    if (language.is("parameters", node))
      this.bind(node, [], { statement: node, home: parent, isParameter: true, isHoisted: true, isDeclaration: true });
    else if (this.isTarget(node) && !this.isWithinPattern(node)) this.visitTarget(node, parent);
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

export interface Read {
  path: string[];
  at: Node;
  /** `a` in `a.b = 1`, which does not read the other members. */
  isOnlyAssignedTo: boolean;
}

/** The names that some leaves read, each with its members. */
export function readsAmong(syntax: Syntax, leaves: Node[]): Read[] {
  const { reads } = namesOf(syntax);
  return leaves.flatMap((at) => {
    const isOnlyAssignedTo = reads.get(at);
    if (isOnlyAssignedTo === undefined) return [];
    return { path: chainFrom(syntax, at).path.slice(0, isOnlyAssignedTo ? -1 : undefined), at, isOnlyAssignedTo };
  });
}

export function bindingsAmong(syntax: Syntax, leaves: Node[]): Binding[] {
  const { bindings } = namesOf(syntax);
  const names = new Set(leaves.map((leaf) => syntax.source(leaf).replace(/["']/g, "")));
  const [first, last] = [leaves[0], leaves.at(-1)];
  return [...names]
    .flatMap((name) => bindings.get(name) ?? [])
    .filter(({ name }) => first && last && name.end > first.start && name.start < last.end);
}
