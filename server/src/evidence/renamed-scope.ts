// Where the paths of a search's scope have gone.
import { isInScope, kindOf, pathsWhere } from "./entries";
import { renamedTo } from "./relocation";
import type { Tree } from "./repository";

const MOST_FILES_FOLLOWED = 20;

/** The new name of a folder or file, if most of the files that can be followed out of it agree on one. */
async function newNameOf(scope: string, from: Tree, to: Tree): Promise<string | undefined> {
  const files = pathsWhere(await from.entries(), ({ kind }, path) => kind === "file" && isInScope(path, scope));
  const names: string[] = [];
  for (const path of files.slice(0, MOST_FILES_FOLLOWED)) {
    const file = await from.file(path);
    const renamed = file.kind === "text" ? await renamedTo(from, to, path, file) : undefined;
    const inner = path.slice(scope.length);
    if (renamed && `/${renamed}`.endsWith(inner))
      names.push(renamed.slice(0, Math.max(0, renamed.length - inner.length)) || ".");
  }
  return names.find((name) => names.filter((each) => each === name).length > names.length / 2);
}

/** The paths, with each that `to` lacks under its new name. None if no path has one. */
export async function renamedScope(paths: string[], from: Tree, to: Tree): Promise<string[] | undefined> {
  const entries = await to.entries();
  const renamed = await Promise.all(
    paths.map(async (path) => (kindOf(entries, path) === "missing" && (await newNameOf(path, from, to))) || path),
  );
  return renamed.some((path, index) => path !== paths[index]) ? renamed : undefined;
}
