// One writer of a file at a time.
//
// A writer creates a claim of its own beside the file, and holds the lock if it then sees no other. So no claim is ever
// taken over, and an abandoned one can be deleted by anybody. The claim is also where the new text is staged: a writer
// that was wrongly taken for dead has nothing left to rename.
import { lstatSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { codeOf } from "./file-errors";

/** A write takes milliseconds. The age decides where a process id has been used again. */
const ABANDONED_MILLISECONDS = 10_000;
const PATIENCE_MILLISECONDS = 15_000;
const LONGEST_PAUSE_MILLISECONDS = 50;
/** Leaves room for the rest of a claim's name, at four bytes a character. */
const LONGEST_STEM = 50;
const CLAIM_END = /^(?<pid>\d+)-\w+\.tmp$/;

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}

/** Deletes the abandoned claims on the way. */
function hasRival(claim: string, prefix: string): boolean {
  const folder = dirname(claim);
  const rivals = readdirSync(folder).filter((name) => {
    const pid = name.startsWith(prefix) && CLAIM_END.exec(name.slice(prefix.length))?.groups?.pid;
    if (!pid || name === basename(claim)) return false;
    const touched = lstatSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (isRunning(Number(pid)) && Math.abs(Date.now() - touched) < ABANDONED_MILLISECONDS) return true;
    rmSync(join(folder, name), { force: true });
    return false;
  });
  return rivals.length > 0;
}

/** `write` is given an empty file in the same folder, which it may rename. */
export async function whileLocked(path: string, write: (staging: string) => void): Promise<void> {
  const prefix = `.${[...basename(path)].slice(0, LONGEST_STEM).join("")}.auditlens-`;
  for (const deadline = Date.now() + PATIENCE_MILLISECONDS; Date.now() < deadline; ) {
    const claim = join(dirname(path), `${prefix}${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);
    writeFileSync(claim, "", { flag: "wx" });
    try {
      if (!hasRival(claim, prefix)) return write(claim);
    } finally {
      rmSync(claim, { force: true });
    }
    // At random, so that two writers that saw each other do not meet again.
    await delay(Math.random() * LONGEST_PAUSE_MILLISECONDS);
  }
  throw new Error("another program is writing it. Run the command again");
}
