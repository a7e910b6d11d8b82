import { LRUCache } from "lru-cache";
import { cached } from "../audit/memoize";
import type { Audit, Format } from "../audit/model";
import { looksLikeReport } from "./markdown/detect";
import { looksLikeScorecard } from "./scorecard/detect";
import { hasSummaryShape, isSummaryOf, paragraphsOf, renderSummary } from "./summary";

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

/** How an exported page starts. No script runs under this policy, so no live page can pass for an export. */
export const HTML_REPORT_START = `<!DOCTYPE html>
<html lang="en" class="defense-in-depth-report"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'">
`;

type TextTest = (text: string) => boolean;
type PathTest = (path: string) => TextTest | undefined;

const PROSE_FILE = /\.(txt|text|md|markdown)$/i;
/** Such as `AUDIT.summary.txt`, which the editor suggests. */
const NAMED_AS_SUMMARY = /(^|[/._-])summary\.(txt|md)$/i;
/** Most hits are in these, and they need not be opened to learn that they are no export. */
const SOURCE_FILE =
  /\.(py[iw]?|[cm]?[jt]sx?|go|rs|java|kts?|scala|swift|cs|[ch](pp|xx)?|cc|rb|php|lua|(ba|z)?sh|ps1|sql|s?css|vue|svelte|toml|lock|snap)$/i;

/** For a search to leave audits and their exports out of its hits. None for a file that cannot be one. */
export function auditTest(path: string): TextTest | undefined {
  if (/\.svg$/i.test(path)) return (text) => text.startsWith(SCORE_CARD_START);
  if (/\.html?$/i.test(path)) return (text) => text.startsWith(HTML_REPORT_START);
  const format = formatOf(path);
  if (NAMED_AS_SUMMARY.test(path)) return (text) => hasSummaryShape(text) || isAudit(text, format);
  return format && ((text) => isAudit(text, format));
}

const testsBySummary = new LRUCache<string, PathTest>({ max: 100 });

/**
 * `auditTest`, and also this audit's summary under any other name. Shape alone would let a prompt or a list of
 * settings pass for one. The function stays the same while the summary does, so results can be cached under it.
 */
export function auditTestFor(audit: Audit): PathTest {
  const summary = renderSummary(audit);
  return cached(testsBySummary, summary, () => {
    const paragraphs = paragraphsOf(summary);
    return (path) => {
      if (SOURCE_FILE.test(path)) return undefined;
      const isOtherExport = auditTest(path);
      const age = PROSE_FILE.test(path) ? "outdated" : "current";
      return (text) => isOtherExport?.(text) || isSummaryOf(paragraphs, text, age);
    };
  });
}
