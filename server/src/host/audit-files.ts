// Reads and writes audit files.
import { isUtf8 } from "node:buffer";
import {
  appendFileSync,
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readFileSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, resolve } from "node:path";
import { LIMITS, printMegabytes } from "../audit/limits";
import { Refusal } from "../audit/refusal";
import { isLink } from "./disk";
import { cannot, explained } from "./file-errors";
import { linkTarget, locate, pathWithin } from "./location";
import { replaceFile } from "./replace-file";

/** A name for something that the process has open already, whatever kind of file that is. */
const DESCRIPTOR = /^\/(?:dev\/(?<name>stdout|stderr)|(?:dev|proc\/self)\/fd\/(?<number>\d+))$/;

/** A link that a repository brings along must not choose what is read or written outside it. */
export function refuseEscapingLink(path: string): void {
  for (let each = resolve(path); each !== dirname(each); each = dirname(each)) {
    const holder = isLink(each) ? locate(dirname(each)) : undefined;
    if (holder?.git && pathWithin(holder.root, linkTarget(each)) === undefined)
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

/** Leaves nothing behind if it fails. */
export function createFile(path: string, text: string): void {
  refuseEscapingLink(path);
  explained("create", path, () => {
    const folder = resolve(dirname(path));
    const missing: string[] = [];
    for (let each = folder; each !== dirname(each) && !existsSync(each); each = dirname(each)) missing.push(each);
    try {
      mkdirSync(folder, { recursive: true });
      writeNew(path, text);
    } catch (error) {
      for (const each of missing.filter(existsSync)) rmdirSync(each);
      throw error;
    }
  });
}

function writeNew(path: string, text: string): void {
  const descriptor = openSync(path, "wx");
  try {
    writeFileSync(descriptor, Buffer.from(text));
  } catch (error) {
    rmSync(path);
    throw error;
  } finally {
    closeSync(descriptor);
  }
}

/** Writes to a pipe, a device or an open descriptor, none of which can be replaced. False for any other path. */
function writeThrough(path: string, bytes: Buffer): boolean {
  const { name, number } = DESCRIPTOR.exec(resolve(path))?.groups ?? {};
  if (name === "stdout" || number === "1") process.stdout.write(bytes);
  else if (name === "stderr" || number === "2") process.stderr.write(bytes);
  else if (number || statSync(path, { throwIfNoEntry: false })?.isFile() === false) appendFileSync(path, bytes);
  else return false;
  return true;
}

/** In one step, so that no reader and no crash sees half a file. With `expected`, only if the file still holds that. */
export async function writeAtomically(path: string, text: string, expected?: string): Promise<void> {
  refuseEscapingLink(path);
  const bytes = Buffer.from(text);
  try {
    if (expected === undefined && writeThrough(path, bytes)) return;
    await replaceFile(linkTarget(path), bytes, () => {
      if (expected !== undefined && readAuditFile(path) !== expected)
        throw new Error("it was changed meanwhile, and is left as it is. Run the command again");
    });
  } catch (error) {
    throw cannot("write", path, error);
  }
}
