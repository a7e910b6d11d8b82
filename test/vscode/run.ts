// Runs the mocha suite in a real extension host: in code-server where CODE_SERVER is set, else in desktop VS Code.
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runTests } from "@vscode/test-electron";
import { build } from "esbuild";
import { git, makeDemo } from "../../scripts/demo-repository";
import { startCodeServer } from "../support/code-server";

const root = join(__dirname, "..", "..");
const paths = { extensionDevelopmentPath: root, extensionTestsPath: join(root, "out", "suite.js") };
const LONGEST_RUN = 600_000;

async function inCodeServer(folder) {
  const editor = await startCodeServer({ restricted: true });
  try {
    const exit = new Promise((resolve) => {
      setTimeout(() => resolve(1), LONGEST_RUN).unref();
      void editor.page.exposeFunction("codeAutomationExit", resolve);
    });
    await editor.page.exposeFunction("codeAutomationLog", (_, args) => console.log(...args));
    await editor.open(folder, paths);
    return await exit;
  } finally {
    await editor.stop();
  }
}

async function main() {
  await build({
    entryPoints: [join(__dirname, "mocha.ts")],
    outfile: paths.extensionTestsPath,
    bundle: true,
    platform: "node",
    external: ["vscode", "mocha"],
  });
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "desk-agent-")));
  makeDemo(folder);
  git(folder, "reset", "--quiet", "--hard", "HEAD~");
  try {
    process.exitCode = await (process.env.CODE_SERVER
      ? inCodeServer(folder)
      : runTests({ ...paths, launchArgs: [folder, "--disable-extensions"] }));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

void main();
