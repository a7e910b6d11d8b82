import markdownIt from "markdown-it";
import type { Reading } from "../audit/editor";
import { renderMarkdown } from "../formats/markdown/render";
import { renderScoreCard } from "./score-card";

/** The report as HTML. Raw HTML is shown as text, there are no images, and links go only to the web. */
export function renderPreview({ audit, score }: Reading): string {
  const markdown = markdownIt({ html: false, breaks: true }).disable(["image", "reference"]);
  markdown.validateLink = (url) => /^https?:\/\//i.test(url);
  // The report uses no underscores for emphasis, and `__init__.py` must keep its own.
  markdown.inline.ruler.before("emphasis", "plain_underscores", (state, silent) => {
    if (state.src[state.pos] !== "_") return false;
    if (!silent) state.pending += "_";
    state.pos++;
    return true;
  });
  const body = markdown
    .render(renderMarkdown(audit, score).replace(/(?<!\\)<br>/g, "\u2028"))
    .replaceAll("\u2028", "<br>");
  return `${renderScoreCard(audit, score)}\n${body}`;
}
