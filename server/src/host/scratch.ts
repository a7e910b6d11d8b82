// One private temporary folder for the process, gone when it exits.
import { mkdirSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { constants, tmpdir } from "node:os";
import { join } from "node:path";

const PREFIX = "auditlens-";
let root: string | undefined;
let made = 0;

export function remove(path: string): void {
  rmSync(path, { recursive: true, force: true, maxRetries: 2 });
}

function hasEnded(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH";
  }
}

/** A process that was killed outright could not clean up after itself. */
function sweep(): void {
  for (const name of readdirSync(tmpdir())) {
    const pid = new RegExp(`^${PREFIX}(\\d+)-\\w{6}$`).exec(name)?.[1];
    try {
      if (pid && hasEnded(Number(pid))) remove(join(tmpdir(), name));
    } catch {
      // Another user's.
    }
  }
}

export function scratchRoot(): string {
  if (root) return root;
  sweep();
  const folder = mkdtempSync(join(tmpdir(), `${PREFIX}${process.pid}-`));
  process.on("exit", () => remove(folder));
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const)
    process.once(signal, () => process.exit(128 + constants.signals[signal]));
  root = folder;
  return folder;
}

/** A name that nothing has yet. */
export function scratchPath(): string {
  return join(scratchRoot(), String(made++));
}

export function scratchFolder(): string {
  const folder = scratchPath();
  mkdirSync(folder, { recursive: true });
  return folder;
}
