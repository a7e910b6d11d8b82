// Where a path leads through the symbolic links of a commit. The disk is never asked.
import { kindOf, spelledAs } from "./entries";
import type { Tree } from "./repository";

/** As many as Linux follows. */
const MOST_LINKS = 40;
const ABSOLUTE = /^([/\\]|[a-z]:[/\\])/i;

/** The file that a path names once its links are followed. None if that is no file, or the way leaves the repository. */
export async function realPathIn(tree: Tree, path: string): Promise<string | undefined> {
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
    } else return kind === "file" && ahead.length === 0 ? here : undefined;
  }
  return undefined;
}
