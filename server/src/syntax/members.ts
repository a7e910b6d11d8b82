// The members of classes, records and modules.
import { definedIn, overlaps } from "./lookup";
import { type Binding, namesOf } from "./names";
import { contains, type Node } from "./node";
import type { Syntax } from "./syntax";

function onlyValueOf(binding: Binding): Node | undefined {
  if (binding.kind === "scope") return binding.scope;
  return binding.kind === "value" && binding.values.length === 1 ? binding.values[0] : undefined;
}

//   read          definition                 counts
//   LIMITS.a      LIMITS = { a: 1, b: 2 }    a: 1
//   LIMITS.a      LIMITS = { a: 1, ...b }    that, and the whole
//   LIMITS.c      LIMITS = { a: 1, b: 2 }    the whole
//   Limits.a      class Limits: a = 1        a = 1, and that Limits is a class
export function narrowed(syntax: Syntax, binding: Binding, read: string[]): Binding[] {
  const { language } = syntax;
  const [holder, rest] = [onlyValueOf(binding), read.slice(binding.path.length)];
  if (!holder || rest.length === 0) return [binding];
  if (language.is("classes", holder))
    return [binding, ...definedIn(syntax, holder, rest).filter(({ kind }) => kind !== "scope")];
  const members = language.is("records", holder) ? definedIn(syntax, holder, rest) : [];
  const hasSpread = holder.children.some((child) => language.is("spreads", child));
  return members.length === 0 || hasSpread ? [binding, ...members] : members;
}

/** What is set through the name of the record or the class that a key or a method belongs to. */
export function setFromOutside(syntax: Syntax, { home, path, kind }: Binding): Binding[] {
  const { language } = syntax;
  const { bindings } = namesOf(syntax);
  const [key = ""] = path;
  if (language.is("classes", home) && kind === "scope")
    return language.data.selfNames
      .flatMap((name) => bindings.get(name) ?? [])
      .filter((each) => each.path.length === 2 && each.path[1] === key && contains(home, each.node));
  if (!language.is("records", home)) return [];
  const holder = [...bindings.values()].flat().find((each) => onlyValueOf(each) === home);
  if (!holder) return [];
  const whole = [...holder.path, key];
  // `a["key"] = 1` and `a.update(key=1)` are known only as changes to `a`.
  const namesKey = ({ node }: Binding): boolean =>
    syntax.code.within(node).some((token) => syntax.source(token.node) === key);
  const later = (bindings.get(whole[0] ?? "") ?? []).filter(
    (each) => each.name.start >= home.end && contains(holder.home, each.name) && overlaps(each.path, whole),
  );
  return later.filter((each) =>
    each.kind === "update" || each.kind === "mutation" ? namesKey(each) : each.path.length === whole.length,
  );
}

function definedAtTop(syntax: Syntax, path: string[]): Binding[] {
  return definedIn(syntax, syntax.root, path).flatMap((binding) => narrowed(syntax, binding, path));
}

//   const A = 1        exports.A = 1        module.exports = { A: 1 }        const all = { A: 1 }; export default all
export function exportedAs(syntax: Syntax, path: string[]): Binding[] {
  const { language } = syntax;
  const throughObjects = language.data.modules.exportObjects.flatMap((written) => {
    const object = written.split(".");
    return definedAtTop(syntax, [...object, ...path]).flatMap((binding) => {
      if (binding.path.join(".") !== written) return binding;
      const value = onlyValueOf(binding);
      return value && language.is("names", value) ? definedAtTop(syntax, [syntax.source(value), ...path]) : [];
    });
  });
  return [...definedAtTop(syntax, path), ...throughObjects];
}

/** The `gate` of `module.exports = { gate }` or of `exports.gate = gate`, which passes it on and is no use of it. */
export function isOnlyExported(syntax: Syntax, leaf: Node): boolean {
  const { language } = syntax;
  const { exportObjects } = language.data.modules;
  return exportObjects.some((written) =>
    namesOf(syntax)
      .bindings.get(written.split(".")[0] ?? "")
      ?.some((binding) => {
        const value = onlyValueOf(binding);
        if (value === leaf.parent) return language.is("records", value);
        return (
          binding.path.join(".") === `${written}.${syntax.source(leaf)}` &&
          (value === leaf || leaf.parent === binding.node.children[0])
        );
      }),
  );
}
