// Excerpts of code, and lists of hits.
import { plural, printPlace } from "../../audit/values";
import type { Excerpt, Fold, HitList, Medium, Row, Token } from "../model";
import { type Html, html, verbatim } from "./markup";

/** Colour alone would tell neither a screen reader nor a printer. */
const SIGNS: Record<Row["kind"], Html> = {
  context: html`<span class="sign"></span>`,
  cited: html`<span class="sign" role="img" aria-label="cited"></span>`,
  added: html`<span class="sign" role="img" aria-label="added">+</span>`,
  removed: html`<span class="sign" role="img" aria-label="removed">−</span>`,
};

function tokensHtml(tokens: Token[]): Html {
  // A line that wraps goes on under its own start. Tab stops would shift with it.
  const indent = /^[ \t]*/.exec(tokens.map(({ text }) => text).join(""))?.[0] ?? "";
  return html`<code${!indent.includes("\t") && html` data-indent="${indent.length}"`}>${tokens.map(
    ({ text, scope, isEdited }) => {
      const coloured = scope ? html`<span class="t-${scope}">${verbatim(text)}</span>` : verbatim(text);
      return isEdited ? html`<mark>${coloured}</mark>` : coloured;
    },
  )}</code>`;
}

function unfoldButton({ id, count }: Fold, words: string, isCited = false): Html | false {
  return (
    count > 0 &&
    html`<button class="fold${isCited && " cited"}" id="${id}" data-do="unfold" data-fold="${id}">${words}</button>`
  );
}

export function excerptHtml({ caption, spot, rows, above, below }: Excerpt, medium: Medium): Html {
  const isView = medium === "view";
  const rest = below.isCited ? plural(below.count, "more cited line") : `${plural(below.count, "line")} below`;
  const title =
    caption &&
    (isView ? html`<button class="link" data-do="open" data-spot="${spot.id}">${caption}</button>` : caption);
  return html`<figure class="excerpt" aria-label="${caption ?? printPlace(spot.place)}">
    ${title && html`<figcaption>${title}</figcaption>`}
    ${isView && unfoldButton(above, `↑ ${plural(above.count, "line")} above`)}
    <div class="rows">${rows.map(
      ({ kind, line, tokens }) =>
        html`<div class="row ${kind}"><span class="number">${line}</span>${SIGNS[kind]}${tokensHtml(tokens)}</div>`,
    )}</div>
    ${isView ? unfoldButton(below, `↓ ${rest}`, below.isCited) : below.isCited && html`<p class="fold">${rest} left out</p>`}
  </figure>`;
}

export function hitsHtml({ caption, rows, rest }: HitList, medium: Medium): Html {
  const isView = medium === "view";
  const more = plural(rest.count, "more hit");
  return html`<figure class="excerpt" aria-label="${caption ?? "Hits"}">
    ${caption && html`<figcaption>${caption}</figcaption>`}
    ${rows.length === 0 && html`<p class="empty">No line matches.</p>`}
    <div class="rows">${rows.map(({ kind, name, spot, tokens }) => {
      const place = isView ? html`<button class="link" data-do="open" data-spot="${spot.id}">${name}</button>` : name;
      return html`<div class="row hit ${kind}">${SIGNS[kind]}<span class="place">${place}</span>${tokensHtml(tokens)}</div>`;
    })}</div>
    ${isView ? unfoldButton(rest, `↓ ${more}`) : rest.count > 0 && html`<p class="fold">${more} left out</p>`}
  </figure>`;
}
