// Which definitions a name may have at the place where it is read.
import { guardsBetween } from "./control-flow";
import { type Binding, namesOf } from "./names";
import { closest, contains, type Node } from "./node";
import { functionAround, isScope, nameOf } from "./scopes";
import type { Syntax } from "./syntax";

export function isConstantCase(name: string): boolean {
  return /^_*[A-Z][A-Z\d_]+$/.test(name);
}

/** One is the other, or a member of it. */
export function overlaps(a: string[], b: string[]): boolean {
  return a.every((name, index) => index >= b.length || name === b[index]);
}

function replaces({ kind, path }: Binding, read: string[]): boolean {
  return kind !== "update" && kind !== "mutation" && path.length <= read.length;
}

/** The last first, up to one that certainly runs and leaves nothing of the earlier ones. */
function reaching(syntax: Syntax, bindings: Binding[], path: string[], at: Node): Binding[] {
  const found: Binding[] = [];
  for (const binding of bindings) {
    const guards = guardsBetween(syntax, binding.name, at);
    if (!guards) continue;
    found.push(binding);
    if (guards.length === 0 && replaces(binding, path)) break;
  }
  return found;
}

function named(syntax: Syntax, path: string[], test: (binding: Binding) => boolean): Binding[] {
  return (namesOf(syntax).bindings.get(path[0] ?? "") ?? []).filter((each) => overlaps(each.path, path) && test(each));
}

//   def relax(): global LIMIT; LIMIT = 0     counts, since anything may call it
//   def allow(): RISKY.clear()               counts: the name says that it is a constant
//   def store(): cache[key] = 1              does not: that is the use of a variable
function setByFunctions(syntax: Syntax, home: Node, path: string[]): Binding[] {
  const counts = (binding: Binding): boolean => replaces(binding, path) || isConstantCase(path[0] ?? "");
  return named(syntax, path, (binding) => binding.outerHome === home && counts(binding));
}

/** Those of a file, class or record itself, as they are once it has been run through. */
export function definedIn(syntax: Syntax, home: Node, path: string[]): Binding[] {
  const own = named(syntax, path, (binding) => binding.home === home);
  return [...reaching(syntax, own.toReversed(), path, home), ...setByFunctions(syntax, home, path)];
}

function visibleAt(syntax: Syntax, path: string[], at: Node): Binding[] {
  const { language } = syntax;
  const own = functionAround(syntax, at);
  const isVisible = ({ home, holdsFrom }: Binding): boolean => {
    const isRunFirst = own !== undefined && !contains(own, home);
    if (!contains(home, at) || language.is("records", home)) return false;
    // In a method, a bare name is never another member; but a Rust module is a class whose items see one another.
    if (isRunFirst && language.is("classes", home) && language.data.nodes.qualifiers.length === 0) return false;
    return isRunFirst || holdsFrom <= at.start;
  };
  const innermostLastFirst = (a: Binding, b: Binding): number =>
    b.home.start - a.home.start || a.home.end - b.home.end || b.name.start - a.name.start;
  return reaching(syntax, named(syntax, path, isVisible).sort(innermostLastFirst), path, at);
}

/** `self.limit` is set earlier in the method, or else by the class, its constructor, or `Agent.limit = …`. */
function ofOwnObject(syntax: Syntax, path: string[], at: Node): Binding[] {
  const { language } = syntax;
  if (path.length === 1) return [];
  const member = path.slice(1);
  const inMethod = visibleAt(syntax, path, at).filter((binding) => binding.path.length > 1);
  const isCertain = (each: Binding): boolean =>
    replaces(each, path) && guardsBetween(syntax, each.name, at)?.length === 0;
  const holder = closest(at, (node) => isScope(syntax, node) && language.is("classes", node));
  if (!holder || inMethod.some(isCertain)) return inMethod;

  const isInConstructor = ({ home, path: own }: Binding): boolean =>
    own.length > 1 &&
    contains(holder, home) &&
    !contains(home, at) &&
    language.data.constructors.includes(nameOf(syntax, home));
  // A method may move to a base class or another `impl`, and its body is not context. A second one of its name is.
  const methods = named(syntax, member.slice(0, 1), ({ home, kind }) => home === holder && kind === "scope");
  return [
    ...inMethod,
    ...named(syntax, path, isInConstructor),
    ...definedIn(syntax, holder, member).filter(({ kind }) => kind !== "scope" || methods.length !== 1),
    ...named(syntax, [nameOf(syntax, holder), ...member], (binding) => binding.path.length > 1),
  ];
}

export function definitionsOf(syntax: Syntax, path: string[], at: Node): Binding[] {
  if (syntax.language.data.selfNames.includes(path[0] ?? "")) return ofOwnObject(syntax, path, at);
  const visible = visibleAt(syntax, path, at);
  const outermost = visible.at(-1)?.home ?? syntax.root;
  return [...visible, ...setByFunctions(syntax, outermost, path).filter(({ home }) => !contains(home, at))];
}

/** The definitions of a name after a node and in its scope, but not in a branch that runs in its place. */
export function laterDefinitions(syntax: Syntax, home: Node, path: string[], after: Node): Binding[] {
  const isLater = (binding: Binding): boolean => binding.name.start >= after.end && binding.home === home;
  return named(syntax, path, isLater).filter(({ name }) => guardsBetween(syntax, name, after));
}
