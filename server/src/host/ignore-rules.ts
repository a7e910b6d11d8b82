// ripgrep is given one ignore file, made of the repository's own, and reads no other. So nothing above the root,
// in the user's home or behind a link changes a count, and the working tree can be searched under a commit's rules.

import { cached, memoize } from "../audit/memoize";
import { baseName, isInScope, pathsWhere } from "../evidence/entries";
import { type Entries, isUnknowable, type Tree } from "../evidence/repository";
import type { SearchPlan } from "../evidence/search-command";
import { UnknowableFile } from "./unknowable-files";

/** Weakest first, as ripgrep ranks them. */
export const IGNORE_FILES = [".gitignore", ".ignore", ".rgignore"];

function escapeGlob(path: string): string {
  return path.replace(/[\\*?[\]{}!]/g, "\\$&");
}

/** A rule from the ignore file in `folder`, as the root's would have to say it. */
function fromRoot(folder: string, rule: string): string {
  if (!folder) return rule;
  const [, negation, pattern = ""] = /^(!?)(.*)$/s.exec(rule) ?? [];
  const isAnchored = pattern.trimEnd().slice(0, -1).includes("/");
  return `${negation}/${escapeGlob(folder)}${isAnchored ? "" : "**/"}${pattern.replace(/^\//, "")}`;
}

const ignoreFilesOf = memoize((entries: Entries): string[] => {
  const paths = pathsWhere(
    entries,
    (entry, path) => path.endsWith("ignore") && entry.kind === "file" && IGNORE_FILES.includes(baseName(path)),
  );
  return paths.sort(
    (a, b) =>
      IGNORE_FILES.indexOf(baseName(a)) - IGNORE_FILES.indexOf(baseName(b)) || a.length - b.length || (a < b ? -1 : 1),
  );
});

const known = memoize((_entries: Entries) => new Map<string, string>());

/** The rules of the ignore files that the search heeds. A later rule beats an earlier one. */
export async function ignoreRules(tree: Tree, plan: SearchPlan): Promise<string> {
  const { ignoreFiles: names, paths: scopes } = plan;
  const heeded = plan.skipsParentIgnores ? scopes : ["."];
  const entries = await tree.entries();
  const key = JSON.stringify([names, heeded]);
  const rules = known(entries).get(key);
  if (rules !== undefined) return rules;
  const paths = ignoreFilesOf(entries).filter(
    (path) => names.includes(baseName(path)) && heeded.some((scope) => isInScope(path, scope)),
  );
  const files = await Promise.all(paths.map((path) => tree.file(path)));
  const lines = files.flatMap((file, index) => {
    const path = paths[index] ?? "";
    const folder = path.slice(0, -baseName(path).length);
    const governed = folder.slice(0, -1) || ".";
    if (isUnknowable(file.kind) && scopes.some((scope) => isInScope(scope, governed) || isInScope(governed, scope)))
      throw new UnknowableFile(path, file.kind, "it says which files a search reads");
    return file.kind === "text"
      ? file.lines.filter((line) => /^[^#]/.test(line) && /[^\s!/]/.test(line)).map((line) => fromRoot(folder, line))
      : [];
  });
  // Another scope may need a file that this one could do without.
  if (files.some(({ kind }) => isUnknowable(kind))) return lines.join("\n");
  return cached(known(entries), key, () => lines.join("\n"));
}
