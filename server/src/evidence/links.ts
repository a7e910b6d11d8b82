// Where a path leads through the symbolic links of a tree. The disk never follows one.
import { kindOf, spelledAs } from "./entries";
import type { Tree } from "./repository";

/** As many as Linux follows. */
const MOST_LINKS = 40;
const ABSOLUTE = /^([/\\]|[a-z]:[/\\])/i;

/** The file, folder or submodule that a path ends in. None if it leads nowhere, or the way leaves the repository. */
export async function destinationIn(tree: Tree, path: string): Promise<string | undefined> {
  const entries = await tree.entries();
  const ahead = path.split("/");
  const behind: string[] = [];
  let links = 0;
  for (let name = ahead.shift(); name !== undefined; name = ahead.shift()) {
    if (name === "" || name === ".") continue;
    if (name === "..") {
      if (behind.pop() === undefined) return undefined;
      continue;
    }
    const here = spelledAs(entries, [...behind, name].join("/"));
    const kind = kindOf(entries, here);
    if (kind === "folder") behind.push(name);
    else if (kind === "link") {
      const target = ++links <= MOST_LINKS ? await tree.linkTarget?.(here) : undefined;
      if (!target || ABSOLUTE.test(target)) return undefined;
      ahead.unshift(...target.split("/"));
    } else return kind === "submodule" || (kind === "file" && ahead.length === 0) ? here : undefined;
  }
  return behind.join("/") || ".";
}

/** The file that a path names once its links are followed. */
export async function realPathIn(tree: Tree, path: string): Promise<string | undefined> {
  const real = await destinationIn(tree, path);
  return real !== undefined && kindOf(await tree.entries(), real) === "file" ? real : undefined;
}
