// Which matches of the leads are in live code, and what code each one is.
import type { Lead } from "../../../../rubric";
import { closest, findAll, type Node, upFrom } from "../../syntax/node";
import { isInTest, namePathOf } from "../../syntax/scopes";
import type { Syntax } from "../../syntax/syntax";
import { countWhile } from "../../syntax/token-stream";
import { TEXT } from "../../syntax/tokenizer";
import { syntaxOf } from "../parsed";
import type { Repository } from "../repository";
import type { SourceText } from "../source-text";
import { LONGEST_CODE, type Match } from "./matches";

export interface LeadHit {
  lead: Lead;
  path: string;
  line: number;
  /** The expression that matched, whatever its layout. */
  code: string;
  /** These tell equal expressions apart: the function, the line, and the lines around it. */
  scope: string;
  text: string;
  around: string;
  /** The file did not parse whole, so `code` may be wrong. */
  isRough: boolean;
}

export const COMMENT_OR_IMPORT = /^\s*(#(?!\[)|\/\/|\/?\*|import\b|from\b|use\b)/;

/** The smallest node that holds the match and more than one token. None in a comment. */
function nodeAt({ code: { tokens } }: Syntax, { start, end }: Match): Node | undefined {
  const first = tokens[countWhile(tokens, ({ node }) => node.end <= start)]?.node;
  const last = tokens[countWhile(tokens, ({ node }) => node.start < end) - 1]?.node;
  if (!first || !last || first.start > last.start) return undefined;
  if (first === last && first.type === TEXT) return first;
  return closest(first, (node) => node.end >= last.end && node.to - node.from > first.to - first.from) ?? first;
}

function isLive(syntax: Syntax, node: Node): boolean {
  const { language } = syntax;
  const isInert = (each: Node): boolean => language.is("prose", each) || language.is("imports", each);
  return ![...upFrom(node)].some(isInert) && !isInTest(syntax, node);
}

/** Up to its first body: an edit within `if needs_approval(call):` does not make the condition new. */
function codeOf({ language, code }: Syntax, node: Node): string {
  const [body] = findAll(node, (each) => each !== node && language.is("blocks", each));
  return code.slice({ from: node.from, to: Math.min(body?.from ?? node.to, node.from + LONGEST_CODE) }).trim();
}

/** Only a file with a match is parsed. */
export async function liveHits(
  repository: Repository,
  path: string,
  file: SourceText,
  matches: Match[],
): Promise<LeadHit[]> {
  const syntax = matches.length > 0 ? await syntaxOf(repository, path, file) : undefined;
  const squeezed = (line: number): string => (file.lines[line - 1] ?? "").slice(0, LONGEST_CODE).replace(/\s+/g, "");
  return matches.flatMap((match): LeadHit[] => {
    const { lead, line } = match;
    const text = squeezed(line);
    const hit = { lead, path, line, text, around: `${squeezed(line - 1)}\n${squeezed(line + 1)}` };
    if (!syntax)
      return COMMENT_OR_IMPORT.test(file.lines[line - 1] ?? "")
        ? []
        : [{ ...hit, code: text, scope: "", isRough: true }];
    const node = nodeAt(syntax, match);
    if (!node || !isLive(syntax, node)) return [];
    const scope = namePathOf(syntax, node).join(".");
    return [{ ...hit, code: codeOf(syntax, node), scope, isRough: syntax.errors.length > 0 }];
  });
}
