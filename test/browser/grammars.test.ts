// The injection grammars on top of the editor's own Markdown and YAML grammars.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { createOnigScanner, createOnigString, loadWASM } from "vscode-oniguruma";
import { Registry } from "vscode-textmate";
import { contributes } from "../../package.json";
import { PROJECT } from "../support/vsix";

const BUILT_IN = join(process.env.CODE_SERVER ?? "", "share/code-server/lib/vscode/extensions");
const URL = "https://github.com/o/r/blob/0123456789abcdef0123456789abcdef01234567";
let registry = null;

beforeAll(async () => {
  await loadWASM(readFileSync(join(PROJECT, "node_modules/vscode-oniguruma/release/onig.wasm")).buffer);
  const builtIn = ["markdown-basics", "yaml"].flatMap((name) =>
    readdirSync(join(BUILT_IN, name, "syntaxes")).map((file) => join(BUILT_IN, name, "syntaxes", file)),
  );
  const grammars = [...builtIn, ...contributes.grammars.map(({ path }) => join(PROJECT, path))].map((path) =>
    JSON.parse(readFileSync(path, "utf8")),
  );
  registry = new Registry({
    onigLib: Promise.resolve({ createOnigScanner, createOnigString }),
    loadGrammar: async (scope) => grammars.find(({ scopeName }) => scopeName === scope),
    getInjections: (scope) =>
      contributes.grammars.filter(({ injectTo }) => injectTo.includes(scope)).map(({ scopeName }) => scopeName),
  });
});

/** Each token that one of our grammars names, as `kind text`. */
async function coloured(scope, text) {
  const grammar = await registry.loadGrammar(scope);
  let state = null;
  return text.split("\n").flatMap((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    return tokens.flatMap(({ scopes, startIndex, endIndex }) => {
      const kind = /^(?!meta).*\.(\w+)\.auditlens$/.exec(scopes.at(-1))?.[1];
      return kind ? `${kind} ${line.slice(startIndex, endIndex)}` : [];
    });
  });
}

test.each([
  [
    `- **S L2:** Checked. — [app/[id]/a.ts:3-4](${URL}/a.ts#L3-L4) (verified)`,
    ["parameter S", "level L2", "path app/[id]/a.ts", "lines 3-4", `permalink ${URL}/a.ts#L3-L4`, "status verified"],
  ],
  [
    "- **C L?:** None. — searched `rg -n x` in `src` → 0 hits",
    [
      "parameter C",
      "level L?",
      "search searched",
      "search `rg -n x`",
      "search in",
      "path `src`",
      "hits 0",
      "search hits",
    ],
  ],
  ["- **Cap:** C6-REPOCONFIG — A reason.", ["cap C6-REPOCONFIG"]],
  ["- **a box** (alt; raw 0.55, cap G1 → 0.50)", ["cap G1"]],
  ["```\n- **S L2:** An example.\n```", []],
  ["An ordinary [link](https://example.com) and **bold** text.", []],
])("Markdown: %s", async (text, tokens) => {
  expect(await coloured("text.html.markdown", text)).toEqual(tokens);
});

test.each([
  ["S:\n  level: 2\n  status: verified", ["level 2"]],
  ["caps:\n  - { id: G2, reason: A reason. }", ["cap G2"]],
  ['evidence:\n  - { file: src/a.py, lines: "3-4" }', ["path src/a.py", 'lines "3-4"']],
  ["evidence:\n  - { search: \"rg -n 'a|b'\", scope: src, hits: 0 }", ["search \"rg -n 'a|b'\""]],
  ["# level: 2\nnotes: |\n  level: 2", []],
])("YAML: %s", async (text, tokens) => {
  expect(await coloured("source.yaml", text)).toEqual(tokens);
});
