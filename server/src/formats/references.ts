// Finds and rewrites the references in running text, in any format.
import type { CitationDraft } from "../audit/editor";
import type { Citation, Span } from "../audit/model";
import type { Linker } from "../audit/permalink";
import { slice } from "../audit/text";
import { printLines } from "../audit/values";
import { readContinuations } from "./continuations";
import { LINES_AND_COMMIT, LINES_END, matchAt, readLink, readReference, readUrl } from "./read-reference";

const LINES_OF_A_FILE = new RegExp(`[:#]${LINES_AND_COMMIT}${LINES_END}`, "y");
const NOT_IN_A_PATH = /[\s"'`,;:|=<>{}·—–→“”‘’]/;
/** Asterisks that open emphasis. Those of `**init**`, a formatter's spelling of `__init__`, close within the path. */
const OPENING_EMPHASIS = /^\*+(?![\w*]*\*\*)/;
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
  return start + (OPENING_EMPHASIS.exec(text.slice(start, colon))?.[0].length ?? 0);
}

function readBare(text: string, colon: number, floor: number): Citation | undefined {
  if (!matchAt(LINES_OF_A_FILE, text, colon)) return undefined;
  const bare = readReference(text, { start: pathStart(text, colon, floor), end: LINES_OF_A_FILE.lastIndex }, "bare");
  return bare && /\p{L}/u.test(bare.place.path) && !bare.place.path.startsWith("//") ? bare : undefined;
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
  // A link's bracket, a URL's scheme, or the mark before a line number.
  const starts = /\[|https?:\/\/|:(?=L?\d)|#(?=L\d)/g;
  let floor = 0;
  for (let match = starts.exec(prose); match; match = starts.exec(prose)) {
    const read = match[0] === "[" ? readLink : match[0].length === 1 ? readBare : readUrl;
    const first = read(prose, match.index, floor);
    if (!first) continue;
    for (const mention of [first, ...(first.form === "url" ? [] : readContinuations(prose, first))]) {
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

/** `[[...id]]` and `[id]`, unless a parenthesis would make a link of it. */
const PAIRED_BRACKETS = /\[\[[^[\]]*\]\]|\[[^[\]]*\](?!\()/g;

export function printLabel(path: string, lines: string): string {
  const pairedBrackets = !/[[\]]/.test(path.replace(PAIRED_BRACKETS, ""));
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
  const isContinuation = old.pathSpan.start === old.pathSpan.end;
  if (text[old.pathSpan.end] === "#") return `${place.path}#L${printLinesOf(draft).replace("-", "-L")}`;
  if (!(isContinuation ? draft.continues : samePath && old.form === "bare"))
    return `${place.path}:${printLinesOf(draft)}`;
  // A lone number before a word would be read as a count.
  const becomesOneLine = place.start === place.end && old.place.start !== old.place.end;
  return (text.slice(old.span.start, old.linesSpan.start) || (becomesOneLine ? ":" : "")) + printLinesOf(draft);
}
