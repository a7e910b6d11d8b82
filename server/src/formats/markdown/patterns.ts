// What the reader takes for a report's structure, and the writer therefore keeps out of a user's text.
export const DASH = "(?:—|–|--?)";
export const ARROW = String.raw`(?:→|-{1,2}\\?>|=>)`;
export const EMPHASIS = "[*_]{0,3}";

export const NOTHING = /^(none(\s+proposed)?|no\s+changes)\.?$/i;
export const LOOKS_LIKE_RATING =
  /^[ \t>*_+-]{0,20}(?:[SCDB][\s:*_-]{0,4}(?:L\s?\S{0,2}|SA|\d)[*_]{0,3}:|[*_]{2}[A-Z][\s:*_-]{1,4}(?:L\d|SA))/dim;
export const LOOKS_LIKE_CAP =
  /^[ \t>*_+-]{0,20}Caps?(?:[*_]{0,3}:[*_` ]{0,9}[A-Z]\d|[*_` ]{1,9}[A-Z]\d[\w-]{0,40}[*_`]{0,3}(?::| [—–-] ))/dm;
export const WHOLE_SEARCH = new RegExp(
  String.raw`searched\s+\`[^\n]{1,2000}?\`\s+in\s+\`[^\n]{1,500}?\`\s*${ARROW}\s*\d+\s+hits?`,
  "di",
);
