import type { Citation, Claim, Span } from "../audit/model";
import { parsePermalink } from "../audit/permalink";
import { anyOf } from "../audit/regexp";
import { slice } from "../audit/text";
import { LINES, normalizePath, parseLines } from "../audit/values";

// Paths such as app/(shop)/[[...id]]/page.tsx are not escaped in label or address, so brackets nest two deep.
const ESCAPED = String.raw`\\.`;
const LABEL_CHARACTER = anyOf(ESCAPED, String.raw`[^[\]\\]`);
const INNER_BRACKETS = String.raw`\[[^[\]]{0,200}\]`;
const BRACKETS = String.raw`\[${anyOf(LABEL_CHARACTER, INNER_BRACKETS)}{0,200}\]`;
const LABEL = `${anyOf(LABEL_CHARACTER, BRACKETS)}{1,1000}`;

const INNER_PARENTHESES = String.raw`\([^()\n]{0,200}\)`;
const PARENTHESES = String.raw`\(${anyOf(String.raw`[^()\n]`, INNER_PARENTHESES)}{0,200}\)`;
const PLAIN_ADDRESS = `${anyOf(ESCAPED, String.raw`[^()\n\\]`, PARENTHESES)}{1,2000}`;
const ADDRESS_IN_ANGLES = String.raw`<[^>\n]{1,2000}>`;
const LINK = new RegExp(String.raw`\[(${LABEL})\]\((${anyOf(ADDRESS_IN_ANGLES, PLAIN_ADDRESS)})\)`, "y");

const URL_PATH = String.raw`https?://[^\s<>"\x60|?#]{1,2000}`;
/** Every host puts the lines in the query or the fragment. */
const QUERY_AND_FRAGMENT = `[?#]${anyOf(String.raw`[\p{L}\p{N}_%=&/.:+~?#@$-]`, String.raw`\([\w.-]{0,200}\)`, String.raw`\[[\w.[\]-]{0,200}\]`)}{1,2000}`;
const URL_WITH_SUFFIX = new RegExp(`(${URL_PATH})(${QUERY_AND_FRAGMENT})`, "uy");
/** After a letter or digit, and before anything else: where a URL may give way to the sentence around it. */
const WORD_END = /(?<=[\p{L}\p{N}])(?![\p{L}\p{N}])/gu;
const MOST_URL_ENDS = 4;

const FULL_SHA = anyOf("[0-9a-f]{64}", "[0-9a-f]{40}");
/** `10-20`, or `10-20@commit` for lines that are held on an earlier commit. */
export const LINES_AND_COMMIT = `(?<lines>${LINES})(?:@(?<commit>${FULL_SHA}))?`;
/** Not the start of a word or of a decimal number. */
export const LINES_END = String.raw`(?!\w|\.\d)`;
const WHOLE_REFERENCE = new RegExp(`^(?<path>.+)(?::|#(?=L))${LINES_AND_COMMIT}$`, "s");

export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** Formatters escape brackets and underscores, and respell the `__init__` in a path as bold. */
function unescapePath(written: string): string {
  const unescaped = written.replace(/\*\*(\w+)\*\*/g, "__$1__").replace(/\\([[\]_*<>()`|&~#])/g, "$1");
  return normalizePath(unescaped.replace(/[ \t]*\n\s*/g, " "));
}

/** `path:10-20` or `path#L10-L20`, perhaps with `@commit`, filling the span. */
export function readReference(text: string, span: Span, form: Citation["form"]): Citation | undefined {
  const { path, lines: written, commit } = WHOLE_REFERENCE.exec(slice(text, span))?.groups ?? {};
  const lines = parseLines(written ?? "");
  if (!path || !lines) return undefined;
  const colon = span.start + path.length;
  return {
    type: "citation",
    kind: "mention",
    form,
    span,
    place: { path: form === "code" ? normalizePath(path) : unescapePath(path), ...lines },
    pathSpan: { start: span.start, end: colon },
    linesSpan: { start: colon + 1, end: span.end },
    commit,
  };
}

export function linkEnd(text: string, at: number): number | undefined {
  return matchAt(LINK, text, at) ? LINK.lastIndex : undefined;
}

/** `[path:10-20](url)` */
export function readLink(text: string, at: number): Citation | undefined {
  const [whole, label, address] = matchAt(LINK, text, at) ?? [];
  if (!whole || !label || !address) return undefined;
  const span = { start: at, end: at + whole.length };
  const inCode = /^`.+`$/s.test(label) ? 1 : 0;
  const labelSpan = { start: at + 1 + inCode, end: at + 1 + label.length - inCode };
  const citation = readReference(text, labelSpan, inCode ? "code" : "link");
  if (!citation) return undefined;

  const value = address
    .replace(/^<(.*)>$/, "$1")
    .replace(/\s+"[^"]*"$/, "")
    .replace(/\\(\W|_)/g, "$1")
    .trim();
  const link: Claim = { value, span: { start: span.end - 1 - address.length, end: span.end - 1 } };
  const target = parsePermalink(value);
  // In `src\_x.py` the backslash is either an escape or Windows' separator: the link tells which.
  const literalPath = normalizePath(slice(text, citation.pathSpan));
  const place = target?.path === literalPath ? { ...citation.place, path: literalPath } : citation.place;
  return { ...citation, form: "link", span, place, link, commit: target?.commit };
}

/** The longest URL here that is a permalink to lines, on whatever host. */
function permalinkAt(text: string, at: number): string | undefined {
  const [, path = "", suffix = ""] = matchAt(URL_WITH_SUFFIX, text, at) ?? [];
  return [...suffix.matchAll(WORD_END)]
    .slice(-MOST_URL_ENDS)
    .map(({ index }) => path + suffix.slice(0, index))
    .findLast((url) => parsePermalink(url)?.lines);
}

/** A permalink with no label. */
export function readUrl(text: string, at: number): Citation | undefined {
  const url = permalinkAt(text, at);
  const target = url === undefined ? undefined : parsePermalink(url);
  if (!url || !target?.lines) return undefined;
  const span = { start: at, end: at + url.length };
  const place = { path: target.path, ...target.lines };
  const link = { value: url, span };
  return {
    type: "citation",
    kind: "mention",
    form: "url",
    span,
    place,
    pathSpan: span,
    linesSpan: span,
    link,
    commit: target.commit,
  };
}
