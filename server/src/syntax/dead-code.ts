// The parts of a file that never run in the product.
import { memoize } from "../audit/memoize";
import { childIn, contains, findAll, type Node } from "./node";
import { isTestAttribute } from "./scopes";
import type { Syntax } from "./syntax";
import { GAP } from "./token-stream";

const NEVER_TRUE = new RegExp(`^${GAP}(false|0)($|${GAP}(&&|and)${GAP})`, "i");

//   if False: X       if (false && a) X       #[test] X       mod tests { #![cfg(test)] X }
const deadParts = memoize((syntax: Syntax): Node[] => {
  const { language } = syntax;
  const isNeverTrue = (node: Node): boolean => node.field === "condition" && NEVER_TRUE.test(syntax.code.slice(node));
  return findAll(syntax.root, (node) => isNeverTrue(node) || isTestAttribute(syntax, node)).flatMap((mark) => {
    const parent = mark.parent ?? mark;
    if (mark.field === "condition") return childIn(parent, "consequence") ?? [];
    if (language.is("innerAttributes", mark)) return parent;
    return parent.children.find((node) => node.start > mark.start && !language.is("attributes", node)) ?? [];
  });
});

export function isDeadCode(syntax: Syntax, node: Node): boolean {
  return deadParts(syntax).some((part) => contains(part, node));
}
