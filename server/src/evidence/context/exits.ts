// The returns, continues and breaks that can skip cited code.
import { guardsBetween } from "../../syntax/control-flow";
import { closest, contains, findAll, type Node } from "../../syntax/node";
import { functionAround, nameOf } from "../../syntax/scopes";
import { type Renames, renamed } from "./renames";
import { differences, type Fact, lineOf, type Reason, reasonFor, type Site } from "./site";

const VERDICT_WORD = /^(true|false|none|null|nil|undefined|ok|some|0|1)$/i;
const NAME = /[\p{L}_][\p{L}\p{N}_]*/gu;

interface Exit extends Fact {
  keyword: string;
  condition: string;
}

/** The function of the cited code and, while that has no name, the one that makes it. */
function functionsOf({ syntax, first }: Site): Node[] {
  const functions: Node[] = [];
  for (let each = functionAround(syntax, first); each; each = functionAround(syntax, each)) {
    functions.push(each);
    if (nameOf(syntax, each)) return functions;
  }
  return [...functions, syntax.root];
}

function canSkip({ syntax, first }: Site, exit: Node): boolean {
  const { language } = syntax;
  const hasLabel = exit.children.filter(({ from, to }) => to > from).length > 1;
  if (language.is("returns", exit) || hasLabel) return true;
  const left = closest(
    exit,
    (node) => language.is("loops", node) || (language.is("breaks", exit) && language.is("switches", node)),
  );
  return left !== undefined && contains(left, first);
}

//   return False     return nil, nil     return Ok(true)     a verdict: with another one, it is another exit
//   return "Not allowed"                                     none: a reworded message is the same exit
function verdictOf({ syntax }: Site, exit: Node): string {
  const tokens = syntax.code.within(exit).filter(({ from, to }) => to > from);
  // Of a string's two quotes, only the first is a token.
  const value = tokens.slice(1).map(({ node }) => syntax.source(node).replace(/^["']$/, '""'));
  const words = value.filter((token) => /\w/.test(token));
  return words.every((word) => VERDICT_WORD.test(word)) ? value.join("").replaceAll(",", ", ") : "";
}

/** Two exits whose conditions have no name in common are one that went and one that came. */
function isEditOf(old: Exit, fresh: Exit): boolean {
  const [oldNames = [], freshNames = []] = [old, fresh].map(({ label }) => label.match(NAME)?.slice(1));
  const isAlike =
    oldNames.length === 0 || freshNames.length === 0 || oldNames.some((name) => freshNames.includes(name));
  return old.keyword === fresh.keyword && isAlike;
}

export function exitsBefore(site: Site): Exit[] {
  const { syntax, first } = site;
  const { language } = syntax;
  const isExit = (node: Node): boolean =>
    (["returns", "continues", "breaks"] as const).some((role) => language.is(role, node));
  const isLeftOut = (node: Node): boolean => node.start >= first.start || language.is("functions", node);
  return functionsOf(site)
    .flatMap((each) => findAll(each, (node) => isExit(node) && node.end <= first.start, isLeftOut))
    .flatMap((exit) => {
      const guards = canSkip(site, exit) && guardsBetween(syntax, exit, first);
      if (!guards) return [];
      const keyword = /^\w+/.exec(syntax.source(exit))?.[0] ?? "";
      const condition = guards.map(({ signature }) => signature).join("\n");
      const verdict = verdictOf(site, exit);
      const label = [guards[0]?.label, verdict && `${keyword} ${verdict}`].filter(Boolean).join(": ");
      return { keys: [[keyword, verdict, condition].join("\n")], at: lineOf(site, exit), label, keyword, condition };
    });
}

function describe(before: Exit | undefined, after: Exit | undefined): string {
  if (!after)
    return `The ${before?.keyword} that came before this${before?.label ? ` ("${before.label}")` : ""} is gone`;
  const exit = `${after.keyword} at line ${after.at.line}`;
  if (!before) return `A new ${exit} ${after.condition ? "can skip" : "skips"} this`;
  return before.label === after.label
    ? `The conditions of the ${exit}, which can skip this, were edited`
    : `The ${exit}, which can skip this, was "${before.label}" and is now ${after.label ? `"${after.label}"` : "unconditional"}`;
}

export function exitChanges(was: Site, now: Site, renames: Renames): Reason[] {
  return differences(renamed(exitsBefore(was), renames), exitsBefore(now), isEditOf).map((each) =>
    reasonFor(each, now, describe(each.before, each.after)),
  );
}
