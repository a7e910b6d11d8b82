// From an import to the files of the repository that it names.
import { posix } from "node:path";
import { pathAndParents } from "../../audit/values";
import type { ImportSource } from "../../syntax/imports";
import { foldersOf } from "../entries";
import type { Side } from "./side";
import type { ParsedFile } from "./site";

export interface Module {
  /** Its path without an extension, which is the same however the import spells it. */
  id: string;
  /** Its files, and those of them that may have changed. Of a folder, only these are listed. */
  files: string[];
  changed: string[];
  /** The names within it. */
  members: string[];
}

const FOLDER = "/*";

function filesAt({ syntax, path: importer }: ParsedFile, side: Side, id: string): string[] | undefined {
  const patterns = syntax.language.data.modules.files;
  if (patterns.some((pattern) => pattern.endsWith(FOLDER)))
    return foldersOf(side.entries).has(id)
      ? side.changedLike(importer).filter((path) => posix.dirname(path) === id)
      : undefined;
  const files = patterns
    .map((pattern) => posix.normalize(pattern.replace("{}", () => id)))
    .filter((path) => side.entries.has(path));
  return files.length > 0 ? files : undefined;
}

/** Where a module that is not relative may start: beside the importer or above it, also under `src`. */
function rootsFor(importer: string): string[] {
  const above = [...pathAndParents(posix.dirname(importer)).toReversed(), "."];
  return [importer.replace(/\.\w+$/, ""), ...above.flatMap((folder) => [folder, posix.join(folder, "src")])];
}

//   in a/b/c.py      from ..d import e          a/d/e.py, or e in a/d.py
//   in src/a/b.ts    import { e } from "@/d"    e in src/d.ts
//   in a/b.go        import "host/o/r/d"        the folder d
//   in src/a/b.rs    use crate::d::E            E in src/d.rs
export function findModule(importer: ParsedFile, side: Side, { module, members }: ImportSource): Module | undefined {
  const { ignored, separator, nearby, nests, hasAddress } = importer.syntax.language.data.modules;
  const written = ignored ? module.replace(RegExp(ignored, "g"), "") : module;
  const dots = separator === "." ? (/^\.*/.exec(written)?.[0].length ?? 0) : 0;
  const isRelative = written.startsWith(".");
  const own = written.slice(dots).split(separator).filter(Boolean);
  const names = [...own, ...members].filter((name) => !nearby.includes(name));
  const isNearby = names.length < own.length + members.length;
  const roots = isRelative
    ? [posix.join(posix.dirname(importer.path), "../".repeat(Math.max(0, dots - 1)))]
    : rootsFor(importer.path);
  const shortest = Math.max(own.length, isRelative || isNearby ? 0 : 1);
  for (let length = nests ? names.length : own.length; length >= shortest; length--) {
    for (let skipped = 0; skipped === 0 || (hasAddress && !isRelative && skipped < length); skipped++) {
      const found = roots.flatMap((root) => {
        const id = posix.join(root, ...names.slice(skipped, length)).replace(/(?<=.)\/$/, "");
        const files = filesAt(importer, side, id)?.filter((path) => path !== importer.path);
        return files ? { id, files } : [];
      });
      if (!found[0]) continue;
      // `crate::X` and `super::X` name no file, so any module above the importer may have X.
      const files = length === 0 ? found.flatMap((each) => each.files) : found[0].files;
      const changed = files.filter((path) => side.changed.has(path));
      return { id: found[0].id, files, changed, members: names.slice(length) };
    }
  }
  return undefined;
}
