// Runs the mocha suite in a real extension host: in code-server where CODE_SERVER is set, else in desktop VS Code.
import { existsSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { downloadAndUnzipVSCode, runTests } from "@vscode/test-electron";
import { build } from "esbuild";
import { git, makeDemo } from "../../scripts/demo-repository";
import { startCodeServer } from "../support/code-server";

const root = join(__dirname, "..", "..");
const paths = { extensionDevelopmentPath: root, extensionTestsPath: join(root, "out", "suite.js") };
const LONGEST_RUN = 600_000;

// On Windows, files stay locked for a moment after their program has ended.
const remove = (folder) => rmSync(folder, { recursive: true, force: true, maxRetries: 10 });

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

/** On macOS the program is `Code` since VS Code 1.110. The test-electron that knows this needs Node 22. */
async function desktopProgram() {
  const expected = await downloadAndUnzipVSCode();
  return existsSync(expected) ? expected : join(dirname(expected), "Code");
}

async function inDesktop(folder) {
  const vscodeExecutablePath = await desktopProgram();
  // VS Code puts a socket in its data folder, and macOS allows a socket's path only 103 characters.
  const data = mkdtempSync(join(tmpdir(), "code-"));
  try {
    const launchArgs = [folder, "--disable-extensions", `--user-data-dir=${data}`];
    return await runTests({ ...paths, vscodeExecutablePath, launchArgs });
  } finally {
    remove(data);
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
  const folder = realpathSync.native(mkdtempSync(join(tmpdir(), "desk-agent-")));
  makeDemo(folder);
  git(folder, "reset", "--quiet", "--hard", "HEAD~");
  try {
    process.exitCode = await (process.env.CODE_SERVER ? inCodeServer(folder) : inDesktop(folder));
  } finally {
    remove(folder);
  }
}

void main();
