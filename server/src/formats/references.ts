// References to code as they stand in running text, in any format.
import type { CitationDraft } from "../audit/editor";
import type { Citation, Claim, Span } from "../audit/model";
import { type Linker, parsePermalink } from "../audit/permalink";
import { slice } from "../audit/text";
import { LINES, normalizePath, parseLines, printLines } from "../audit/values";

// Paths such as app/(shop)/[[...id]]/page.tsx stand unescaped in both label and address.
const LABEL = String.raw`(?:\\.|[^[\]\\]|\[(?:\\.|[^[\]\\]|\[[^[\]]{0,200}\]){0,200}\]){1,1000}`;
const ADDRESS = String.raw`<[^>\n]{1,2000}>|(?:\\.|[^()\n\\]|\((?:[^()\n]|\([^()\n]{0,200}\)){0,200}\)){1,2000}`;
const LINK = new RegExp(String.raw`\[(${LABEL})\]\((${ADDRESS})\)`, "y");
const URL_WITH_LINES = /https?:\/\/[^\s<>"`|#]{1,2000}#(?:L|lines-)\d+(?:C\d+)?(?:[-:]L?\d+(?:C\d+)?)?/y;
const LINES_AND_COMMIT = `(?<lines>${LINES})(?:@(?<commit>[0-9a-f]{64}|[0-9a-f]{40}))?`;
const WHOLE_REFERENCE = new RegExp(`^(?<path>.+):${LINES_AND_COMMIT}$`, "s");
const ENDS = String.raw`(?!\w|\.\d)`;
const LINES_OF_A_FILE = new RegExp(`:${LINES_AND_COMMIT}${ENDS}`, "y");
const MORE_LINES = new RegExp(String.raw`(?<joint>,\s*(?=:)|,):?${LINES_AND_COMMIT}${ENDS}`, "y");

export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** Formatters escape brackets and underscores, and respell the `__init__` in a path as bold. */
function unescapePath(written: string): string {
  const unescaped = written.replace(/\*\*(\w+)\*\*/g, "__$1__").replace(/\\([[\]_*<>()`|&~#])/g, "$1");
  return normalizePath(unescaped.replace(/[ \t]*\n\s*/g, " "));
}

/** `path:10-20`, perhaps with `@commit`, filling the span. */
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

/** A permalink with no label. */
export function readUrl(text: string, at: number): Citation | undefined {
  const url = matchAt(URL_WITH_LINES, text, at)?.[0];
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

const NOT_IN_A_PATH = /[\s"'`,;:|=<>{}·—–→“”‘’]/;
const LONGEST_PATH = 500;

/** Walks back from the colon. Brackets belong to the path only in pairs. */
function pathStart(text: string, colon: number, floor: number): number {
  let depth = 0;
  let start = colon;
  for (; start > Math.max(floor, colon - LONGEST_PATH); start--) {
    const character = text.charAt(start - 1);
    if (NOT_IN_A_PATH.test(character)) break;
    if (character === ")" || character === "]") depth++;
    if ((character === "(" || character === "[") && depth-- === 0) break;
  }
  const emphasis = /^\*+(?![\w*]*\*\*)/.exec(text.slice(start, colon));
  return start + (emphasis?.[0].length ?? 0);
}

function readBare(text: string, colon: number, floor: number): Citation[] {
  if (!matchAt(LINES_OF_A_FILE, text, colon)) return [];
  const span = { start: pathStart(text, colon, floor), end: LINES_OF_A_FILE.lastIndex };
  const first = readReference(text, span, "bare");
  if (!first || !/\p{L}/u.test(first.place.path) || first.place.path.startsWith("//")) return [];

  const found = [first];
  for (let more = matchAt(MORE_LINES, text, span.end); more; more = MORE_LINES.exec(text)) {
    const { joint = "", lines = "", commit } = more.groups ?? {};
    const start = more.index + joint.length;
    const end = more.index + more[0].length;
    found.push({
      ...first,
      span: { start, end },
      place: { ...first.place, ...parseLines(lines) },
      pathSpan: { start, end: start },
      linesSpan: { start: text[start] === ":" ? start + 1 : start, end },
      commit,
    });
  }
  return found;
}

function shift(citation: Citation, by: number): Citation {
  const moved = ({ start, end }: Span): Span => ({ start: start + by, end: end + by });
  const { span, pathSpan, linesSpan, link } = citation;
  return {
    ...citation,
    span: moved(span),
    pathSpan: moved(pathSpan),
    linesSpan: moved(linesSpan),
    link: link && { ...link, span: moved(link.span) },
  };
}

/** Every reference in a piece of prose that starts at offset `base` of the audit. */
export function findMentions(prose: string, base: number): Citation[] {
  const mentions: Citation[] = [];
  const starts = /\[|https?:\/\/|:(?=L?\d)/g;
  let floor = 0;
  for (let match = starts.exec(prose); match; match = starts.exec(prose)) {
    const at = match.index;
    const found =
      match[0] === ":" ? readBare(prose, at, floor) : [match[0] === "[" ? readLink(prose, at) : readUrl(prose, at)];
    for (const mention of found) {
      if (!mention) continue;
      mentions.push(shift(mention, base));
      floor = starts.lastIndex = mention.span.end;
    }
  }
  return mentions;
}

/** Whether `path:1` in prose reads back as this path. */
export function isMentionable(path: string): boolean {
  return !/[#*\\]/.test(path) && findMentions(`${path}:1`, 0)[0]?.place.path === path;
}

export function printLabel(path: string, lines: string): string {
  const pairedBrackets = !/[[\]]/.test(path.replace(/\[\[[^[\]]*\]\]|\[[^[\]]*\](?!\()/g, ""));
  return `${path.replace(pairedBrackets ? /[*<`|]/g : /[*<`|[\]]/g, "\\$&")}:${lines}`;
}

export function printLinesOf(draft: CitationDraft): string {
  return printLines(draft.place) + (draft.awaitsReview ? `@${draft.commit}` : "");
}

/** A reference in prose, rewritten in the form that it has. */
export function reprintMention(text: string, old: Citation, draft: CitationDraft, linker: Linker): string {
  const { place, commit } = draft;
  const samePath = place.path === old.place.path;
  const url = old.link && linker.relink(old.link.value, commit, place);
  if (url && old.form === "url") return url;
  if (url && old.link) {
    const label = samePath
      ? text.slice(old.span.start + 1, old.linesSpan.start) +
        printLines(place) +
        text.slice(old.linesSpan.end, old.link.span.start - 2)
      : printLabel(place.path, printLines(place));
    return `[${label}](${/[\s<]/.test(slice(text, old.link.span)) ? `<${url}>` : url})`;
  }
  const keepsPath = old.pathSpan.start === old.pathSpan.end ? draft.continues : samePath && old.form === "bare";
  return (keepsPath ? text.slice(old.span.start, old.linesSpan.start) : `${place.path}:`) + printLinesOf(draft);
}
