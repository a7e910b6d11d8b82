// Cited code and its context as text that needs no earlier version to compare with. It is the same after the code
// has moved or been formatted, and differs wherever `contextChanges` would find a reason.

import type { Place } from "../../audit/model";
import { languageOf } from "../../syntax/language";
import { closest, type Node } from "../../syntax/node";
import { namePathOf } from "../../syntax/scopes";
import type { Syntax } from "../../syntax/syntax";
import type { Extent, LineRange, TokenStream } from "../../syntax/token-stream";
import { isDead, isProse } from "../dead-files";
import { baseName } from "../entries";
import { syntaxOf } from "../parsed";
import { wordsOf } from "../reformatted";
import type { Hit, Repository, Tree } from "../repository";
import type { SourceText } from "../source-text";
import { armsBefore } from "./earlier-arms";
import { enclosureFacts } from "./enclosure";
import { exitsBefore } from "./exits";
import { keysSetAgain, nearestText } from "./neighbours";
import { definitionsRead } from "./reads";
import { redefinitionsOf } from "./redefinitions";
import { Side } from "./side";
import { type Fact, type Site, siteOf } from "./site";
import { unusedNames } from "./uses";

function wordsOn(stream: TokenStream, lines: LineRange): string {
  return stream.slice(stream.extentOf(lines) ?? { from: 0, to: 0 });
}

async function contextOf(site: Site, repository: Repository, tree: Tree): Promise<unknown[]> {
  const entries = await tree.entries();
  const sideWith = (paths: Iterable<string>): Side =>
    new Side(repository, tree, entries, new Set([...paths].filter(languageOf)));
  const keys = (facts: Fact[]): string[] => facts.map(({ keys: [key = ""] }) => key.replace(site.path, "")).sort();
  const reads = await definitionsRead(sideWith(entries.keys()), site);
  return [
    keys(enclosureFacts(site)),
    keys(armsBefore(site)),
    keys(exitsBefore(site)),
    [...reads].map(([name, definitions]) => [name, keys(definitions)]),
    keys(redefinitionsOf(site)),
    await unusedNames(site, sideWith(tree.unsaved)),
  ];
}

export async function codePrint(repository: Repository, tree: Tree, place: Place, file: SourceText): Promise<unknown> {
  if (isProse(place.path)) return wordsOn(wordsOf(file), place);
  const syntax = await syntaxOf(repository, place.path, file);
  if (!syntax) {
    const around = { start: nearestText(file, place.start - 1, -1), end: nearestText(file, place.end + 1, 1) };
    const lines = file.slice({ ...around, start: Math.max(1, around.start) }).flatMap((line) => line.trimEnd() || []);
    return [...lines, ...keysSetAgain(file, place).map(({ text }) => text)];
  }
  const [extent, site] = [syntax.code.extentOf(place), siteOf(place, syntax, undefined)];
  if (!extent || !site) return [wordsOn(syntax.remarks, place)];
  return [syntax.shapeOf(extent), syntax.errors.length, ...(await contextOf(site, repository, tree))];
}

/** A formatter splits and joins lines, so a line of code counts as its statements, without a body that comes later. */
function statementsOn(syntax: Syntax, lines: LineRange): Extent[] {
  const isBlock = (node: Node): boolean => syntax.language.is("blocks", node);
  const extents: Extent[] = [];
  for (const leaf of syntax.leavesOn(lines)) {
    const statement = closest(leaf, ({ parent }) => !parent?.parent || isBlock(parent));
    const isPunctuation = statement === leaf && /^\W+$/.test(leaf.type);
    if (!statement || isPunctuation || leaf.from < (extents.at(-1)?.to ?? 0)) continue;
    const body = statement.children.find((child) => isBlock(child) && child.from > leaf.from);
    extents.push({ from: statement.from, to: body?.from ?? statement.to });
  }
  return extents;
}

/** From the start of its first statement to the end of its last. */
export async function statementsAround(repository: Repository, place: Place, file: SourceText): Promise<Place> {
  const syntax = await syntaxOf(repository, place.path, file);
  const lines = syntax ? statementsOn(syntax, place).map((each) => syntax.code.linesOf(each)) : [];
  if (lines.length === 0) return place;
  return {
    ...place,
    start: Math.min(...lines.map(({ start }) => start)),
    end: Math.max(...lines.map(({ end }) => end)),
  };
}

/** An equal line elsewhere is another hit. A function or class says where it is, and outlives its file's name. */
function homeOf(path: string, syntax: Syntax, statement: Extent): string {
  const [first] = syntax.code.within(statement);
  return (first && namePathOf(syntax, first.node).join(".")) || baseName(path);
}

/** Each print comes after its place, which hits in one statement share. */
async function hitPrints(repository: Repository, tree: Tree, { path, line, text }: Hit): Promise<[string, string][]> {
  if (!line) return [[path, path]];
  const file = await tree.file(path);
  const syntax = file.kind === "text" ? await syntaxOf(repository, path, file) : undefined;
  const statements = syntax ? statementsOn(syntax, { start: line, end: line }) : [];
  if (!syntax || statements.length === 0) return [[`${path} ${line}`, `${baseName(path)} ${text.trim()}`]];
  return statements.map((each) => [
    `${path} @${each.from}-${each.to}`,
    `${homeOf(path, syntax, each)} ${syntax.shapeOf(each)}`,
  ]);
}

export async function hitsPrint(repository: Repository, tree: Tree, hits: Hit[]): Promise<string[]> {
  const byStatement = new Map<string, string>();
  for (const hit of hits)
    for (const [statement, print] of await hitPrints(repository, tree, hit))
      byStatement.set(statement, `${isDead(hit.path)} ${print}`);
  return [...byStatement.values()].sort();
}
