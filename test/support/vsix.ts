import { execFileSync } from "node:child_process";
import { join } from "node:path";

export const PROJECT = join(__dirname, "..", "..");

/** Packages the present build for this platform. */
export function makeVsix(folder) {
  const path = join(folder, "auditlens.vsix");
  execFileSync("npm", ["run", "--ignore-scripts", "package", "--", "--out", path], { cwd: PROJECT, stdio: "pipe" });
  return path;
}
