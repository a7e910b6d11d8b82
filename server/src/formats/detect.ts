import type { Format } from "../audit/model";
import { looksLikeReport } from "./markdown/detect";
import { looksLikeScorecard } from "./scorecard/detect";

export function formatOf(path: string): Format | undefined {
  if (/\.(md|markdown)$/i.test(path)) return "markdown";
  if (/\.ya?ml$/i.test(path)) return "yaml";
  return /\.json$/i.test(path) ? "json" : undefined;
}

/** A file is an audit by its content. */
export function isAudit(text: string, format: Format | undefined): boolean {
  if (!format) return false;
  return format === "markdown" ? looksLikeReport(text) : looksLikeScorecard(text, format);
}

/** How an exported score card starts. */
export const SCORE_CARD_START = '<svg class="defense-in-depth-score" ';

/** For a search to leave audits, and their score cards, out of its hits. None for a file that cannot be one. */
export function auditTest(path: string): ((text: string) => boolean) | undefined {
  if (path.endsWith(".svg")) return (text) => text.startsWith(SCORE_CARD_START);
  const format = formatOf(path);
  return format && ((text) => isAudit(text, format));
}
