// Parses with tree-sitter's WebAssembly build, which is loaded when the first file needs it.

import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import type * as TreeSitter from "@vscode/tree-sitter-wasm";
import { LIMITS } from "../audit/limits";
import { cached } from "../audit/memoize";
import { Refusal } from "../audit/refusal";
import { NO_CHILDREN, type Node, type ParseResult } from "../syntax/node";

const load = createRequire(__filename);
let runtime: Promise<{ library: typeof TreeSitter; folder: string }> | undefined;
const parsers = new Map<string, Promise<TreeSitter.Parser>>();

/** The build puts the runtime and the grammars beside the bundles. */
async function startRuntime(): NonNullable<typeof runtime> {
  const shipped = join(__dirname, "grammars");
  const folder = existsSync(shipped) ? shipped : dirname(load.resolve("@vscode/tree-sitter-wasm"));
  const library: typeof TreeSitter = load(join(folder, "tree-sitter.js"));
  await library.Parser.init({ locateFile: (name) => join(folder, name) });
  return { library, folder };
}

async function parserFor(grammar: string): Promise<TreeSitter.Parser> {
  runtime ??= startRuntime();
  const { library, folder } = await runtime;
  const language = await library.Language.load(join(folder, `tree-sitter-${grammar}.wasm`));
  return new library.Parser().setLanguage(language);
}

function copyOf(tree: TreeSitter.Tree): ParseResult | undefined {
  const { types, fields } = tree.language;
  const hasErrors = tree.rootNode.hasError;
  const errors: Node[] = [];
  const cursor = tree.walk();
  const copy = (parent: Node | undefined, depth: number): Node | undefined => {
    const type = types[cursor.nodeTypeId] ?? "ERROR";
    const field = fields[cursor.currentFieldId] ?? null;
    const node: Node = {
      type,
      field,
      parent,
      children: NO_CHILDREN,
      start: cursor.startIndex,
      end: cursor.endIndex,
      from: 0,
      to: 0,
    };
    if (hasErrors && (type === "ERROR" || cursor.nodeIsMissing)) errors.push(node);
    if (!cursor.gotoFirstChild()) return node;
    const children: Node[] = [];
    do {
      const child = depth < LIMITS.syntaxDepth ? copy(node, depth + 1) : undefined;
      if (!child) return undefined;
      children.push(child);
    } while (cursor.gotoNextSibling());
    cursor.gotoParent();
    node.children = children;
    return node;
  };
  try {
    const root = copy(undefined, 0);
    return root && { root, errors };
  } finally {
    cursor.delete();
  }
}

export async function parse(grammar: string, text: string): Promise<ParseResult | undefined> {
  const parser = await cached(parsers, grammar, () => parserFor(grammar));
  // Requests that arrived meanwhile, such as a keystroke's, are answered first.
  await new Promise(setImmediate);
  const deadline = Date.now() + LIMITS.parseMilliseconds;
  const tree = parser.parse(text, null, { progressCallback: () => Date.now() > deadline });
  if (!tree) {
    parser.reset();
    throw new Refusal(`parsing took longer than the limit of ${LIMITS.parseMilliseconds / 1000} s`);
  }
  try {
    return copyOf(tree);
  } finally {
    tree.delete();
  }
}
