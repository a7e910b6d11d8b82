// A claim with its evidence, as the view and the report both show it.
import type { State } from "../../rules/state";
import type { CapNote, ClaimCard, EvidenceCard, MarkKind, MarkNote, Medium, Rung } from "../model";
import { excerptHtml, hitsHtml } from "./code";
import { type Html, html, list, prose, verbatim, webLink } from "./markup";

/** Each has its own shape, so none is told by colour alone. */
const TONE_SIGNS: Record<State["tone"], string> = {
  good: "✓",
  moved: "→",
  stale: "▲",
  bad: "✕",
  unchecked: "?",
  pending: "…",
};

export const MARK_SIGNS: Record<MarkKind, string> = {
  none: "",
  confirmed: "✓",
  disputed: "!",
  expired: "↻",
  unchecked: "?",
  pending: "…",
};

export function badge({ tone, words }: State): Html {
  return html`<span class="badge ${tone}"><span aria-hidden="true">${TONE_SIGNS[tone]} </span>${words}</span>`;
}

function resolutions({ id, type, acceptances, sharedWith }: EvidenceCard): Html {
  const isOnly = acceptances.length === 1;
  return html`<div class="resolve">
    ${acceptances.map(
      (title, choice) =>
        html`<button class="primary" data-do="accept" data-evidence="${id}" data-choice="${choice}">${title}${isOnly && html` <kbd>A</kbd>`}</button>`,
    )}
    ${type !== "lead" && html`<button data-do="remove" data-evidence="${id}">${type === "mention" ? "Remove its line numbers" : "Remove"} <kbd>⇧X</kbd></button>`}
    ${sharedWith.length > 0 && html`<span class="quiet">Also accepts it for ${sharedWith.join(", ")}.</span>`}
  </div>`;
}

function evidenceHtml(card: EvidenceCard, index: number, medium: Medium): Html {
  const { id, type, name, scope, note, state, reasons, excerpts, hits, needsReview } = card;
  const spot = (excerpts[0] ?? hits[0]?.rows[0])?.spot;
  const title = html`<code>${verbatim(name)}</code>`;
  const isView = medium === "view";
  const opener =
    isView && spot && type !== "search"
      ? html`<button class="link" data-do="open" data-spot="${spot.id}" title="Open in the editor">${title}</button>`
      : webLink(card.permalink, title);
  return html`<section class="evidence ${state.tone}"${isView && html` id="${id}-${index}" tabindex="-1" aria-label="${type} ${name}: ${state.words}"`}>
    <header>
      <div class="name" role="heading" aria-level="${isView ? 3 : 4}">
        ${type !== "citation" && html`<span class="kind">${type}</span> `}${opener}
        ${scope && html` <span class="quiet">in</span> <code>${verbatim(scope)}</code>`}
      </div>
      ${badge(state)}
    </header>
    ${note && html`<p class="note">${prose(note)}</p>`}
    ${list(reasons.map(prose), "reasons")}
    ${excerpts.map((excerpt) => excerptHtml(excerpt, medium))}
    ${hits.map((each) => hitsHtml(each, medium))}
    ${isView && needsReview && (type !== "lead" || card.acceptances.length > 0) && resolutions(card)}
  </section>`;
}

export function markHtml({ kind, words, comment, changes }: MarkNote): Html | false {
  return (
    kind !== "none" &&
    html`<div class="mark ${kind}">
      <p><strong><span aria-hidden="true">${MARK_SIGNS[kind]} </span>${words}</strong></p>
      ${comment && html`<p>${prose(comment)}</p>`}${list(changes.map(prose))}
    </div>`
  );
}

function ladderHtml(rungs: Rung[]): Html {
  const names = { this: "This level", next: "Next level", other: "" };
  return html`<dl class="ladder">${rungs.map(
    ({ level, needs, position }) =>
      html`<div class="${position}"><dt>${level}</dt><dd>${names[position] && html`<span class="label">${names[position]}</span> `}${prose(needs)}</dd></div>`,
  )}</dl>`;
}

export function capsHtml(caps: CapNote[]): Html {
  return list(
    caps.map(
      ({ id, meaning, reason }) =>
        html`<strong>Cap ${id}</strong> ${reason && html`${prose(reason)} `}<span class="quiet">${meaning}</span>`,
    ),
    "caps",
  );
}

/** What only a reviewer needs, and only at times. */
function background({ question, guidance, ladder, criterionSummary }: ClaimCard): Html {
  return html`${
    ladder.length > 1 &&
    html`<details id="method"><summary id="method-summary">All levels</summary>
      <p>${question} ${guidance && prose(guidance)}</p>${ladderHtml(ladder)}
    </details>`
  }${
    criterionSummary &&
    html`<details id="criterion"><summary id="criterion-summary">The criterion's summary</summary><p>${prose(criterionSummary)}</p></details>`
  }`;
}

export function evidenceListHtml({ evidence }: ClaimCard, medium: Medium): Html {
  return html`${evidence.map((card, index) => evidenceHtml(card, index, medium))}`;
}

export function claimHtml(card: ClaimCard, medium: Medium): Html {
  const { target, topic, title, level, isInferred, text, details, ladder, caps, problems, mark, evidence } = card;
  const isView = medium === "view";
  const heading = html`${title}${level && html` <span class="level">${level}</span>`}${isInferred && html` <span class="badge unchecked">inferred</span>`}`;
  const nearest = ladder.filter(({ position }) => position !== "other");
  return html`<article class="claim" id="claim-${target}">
    <div class="statement">
      ${isView ? html`<p class="topic">${topic}</p><h1 id="title" tabindex="-1">${heading}</h1>` : html`<h3>${heading}</h3>`}
      ${text && html`<p class="finding">${prose(text)}</p>`}
      ${markHtml(mark)}
      ${list(problems.map(prose), "problems")}
      ${nearest.length > 0 && ladderHtml(nearest)}
      ${details.map((each) => html`<p class="detail"><span class="label">${each.label}</span> ${prose(each.text)}</p>`)}
      ${isView && [capsHtml(caps), background(card)]}
    </div>
    <div class="proof">
      ${isView && html`<h2 class="label">Evidence (${evidence.length})</h2>`}
      ${evidence.length === 0 && html`<p class="empty">No evidence is cited.</p>`}
      ${evidenceListHtml(card, medium)}
    </div>
  </article>`;
}
