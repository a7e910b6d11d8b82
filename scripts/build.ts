// Bundles the extension, the server and the command line into dist/.
import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build, type Metafile, type Plugin } from "esbuild";
import { rubric } from "../rubric";
import { jsonSchema } from "../server/src/formats/scorecard/schema";

const root = join(__dirname, "..");
const dist = join(root, "dist");

const checkedRubric: Plugin = {
  name: "checked-rubric",
  setup(bundler) {
    bundler.onLoad({ filter: /rubric[\\/]data\.ts$/ }, () => ({
      contents: `export const rubric = ${JSON.stringify(rubric)};`,
    }));
  },
};

/** The licences of bundled libraries ask to be passed on with them. */
function notices({ inputs }: Metafile): string {
  const folders = new Set(
    Object.keys(inputs).flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []),
  );
  return [...folders, "node_modules/@vscode/ripgrep"]
    .sort()
    .map((folder) => {
      const licence = readdirSync(join(root, folder)).find((name) => /^licen[sc]e/i.test(name));
      const { name, license } = JSON.parse(readFileSync(join(root, folder, "package.json"), "utf8"));
      return `${name} (${license})\n\n${licence ? readFileSync(join(root, folder, licence), "utf8").trim() : ""}\n`;
    })
    .join(`\n${"-".repeat(80)}\n\n`);
}

async function main(): Promise<void> {
  rmSync(dist, { recursive: true, force: true });
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: {
      cli: "server/src/cli/main.ts",
      server: "server/src/lsp/main.ts",
      extension: "client/src/extension.ts",
    },
    outdir: dist,
    bundle: true,
    platform: "node",
    target: "node20",
    mainFields: ["module", "main"],
    external: ["vscode"],
    minify: !process.argv.includes("--debug"),
    sourcemap: process.argv.includes("--debug"),
    banner: { js: "#!/usr/bin/env node" },
    metafile: true,
    plugins: [checkedRubric],
  });
  chmodSync(join(dist, "cli.js"), 0o755);
  writeFileSync(join(dist, "scorecard.schema.json"), `${JSON.stringify(jsonSchema(), null, 2)}\n`);
  writeFileSync(join(dist, "THIRD-PARTY-NOTICES.txt"), notices(metafile));
}

void main();
