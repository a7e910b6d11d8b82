// npm start: makes the demo repository, checks its audit, and opens it in VS Code.
import { spawnSync } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { addLaterCommit, makeDemo } from "./demo-repository";

const root = join(__dirname, "..");
// A new folder each time, so that nothing done in an earlier demo is overwritten.
const folder = join(mkdtempSync(join(tmpdir(), "auditlens-demo-")), "desk-agent");
makeDemo(folder);
addLaterCommit(folder);

console.log(
  `The demo repository is ${folder}. A commit after the audit has undermined a rating and added a shell tool:\n`,
);
const check = spawnSync(process.execPath, [join(root, "dist", "cli.js"), "check"], { cwd: folder, stdio: "inherit" });
process.exitCode = check.status ?? 1;

const args = ["--new-window", `--extensionDevelopmentPath=${root}`, folder, join(folder, "AUDIT.md")];
const quoted = args.map((each) => `"${each}"`);
// On Windows, `code` is a batch file, which only a shell can start.
const isWindows = process.platform === "win32";
const opened = spawnSync("code", isWindows ? quoted : args, { stdio: "ignore", shell: isWindows });
console.log(
  opened.status === 0
    ? "\nOpened it in VS Code."
    : `\nTo see it in VS Code, put code on PATH and run:\n  code ${quoted.join(" ")}`,
);
