// Cited code and its context as text that needs no earlier version to compare with. It is the same after the code
// has moved or been formatted, and differs wherever `contextChanges` would find a reason.

import type { Place } from "../../audit/model";
import { languageOf } from "../../syntax/language";
import { closest, type Node } from "../../syntax/node";
import type { Syntax } from "../../syntax/syntax";
import type { Extent, LineRange, TokenStream } from "../../syntax/token-stream";
import { isDead, isProse } from "../dead-files";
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

/** A formatter splits and joins lines, so a line of code counts as its statement, without that statement's body. */
function statementOn(syntax: Syntax | undefined, line: number): Extent | undefined {
  const [leaf] = syntax?.leavesOn({ start: line, end: line }) ?? [];
  const isBlock = (node: Node): boolean => syntax?.language.is("blocks", node) === true;
  const statement = closest(leaf, ({ parent }) => !parent?.parent || isBlock(parent));
  if (!leaf || !statement) return undefined;
  const body = statement.children.find((child) => isBlock(child) && child.from > leaf.from);
  return { from: statement.from, to: body?.from ?? statement.to };
}

export async function statementAround(repository: Repository, place: Place, file: SourceText): Promise<Place> {
  const syntax = await syntaxOf(repository, place.path, file);
  const statement = statementOn(syntax, place.start);
  return { ...place, ...(statement && syntax?.code.linesOf(statement)) };
}

async function hitPrint(repository: Repository, tree: Tree, { path, line, text }: Hit): Promise<[string, string]> {
  const file = await tree.file(path);
  const syntax = file.kind === "text" && line ? await syntaxOf(repository, path, file) : undefined;
  const statement = statementOn(syntax, line ?? 0);
  if (!syntax || !statement) return [`${path} ${line}`, line ? text.trim() : path];
  return [`${path} @${statement.from}`, syntax.shapeOf(statement)];
}

export async function hitsPrint(repository: Repository, tree: Tree, hits: Hit[]): Promise<string[]> {
  const byStatement = new Map<string, string>();
  for (const hit of hits) {
    const [statement, print] = await hitPrint(repository, tree, hit);
    byStatement.set(statement, `${isDead(hit.path)} ${print}`);
  }
  return [...byStatement.values()].sort();
}
