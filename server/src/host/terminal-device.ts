import { statSync } from "node:fs";

/** Whether what is written to this path, or else to standard output, may reach a terminal, as with `/dev/tty`. */
export function isTerminal(path: string | undefined): boolean {
  if (path === undefined) return process.stdout.isTTY === true;
  try {
    return statSync(path).isCharacterDevice();
  } catch {
    // Writing to it will say what is wrong.
    return false;
  }
}
