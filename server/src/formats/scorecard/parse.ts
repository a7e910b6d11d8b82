import {
  type Alias,
  Composer,
  CST,
  type Document,
  isAlias,
  isCollection,
  isPair,
  Lexer,
  type Node,
  Parser,
  type YAMLError,
} from "yaml";
import { LIMITS, printMegabytes } from "../../audit/limits";
import type { Span } from "../../audit/model";
import { type Problem, problem } from "../../audit/problem";
import { lineStart } from "../../audit/text";

export interface Parsed {
  root?: Node;
  /** What each alias stands for. */
  targets: Map<Alias, Node>;
  problems: Problem[];
}

const MOST_SYNTAX_ERRORS = 20;

export function spanOf(node: Node): Span {
  return { start: node.range?.[0] ?? 0, end: node.range?.[1] ?? 0 };
}

export function commentsIn(source: string): string[] {
  if (!source.includes("#")) return [];
  return [...new Lexer().lex(source)].filter(
    (token, index, all) => token.startsWith("#") && all[index - 1] !== CST.SCALAR,
  );
}

/** Found on the tokens, since composing them into nodes recurses without a bound. */
function tooDeep(token: CST.Token | null | undefined, depth = 0): CST.Token | undefined {
  if (token?.type === "document") return tooDeep(token.value);
  if (token && depth >= LIMITS.yamlDepth) return token;
  for (const { key, value } of CST.isCollection(token) ? token.items : []) {
    const deep = tooDeep(key, depth + 1) ?? tooDeep(value, depth + 1);
    if (deep) return deep;
  }
  return undefined;
}

/** Resolves aliases in one pass, and adds up the text that they stand for, nested ones included. */
function resolveAliases(root: Node, parsed: Parsed): Problem | undefined {
  const anchors = new Map<string, { node: Node; size: number }>();
  let aliased = 0;
  let excess: Alias | undefined;
  const walk = (node: unknown): void => {
    if (isPair(node)) {
      walk(node.key);
      walk(node.value);
    } else if (isAlias(node)) {
      const target = anchors.get(node.source);
      if (!target)
        parsed.problems.push(
          problem("syntax-error", spanOf(node), `No anchor &${node.source} ends before this alias.`),
        );
      else parsed.targets.set(node, target.node);
      aliased += target?.size ?? 0;
      if (parsed.targets.size > LIMITS.yamlAliases || aliased > LIMITS.yamlAliasedBytes) excess ??= node;
    } else if (node) {
      const before = aliased;
      if (isCollection(node)) node.items.forEach(walk);
      const { anchor } = node as Node;
      const { start, end } = spanOf(node as Node);
      if (anchor) anchors.set(anchor, { node: node as Node, size: end - start + aliased - before });
    }
  };
  walk(root);
  const limit = `${LIMITS.yamlAliases} aliases that stand for ${printMegabytes(LIMITS.yamlAliasedBytes)} of text`;
  return (
    excess &&
    problem("limit-exceeded", spanOf(excess), `A scorecard may have at most ${limit}, so this one was not read.`)
  );
}

export const NO_SLASH_COMMENTS = "A scorecard cannot have // or /* comments";

/** Mistakes that the parser describes only by their effects. */
const CAUSES: [RegExp, string][] = [
  [/^[ -]*(\w+:)?\u00A0/m, "There is a no-break space here, where a plain space is needed"],
  [/^\s*```/m, "A Markdown code fence is not part of a scorecard. Remove it"],
  [/^\s*\/[/*]/m, NO_SLASH_COMMENTS],
];

function describeError(text: string, { pos: [start, end], message }: YAMLError): string {
  const near = text.slice(lineStart(text, start), Math.min(end + 1, start + 200)).slice(-400);
  return `${CAUSES.find(([pattern]) => pattern.test(near))?.[1] ?? message}.`;
}

function syntaxProblems(text: string, documents: Document.Parsed[]): Problem[] {
  const [first, second] = documents;
  const at = (start: number, end: number): Span => ({
    start: Math.min(start, text.length),
    end: Math.min(end, text.length),
  });
  const problems = (first?.errors ?? [])
    .slice(0, MOST_SYNTAX_ERRORS)
    .map((error) => problem("syntax-error", at(...error.pos), describeError(text, error)));
  if (second?.contents && spanOf(second.contents).end > spanOf(second.contents).start) {
    problems.push(
      problem(
        "syntax-error",
        at(second.range[0], second.range[0] + 3),
        "A second document starts here. A scorecard is a single one.",
      ),
    );
  }
  return problems;
}

export function parseScorecard(text: string): Parsed {
  const refuse = (refusal: Problem): Parsed => ({ targets: new Map(), problems: [refusal] });
  const nestsTooDeep = (start: number): Parsed =>
    refuse(
      problem(
        "limit-exceeded",
        { start, end: start },
        `A scorecard may nest at most ${LIMITS.yamlDepth} levels deep, so this one was not read.`,
      ),
    );
  let tokens: CST.Token[];
  try {
    tokens = [...new Parser().parse(text)];
  } catch {
    // The parser's only failure is its stack running out.
    return nestsTooDeep(0);
  }
  const deep = tokens.map((token) => tooDeep(token)).find(Boolean);
  if (deep) return nestsTooDeep(deep.offset);

  // The library's own check for repeated keys is quadratic; the reader makes its own.
  const documents = [...new Composer({ uniqueKeys: false }).compose(tokens)];
  const root = documents[0]?.contents ?? undefined;
  const parsed: Parsed = { root, targets: new Map(), problems: syntaxProblems(text, documents) };
  const excess = root && resolveAliases(root, parsed);
  return excess ? refuse(excess) : parsed;
}
