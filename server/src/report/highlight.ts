// Lines of code as coloured tokens.
import { diffWordsWithSpace } from "diff";
import type { HLJSApi } from "highlight.js";
import { baseName } from "../evidence/entries";
import type { Lines, SourceText } from "../evidence/source-text";
import type { Token } from "./model";

/** Beyond this a line is minified code or data, which is slow to colour and of no use to read. */
const MOST_COLOURED_COLUMNS = 500;
const MOST_COLUMNS = 4000;
/** A file is coloured from its start, so that a comment or string around the lines shows as one, up to this size. */
const MOST_CHARACTERS_AT_ONCE = 150_000;
const MOST_WORD_EDITS = 12;

/** All that the highlighter writes besides escaped text. */
const MARKUP = /(<span class="[^"]*">|<\/span>|\n)/;
const SCOPE = /^<span class="hljs-([a-z_-]+)/;
const ENTITIES: Record<string, string> = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&#x27;": "'" };

const wholeFiles = new WeakMap<SourceText, { path: string; lines: Token[][] }>();

function uncoloured(line: string): Token[] {
  const rest = line.length - MOST_COLUMNS;
  return [
    { text: line.slice(0, MOST_COLUMNS) },
    ...(rest > 0 ? [{ text: ` … ${rest} more characters`, scope: "cut" }] : []),
  ];
}

function tokensByLine(markup: string): Token[][] {
  const lines: Token[][] = [[]];
  const scopes: (string | undefined)[] = [];
  for (const part of markup.split(MARKUP)) {
    if (part === "\n") lines.push([]);
    else if (part === "</span>") scopes.pop();
    else if (part.startsWith("<")) scopes.push(SCOPE.exec(part)?.[1]);
    else if (part)
      lines
        .at(-1)
        ?.push({ text: part.replace(/&[^;]+;/g, (entity) => ENTITIES[entity] ?? entity), scope: scopes.at(-1) });
  }
  return lines;
}

export class Highlighter {
  private constructor(private readonly library: HLJSApi) {}

  static async load(): Promise<Highlighter> {
    return new Highlighter((await import("./grammars")).highlighter);
  }

  text(path: string, lines: string[]): Token[][] {
    // `a.py`, `Dockerfile` and `Dockerfile.dev`
    const parts = baseName(path).split(".");
    const language = [parts.at(-1), parts[0]].find((name) => name && this.library.getLanguage(name));
    if (!language) return lines.map(uncoloured);
    const isLong = (line: string): boolean => line.length > MOST_COLOURED_COLUMNS;
    const code = lines.map((line) => (isLong(line) ? "" : line)).join("\n");
    const coloured = tokensByLine(this.library.highlight(code, { language, ignoreIllegals: true }).value);
    return lines.map((line, index) => (isLong(line) ? undefined : coloured[index]) ?? uncoloured(line));
  }

  lines(path: string, file: SourceText, range: Lines): Token[][] {
    if (file.text.length > MOST_CHARACTERS_AT_ONCE) return this.text(path, file.slice(range));
    if (wholeFiles.get(file)?.path !== path) wholeFiles.set(file, { path, lines: this.text(path, file.lines) });
    return wholeFiles.get(file)?.lines.slice(range.start - 1, range.end) ?? [];
  }
}

function flagged(tokens: Token[], parts: { value: string; added: boolean; removed: boolean }[]): Token[] {
  const rest = tokens.map((token) => ({ ...token }));
  return parts.flatMap(({ value, added, removed }) => {
    const taken: Token[] = [];
    for (let left = value.length; left > 0 && rest[0]; ) {
      const text = rest[0].text.slice(0, left);
      taken.push({ ...rest[0], text, isEdited: added || removed });
      rest[0].text = rest[0].text.slice(text.length);
      if (!rest[0].text) rest.shift();
      left -= text.length;
    }
    return taken;
  });
}

/** A line before and after an edit, with the words that differ flagged, unless it was all rewritten. */
export function withEditedWords(before: Token[], after: Token[]): [Token[], Token[]] {
  const textOf = (tokens: Token[]): string => tokens.map(({ text }) => text).join("");
  const parts = diffWordsWithSpace(textOf(before), textOf(after), { maxEditLength: MOST_WORD_EDITS });
  if (!parts?.some(({ added, removed, value }) => !added && !removed && /\w/.test(value))) return [before, after];
  return [
    flagged(
      before,
      parts.filter(({ added }) => !added),
    ),
    flagged(
      after,
      parts.filter(({ removed }) => !removed),
    ),
  ];
}
