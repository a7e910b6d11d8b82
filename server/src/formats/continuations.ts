// More lines of the file that a reference has named, later in its sentence.
//
//   a.py:4-6, 20-22     a.py:4,9     a.py:4; 9 and 12.     a.py:9, checked at :16     a.py:9 (read on line 16)
//
// These name no more lines:
//
//   a.py:4, 20 retries     a.py:4, 2-3 times     a.py:4, L2          a count or a level
//   a.py:4, port :8080     a.py:4 listens on :80                     a port
//   a.py:4. See :16        a.py:4, and b.py at :16                   another sentence or another file
import type { Citation } from "../audit/model";
import { anyOf } from "../audit/regexp";
import { parseLines } from "../audit/values";
import { LINES_AND_COMMIT, LINES_END, matchAt } from "./read-reference";

const LONGEST_GAP = 160;

/** `,` `;` `and` `, or`, perhaps between two code spans. */
const JOINT = `\`?${anyOf(String.raw`,?\s+(?:and|or|&)\s+`, String.raw`[,;]\s*`)}\`?`;
const LISTED = new RegExp(`(?<gap>${JOINT})${LINES_AND_COMMIT}${LINES_END}`, "y");
/** What follows a number that counts nothing: the end, punctuation, or the next number of the list. */
const LIST_GOES_ON = new RegExp(
  anyOf(String.raw`\s*$`, String.raw`[)\];.:!?\x60"'*]`, ",", String.raw`\s+[(·|—]`, `${JOINT}:?L?\\d`),
  "y",
);
const THOUSANDS = /,\d{3}\b/y;
const UNITS = anyOf(
  "times|retries|tries|attempts|steps|rounds|turns|iterations|calls|requests|tools|files|lines|hits|items|workers",
  "tokens|characters|chars|bytes|[kmg]i?b|ms|s|(?:milli)?seconds|minutes|hours|days|percent|of|more",
);
/** A range may be the subject of a sentence, so only a unit makes it a count. In a date, a dash follows. */
const RANGE_COUNTS = new RegExp(anyOf(String.raw`\s*[%×]`, String.raw`\s+${UNITS}\b`, String.raw`-\w`), "iy");

/** `:16` or `line 16`, as a word of its own. */
const MARK = anyOf(String.raw`(?<=[\s(,;]|[\s(]\x60):`, String.raw`(?<![\w-])lines?\s+`);
const MARKED = new RegExp(`(?<gap>[^:]{1,${LONGEST_GAP}}?)(?<mark>${MARK})${LINES_AND_COMMIT}${LINES_END}`, "y");
const SENTENCE_ENDS = new RegExp(anyOf(String.raw`(?<!\b(?:e\.g|i\.e|cf))[.!?][)"'*]*\s`, "[·|]", String.raw`\n\s*\n`));
const EXTENSIONS = "py|[cm]?[jt]sx?|go|rs|rb|java|kt|cs|cpp|php|sh|md|ya?ml|toml|txt";
/** `subprocess.run` is no file, so a dot is not enough. */
const NAMES_A_FILE = new RegExp(
  anyOf(String.raw`\w\.(?:${EXTENSIONS})\b`, String.raw`\w/[\w-]+\.\w`, "[A-Z][a-z]+file"),
);
const OF_SOMETHING_ELSE = /\s+of\s/y;
const NETWORK_WORD = "ports?|listen(?:s|ing)?|binds?|binding|bound|serve[sd]?|serving|expose[sd]?|localhost|address";
/** One of those words, at most two words back. */
const BEFORE_A_PORT = new RegExp(String.raw`\b(?:${NETWORK_WORD})(?:\s+\w+){0,2}[\s(\x60]*$`, "i");
const USUAL_PORTS = [3000, 5000, 8000, 8080, 8443, 8888];

type Groups = Partial<Record<"gap" | "mark" | "lines" | "commit", string>>;

function isRange(lines: string): boolean {
  return /[-–]/.test(lines);
}

function isListed(text: string, match: RegExpExecArray, previous: Citation): boolean {
  const { gap, lines = "", commit }: Groups = match.groups ?? {};
  const end = match.index + match[0].length;
  if (commit || gap === ",") return true;
  if (matchAt(THOUSANDS, text, end)) return false;
  if (lines.startsWith("L") && text[previous.linesSpan.start] !== "L") return false;
  return isRange(lines) ? !matchAt(RANGE_COUNTS, text, end) : matchAt(LIST_GOES_ON, text, end) !== null;
}

function isMarked(text: string, match: RegExpExecArray): boolean {
  const { gap = "", mark, lines = "" }: Groups = match.groups ?? {};
  if (SENTENCE_ENDS.test(gap) || NAMES_A_FILE.test(gap)) return false;
  if (mark !== ":") return !matchAt(OF_SOMETHING_ELSE, text, match.index + match[0].length);
  const isPort = BEFORE_A_PORT.test(gap) || (/\w/.test(gap) && USUAL_PORTS.includes(Number(lines)));
  return isRange(lines) || !isPort;
}

function continuationAfter(text: string, previous: Citation): Citation | undefined {
  const listed = matchAt(LISTED, text, previous.span.end);
  const match = listed && isListed(text, listed, previous) ? listed : matchAt(MARKED, text, previous.span.end);
  if (!match || (match !== listed && !isMarked(text, match))) return undefined;
  const { gap = "", mark = "", lines = "", commit }: Groups = match.groups ?? {};
  const start = match.index + gap.length;
  const end = match.index + match[0].length;
  return {
    type: "citation",
    kind: "mention",
    form: "bare",
    span: { start, end },
    place: { ...previous.place, ...parseLines(lines) },
    pathSpan: { start, end: start },
    linesSpan: { start: start + mark.length, end },
    commit,
  };
}

export function readContinuations(text: string, first: Citation): Citation[] {
  const found: Citation[] = [];
  for (let next = continuationAfter(text, first); next; next = continuationAfter(text, next)) found.push(next);
  return found;
}
