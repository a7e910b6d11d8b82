// One private temporary folder for the process, gone when it exits. A cleaner may remove any of it before then.
import { createHash } from "node:crypto";
import { lstatSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, readlinkSync, rmSync } from "node:fs";
import { constants, hostname, tmpdir } from "node:os";
import { join } from "node:path";
import { Interruption } from "../evidence/repository";

const MOST_ATTEMPTS = 3;
const roots: string[] = [];
let made = 0;

function orNothing<T>(attempt: () => T): T | undefined {
  try {
    return attempt();
  } catch {
    return undefined;
  }
}

/** Never throws: what is busy now, or is another user's, is left to a later sweep. */
export function remove(path: string): void {
  orNothing(() => rmSync(path, { recursive: true, force: true, maxRetries: 2 }));
}

function hasEnded(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH";
  }
}

/** Names the machine, boot and PID namespace. Containers may share a temporary folder, but not their process ids. */
function processSpace(): string {
  const parts = [
    hostname(),
    orNothing(() => readFileSync("/proc/sys/kernel/random/boot_id", "utf8")),
    orNothing(() => readlinkSync("/proc/self/ns/pid")),
  ];
  return createHash("sha256").update(parts.join("\0")).digest("hex").slice(0, 12);
}

/** A process that was killed outright could not clean up after itself. */
function sweep(prefix: string): void {
  const named = new RegExp(`^${prefix}(\\d+)-\\w{6}$`);
  for (const name of orNothing(() => readdirSync(tmpdir())) ?? []) {
    const pid = named.exec(name)?.[1];
    if (pid && hasEnded(Number(pid))) remove(join(tmpdir(), name));
  }
}

function removeAtExit(): void {
  process.on("exit", () => roots.forEach(remove));
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const)
    process.once(signal, () => process.exit(128 + constants.signals[signal]));
}

/** Once the folder is gone, anybody may make one of its name. */
function isOurFolder(path: string): boolean {
  const stats = orNothing(() => lstatSync(path));
  return stats?.isDirectory() === true && stats.uid === (process.geteuid?.() ?? stats.uid);
}

export function scratchRoot(): string {
  const last = roots.at(-1);
  if (last && isOurFolder(last)) return last;
  const prefix = `auditlens-${processSpace()}-`;
  if (last) mkdirSync(tmpdir(), { recursive: true });
  else sweep(prefix);
  const root = mkdtempSync(join(tmpdir(), `${prefix}${process.pid}-`));
  if (roots.push(root) === 1) removeAtExit();
  return root;
}

/** A name that nothing has had yet. */
export function scratchPath(): string {
  return join(scratchRoot(), String(made++));
}

export function scratchFolder(): string {
  const folder = scratchPath();
  mkdirSync(folder);
  return folder;
}

export interface Temporary {
  readonly path: string;
  /** Whether all that was written is still there. */
  isWhole(): boolean;
}

/**
 * Temporary files that are kept between uses. A result counts only if they are whole once it is known; otherwise they
 * are made anew. They are never repaired in place, which would hide the loss from another use that is under way.
 */
export class Renewable<T extends Temporary> {
  current: T | undefined;

  constructor(private readonly make: () => T) {}

  async use<Result>(work: (files: T) => Promise<Result>): Promise<Result> {
    for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
      this.current ??= this.make();
      const files = this.current;
      const result = work(files);
      await result.catch(() => undefined);
      if (files.isWhole()) return result;
      if (this.current === files) this.discard();
    }
    throw new Interruption(`something keeps removing the temporary files in ${tmpdir()}`);
  }

  discard(): void {
    if (this.current) remove(this.current.path);
    this.current = undefined;
  }
}
