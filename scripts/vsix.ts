// The arguments of `npm run package`, and the finishing of a VSIX.
import { readFileSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import JSZip from "jszip";

/** Bare words do as well as flags, since PowerShell drops the `--` that takes flags past npm. */
export function packageOptions(args: string[]): { out?: string; target?: string } {
  const options = { target: { type: "string" }, out: { type: "string" } } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  for (const word of positionals) {
    const key = /\.vsix$/i.test(word) ? "out" : "target";
    if (values[key] !== undefined) throw new Error(`Give one target and one .vsix file at most: ${word} is too many.`);
    values[key] = word;
  }
  return values;
}

/** vsce takes each mode from the disk, and Windows has no executable bit. */
export async function markExecutable(vsix: string, entry: string): Promise<void> {
  const zip = await JSZip.loadAsync(readFileSync(vsix));
  if (!zip.file(entry)) throw new Error(`${vsix} lacks ${entry}.`);
  zip.forEach((name, file) => {
    file.unixPermissions = name === entry ? 0o100755 : 0o100644;
  });
  writeFileSync(vsix, await zip.generateAsync({ type: "nodebuffer", platform: "UNIX", compression: "DEFLATE" }));
}
