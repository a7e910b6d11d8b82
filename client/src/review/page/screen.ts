// Puts the server's HTML on the screen, and keeps what the reader has done there: scroll, focus and selection.
import type { Page } from "../../../../server/src/lsp/review/messages";

export function element<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

const drawn = new Map<string, string>();
const main = element("page");

function fill(id: string, html: string): void {
  if (drawn.get(id) === html) return;
  drawn.set(id, html);
  const region = element(id);
  const focused = region.contains(document.activeElement) ? document.activeElement : undefined;
  const opened = [...region.querySelectorAll("details[open]")].map((each) => each.id);
  const scrollers = (): Element[] => [region, ...region.querySelectorAll("nav, .statement")];
  const scrolls = scrollers().map(({ scrollTop }) => scrollTop);
  region.innerHTML = html;
  for (const each of opened) document.getElementById(each)?.setAttribute("open", "");
  for (const [index, each] of scrollers().entries()) each.scrollTop = scrolls[index] ?? 0;
  if (focused) (document.getElementById(focused.id) ?? main).focus({ preventScroll: true });
}

const cards = (): HTMLElement[] => [...main.querySelectorAll<HTMLElement>(".evidence")];

export function selectedCard(): HTMLElement | undefined {
  return cards().find(({ classList }) => classList.contains("selected"));
}

export function select(card: Element | null | undefined): void {
  for (const each of cards()) each.classList.toggle("selected", each === card);
}

export function selectNeighbour(step: number): void {
  const all = cards();
  const card = all[all.indexOf(selectedCard() as HTMLElement) + step];
  card?.focus({ preventScroll: true });
  card?.scrollIntoView({ block: "nearest" });
}

/** The reader may have moved since the overview was made. */
function markCurrent(target: string | undefined): void {
  for (const cell of document.querySelectorAll<HTMLElement>("nav .cell"))
    cell.setAttribute("aria-current", String(cell.dataset.target === target));
}

export function drawOverview(html: string, current: string | undefined): void {
  fill("overview", html);
  markCurrent(current);
}

export function drawPage({ target, html, actions }: Page, isAnother: boolean): void {
  const selected = selectedCard()?.id;
  fill("page", html);
  fill("actions", actions);
  const kept = isAnother ? undefined : cards().find(({ id }) => id === selected);
  select(kept ?? cards()[0]);
  if (!isAnother && selected && !kept) main.scrollTop = 0;
  if (!isAnother) return;
  for (const each of [main, ...main.querySelectorAll(".statement")]) each.scrollTop = 0;
  markCurrent(target);
  document.querySelector('nav [aria-current="true"]')?.scrollIntoView({ block: "nearest" });
  // The arrow keys and Space scroll whatever has the focus.
  if (document.hasFocus() && !element("actions").contains(document.activeElement)) main.focus({ preventScroll: true });
}

export function drawNothing(words: string): void {
  for (const id of ["overview", "actions"]) fill(id, "");
  fill("page", '<p class="end"></p>');
  main.firstElementChild?.replaceChildren(words);
}

export function announce(words: string): void {
  element("announcer").textContent = words;
}

const NOTICE_MILLISECONDS = 4000;

/** Seen and announced, and then gone. Each is a new element, so that the same words are announced again. */
export function showNotice(words: string): void {
  const line = Object.assign(document.createElement("p"), { textContent: words });
  element("notice").replaceChildren(line);
  setTimeout(() => line.remove(), NOTICE_MILLISECONDS);
}

export function clearNotice(): void {
  element("notice").replaceChildren();
}

/** It stays up while the reader goes on, since it may be about a claim that they have left. */
export function showRefusal(target: string, message: string): void {
  clearRefusal(target);
  const back = Object.assign(document.createElement("button"), { className: "link", textContent: target });
  Object.assign(back.dataset, { do: "go", target });
  const line = document.createElement("p");
  line.dataset.about = target;
  line.append(back, ` ${message}`);
  element("refusals").append(line);
}

/** All of them, unless one claim is named. */
export function clearRefusal(target?: string): void {
  for (const line of element("refusals").querySelectorAll("p"))
    if (target === undefined || line.dataset.about === target) line.remove();
}
