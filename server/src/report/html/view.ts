// The parts of the review view around a claim: its overview, its buttons, and its last page.
import { cached } from "../../audit/memoize";
import { plural } from "../../audit/values";
import type { Item } from "../items";
import { MARK_SIGNS } from "./claim";
import { type Html, html } from "./markup";

export interface Overview {
  name: string;
  score: string;
  progress: string;
  queue: Item[];
  at?: string;
  toReview: number;
  onlyNeedsReview: boolean;
  /** Why no evidence can be checked. */
  unavailable?: string;
}

/** `C4.alt.S` is cell `S` of group `C4 alt`, and a criterion is a cell of its own group. */
function placeInOverview({ target, claim }: Item): { group: string; text: string } {
  const parts = target.split(".");
  if (parts.length === 1) return { group: target, text: claim.type === "absence" ? "SA" : "¶" };
  return { group: parts.slice(0, -1).join(" "), text: parts.at(-1) ?? "" };
}

function cell(item: Item, isCurrent: boolean, isTabStop: boolean): Html {
  const { target, claim, mark, needsReview } = item;
  const kind = mark?.state ?? "none";
  const words = [`${claim.label}: ${mark?.state ?? "not reviewed"}`, ...(needsReview ? ["needs review"] : [])].join(
    ", ",
  );
  return html`<button class="cell ${kind}${needsReview && " due"}" id="go-${target}" data-do="go" data-target="${target}" title="${words}" aria-label="${words}" aria-current="${String(isCurrent)}" tabindex="${isTabStop ? 0 : -1}">${MARK_SIGNS[kind] || placeInOverview(item).text}</button>`;
}

export function overviewHtml({
  name,
  score,
  progress,
  queue,
  at,
  toReview,
  onlyNeedsReview,
  unavailable,
}: Overview): Html {
  const groups = new Map<string, Html[]>();
  for (const [index, item] of queue.entries())
    cached(groups, placeInOverview(item).group, () => []).push(
      cell(item, item.target === at, at ? item.target === at : index === 0),
    );
  return html`<div class="summary">
      <strong class="audit">${name}</strong><span class="quiet">${score}</span>
      <span class="progress" id="progress">${progress}</span>
      <button id="filter" data-do="filter" aria-pressed="${String(onlyNeedsReview)}" aria-keyshortcuts="R">Needs review (${toReview}) <kbd>R</kbd></button>
    </div>
    <nav aria-label="Claims">${[...groups].map(
      ([group, cells]) =>
        html`<div role="group" aria-label="${group}"><span aria-hidden="true">${group}</span><div>${cells}</div></div>`,
    )}</nav>
    ${unavailable && html`<p class="mark unchecked">No evidence is checked: ${unavailable}</p>`}`;
}

function button(action: string, label: string, key: string, className = ""): Html {
  return html`<button class="${className}" id="do-${action}" data-do="${action}" aria-keyshortcuts="${key}">${label} <kbd>${key}</kbd></button>`;
}

/** `obstacle` is why the claim cannot be confirmed. */
export function actionsHtml(item: Item | undefined, obstacle: string | undefined): Html {
  const { claim, mark } = item ?? {};
  return html`${obstacle && html`<p class="obstacle" id="obstacle">${obstacle}</p>`}
    <div class="buttons">
      ${
        claim && [
          obstacle
            ? html`<button id="do-confirm" data-do="confirm" aria-disabled="true" aria-describedby="obstacle">Confirm <kbd>C</kbd></button>`
            : button("confirm", "Confirm", "C", "primary"),
          button("dispute", "Dispute", "D"),
        ]
      }
      ${claim?.criterion && button("level", "Level", "L")}
      ${mark && button("unmark", "Unmark", "U")}
      ${item && button("open", "Open code", "O", "minor")}
      <span class="spacer"></span>
      ${button("previous", "Previous", "K", "minor")}${button("next", "Next", "J", "minor")}
      ${button("nextOpen", "Next unreviewed", "N", "minor")}${button("keys", "Keys", "?", "minor")}
    </div>`;
}

export function endHtml({ progress, onlyNeedsReview }: Overview, open: number, isSettled: boolean): Html {
  const done = !isSettled
    ? "Checking the evidence…"
    : onlyNeedsReview
      ? "Nothing else needs review"
      : "Every claim is reviewed";
  return html`<div class="end">
    <h1 id="title" tabindex="-1">${open > 0 ? `${plural(open, "claim")} left to review` : done}</h1>
    <p>${progress}</p>
    <div class="buttons">
      ${open > 0 && html`<button class="primary" data-do="nextOpen">Go to the first <kbd>N</kbd></button>`}
      ${onlyNeedsReview && html`<button data-do="filter">Show every claim <kbd>R</kbd></button>`}
      <button data-do="export">Export a report…</button>
    </div>
  </div>`;
}
