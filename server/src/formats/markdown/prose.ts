// Between a user's text and its spelling in Markdown. Text never becomes markup or a part of the report's structure.
import htmlTags from "html-tags";
import { LOOKS_LIKE_CAP, LOOKS_LIKE_RATING, NOTHING, WHOLE_SEARCH } from "./patterns";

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
const CODE_SPAN = /(?<![`\\])(`{1,8})(?!`)[^\n]{1,2000}?(?<!`)\1(?!`)/g;
const ESCAPED = /(\\{1,64})([<>[\]*_`|(])/g;
const BLOCK_START = /^(?:[#>|+=~:-]|\*(?=[\s*])|_(?=_)|\[(?=[^\]]*\]:))/;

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
  return mapText(text.replace(/^(\d*)\\([#+=~:.)-])/, "$1$2"), (part) =>
    part
      .replace(
        /(?<!\\)((?:\\\\){0,32})<br>/g,
        (_, backslashes: string) => `${backslashes.slice(backslashes.length / 2)}\n`,
      )
      .replace(
        ESCAPED,
        (_, backslashes: string, mark: string) => backslashes.slice(Math.ceil(backslashes.length / 2)) + mark,
      )
      .replace(/&#([1-9]\d{1,3});/g, (_, code: string) => String.fromCharCode(Number(code))),
  );
}

/** A lone `<name>` placeholder stays as reports publish it; anything that a browser would act on is escaped. */
function opensHtml(rest: string): boolean {
  const placeholder = /^<([a-z][\w-]*)>/i.exec(rest)?.[1];
  return placeholder ? HTML_TAGS.has(placeholder.toLowerCase()) : /^<[a-z/!?]/i.test(rest);
}

/** A character that looks the same when rendered, and means nothing to the reader. */
function entity(character: string): string {
  return `&#${character.charCodeAt(0)};`;
}

/** Code spans that the reader would take for evidence. */
const EVIDENCE_IN_CODE = /(?:[—–;:-]|^)\s*(?:searched\s+`|`[^`]*:L?\d+[^`]*`\s*(?:[;(.]|$))/i;
/** A renderer takes a backtick here as part of the link, and so shows what follows as markup. */
const IN_A_LINK = /(?:\]\([^)]{0,2000}|(?:https?:\/\/|www\.)\S{0,2000}(?:\s+["'(].{0,500})?)$/is;
const MISREAD_STARTS = [LOOKS_LIKE_RATING, LOOKS_LIKE_CAP, NOTHING, /^(none:|controls\s+where\s[^:]*:)/i];

function keepsCodeSpans(text: string): boolean {
  const isInLink = (code: RegExpExecArray): boolean =>
    /<|\]\(/.test(text) &&
    IN_A_LINK.test(text.slice(Math.max(0, code.index - 2500), code.index).replace(CODE_SPAN, " "));
  return (
    !text.startsWith("```") &&
    !EVIDENCE_IN_CODE.test(text) &&
    !WHOLE_SEARCH.test(text) &&
    ![...text.matchAll(CODE_SPAN)].some(isInLink)
  );
}

function escapeText(part: string): string {
  return part
    .replace(/&(?=#\d)/g, entity)
    .replace(/(\\{1,32})(?=[<>[\]*_`|(\n])/g, "$1$1")
    .replaceAll("`", "\\`")
    .replace(/</g, (mark, at: number, whole: string) => (opensHtml(whole.slice(at, at + 80)) ? "\\<" : mark))
    .replace(/\](?=\((?!https?:\/\/))/g, "\\]")
    .replace(/!\[/g, "!\\[")
    .replace(/\*\*(?=[^*]{1,40}(:\*\*|\*\*:))/g, "\\*\\*")
    .replaceAll("\n", "<br>");
}

export function writeProse(value: string): string {
  const text = value.trim().replace(/[ \t]*\r?\n[ \t]*|\r/g, "\n");
  const escaped = (keepsCodeSpans(text) ? mapText(text, escapeText) : escapeText(text)).replace(
    /(?<=^\d{0,20})\\(?=[#+=~:.)-])|(?<=\s#{0,20})#$|\\$/g,
    entity,
  );
  if (MISREAD_STARTS.some((pattern) => pattern.test(escaped))) return escaped.replace(/./, entity);
  return BLOCK_START.test(escaped) ? `\\${escaped}` : escaped.replace(/^(\d+)([.)])(?=\s|$)/, "$1\\$2");
}

/** Takes the result of `writeProse`. */
export function withoutEvidenceMarks(written: string): string {
  return mapText(written, (part) =>
    part.replace(/(?<=\bEvidence):|(?<=(?:^|\s)-?)[—–-](?=\s+(?:\[|searched\s|\S{0,500}:))/gi, entity),
  );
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
