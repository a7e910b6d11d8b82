import type { Format } from "../../audit/model";

/** By two of three top-level keys, without parsing, so that a scorecard with a slip in it is still one. */
export function looksLikeScorecard(text: string, format: Format): boolean {
  const isFlow = format === "json" || /^\uFEFF?\s*\{/.test(text);
  const before = isFlow ? String.raw`[{,]\s{0,200}` : "^\uFEFF? {0,2}";
  // A JSON Schema of scorecards has the keys too, each with a mapping for its value.
  const has = (key: string): boolean =>
    text.includes(key) && new RegExp(String.raw`${before}["']?${key}["']? *:(?!\s{0,200}\{)`, "m").test(text);
  return ["pinned_commit", "criteria", "scored_configuration"].filter(has).length >= 2;
}
