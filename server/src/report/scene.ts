import type { Place } from "../audit/model";
import type { Problem } from "../audit/problem";
import { shortSha } from "../audit/values";
import type { Repository, Tree } from "../evidence/repository";
import type { Checked } from "../rules/rule";
import type { Code, Excerpts } from "./excerpts";
import type { Medium } from "./model";

/** All that a card is made from. */
export interface Scene {
  medium: Medium;
  checked: Checked;
  problems: Problem[];
  repository: Repository;
  excerpts: Excerpts;
}

/** None where the tree lacks those lines. */
export async function codeAt(tree: Tree, place: Place): Promise<Code | undefined> {
  const file = await tree.file(place.path);
  const isThere = file.kind === "text" && place.start >= 1 && place.start <= place.end && place.end <= file.lineCount;
  return isThere ? { tree, file, place } : undefined;
}

export function whenOf({ commit }: Tree): string {
  return commit ? `at ${shortSha(commit)}` : "now";
}
