import markdownIt from "markdown-it";
import { asidesOf } from "../formats/asides";
import { withoutFingerprints } from "../formats/markdown/marks";
import type { Checked } from "../rules/rule";
import { reportOf, scoreCardOf } from "./export";

/** A cell is three tokens: its start, its text and its end. */
const CELL_TOKENS = 3;

/** Moves the score table's Score column to just after the criterion's name, since a narrow pane cuts the table's end. */
function leadWithScore(tokens: ReturnType<ReturnType<typeof markdownIt>["parse"]>): void {
  let move: { from: number; to: number } | undefined;
  for (const [index, { type }] of tokens.entries()) {
    if (type !== "tr_open") continue;
    const first = index + 1;
    if (tokens[first]?.type === "th_open") {
      const headings: string[] = [];
      for (let at = first; tokens[at]?.type === "th_open"; at += CELL_TOKENS)
        headings.push(tokens[at + 1]?.content ?? "");
      const [name, score] = [headings.indexOf("Criterion"), headings.indexOf("Score")];
      move = name >= 0 && score > name ? { from: score, to: name + 1 } : undefined;
    }
    if (move)
      tokens.splice(first + move.to * CELL_TOKENS, 0, ...tokens.splice(first + move.from * CELL_TOKENS, CELL_TOKENS));
  }
}

/** The report as HTML. Raw HTML is shown as text, there are no images, and links go only to the web. */
export function renderPreview(checked: Checked): string {
  const markdown = markdownIt({ html: false, breaks: true }).disable(["image", "reference"]);
  markdown.validateLink = (url) => /^https?:\/\//i.test(url);
  // The report uses no underscores for emphasis, and `__init__.py` must keep its own.
  markdown.inline.ruler.before("emphasis", "plain_underscores", (state, silent) => {
    if (state.src[state.pos] !== "_") return false;
    if (!silent) state.pending += "_";
    state.pos++;
    return true;
  });
  markdown.core.ruler.push("lead_with_score", ({ tokens }) => leadWithScore(tokens));
  const report = withoutFingerprints(reportOf(checked)).replace(/^\uFEFF/, "");
  const body = markdown.render(report.replace(/(?<!\\)<br>/g, "\u2028")).replaceAll("\u2028", "<br>");
  // A scorecard's comments and unknown keys have no place in the report, so they follow it.
  const others =
    checked.audit.format === "markdown"
      ? []
      : asidesOf(checked).map(({ value }) => `<pre>${markdown.utils.escapeHtml(value)}</pre>`);
  return [scoreCardOf(checked), body, ...(others.length > 0 ? ["<h2>Also in the scorecard</h2>", ...others] : [])].join(
    "\n",
  );
}
