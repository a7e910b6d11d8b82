// The syntax of a tree's files, parsed when it is first asked for.
import { LRUCache } from "lru-cache";
import { LIMITS, MEGABYTE } from "../audit/limits";
import { grammarOf } from "../syntax/language";
import { Syntax } from "../syntax/syntax";
import type { Repository } from "./repository";
import type { SourceText } from "./source-text";

/** A tree takes some forty times the memory of its text. */
const parsed = new LRUCache<SourceText, { grammar: string; syntax: Promise<Syntax | undefined> }>({
  maxSize: 3 * MEGABYTE,
  sizeCalculation: (_, file) => 1000 + file.text.length,
});

/** None for a file with no grammar, or one that is too large or too deep. */
export async function syntaxOf({ parse }: Repository, path: string, file: SourceText): Promise<Syntax | undefined> {
  const { grammar, language } = grammarOf(path) ?? {};
  if (!grammar || !language || file.text.length > LIMITS.parsedFileBytes) return undefined;
  const known = parsed.get(file);
  if (known?.grammar === grammar) return known.syntax;
  const syntax = parse(grammar, file.text).then((result) => result && new Syntax(file.text, language, result));
  parsed.set(file, { grammar, syntax });
  syntax.catch(() => parsed.delete(file));
  return syntax;
}

/** A grammar lags behind its language, so what it could not read at the pin either does not count against a file. */
export function parseAlike(before: Syntax, after: Syntax): boolean {
  const isLocal = (error: string): boolean => error.length < before.code.text.length / 4;
  return after.errors.length <= before.errors.length && [...before.errors, ...after.errors].every(isLocal);
}
