import { fstatSync, writeFileSync } from "node:fs";

/**
 * Where standard output is a file, Node writes each chunk once and ignores how much of it fitted. After this call the
 * rest is written too, so that a full disk is an `error` event of `process.stdout`.
 */
export function failOnShortOutput(): void {
  const { stdout } = process;
  if (!fstatSync(stdout.fd).isFile()) return;
  stdout._write = (chunk: Buffer, _encoding, done): void => {
    try {
      writeFileSync(stdout.fd, chunk);
    } catch (error) {
      done(error as Error);
      return;
    }
    done();
  };
}
