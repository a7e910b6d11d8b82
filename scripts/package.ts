// npm run package [FILE.vsix] [TARGET]: a VSIX with the ripgrep of one platform.
import { copyFileSync, existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createVSIX } from "@vscode/vsce";
import { name, version } from "../package.json";
import { npm } from "./npm";
import { markExecutable, packageOptions } from "./vsix";

const root = join(__dirname, "..");
const TARGETS = [
  "linux-x64",
  "linux-arm64",
  "linux-armhf",
  "alpine-x64",
  "alpine-arm64",
  "darwin-x64",
  "darwin-arm64",
  "win32-x64",
  "win32-arm64",
];

/** The folder of the package in which ripgrep's packagers publish it for the target. */
function ripgrepPackage(target: string, downloads: string): string {
  const packageName = `@vscode/ripgrep-${target.replace("alpine", "linux").replace("armhf", "arm")}`;
  const installed = join(root, "node_modules", packageName);
  if (existsSync(installed)) return installed;
  const wanted = JSON.parse(readFileSync(join(root, "node_modules/@vscode/ripgrep/package.json"), "utf8")).version;
  npm("install", "--force", "--no-save", "--ignore-scripts", "--prefix", downloads, `${packageName}@${wanted}`);
  return join(downloads, "node_modules", packageName);
}

async function main(): Promise<void> {
  const values = packageOptions(process.argv.slice(2));
  const target = values.target ?? `${process.platform}-${process.arch.replace(/^arm$/, "armhf")}`;
  if (!TARGETS.includes(target))
    throw new Error(`There is no ripgrep for ${target}. The targets are ${TARGETS.join(", ")}.`);
  const binary = target.startsWith("win32") ? "rg.exe" : "rg";
  const shipped = join(root, "dist", binary);
  const downloads = mkdtempSync(join(tmpdir(), "ripgrep-"));
  try {
    copyFileSync(join(ripgrepPackage(target, downloads), "bin", binary), shipped);
    const packagePath = resolve(values.out ?? join(root, `${name}-${target}-${version}.vsix`));
    await createVSIX({
      cwd: root,
      packagePath,
      target,
      dependencies: false,
      allowMissingRepository: true,
      rewriteRelativeLinks: false,
    });
    await markExecutable(packagePath, `extension/dist/${binary}`);
  } finally {
    // Another platform's binary must not be left where this one's bundles would find it.
    rmSync(shipped, { force: true });
    rmSync(downloads, { recursive: true, force: true });
  }
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
