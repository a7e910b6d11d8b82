import { execFileSync } from "node:child_process";

/** Runs the npm that runs this script, by its own file: on Windows, `npm` is a batch file that needs a shell. */
export function npm(...args: string[]): void {
  const script = process.env.npm_execpath;
  if (!script) throw new Error("Start this script with npm run.");
  execFileSync(process.execPath, [script, ...args, "--loglevel=warn"], { stdio: "inherit" });
}
