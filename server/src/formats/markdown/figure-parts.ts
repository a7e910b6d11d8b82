// How each derived figure is spelt, part by part. Anything else around the parts is a remark.
import { parameterIds, rubric } from "../../../../rubric";
import { anyOf } from "../../audit/regexp";
import { partPattern as part, wordsPattern } from "./parts";
import { ARROW, DASH } from "./patterns";

const WORD_START = String.raw`(?<![a-z\d.])`;
const WORD_END = String.raw`(?![a-z\d])`;
const BOLD = "[*_`]{0,3}";
/** What an author leaves for `fix` to fill in. */
const UNFILLED = anyOf(String.raw`\?+`, `(?:TODO|TBD)${WORD_END}`, "(?:[—–-]|n/a|x+)$");
const DECIMAL = String.raw`\d*(?:[.,]\d+)+`;
const AMOUNT = anyOf(`-?${DECIMAL}`, String.raw`\d+`, UNFILLED);
const CONFIDENCE = anyOf(...rubric.confidence.map(({ name }) => name));
const BAND = anyOf(...rubric.bands.map(({ name }) => wordsPattern(name)));
const CAP_ID = String.raw`[A-Z]\d[\w-]*`;
/** The closing parenthesis, unless a remark comes before it: `(high, see below)`. */
const CLOSES = String.raw`(?:\)|(?=\s*[,;:—–[]))`;

const word = (pattern: string): RegExp => part(`${WORD_START}(${pattern})${WORD_END}`);

/** `Score: 3.9 / 10.0 (Minimal)` */
export const TOTAL = {
  label: part("^score"),
  colon: part(":"),
  total: word(AMOUNT),
  most: part(String.raw`\s?/\s*(${AMOUNT})`),
  band: part(String.raw`\s?\(${BOLD}(${BAND}|${UNFILLED}|)${BOLD}${CLOSES}`),
};

/** `Controls where a risk surface exists: 2.88 / 9.0 (32%); 1 criterion scored SA (surface absent).` */
export const APPLICABLE = {
  label: [part(`^${wordsPattern("Controls where a risk surface exists")}`), part(String.raw`^Controls\s+where`)],
  colon: part(":"),
  sum: word(AMOUNT),
  count: part(String.raw`\s?/\s*(${AMOUNT})`),
  percent: part(String.raw`\s?\(([\w.?]+) ?%${CLOSES}`),
  absent: part(String.raw`(?:[;,]\s+)?(\d+\s+criteri(?:on|a))`),
  scored: part(String.raw`(?:scored\s+)?SA\b`),
  gloss: part(String.raw`\(surface\s+absent\)`),
};

/** A name that is not the rubric's reaches to the first remark or figure. */
const OTHER_NAME = part(String.raw`[a-z](?:(?!\s${DASH}\s|\s\d)[\w\s&,'/-])*(?<!\s)`);
const NAMES = new Map(rubric.criteria.map(({ id, name }) => [id, [part(wordsPattern(name)), OTHER_NAME]]));
const criterionName = (id: string): RegExp[] => NAMES.get(id) ?? [OTHER_NAME];

const HEADING_ID = part(String.raw`^[A-Z]\d+`);
/** In `Name — 2 open points — 0.65`, a whole number before a word is not the score. */
const HEADING_AMOUNT = anyOf(DECIMAL, String.raw`\d+(?!\w|\s+[a-z])`, UNFILLED);
const HEADING_SCORE = [part(String.raw`(?:\s${DASH}|:)\s{1,9}${BOLD}(${HEADING_AMOUNT})`), word(DECIMAL)];
const HEADING_CONFIDENCE = part(String.raw`\s?\((${CONFIDENCE}|${UNFILLED}|)(?:\s+confidence)?${CLOSES}`);

/** `C1 Name — 0.65 (high)` or `C1 Name: 0.65 (high confidence)` */
export function criterionHeading(id: string): Record<"id" | "name" | "score" | "confidence", RegExp | RegExp[]> {
  return { id: HEADING_ID, name: criterionName(id), score: HEADING_SCORE, confidence: HEADING_CONFIDENCE };
}

/** `; raw 0.28, cap G2 → 0.25` */
export const ARITHMETIC = {
  raw: part(String.raw`(?:;\s*)?\braw\s+${BOLD}(${AMOUNT})`),
  // After the arrow, a cap is only talked about.
  cap: part(String.raw`(?:,\s*)?\bcap\s+(?<!${ARROW}.{0,500})(${CAP_ID})`),
  score: part(String.raw`\s?${ARROW}\s*${BOLD}(${AMOUNT})`),
};

export const COUNTED = { mark: part(String.raw`\s?(?:←|\\?<-{1,2})\s*counted`) };

/** `+0.075 before caps` */
export const GAIN = {
  gain: part(`${WORD_START}([+−-]{0,2}${AMOUNT})`),
  words: part(String.raw`before\s+caps`),
};

export const CRITERION_ID = word(String.raw`[A-Z]\d+`);
/** The `(SA)` or `(alt)` after a score. */
export const SCORE_TAG = part(String.raw`\s?\((SA|alt)${CLOSES}`);

const LEVEL_CELL = [word(anyOf(String.raw`L\s?\d+`, "SA", String.raw`L\?`)), word(anyOf(String.raw`\d`, UNFILLED))];
const CELLS: Record<string, RegExp | RegExp[]> = {
  "#": CRITERION_ID,
  ...Object.fromEntries(parameterIds.map((id) => [id, LEVEL_CELL])),
  Raw: word(AMOUNT),
  Cap: [
    part(`(?<=^${BOLD})(${anyOf(CAP_ID, DASH, "none", UNFILLED)})${WORD_END}`),
    word(anyOf("none", ...rubric.caps.map(({ id }) => id))),
  ],
  Score: word(AMOUNT),
  Confidence: word(anyOf(CONFIDENCE, UNFILLED)),
};

/** The figure in one column of a criterion's row. */
export function cellFigure(column: string, id: string): RegExp | RegExp[] {
  return CELLS[column] ?? criterionName(id);
}
