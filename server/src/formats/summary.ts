// The summary export: the name and each criterion's summary, as paragraphs. It has no mark by which to know it.
import { criterionIds } from "../../../rubric";
import type { Audit } from "../audit/model";
import { scoredCriteria } from "../audit/score";

const SENTENCES = /^[^\n]+ [^\n]+[.!?]["'’”)`*]*$/;

export function renderSummary(audit: Audit): string {
  return [audit.name?.value ?? "", ...scoredCriteria(audit).map((criterion) => criterion.summary ?? "")].join("\n\n");
}

/** A checkout or an editor may change the line ends, and add one at the end. */
export function paragraphsOf(text: string, most?: number): string[] {
  return text
    .trim()
    .split(/(?:\r?\n){2,}/, most)
    .map((paragraph) => paragraph.replaceAll("\r\n", "\n"));
}

/** A line with a name, then one line of sentences for each criterion. */
export function hasSummaryShape(text: string): boolean {
  const [name = "", ...summaries] = paragraphsOf(text, criterionIds.length + 2);
  return (
    !name.includes("\n") && summaries.length === criterionIds.length && summaries.every((each) => SENTENCES.test(each))
  );
}

/** Whether the text is the summary with these paragraphs. An `outdated` one may differ in fewer than half of them. */
export function isSummaryOf(own: string[], text: string, age: "current" | "outdated"): boolean {
  if (own.length <= 1 || !own.some((paragraph) => text.includes(paragraph))) return false;
  const paragraphs = paragraphsOf(text);
  const differing = own.filter((paragraph, index) => paragraph !== paragraphs[index]).length;
  if (paragraphs.length !== own.length) return false;
  return differing === 0 || (age === "outdated" && differing < own.length / 2 && hasSummaryShape(text));
}
