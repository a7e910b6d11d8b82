// What the reader takes for a report's structure, and the writer therefore keeps out of a user's text.
import { parameterIds } from "../../../../rubric";
import { anyOf } from "../../audit/regexp";

export const DASH = "(?:—|–|--?)";
export const ARROW = String.raw`(?:→|-{1,2}\\?>|=>)`;
export const EMPHASIS = "[*_]{0,3}";

export const BOLD = String.raw`(?:\*\*|__)`;
/** What follows the opening marks in `**Label:**` or `**Label**:`. */
export const REST_OF_LABEL = String.raw`(?=\S)((?:(?!${BOLD})[^:]){1,60})(?::${BOLD}|${BOLD}:)`;

export const FOOTNOTE = anyOf(
  String.raw`\\?\[\^?[\w-]{1,40}\\?\](?!\()`, // [^1] or [1], but not a link
  "<sup>[^<]{0,80}</sup>",
  "[†‡§¹²³⁰⁴-⁹]{1,3}",
  String.raw`\\\*`,
);
/** Any footnote marks, perhaps none. */
export const FOOTNOTES = `(?: ?${FOOTNOTE}){0,4}`;

/** A list's placeholder: `None.`, `None proposed.` or `No changes.` */
export const NOTHING = /^(none(\s+proposed)?|no\s+changes)\.?$/i;

/** Evidence, a change of level or a criterion's tag, which only a real item has. */
const ITEM_CONTENT = anyOf(
  String.raw`\[(?!\^)`,
  "`[^`]*:L?\\d",
  String.raw`searched\s`,
  "→|->",
  String.raw`\b[A-Z]\d+\)`,
);
/** A placeholder that goes on to say why. */
export const NONE_BECAUSE = new RegExp(`^none:(?!.*${ITEM_CONTENT})`, "dis");

/** Indentation, quote marks, a bullet and opening emphasis. */
const LINE_OPENING = String.raw`^[ \t>*_+-]{0,20}`;

/** `S L2:`, `S: 2:` or `S Lx:` */
const RATING_WITH_COLON = String.raw`[${parameterIds.join("")}][\s:*_-]{0,4}(?:L\s?\S{0,2}|SA|\d)${EMPHASIS}:`;
/** `**X L2`, whatever the letter. */
const RATING_IN_BOLD = String.raw`[*_]{2}[A-Z][\s:*_-]{1,4}(?:L\d|SA)`;
export const LOOKS_LIKE_RATING = new RegExp(LINE_OPENING + anyOf(RATING_WITH_COLON, RATING_IN_BOLD), "dim");

const MARK_OR_SPACE = "[*_` ]";
/** `Cap: G2` */
const CAP_WITH_COLON = String.raw`${EMPHASIS}:${MARK_OR_SPACE}{0,9}[A-Z]\d`;
/** `Cap G2: reason` or `Cap G2 — reason` */
const CAP_WITH_REASON = String.raw`${MARK_OR_SPACE}{1,9}[A-Z]\d[\w-]{0,40}[*_\x60]{0,3}(?::| [—–-] )`;
export const LOOKS_LIKE_CAP = new RegExp(`${LINE_OPENING}Caps?${anyOf(CAP_WITH_COLON, CAP_WITH_REASON)}`, "dm");

export const LOOKS_LIKE_LEAD = new RegExp(`${LINE_OPENING}${BOLD}New leads?${EMPHASIS}:`, "dim");

const code = (longest: number): string => `\`[^\\n]{1,${longest}}?\``;
/** ``searched `rg x` in `src` → 0 hits`` */
export const WHOLE_SEARCH = new RegExp(
  String.raw`searched\s+${code(2000)}\s+in\s+${code(500)}\s*${ARROW}\s*\d+\s+hits?`,
  "di",
);
