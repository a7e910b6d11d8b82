import { accessSync, chmodSync, constants, copyFileSync, mkdirSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { messageOf, Refusal } from "../audit/refusal";
import { scratchPath } from "./scratch";

export function canRun(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

function restoreBit(path: string): boolean {
  try {
    chmodSync(path, statSync(path).mode | 0o111);
    return canRun(path);
  } catch {
    return false;
  }
}

/** A package that was made on Windows has no executable bits. Where they cannot be put back, a private copy is run. */
export function runnable(program: string): string {
  if (canRun(program) || restoreBit(program)) return program;
  try {
    const copy = join(scratchPath(), basename(program));
    mkdirSync(dirname(copy));
    copyFileSync(program, copy);
    chmodSync(copy, 0o700);
    accessSync(copy, constants.X_OK);
    return copy;
  } catch (error) {
    throw new Refusal(
      `${program} is not executable, nor could a copy of it be run (${messageOf(error)}); run chmod +x on it, or reinstall Audit Lens`,
    );
  }
}
