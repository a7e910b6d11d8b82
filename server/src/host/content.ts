import { isUtf8 } from "node:buffer";
import { LRUCache } from "lru-cache";
import { MEGABYTE } from "../audit/limits";
import type { FileContent, Unknowable } from "../evidence/repository";
import { fingerprint, SourceText } from "../evidence/source-text";
import { auditTest } from "../formats/detect";
import { hasSummaryShape } from "../formats/summary";

/** Git, too, calls a file binary by a NUL near its start. */
const BINARY_PROBE = 8000;

/** What a filter leaves in the commit in place of a file, known by its first bytes. */
const STAND_INS = [
  { kind: "lfs", start: /^version https:\/\/git-lfs\.github\.com\/spec\/v1\r?\n(ext-.*\r?\n)*oid sha256:/ },
  { kind: "filtered", start: /^\0GITCRYPT\0/ },
] as const;
const LONGEST_POINTER = 1024;

export function standInKind(bytes: Buffer): Unknowable | undefined {
  const head = bytes.toString("latin1", 0, LONGEST_POINTER);
  return STAND_INS.find(({ start }) => start.test(head))?.kind;
}

export function contentOf(bytes: Buffer): FileContent {
  const standIn = standInKind(bytes);
  if (standIn) return { kind: standIn };
  if (bytes.subarray(0, BINARY_PROBE).includes(0)) return { kind: "binary" };
  // Decoding bad UTF-8 would turn different bytes into the same character, and a changed line into an unchanged one.
  return new SourceText(bytes.toString(isUtf8(bytes) ? "utf8" : "latin1"));
}

/** Room for all that a very large audit cites, or each keystroke would read it all again. */
export function contentCache(): LRUCache<string, FileContent> {
  return new LRUCache({
    maxSize: 128 * MEGABYTE,
    sizeCalculation: (file) => 200 + (file.kind === "text" ? file.text.length : 0),
  });
}

/** None for an audit or its summary: code that is quoted in one has not moved there. */
export function fingerprintOf(path: string, content: FileContent): Int32Array | undefined {
  if (content.kind !== "text" || auditTest(path)?.(content.text) || hasSummaryShape(content.text)) return undefined;
  return fingerprint(content.text);
}
