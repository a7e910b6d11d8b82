// Between a user's text and its spelling in Markdown. Text never becomes markup or a part of the report's structure.
import htmlTags from "html-tags";
import { anyOf } from "../../audit/regexp";
import {
  BOLD,
  LOOKS_LIKE_CAP,
  LOOKS_LIKE_LEAD,
  LOOKS_LIKE_RATING,
  NOTHING,
  REST_OF_LABEL,
  WHOLE_SEARCH,
} from "./patterns";

const HTML_TAGS = new Set<string>([
  ...htmlTags,
  "plaintext",
  "xmp",
  "listing",
  "frameset",
  "marquee",
  "center",
  "font",
  "image",
]);
/** A run of backticks, then text up to the next run of that length. */
const CODE_SPAN = /(?<![`\\])(`{1,8})(?!`)[^\n]{1,2000}?(?<!`)\1(?!`)/g;

/** The marks that a backslash escapes anywhere in a text. */
const INLINE_MARK = String.raw`[<>[\]*_\x60|()]`;
const ESCAPED_MARK = new RegExp(String.raw`(\\{1,64})(${INLINE_MARK})`, "g");
const BACKSLASHES_BEFORE_MARK = new RegExp(String.raw`(\\{1,32})(?=${INLINE_MARK}|\n)`, "g");
/** The marks that a backslash escapes only at the start, or after a number there: `\#`, `1\.` */
const OPENING_MARK = "[#+=~:.)-]";
const ESCAPED_OPENING = new RegExp(String.raw`^(\d*)\\(${OPENING_MARK})`);
/** A backslash of the text's own, where it would escape the opening mark or whatever follows the text. */
const BACKSLASH_AT_AN_END = new RegExp(anyOf(String.raw`(?<=^\d{0,20})\\(?=${OPENING_MARK})`, String.raw`\\$`), "g");
/** `<br>`, after any backslashes that escape each other. */
const LINE_BREAK = /(?<!\\)((?:\\\\){0,32})<br>/g;
const NUMERIC_ENTITY = /&#([1-9]\d{1,3});/g;
/** The `]` of a link to anything but the web, such as a `command:`. */
const UNSAFE_LINK = /\](?=\((?!https?:\/\/))/g;

const BLOCK_START = new RegExp(
  `^${anyOf(
    "[#>|+=~:-]", // a heading, quote, table, list or fence
    String.raw`\*(?=[\s*])`, // a list, a rule or a bold label
    "_(?=_)", // a rule
    String.raw`\[(?=[^\]]*\]:)`, // a link's definition
  )}`,
);
const LIST_NUMBER = /^(\d+)([.)])(?=\s|$)/;
const CLOSES_A_HEADING = /(?<=\s#{0,20})#$/;
const OPENS_A_LABEL = new RegExp(`${BOLD}(?=${REST_OF_LABEL})`, "g");
/** What the reader takes for a part of the report at the start of a line. */
const MISREAD_STARTS = [
  LOOKS_LIKE_RATING,
  LOOKS_LIKE_CAP,
  LOOKS_LIKE_LEAD,
  NOTHING,
  /^controls\s+where\s[^:]*:\s+[\d*]/i,
];

const OPEN_ADDRESS = String.raw`\]\([^)]{0,2000}`;
const BARE_URL = String.raw`(?:https?://|www\.)\S{0,2000}`;
const LINK_TITLE = String.raw`\s+["'(].{0,500}`;
/** A renderer takes a backtick here as part of the link, and so shows what follows as markup. */
const IN_A_LINK = new RegExp(`${anyOf(OPEN_ADDRESS, `${BARE_URL}(?:${LINK_TITLE})?`)}$`, "is");

function mapText(text: string, outside: (part: string, at: number) => string): string {
  let result = "";
  let position = 0;
  for (const code of text.matchAll(CODE_SPAN)) {
    result += outside(text.slice(position, code.index), position) + code[0];
    position = code.index + code[0].length;
  }
  return result + outside(text.slice(position), position);
}

export function unwrap(source: string): string {
  return source.includes("\n")
    ? source
        .split("\n")
        .map((line) => line.trim())
        .join(" ")
    : source;
}

export function readProse(source: string): string {
  const text = unwrap(source).trim();
  if (!/[\\<&]/.test(text)) return text;
  return mapText(text.replace(ESCAPED_OPENING, "$1$2"), (part) =>
    part
      .replace(LINE_BREAK, (_, backslashes: string) => `${backslashes.slice(backslashes.length / 2)}\n`)
      .replace(
        ESCAPED_MARK,
        (_, backslashes: string, mark: string) => backslashes.slice(Math.ceil(backslashes.length / 2)) + mark,
      )
      .replace(NUMERIC_ENTITY, (_, code: string) => String.fromCharCode(Number(code))),
  );
}

/** A lone `<name>` placeholder stays as reports publish it; anything that a browser would act on is escaped. */
function opensHtml(rest: string): boolean {
  const placeholder = /^<([a-z][\w-]*)>/i.exec(rest)?.[1];
  return placeholder ? HTML_TAGS.has(placeholder.toLowerCase()) : /^<[a-z/!?]/i.test(rest);
}

/** A character that looks the same when rendered, and means nothing to the reader. */
export function entity(character: string): string {
  return `&#${character.charCodeAt(0)};`;
}

function keepsCodeSpans(text: string): boolean {
  const isInLink = (code: RegExpExecArray): boolean =>
    /<|\]\(/.test(text) &&
    IN_A_LINK.test(text.slice(Math.max(0, code.index - 2500), code.index).replace(CODE_SPAN, " "));
  return !WHOLE_SEARCH.test(text) && ![...text.matchAll(CODE_SPAN)].some(isInLink);
}

function escapeText(part: string): string {
  return part
    .replace(/&(?=#\d)/g, entity)
    .replace(BACKSLASHES_BEFORE_MARK, "$1$1")
    .replaceAll("`", "\\`")
    .replace(/</g, (mark, at: number, whole: string) => (opensHtml(whole.slice(at, at + 80)) ? "\\<" : mark))
    .replace(UNSAFE_LINK, "\\]")
    .replaceAll("![", "!\\[")
    .replaceAll("\n", "<br>");
}

function escapeInline(value: string, mayKeepCode: boolean): string {
  const text = value.trim().replace(/[ \t]*\r?\n[ \t]*|\r/g, "\n");
  const escaped = mayKeepCode && keepsCodeSpans(text) ? mapText(text, escapeText) : escapeText(text);
  return escaped.replace(BACKSLASH_AT_AN_END, entity);
}

/** For a text that follows a label in a list item, where it can start no block. */
export function writeInline(value: string): string {
  return escapeInline(value, true);
}

/** For a text in any place: the start of a line, a heading, or a field of the header. */
export function writeProse(value: string): string {
  const escaped = mapText(escapeInline(value, !value.trim().startsWith("```")), (part) =>
    part.replace(OPENS_A_LABEL, (marks) => marks.replace(/./g, "\\$&")),
  ).replace(CLOSES_A_HEADING, entity);
  if (MISREAD_STARTS.some((pattern) => pattern.test(escaped))) return escaped.replace(/./, entity);
  return BLOCK_START.test(escaped) ? `\\${escaped}` : escaped.replace(LIST_NUMBER, "$1\\$2");
}

/** For a text in parentheses, which one of its own must not close or keep open. */
export function writeNote(value: string): string {
  const written = writeInline(value);
  const open: number[] = [];
  const unpaired = new Set<number>();
  for (const { 0: mark, index } of written.replace(CODE_SPAN, (code) => " ".repeat(code.length)).matchAll(/[()]/g)) {
    if (mark === "(") open.push(index);
    else if (open.pop() === undefined) unpaired.add(index);
  }
  for (const index of open) unpaired.add(index);
  return written.replace(/[()]/g, (mark, at: number) => (unpaired.has(at) ? `\\${mark}` : mark));
}

export function readCell(source: string): string {
  return readProse(source.replaceAll("\\|", "|"));
}

export function escapePipes(markdown: string): string {
  return markdown.replaceAll("|", "\\|");
}

export function readCode(source: string): string {
  const inner = unwrap(source).replace(/^`+|`+$/g, "");
  return /^ .*\S.* $/.test(inner) ? inner.slice(1, -1) : inner;
}

export function writeCode(value: string): string {
  const longestRun = (value.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
  const fence = "`".repeat(longestRun + 1);
  const pad = /^[` ]|[` ]$/.test(value) ? " " : "";
  return fence + pad + value.replace(/\r?\n/g, " ") + pad + fence;
}
