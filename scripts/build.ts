// Bundles the extension, the server and the command line into dist/.

import { chmodSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { build, type Metafile, type Plugin, transformSync } from "esbuild";
import { languages } from "../languages/data";
import { rubric } from "../rubric";
import { keys } from "../server/src/formats/scorecard/keys";
import { jsonSchema } from "../server/src/formats/scorecard/schema";
import { compile, saveCache } from "../server/src/host/code-cache";
import { styles } from "../styles/data";

const root = join(__dirname, "..");
const dist = join(root, "dist");
const TREE_SITTER = "node_modules/@vscode/tree-sitter-wasm";

/** Puts a module's result in its place, so that no bundle works it out at each start. */
function precomputed(filter: RegExp, exports: object): Plugin {
  const contents = Object.entries(exports).map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};`);
  return {
    name: "precomputed",
    setup: (bundler) => bundler.onLoad({ filter }, () => ({ contents: contents.join("") })),
  };
}

/** The highlighter is large, and a check has no use for it. */
const separateHighlighter: Plugin = {
  name: "separate-highlighter",
  setup: (bundler) =>
    bundler.onResolve({ filter: /^\.\/grammars$/ }, ({ resolveDir }) =>
      resolveDir === join(root, "server", "src", "report") ? { path: "./highlighter.js", external: true } : undefined,
    ),
};

function minified(sheets: Record<string, string>): Record<string, string> {
  return Object.fromEntries(
    Object.entries(sheets).map(([name, css]) => [name, transformSync(css, { loader: "css", minify: true }).code]),
  );
}

/** The licences of bundled libraries ask to be passed on with them. */
function notices({ inputs }: Metafile): string {
  const folders = new Set(
    Object.keys(inputs).flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []),
  );
  return [...folders, "node_modules/@vscode/ripgrep", TREE_SITTER]
    .sort()
    .map((folder) => {
      const licence = readdirSync(join(root, folder)).find((name) => /^licen[sc]e/i.test(name));
      const { name, license } = JSON.parse(readFileSync(join(root, folder, "package.json"), "utf8"));
      return `${name} (${license})\n\n${licence ? readFileSync(join(root, folder, licence), "utf8").trim() : ""}\n`;
    })
    .join(`\n${"-".repeat(80)}\n\n`);
}

function writeCodeCache(bundle: string): void {
  // Otherwise a function is compiled at its first call, and the cache would hold none.
  setFlagsFromString("--no-lazy");
  const script = compile(bundle);
  setFlagsFromString("--lazy");
  saveCache(bundle, script);
}

function copyGrammars(): void {
  const grammars = languages.flatMap((language) => Object.keys(language.grammars));
  for (const name of ["tree-sitter.js", "tree-sitter.wasm", ...grammars.map((each) => `tree-sitter-${each}.wasm`)])
    cpSync(join(root, TREE_SITTER, "wasm", name), join(dist, "grammars", name));
}

async function main(): Promise<void> {
  rmSync(dist, { recursive: true, force: true });
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: {
      cli: "server/src/cli/launcher.ts",
      commands: "server/src/cli/main.ts",
      server: "server/src/lsp/main.ts",
      extension: "client/src/extension.ts",
      highlighter: "server/src/report/grammars.ts",
    },
    outdir: dist,
    bundle: true,
    platform: "node",
    target: "node20",
    mainFields: ["module", "main"],
    external: ["vscode"],
    minify: !process.argv.includes("--debug"),
    sourcemap: process.argv.includes("--debug"),
    // The package's ES modules, which it offers only to browsers, let the bundler drop what is not used.
    alias: { yaml: "./node_modules/yaml/browser/index.js" },
    // The command line runs from a code cache, where only `require` can load another bundle.
    supported: { "dynamic-import": false },
    loader: { ".md": "text" },
    metafile: true,
    plugins: [
      precomputed(/rubric[\\/]data\.ts$/, { rubric }),
      precomputed(/languages[\\/]data\.ts$/, { languages }),
      precomputed(/scorecard[\\/]keys\.ts$/, { keys }),
      precomputed(/styles[\\/]data\.ts$/, { styles: minified(styles) }),
      separateHighlighter,
    ],
  });
  await build({
    absWorkingDir: root,
    entryPoints: { review: "client/src/review/page/main.ts" },
    outdir: dist,
    bundle: true,
    target: "es2022",
    minify: !process.argv.includes("--debug"),
  });
  chmodSync(join(dist, "cli.js"), 0o755);
  copyGrammars();
  writeCodeCache(join(dist, "commands.js"));
  writeFileSync(join(dist, "scorecard.schema.json"), `${JSON.stringify(jsonSchema(), null, 2)}\n`);
  writeFileSync(join(dist, "THIRD-PARTY-NOTICES.txt"), notices(metafile));
}

void main();
