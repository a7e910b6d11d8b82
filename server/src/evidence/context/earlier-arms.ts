// The arms of a `match`, `switch` or `try` that are tried before the cited one, and can take its cases.
import { headerOf } from "../../syntax/control-flow";
import { closest, type Node, upFrom } from "../../syntax/node";
import type { Syntax } from "../../syntax/syntax";
import { differences, type Fact, lineOf, type Reason, reasonFor, type Site } from "./site";

function headOf(syntax: Syntax, arm: Node): string {
  const [first] = arm.children.filter((child) => syntax.language.is("branches", child));
  return syntax
    .source({ start: arm.start, end: first?.start ?? arm.end })
    .replace(/\s+/g, " ")
    .trim();
}

/** `Live` and `Dry`, for `Mode::Live(flag) | Mode::Dry if allowed =>`. */
function casesOf(head: string): string[] {
  const pattern = head.replace(/^(case|except)\b|\s(if|as)\s.*|(=>|:)$|["']/g, "");
  return pattern.split(/[|,]/).flatMap((each) => /([\w-]+)\s*(?:[({]|\)?\s*$)/.exec(each)?.[1] ?? []);
}

//   earlier           cited
//   _ =>              Live =>          it fits anything
//   Live(_) =>        Live(flag) =>    they have a case in common
//   case "rm":        default:         the cited one gets what is left
//   case a > 1:       case b:          in `switch {`, as in `else if`
//   Dry =>            Live =>          not this one
function canTake(syntax: Syntax, earlier: Node, cited: Node): boolean {
  const { catchAll, bareSwitch } = syntax.language.data;
  const heads = [earlier, cited].map((arm) => headOf(syntax, arm));
  const [earlierCases = [], citedCases = []] = heads.map(casesOf);
  const statement = closest(cited, (node) => syntax.language.is("switches", node));
  return (
    heads.some((head) => RegExp(catchAll).test(head)) ||
    earlierCases.some((each) => citedCases.includes(each)) ||
    (bareSwitch !== undefined && statement !== undefined && RegExp(bareSwitch).test(syntax.source(statement)))
  );
}

export function armsBefore(site: Site): Fact[] {
  const { syntax } = site;
  const isArm = (node: Node): boolean => syntax.language.is("arms", node);
  return [...upFrom(site.first)]
    .filter(isArm)
    .flatMap((cited) =>
      (cited.parent?.children ?? []).filter(
        (arm) => arm.start < cited.start && isArm(arm) && canTake(syntax, arm, cited),
      ),
    )
    .map((arm) => {
      const header = headerOf(syntax, arm);
      return {
        keys: [syntax.signatureOf(header)],
        at: lineOf(site, arm),
        label: syntax.excerpt(
          arm,
          header.findLast(({ type }) => type !== ","),
        ),
      };
    });
}

export function armChanges(was: Site, now: Site): Reason[] {
  return differences(armsBefore(was), armsBefore(now)).map((each) => {
    const { before, after } = each;
    const message = after
      ? `${before ? "An edited" : "A new"} "${after.label}" at line ${after.at.line} is tried first, and can skip this`
      : `"${before.label}" is no longer tried before this`;
    return reasonFor(each, now, message);
  });
}
