import markdownIt from "markdown-it";
import { asidesOf } from "../formats/asides";
import { withoutFingerprints } from "../formats/markdown/marks";
import type { Checked } from "../rules/rule";
import { reportOf, scoreCardOf } from "./export";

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
