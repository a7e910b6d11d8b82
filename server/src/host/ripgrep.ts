import { existsSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import pLimit from "p-limit";
import { LIMITS } from "../audit/limits";
import { cached } from "../audit/memoize";
import { Refusal } from "../audit/refusal";
import { clip } from "../audit/values";
import type { Hit } from "../evidence/repository";
import type { SearchPlan } from "../evidence/search-command";
import { canRun, runnable } from "./executable";
import { run } from "./process";
import { Renewable, scratchPath, type Temporary } from "./scratch";

/** Nothing on the machine has a say: no config file, no ignore file but ours. */
const FIXED = ["--no-config", "--no-ignore", "--no-ignore-messages", "--color=never", "--null", "--path-separator=/"];
const LINES = ["--with-filename", "--line-number", "--no-heading", "--no-context-separator"];
const NOT_GIT = "--glob=!.git";
const RECORD =
  /([^\0\n]*?): ((?:binary file matches|WARNING: stopped searching)[^\n]*)\n|([^\0]*)\0(?:(\d+)[:-])?([^\n]*)\n/g;

/** Each run uses every core, and its time limit must not be spent waiting for one. */
const inTurn = pLimit(8);

let binary: string | undefined;

/** The VSIX has it beside the bundles; the npm package has it as a dependency. */
function installedPath(): string {
  const name = process.platform === "win32" ? "rg.exe" : "rg";
  if (existsSync(join(__dirname, name))) return join(__dirname, name);
  try {
    return createRequire(createRequire(__filename).resolve("@vscode/ripgrep")).resolve(
      `@vscode/ripgrep-${process.platform}-${process.arch}/bin/${name}`,
    );
  } catch {
    throw new Refusal(
      `the copy of ripgrep for ${process.platform}-${process.arch} is missing; reinstall Audit Lens for this platform`,
    );
  }
}

export function ripgrepPath(): string {
  if (!binary || !canRun(binary)) binary = runnable(installedPath());
  return binary;
}

const ruleFiles = new Map<string, Renewable<Temporary>>();

/** ripgrep passes over a missing one in silence. */
function ruleFile(rules: string): Temporary {
  const path = scratchPath();
  writeFileSync(path, rules);
  return { path, isWhole: () => existsSync(path) };
}

async function ripgrep(folder: string, args: string[], signal?: AbortSignal, partial = false): Promise<string> {
  const limits = {
    milliseconds: LIMITS.searchMilliseconds,
    outputBytes: partial ? LIMITS.gitOutputBytes : LIMITS.searchOutputBytes,
  };
  const { status, stdout, stderr } = await inTurn(() => run(ripgrepPath(), args, { cwd: folder, signal, ...limits }));
  // Status 2 is a failure even where lines were printed.
  if (status > 1 && !partial)
    throw new Refusal(`ripgrep says: ${clip(stderr.replace(/^rg: /gm, "").replace(/^ +\^+$/gm, ""), 240)}`);
  return stdout.toString();
}

const fromRoot = (printed: string): string => printed.replace(/^(\.\/)+/, "");
const pathsIn = (output: string): string[] => output.split("\0").slice(0, -1).map(fromRoot);

type Query = Pick<SearchPlan, "matching" | "filtering" | "output">;

/** The paths must exist in the folder, with no link on the way. */
export async function scan(
  folder: string,
  query: Query,
  rules: string,
  paths: string[],
  signal?: AbortSignal,
): Promise<Hit[]> {
  if (paths.length === 0) return [];
  const flags = [...FIXED, ...LINES, ...query.matching, ...query.filtering, ...query.output, NOT_GIT];
  const output = await cached(ruleFiles, rules, () => new Renewable(() => ruleFile(rules))).use((file) =>
    ripgrep(folder, [`--ignore-file=${file.path}`, ...flags, "--", ...paths.map((path) => `./${path}`)], signal),
  );
  if (!output.endsWith("\n")) return pathsIn(output).map((path) => ({ path, text: path }));
  return [...output.matchAll(RECORD)].map(([, binaryPath, notice, path, line, text]) =>
    binaryPath === undefined
      ? {
          path: fromRoot(path ?? ""),
          line: line ? Number(line) : undefined,
          text: (text ?? "").replace(/\r$/, ""),
          hasCr: text?.endsWith("\r"),
        }
      : { path: fromRoot(binaryPath), text: notice?.replace(/ \(found.*/, "") ?? "" },
  );
}

/** Every file in a folder, for when git cannot say. Folders that cannot be read are left out. */
export async function listFiles(folder: string, flags: string[] = []): Promise<string[]> {
  return pathsIn(
    await ripgrep(
      folder,
      [...FIXED, "--files", "--hidden", ...flags, NOT_GIT, "--glob=!node_modules", "--", "."],
      undefined,
      true,
    ),
  );
}
