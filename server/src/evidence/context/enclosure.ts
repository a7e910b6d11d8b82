// What is around cited code: its functions and classes, their attributes, and the conditions that it runs under.
import { guardsOf } from "../../syntax/control-flow";
import { closest, type Node, upFrom } from "../../syntax/node";
import { attributesOf, isScope, nameOf, namePathOf, qualifiersOf, scopesAround } from "../../syntax/scopes";
import { GAP } from "../../syntax/token-stream";
import { type Renames, renamed } from "./renames";
import { differences, type Fact, lineOf, type Reason, reasonFor, type Site } from "./site";

/** The cited lines' two ends. A decorator at the end leads on to what it decorates. */
function endsOf({ syntax, first, last }: Site): Node[] {
  const { language } = syntax;
  const attribute = closest(last, (node) => language.is("attributes", node));
  const decorated = attribute?.parent?.children.find(
    (node) => node.start > attribute.start && !language.is("attributes", node),
  );
  return [first, last, ...(decorated && isScope(syntax, decorated) ? [decorated] : [])];
}

function scopeFacts(site: Site): Fact[] {
  const { syntax } = site;
  return endsOf(site).map((end) => {
    const scopes = scopesAround(syntax, end);
    const [inner] = scopes;
    const key = scopes.map((scope) => ["", ...qualifiersOf(syntax, scope), nameOf(syntax, scope)].join(GAP)).join("<");
    const name = inner ? namePathOf(syntax, inner).join(".") : "";
    const isNameless = inner && !nameOf(syntax, inner) && qualifiersOf(syntax, inner).length === 0;
    const label = !inner ? "the top of its file" : isNameless ? `a nameless function${name && ` in ${name}`}` : name;
    return { keys: [key], at: lineOf(site, inner ?? end), label };
  });
}

function guardFacts(site: Site): (Fact & { type: string })[] {
  const guards = [site.first, site.last].flatMap((end) => guardsOf(site.syntax, end));
  return guards
    .filter(
      (guard, index) =>
        index === guards.findIndex(({ node, signature }) => node === guard.node && signature === guard.signature),
    )
    .map(({ node, signature, label }) => ({ keys: [signature], at: lineOf(site, node), label, type: node.type }));
}

function attributeFacts(site: Site): Fact[] {
  const { syntax } = site;
  const around = new Set(endsOf(site).flatMap((end) => [...upFrom(end)]));
  // From within one decorator, those before it are the decorated node's too.
  const attributes = new Set([...around].flatMap((node) => attributesOf(syntax, node)));
  return [...attributes].map((node) => ({
    keys: [syntax.signatureOf([node]) || syntax.source(node)],
    at: lineOf(site, node),
    label: syntax.excerpt(node),
  }));
}

function describe(before: Fact | undefined, after: Fact | undefined, added: string, removed: string): string {
  if (!after) return `"${before?.label}" ${removed}`;
  const where = `at line ${after.at.line}`;
  if (!before) return `A new "${after.label}" ${where} ${added}`;
  return before.label === after.label
    ? `The "${after.label}" around this, ${where}, was edited`
    : `"${before.label}" around this is now "${after.label}", ${where}`;
}

export function enclosureChanges(was: Site, now: Site, renames: Renames): Reason[] {
  const [scope] = differences(renamed(scopeFacts(was), renames), scopeFacts(now));
  const guards = differences(
    renamed(guardFacts(was), renames),
    guardFacts(now),
    (old, fresh) => old.type === fresh.type,
  );
  const attributes = differences(renamed(attributeFacts(was), renames), attributeFacts(now));
  return [
    ...(scope
      ? [reasonFor(scope, now, `This was in ${scope.before?.label}, and is now in ${scope.after?.label}`)]
      : []),
    ...guards.map((each) =>
      reasonFor(each, now, describe(each.before, each.after, "encloses this", "no longer encloses this")),
    ),
    ...attributes.map((each) =>
      reasonFor(each, now, describe(each.before, each.after, "applies to this", "no longer applies to this")),
    ),
  ];
}

export function enclosureFacts(site: Site): Fact[] {
  return [...scopeFacts(site), ...guardFacts(site), ...attributeFacts(site)];
}
