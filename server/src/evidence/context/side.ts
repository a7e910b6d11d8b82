// One of the two trees that are compared, as the context of a citation sees it.
import { languageOf } from "../../syntax/language";
import { surroundings } from "../alignment";
import { syntaxOf } from "../parsed";
import type { Entries, FileContent, Repository, Tree } from "../repository";
import type { Line, ParsedFile } from "./site";

export class Side {
  /** What was read, so that a result can be kept until one of these files changes. */
  readonly read = new Map<string, FileContent>();

  constructor(
    readonly repository: Repository,
    readonly tree: Tree,
    readonly entries: Entries,
    /** The files with a grammar that may differ between the two trees. No other can change a context. */
    readonly changed: ReadonlySet<string>,
  ) {}

  /** In the language of `like`. */
  changedLike(like: string): string[] {
    return [...this.changed].filter((path) => languageOf(path) === languageOf(like) && this.entries.has(path));
  }

  async file(path: string): Promise<FileContent> {
    const file = await this.tree.file(path);
    this.read.set(path, file);
    return file;
  }

  /** The line of this tree that is where one of the other was. None if its file is gone. */
  async lineNear(other: Side, { path, line }: Line): Promise<Line | undefined> {
    const [before, after] = await Promise.all([other.file(path), this.file(path)]);
    if (before.kind !== "text" || after.kind !== "text") return undefined;
    const { fresh } = surroundings(before, after, { start: line - 1, end: line });
    return { path, line: Math.max(1, Math.min(fresh.start + 1, after.lineCount)) };
  }

  /** Those of the files that may have the word, parsed one at a time. The smallest is first, since one is often enough. */
  async *holding(paths: string[], word: string): AsyncIterable<ParsedFile | { path: string; syntax?: undefined }> {
    const files = await Promise.all(paths.map(async (path) => ({ path, file: await this.file(path) })));
    const sizeOf = (file: FileContent): number => (file.kind === "text" ? file.text.length : 0);
    const holders = files.filter(({ file }) =>
      file.kind === "text" ? hasWord(file.text, word) : file.kind !== "missing",
    );
    for (const { path, file } of holders.sort((a, b) => sizeOf(a.file) - sizeOf(b.file))) {
      const syntax = file.kind === "text" ? await syntaxOf(this.repository, path, file) : undefined;
      yield syntax ? { path, syntax } : { path };
    }
  }
}

const WORD_CHARACTER = /[\p{L}\p{N}_]/u;

export function hasWord(text: string, word: string): boolean {
  for (let at = text.indexOf(word); at >= 0 && word; at = text.indexOf(word, at + 1))
    if (!WORD_CHARACTER.test(text.charAt(at - 1) + text.charAt(at + word.length))) return true;
  return false;
}
