// Whether what cited code defines is defined again after it.
import { laterDefinitions } from "../../syntax/lookup";
import { setFromOutside } from "../../syntax/members";
import { type Binding, bindingsAmong } from "../../syntax/names";
import { nameNodeOf, scopesAround } from "../../syntax/scopes";
import { type Definition, factOf, isLocal, opaqueFact } from "./definitions";
import { type Renames, renamed } from "./renames";
import { differences, isCited, lineOf, type Reason, reasonFor, type Site } from "./site";

/** What the cited lines define, and the functions and classes that they are a part of. */
export function definedBy({ syntax, leaves, first }: Site): Binding[] {
  const around = scopesAround(syntax, first).flatMap((scope) => {
    const name = nameNodeOf(syntax, scope);
    return name ? bindingsAmong(syntax, [syntax.beside(name, 0) ?? name]) : [];
  });
  const own = bindingsAmong(syntax, leaves).filter(({ kind }) => kind !== "mutation" && kind !== "update");
  return [...new Set([...own, ...around])];
}

/** In `{ safe: true, ...rest }`, the rest has the last word. */
function laterSpreads(site: Site, defined: Binding[]): Definition[] {
  const { syntax } = site;
  const records = new Map(defined.toReversed().map(({ home, path }) => [home, path.join(".")]));
  return [...records].flatMap(([record, name]) =>
    record.children
      .filter((child) => syntax.language.is("spreads", child) && child.start >= site.last.end)
      .map((spread) => {
        const fact = { keys: [syntax.signatureOf([spread])], at: lineOf(site, spread), label: syntax.excerpt(spread) };
        return { ...opaqueFact(name, fact), kind: "update" as const };
      }),
  );
}

export function redefinitionsOf(site: Site): Definition[] {
  const { syntax } = site;
  const { language } = syntax;
  const defined = definedBy(site).filter(({ path }) => !language.data.scratchNames.includes(path[0] ?? ""));
  const later = defined.flatMap((binding) => {
    const { home, path, kind, node, name } = binding;
    const own = laterDefinitions(syntax, home, path, kind === "scope" ? node : name);
    // `Agent.approve = …` replaces a member from outside its class.
    const holder = defined.find((each) => each.kind === "scope" && each.scope === home && language.is("classes", home));
    const outer = holder ? laterDefinitions(syntax, holder.home, [...holder.path, ...path], home) : [];
    const isReplacement = (other: Binding): boolean =>
      kind === "scope" ? other.path.length <= path.length : !isLocal(syntax, binding) || other.kind !== "mutation";
    return [...own.filter(isReplacement), ...outer, ...setFromOutside(syntax, binding)];
  });
  const definitions = [...new Set(later)]
    .filter(({ name }) => !isCited(site, name))
    .map((binding) => {
      const fact = factOf(site, binding, site.last);
      return { ...fact, keys: fact.keys.map((key) => `${fact.name} ${key.replace(site.path, "")}`) };
    });
  return [...definitions, ...laterSpreads(site, defined)];
}

export function redefinitions(was: Site, now: Site, renames: Renames): Reason[] {
  const changes = differences(
    renamed(redefinitionsOf(was), renames),
    redefinitionsOf(now),
    (old, fresh) => old.name === fresh.name,
  );
  return changes.flatMap((each) => (each.after ? reasonFor(each, now, describe(each.after, each.before)) : []));
}

function describe({ name, kind, label, at }: Definition, before: Definition | undefined): string {
  const isStep = kind === "mutation" || kind === "update";
  const value = kind === "scope" ? "" : `: ${label}`;
  return before
    ? `A later ${isStep ? "change to" : "definition of"} ${name} was edited, at line ${at.line}${value}`
    : `${name} is ${isStep ? "changed" : "defined again"} at line ${at.line}${value}`;
}
