// Which unknown keys were meant to bear on the score or its review. To pass over one would give a wrong result.
//
//   cap, Caps, alts, structural_absense      nearly a key that is scored
//   ceiling: G2     opt_in: { parameters }   holds a cap's id, or ratings
//   auditor: Ann    cap: null                neither, or empty: only a warning
import { diffChars } from "diff";
import { isCollection, isPair, isScalar } from "yaml";
import { capRule } from "../../../../rubric";
import { keyword } from "../../audit/values";

const SCORED_KEYS = ["criteria", "parameters", "level", "status", "caps", "alt", "structural_absence", "new_leads"];
const RATING_KEYS: unknown[] = ["level", "parameters"];
const LONG_KEY = 8;

/** The scored key, among those known here, that this one misspells. */
export function misspeltKey(key: string, known: string[]): string | undefined {
  return known.find((each) => {
    const maxEditLength = each.length < LONG_KEY ? 2 : 4;
    return SCORED_KEYS.includes(each) && diffChars(keyword(key), each, { maxEditLength }) !== undefined;
  });
}

export function holdsScoredValue(node: unknown): boolean {
  if (isPair(node)) return (isScalar(node.key) && RATING_KEYS.includes(node.key.value)) || holdsScoredValue(node.value);
  if (isCollection(node)) return node.items.some(holdsScoredValue);
  return isScalar(node) && typeof node.value === "string" && capRule(node.value.toUpperCase()) !== undefined;
}
