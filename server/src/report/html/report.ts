// The whole audit as one page, which needs no script and loads nothing.
import { parameterIds } from "../../../../rubric";
import { printLevel, twoDecimals } from "../../../../rubric/print";
import { styles } from "../../../../styles/data";
import { criterionArithmetic } from "../../actions/explain";
import { scoreCardOf } from "../../actions/export";
import { PROSE } from "../../audit/claims";
import type { Audit, Criterion, StatedChange } from "../../audit/model";
import { targetOf } from "../../audit/owners";
import type { Problem } from "../../audit/problem";
import { mechanismsOf, printTotal, scoredCriteria } from "../../audit/score";
import { HTML_REPORT_START } from "../../formats/detect";
import type { Checked } from "../../rules/rule";
import { capsOf, criterionName, labelled } from "../claim-card";
import type { ClaimCard } from "../model";
import { capsHtml, claimHtml, evidenceListHtml, MARK_SIGNS, markHtml } from "./claim";
import { Html, html, list, prose, webLink } from "./markup";
import { verificationHtml } from "./verification";

/** A line break after these changes nothing on the page, and lets two reports be compared line by line. */
const BLOCK_END = /<\/(div|section|header|p|li|tr|dd)>/g;

function section(title: string, ...parts: (Html | false | "" | undefined)[]): Html | false {
  const body = html`${parts}`;
  return body.source !== "" && html`<section><h2>${title}</h2>${body}</section>`;
}

function facts(parts: Record<string, string | undefined>): Html | false {
  const rows = labelled(parts).map(({ label, text }) => html`<dt>${label}</dt><dd>${prose(text)}</dd>`);
  return rows.length > 0 && html`<dl class="facts">${rows}</dl>`;
}

function headed(title: string, items: string[] = []): Html | false {
  return items.length > 0 && html`<h3>${title}</h3>${list(items.map(prose))}`;
}

function changes(stated: StatedChange[]): Html {
  return list(
    stated.map(
      ({ criterion, parameter, from, to, text, playbook }) =>
        html`<strong>${criterion} ${parameter} ${printLevel(from)} → ${printLevel(to)}</strong> ${text && prose(text)}${playbook && html` <span class="quiet">(${playbook})</span>`}`,
    ),
  );
}

function claims(cards: ClaimCard[], prefix: string): Html {
  return html`${cards.filter(({ target }) => target.startsWith(prefix)).map((card) => claimHtml(card, "report"))}`;
}

function contents({ score }: Checked, cards: ClaimCard[]): Html {
  const cell = (target: string, span = 1): Html => {
    const card = cards.find((each) => each.target === target);
    const mark =
      card &&
      card.mark.kind !== "none" &&
      html` <span role="img" aria-label="${card.mark.kind}">${MARK_SIGNS[card.mark.kind]}</span>`;
    return html`<td colspan="${span}">${card && html`<a class="cell ${card.mark.kind}" href="#claim-${target}">${card.level}${mark}</a>`}</td>`;
  };
  const rows = score.criteria.map(
    ({ id, absent, counted }) => html`<tr>
      <th scope="row"><a href="#${id}">${criterionName(id)}</a>${counted.kind === "alt" && " (alt)"}</th>
      ${absent ? cell(id, parameterIds.length) : parameterIds.map((parameter) => cell(targetOf(id, counted.kind, parameter)))}
      <td>${twoDecimals(counted.score)}</td>
    </tr>`,
  );
  return html`<table class="contents">
    <caption>${MARK_SIGNS.confirmed} confirmed · ${MARK_SIGNS.disputed} disputed · ${MARK_SIGNS.expired} expired · ${MARK_SIGNS.unchecked} unchecked</caption>
    <thead><tr>${["Criterion", ...parameterIds, "Score"].map((name) => html`<th scope="col">${name}</th>`)}</tr></thead>
    <tbody>${rows}</tbody>
  </table>`;
}

function criterionHtml(checked: Checked, criterion: Criterion, cards: ClaimCard[]): Html {
  const { id, summary, notes, absence, alt } = criterion;
  const scored = checked.score.criteria.find((each) => each.id === id);
  const whole = cards.find(({ target }) => target === id);
  const mechanisms = mechanismsOf(criterion).map(({ kind, label }) => {
    const own = cards.filter(({ target }) =>
      parameterIds.some((parameter) => target === targetOf(id, kind, parameter)),
    );
    return html`${alt && html`<p class="mechanism"><span class="label">${kind} mechanism</span> ${label}</p>`}
      ${capsHtml(capsOf(checked, criterion, kind))}${own.map((card) => claimHtml(card, "report"))}`;
  });
  const rated = html`<div id="claim-${id}">${summary && html`<p>${prose(summary)}</p>`}${whole && markHtml(whole.mark)}</div>
    <p class="quiet">${scored && criterionArithmetic(scored).join(" · ")}</p>
    ${mechanisms}${facts({ Notes: notes })}${whole && evidenceListHtml(whole, "report")}`;
  return html`<section class="criterion">
    <h2 id="${id}">${criterionName(id)} <span class="score">${twoDecimals(scored?.counted.score ?? 0)}</span></h2>
    ${absence && whole ? claimHtml(whole, "report") : rated}
  </section>`;
}

function about({ repoUrl, subpath, version, date, description, category, configuration, capabilities }: Audit): Html {
  const surface = capabilities.map(({ name, state }) => `${name}: ${state ?? "?"}`.replaceAll("_", " ")).join(" · ");
  return html`${description && html`<p class="lead">${prose(description.value)}</p>`}
    <p>${webLink(repoUrl?.value, repoUrl?.value)}</p>
    ${facts({
      Folder: subpath?.value,
      Version: version?.value,
      Reviewed: date?.value,
      Category: category?.value,
      "Scored configuration": configuration?.value,
      "Agent surface": surface,
    })}`;
}

function closingSections(
  { safeSetup, ruleOfTwo, improvements, reauditLog, limitations, extras }: Audit,
  cards: ClaimCard[],
): Html {
  const mentions = cards.find(({ target }) => target === PROSE);
  const { untrustedInput, sensitiveData, stateChange, sameSession } = ruleOfTwo ?? {};
  return html`${[
    section(
      "Safe setup",
      safeSetup?.intro && html`<p>${prose(safeSetup.intro)}</p>`,
      claims(cards, "step."),
      headed("When approving", safeSetup?.approving),
      headed("Handling", safeSetup?.handling),
    ),
    section(
      "Rule of Two",
      facts({
        "Untrusted input": untrustedInput,
        "Sensitive data": sensitiveData,
        "State change": stateChange,
        "In one session": sameSession === undefined ? undefined : sameSession ? "Yes" : "No",
      }),
    ),
    section("Improvements", changes(improvements)),
    section("Re-audit log", changes(reauditLog)),
    section("Limitations", list(limitations.map(prose))),
    section("Also in the audit", ...extras.map(({ value }) => html`<p class="extra">${prose(value)}</p>`)),
    section("Code mentioned in the prose", mentions && evidenceListHtml(mentions, "report")),
  ]}`;
}

export function reportHtml(checked: Checked, problems: Problem[], cards: ClaimCard[]): string {
  const { audit, score } = checked;
  const name = audit.name?.value ?? "Audit";
  const page = html`<meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${name}: ${printTotal(score)}</title>
    <style>${new Html(styles.claim + styles.report)}</style>
  </head><body><main>
    <p class="topic">Defense-in-Depth audit</p>
    <h1>${name}</h1>
    ${about(audit)}
    <div class="overview">${new Html(scoreCardOf(checked, problems))}${contents(checked, cards)}</div>
    ${audit.headline && html`<p>${prose(audit.headline.value)}</p>`}
    ${verificationHtml(checked, problems, cards)}
    ${section("Critical gaps", claims(cards, "gap."))}
    ${scoredCriteria(audit).map((criterion) => criterionHtml(checked, criterion, cards))}
    ${closingSections(audit, cards)}
  </main></body>`;
  return `${HTML_REPORT_START}${page.source.replace(BLOCK_END, "$&\n")}</html>\n`;
}
