// Whether anything outside tests still uses what cited code defines.

import { join } from "shlex";
import { isDeadCode } from "../../syntax/dead-code";
import { languageOf } from "../../syntax/language";
import { isOnlyExported } from "../../syntax/members";
import { bindingsAmong, chainRoot, isMember, namesOf } from "../../syntax/names";
import { contains, type Node } from "../../syntax/node";
import { isInTest, isScope, nameNodeOf, nameOf, qualifiersOf, scopesAround } from "../../syntax/scopes";
import type { Syntax } from "../../syntax/syntax";
import { isAsLiveAs } from "../dead-files";
import { baseName } from "../entries";
import { planSearch } from "../search-command";
import type { Renames } from "./renames";
import type { Side } from "./side";
import { isCited, type Line, lineOf, type ParsedFile, type Reason, type Site } from "./site";

/** A function, a class or a constant. */
interface Subject {
  name: string;
  site: Site;
  node: Node;
  isMember: boolean;
  isFunction: boolean;
}

function subjectsOf(site: Site): Subject[] {
  const { syntax, leaves, first } = site;
  const { language } = syntax;
  const isHolder = (node: Node | undefined): boolean =>
    language.is("records", node) ||
    (node !== undefined &&
      language.is("classes", node) &&
      (language.data.nodes.qualifiers.length === 0 || !nameNodeOf(syntax, node)));
  const scopes = new Set([
    ...scopesAround(syntax, first),
    ...leaves.flatMap((leaf) =>
      leaf.field === "name" && leaf.parent && isScope(syntax, leaf.parent) ? leaf.parent : [],
    ),
  ]);
  const named = [...scopes].flatMap((node) => {
    const name = nameNodeOf(syntax, node);
    const holder = scopesAround(syntax, node)[1];
    const isMember =
      qualifiersOf(syntax, node).length > 0 ||
      isHolder(holder) ||
      isHolder(node.parent) ||
      isHolder(node.parent?.parent);
    return name ? { name: nameOf(syntax, node), site, node, isMember, isFunction: language.is("functions", node) } : [];
  });
  // Cited lines within a long constant, such as a schema, are used only through it.
  const holders = [...namesOf(syntax).bindings.values()]
    .flat()
    .filter(
      (each) =>
        each.home === syntax.root && each.kind === "value" && each.values.some((value) => contains(value, first)),
    );
  const others = [...new Set([...bindingsAmong(syntax, leaves), ...holders])].flatMap((binding) => {
    const {
      kind,
      path: [name = "", member],
      home,
      node,
      name: leaf,
    } = binding;
    const isShared = home === syntax.root || language.is("classes", home);
    const isNew = (isCited(site, leaf) || holders.includes(binding)) && !named.some((each) => each.name === name);
    return (kind === "value" || kind === "scope") && !member && isShared && isNew
      ? { name, site, node, isMember: isHolder(home), isFunction: kind === "scope" }
      : [];
  });
  return [...named, ...others].filter(({ name }) => !language.data.constructors.includes(name));
}

export function isLiveUse(syntax: Syntax, leaf: Node): boolean {
  return !isDeadCode(syntax, leaf) && !isOnlyExported(syntax, leaf);
}

//   check(path)                         a use of the function check, unless this file has a check of its own
//   paths.check(path)                   a use of it if `paths` is imported, and of any method check
//   from paths import check as ok       a use if `ok` is used; the import alone is none
function useIn(file: ParsedFile, subject: Subject): Line | undefined {
  const { syntax } = file;
  const { name } = subject;
  const { references, bindings } = namesOf(syntax);
  const isHome = file.path === subject.site.path;
  const hasOwn = !isHome && bindings.get(name)?.some(({ kind, home }) => kind !== "import" && home === syntax.root);
  const isOfModule = (leaf: Node): boolean => {
    const { nests, separator } = syntax.language.data.modules;
    const isPath = nests && separator !== "." && syntax.beside(leaf, -1)?.type === separator;
    return (
      isPath || (bindings.get(syntax.source(chainRoot(syntax, leaf)))?.some(({ kind }) => kind === "import") ?? false)
    );
  };
  const fits = (leaf: Node): boolean =>
    isMember(syntax, leaf)
      ? subject.isMember || isOfModule(leaf)
      : syntax.language.is("names", leaf) && !hasOwn && (isHome || !subject.isMember);
  const aliases = [...bindings].flatMap(([alias, [binding]]) =>
    alias !== name && binding?.kind === "import" && binding.source.members.at(-1) === name ? alias : [],
  );
  const leaves = [
    ...(references.get(name) ?? []).filter(fits),
    ...aliases.flatMap((alias) => references.get(alias) ?? []),
  ];
  const use = leaves.find((leaf) => !(isHome && contains(subject.node, leaf)) && isLiveUse(syntax, leaf));
  return use && lineOf(file, use);
}

async function firstUse(side: Side, paths: string[], subject: Subject): Promise<Line | undefined> {
  const live = paths.filter((path) => path !== subject.site.path && isAsLiveAs(path, subject.site.path));
  for await (const file of side.holding(live, subject.name)) {
    const use = file.syntax && useIn(file, subject);
    if (use) return use;
  }
  return undefined;
}

async function useInChangedFiles(side: Side, subject: Subject): Promise<Line | undefined> {
  return useIn(subject.site, subject) ?? firstUse(side, side.changedLike(subject.site.path), subject);
}

/** These files are the same in both trees, so the earlier one is searched: its results can be kept. */
async function useInOtherFiles(from: Side, subject: Subject): Promise<Line | undefined> {
  const plan = planSearch(
    join(["rg", "--files-with-matches", "--fixed-strings", "--word-regexp", "--regexp", subject.name]),
    ".",
  );
  const hits = typeof plan === "string" ? [] : await from.repository.search(plan, from.tree);
  const paths = hits
    .map(({ path }) => path)
    .filter((path) => !from.changed.has(path) && languageOf(path) === subject.site.syntax.language);
  return firstUse(from, paths, subject);
}

export async function lostUses(was: Site, from: Side, now: Site, to: Side, renames: Renames): Promise<Reason[]> {
  const present = subjectsOf(now);
  for (const old of subjectsOf(was)) {
    const subject =
      present.find(({ name }) => name === old.name) ?? present.find(({ name }) => name === renames.of(old.name));
    if (!subject || isInTest(was.syntax, old.node) || (await useInChangedFiles(to, subject))) continue;
    const use =
      (await useInChangedFiles(from, old)) ??
      (subject.name === old.name ? undefined : await useInOtherFiles(from, old));
    if (!use || (await useInOtherFiles(from, subject))) continue;
    const message = `Nothing ${subject.isFunction ? "calls" : "uses"} ${subject.name} any more`;
    const at = (await to.lineNear(from, use)) ?? lineOf(now, subject.node);
    return [{ message: `${message} (the last use was at ${baseName(use.path)}:${use.line})`, ...at, was: use }];
  }
  return [];
}

/** What the cited code defines, and nothing outside tests uses. */
export async function unusedNames(site: Site, side: Side): Promise<string[]> {
  const names = subjectsOf(site).map(async (subject) =>
    (await useInChangedFiles(side, subject)) || (await useInOtherFiles(side, subject)) ? [] : subject.name,
  );
  return (await Promise.all(names)).flat();
}
