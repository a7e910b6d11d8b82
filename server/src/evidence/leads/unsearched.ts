// Source files with no plain text. One that can be decoded is searched; any other is a lead in itself.
import { type Lead, rubric } from "../../../../rubric";
import { VersionedCache } from "../../audit/memoize";
import { type FileContent, Interruption, type NoText, type Repository, type Tree } from "../repository";
import { planSearch } from "../search-command";
import { SourceText } from "../source-text";

/** There is no code here. A link's target is a file of its own. */
const EMPTY: NoText[] = ["missing", "folder", "link", "submodule", "sparse", "outside"];

export function isUnsearchable(kind: FileContent["kind"]): kind is NoText {
  return kind !== "text" && !EMPTY.includes(kind);
}

function watchedBy(id: string): number {
  return rubric.leads.filter(({ criterion, watch }) => watch && criterion === id).length;
}

/** Such a file could hold any lead, so it goes to the criterion that watches for the most kinds. */
export const UNSEARCHED: Lead = {
  criterion: rubric.criteria.map(({ id }) => id).toSorted((a, b) => watchedBy(b) - watchedBy(a))[0] ?? "",
  title: "Code that could not be searched",
  patterns: [],
  ignoreCase: false,
  watch: true,
};

const decodings = new VersionedCache<Tree, FileContent, Promise<FileContent>>();

/** A search of chosen files reads wide encodings and passes over NUL bytes, and this one prints every line. */
async function decoded(repository: Repository, tree: Tree, path: string, file: FileContent): Promise<FileContent> {
  const plan = planSearch("rg --text --regexp ^", ".");
  if (typeof plan === "string") return file;
  try {
    const lines = await repository.search({ ...plan, only: new Map([["source", path]]) }, tree);
    return new SourceText(lines.map(({ text }) => `${text}\n`).join(""));
  } catch (error) {
    if (error instanceof Interruption) throw error;
    return file;
  }
}

export async function searchableText(repository: Repository, tree: Tree, path: string): Promise<FileContent> {
  const file = await tree.file(path);
  if (file.kind !== "binary") return file;
  return decodings.get({ first: tree, second: file, key: path }, () => decoded(repository, tree, path, file));
}
