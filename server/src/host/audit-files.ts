// Finds, reads and writes audit files.
import { isUtf8 } from "node:buffer";
import { mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { LIMITS, printMegabytes } from "../audit/limits";
import { messageOf, Refusal } from "../audit/refusal";
import { isLink } from "./disk";
import { locate, pathWithin, realPath } from "./location";

const REASONS: Record<string, string> = {
  ENOENT: "there is no such file or folder",
  EEXIST: "it already exists",
  EACCES: "permission is denied",
  EISDIR: "it is a folder",
};

function explained<T>(verb: string, path: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw new Refusal(
      `Cannot ${verb} ${path}: ${REASONS[(error as NodeJS.ErrnoException).code ?? ""] ?? messageOf(error)}.`,
    );
  }
}

/** A link that a repository brings along must not choose what is read or written outside it. */
export function refuseEscapingLink(path: string): void {
  for (let each = resolve(path); each !== dirname(each); each = dirname(each)) {
    const holder = isLink(each) ? locate(dirname(each)) : undefined;
    if (holder?.git && pathWithin(holder.root, realPath(each)) === undefined)
      throw new Refusal(`${each} is a symbolic link that leads out of its repository. Name the real file.`);
  }
}

export function isFolder(path: string): boolean {
  return explained("read", path, () => statSync(path).isDirectory());
}

/** With its BOM, if it has one, so that writing it back keeps that. */
export function readAuditFile(path: string): string {
  return explained("read", path, () => {
    const stats = statSync(path);
    if (!stats.isFile()) throw new Error("it is not a regular file");
    if (stats.size > LIMITS.auditBytes) throw new Error(`an audit may be at most ${printMegabytes(LIMITS.auditBytes)}`);
    const bytes = readFileSync(path);
    if (isUtf8(bytes) && !bytes.includes(0)) return bytes.toString();
    const line =
      bytes
        .toString()
        .split("\n")
        .findIndex((each) => /[\uFFFD\0]/.test(each)) + 1;
    throw new Error(`line ${line} is not UTF-8; the file may be UTF-16 or Windows-1252. Save it as UTF-8`);
  });
}

export function createFile(path: string, text: string): void {
  refuseEscapingLink(path);
  explained("create", path, () => {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text, { flag: "wx" });
  });
}

/** In one step, so that no reader and no crash sees half a file. With `expected`, only if the file still holds that. */
export async function writeAtomically(path: string, text: string, expected?: string): Promise<void> {
  refuseEscapingLink(path);
  const { default: writeFileAtomic } = await import("write-file-atomic");
  const tmpfileCreated = (): void => {
    if (expected !== undefined && readAuditFile(path) !== expected)
      throw new Error("it was changed meanwhile, and is left as it is. Run the command again");
  };
  explained("write", path, () => writeFileAtomic.sync(path, text, { tmpfileCreated }));
}
