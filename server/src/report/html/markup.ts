// The one place where text becomes HTML. Whatever is put into a template is escaped, unless it is a template's result.

export class Html {
  constructor(readonly source: string) {}
}

type Part = Html | string | number | false | undefined | Part[];

/** Characters that have no shape of their own, and so can hide text or change the order in which it is shown. */
const CONTROLS = String.raw`(?![\t\n])[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]`;
const FILLERS = String.raw`[\u115F\u1160\u3164\uFFA0]`;
const RARE_VARIATION_SELECTORS = String.raw`[\uFE00-\uFE0D]|[\u{E0100}-\u{E01EF}]`;
const INVISIBLE = new RegExp(`(${CONTROLS}|${FILLERS}|${RARE_VARIATION_SELECTORS})`, "gu");

const CODE_SPAN = /`([^`\n]+)`/;
/** A mention in prose keeps its permalink, and is shown as code below. */
const WEB_LINK = /\[([^[\]\n]+)\]\(https?:\/\/[^\s()]+#L[^\s()]+\)/g;

function codePoint(character: string): string {
  return `⟨U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}⟩`;
}

function sourceOf(part: Part): string {
  if (part instanceof Html) return part.source;
  if (Array.isArray(part)) return part.map(sourceOf).join("");
  if (part === false || part === undefined) return "";
  return String(part)
    .replace(INVISIBLE, codePoint)
    .replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

/** The template's own line breaks, and the indentation after them, are dropped. */
export function html(template: TemplateStringsArray, ...parts: Part[]): Html {
  return new Html(template.map((text, index) => text.replace(/\n\s*/g, "") + sourceOf(parts[index])).join(""));
}

/** With each invisible character set off, so that it cannot be taken for code that spells its name. */
export function verbatim(text: string): Html {
  return html`${text.split(INVISIBLE).map((part, index) => (index % 2 ? html`<span class="invisible">${part}</span>` : part))}`;
}

/** Of Markdown, only code spans have an effect. */
export function prose(text: string): Html {
  const parts = text.replaceAll("\r\n", "\n").replace(WEB_LINK, "$1").split(CODE_SPAN);
  return html`${parts.map((part, index) => (index % 2 ? html`<code>${verbatim(part)}</code>` : verbatim(part)))}`;
}

/** Any other address is no link. */
export function webLink(url: string | undefined, label: Part): Html {
  return url && /^https?:\/\//i.test(url) ? html`<a href="${url}" rel="noreferrer">${label}</a>` : html`${label}`;
}

export function list(items: Part[], className = ""): Html {
  return html`${items.length > 0 && html`<ul class="${className}">${items.map((item) => html`<li>${item}</li>`)}</ul>`}`;
}
