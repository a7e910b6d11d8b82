// Compiling the bundle would slow every start, so the build does it once, for the Node that it runs on.
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { Script } from "node:vm";

const cachePath = (bundle: string): string => `${bundle}.cache`;

/**
 * V8 checks only its own version number. Releases and builds of Node that share one still differ in their patches and
 * snapshots, and crash on each other's caches. So the cache starts with a line that names the binary.
 */
function stamp(): Buffer {
  const { versions, platform, arch, execPath } = process;
  return Buffer.from(`${JSON.stringify([versions, platform, arch, statSync(execPath).size])}\n`);
}

function cacheForThisNode(bundle: string): Buffer | undefined {
  try {
    const [cache, wanted] = [readFileSync(cachePath(bundle)), stamp()];
    return cache.subarray(0, wanted.length).equals(wanted) ? cache.subarray(wanted.length) : undefined;
  } catch {
    return undefined;
  }
}

export function compile(bundle: string): Script {
  const source = `(function (require, __filename, __dirname) {${readFileSync(bundle, "utf8")}\n})`;
  return new Script(source, { filename: bundle, cachedData: cacheForThisNode(bundle) });
}

export function saveCache(bundle: string, script: Script): void {
  writeFileSync(cachePath(bundle), Buffer.concat([stamp(), script.createCachedData()]));
}

export function runCached(bundle: string): void {
  compile(bundle).runInThisContext()(require, bundle, dirname(bundle));
}
