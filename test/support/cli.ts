// The built command, as a user runs it.
import { spawnSync } from "node:child_process";
import { join } from "node:path";

export const CLI = join(__dirname, "..", "..", "dist", "cli.js");

export function auditlens(cwd, args, env = {}) {
  const options = { cwd, env: { ...process.env, ...env }, encoding: "utf8", maxBuffer: 1 << 28 };
  return spawnSync(process.execPath, [CLI, ...args], options);
}

/** The first audit's result, with the exit status and the codes of its errors and warnings. */
export function checkJson(cwd, args = [], env = {}) {
  const { status, stdout, stderr } = auditlens(cwd, ["check", "--format", "json", ...args], env);
  if (!stdout) throw new Error(`check printed nothing: ${stderr}`);
  const [result] = JSON.parse(stdout).audits;
  const codes = (severity) => result.problems.filter((each) => each.severity === severity).map(({ code }) => code);
  return { ...result, status, errors: codes("error"), warnings: codes("warning") };
}
