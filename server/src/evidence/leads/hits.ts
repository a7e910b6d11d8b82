// Where the rubric's watched leads match in the live code of one file.
import { type Lead, rubric } from "../../../../rubric";
import { memoize } from "../../audit/memoize";
import { closest, findAll, type Node, upFrom } from "../../syntax/node";
import { isInTest, namePathOf } from "../../syntax/scopes";
import type { Syntax } from "../../syntax/syntax";
import { countWhile } from "../../syntax/token-stream";
import { TEXT } from "../../syntax/tokenizer";
import { syntaxOf } from "../parsed";
import type { Repository } from "../repository";
import type { SourceText } from "../source-text";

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

interface Match {
  lead: Lead;
  line: number;
  start: number;
  end: number;
}

export const COMMENT_OR_IMPORT = /^\s*(#(?!\[)|\/\/|\/?\*|import\b|from\b|use\b)/;
/** A name, and the line break that a formatter put between it and its member. */
const SPLIT_CHAIN = /\b(\w+)(\n[ \t]*)(?=\.\w)/g;
/** A pattern may take quadratic time, so a minified line is read in overlapping parts. */
const [PART, OVERLAP] = [2000, 200];
const LONGEST_CODE = 2000;

const EXTENSIONS = new Set(Object.values(rubric.languages).flat());

export function mayHoldLeads(path: string): boolean {
  return EXTENSIONS.has(path.slice(path.lastIndexOf(".") + 1));
}

export const expressionOf = memoize((lead: Lead) => new RegExp(lead.patterns.join("|"), lead.ignoreCase ? "im" : "m"));

const everyMatchOf = memoize((lead: Lead) => new RegExp(expressionOf(lead), `${expressionOf(lead).flags}g`));

function matchesIn({ text }: SourceText): Match[] {
  // The name moves down to its member, and every offset stays as it is.
  const joined = text.replace(SPLIT_CHAIN, "$2$1");
  const lines = joined.split("\n");
  const isShort = lines.every(({ length }) => length <= PART);
  const leads = rubric.leads.filter((lead) => lead.watch && (!isShort || expressionOf(lead).test(joined)));
  const matches: Match[] = [];
  for (const lead of leads) {
    let offset = 0;
    for (const [index, line] of lines.entries()) {
      for (let from = 0; from < line.length; from += PART) {
        const part = line.slice(from, from + PART + OVERLAP);
        if (!expressionOf(lead).test(part)) continue;
        for (const { 0: found, index: at } of part.matchAll(everyMatchOf(lead))) {
          // A pattern may take in the character before its word.
          const [start, word] = [offset + from + at, Math.max(0, found.search(/\w/))];
          if (at < PART) matches.push({ lead, line: index + 1, start: start + word, end: start + found.length });
        }
      }
      offset += line.length + 1;
    }
  }
  return matches;
}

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
export async function leadHitsIn(repository: Repository, path: string, file: SourceText): Promise<LeadHit[]> {
  const matches = matchesIn(file);
  const syntax = matches.length > 0 ? await syntaxOf(repository, path, file) : undefined;
  const squeezed = (line: number): string => (file.lines[line - 1] ?? "").slice(0, PART).replace(/\s+/g, "");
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
