// Compiling the bundle would slow every start, so the build does it once. V8 ignores the result if it was made
// by another version of Node.
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { Script } from "node:vm";

export const cachePath = (bundle: string): string => `${bundle}.cache`;

export function compile(bundle: string, cachedData?: Buffer): Script {
  const source = `(function (require, __filename, __dirname) {${readFileSync(bundle, "utf8")}\n})`;
  return new Script(source, { filename: bundle, cachedData });
}

export function runCached(bundle: string): void {
  compile(bundle, readFileSync(cachePath(bundle))).runInThisContext()(require, bundle, dirname(bundle));
}
