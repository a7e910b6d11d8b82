import picocolors from "picocolors";

export const FAILED = 1;
export const COULD_NOT_RUN = 2;

export const colours = picocolors.createColors(
  process.stdout.isTTY === true && !process.env.NO_COLOR && process.env.TERM !== "dumb",
);

/** An audit or a repository must not be able to send the terminal commands, or reorder what it shows. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]|[\u202A-\u202E\u2066-\u2069]/gu, "\uFFFD");
}

export function say(text: string): void {
  process.stdout.write(`${printable(text)}\n`);
}

export function complain(text: string): void {
  process.stderr.write(`auditlens: ${printable(text)}\n`);
}

const QUIET_MILLISECONDS = 1000;

/** Says nothing on a short run. On a terminal it keeps to one line. */
export function progressReporter(total: number): (done: number, next?: string) => void {
  let last = Date.now();
  let shown = false;
  return (done, next) => {
    const { isTTY, columns } = process.stderr;
    if (shown && isTTY) process.stderr.write("\r\x1b[K");
    if (next === undefined || total === 1 || (!(shown && isTTY) && Date.now() - last < QUIET_MILLISECONDS)) return;
    const line = printable(`Checking ${done + 1} of ${total}: ${next}`);
    process.stderr.write(isTTY ? line.slice(0, columns - 1) : `${line}\n`);
    last = Date.now();
    shown = true;
  };
}
