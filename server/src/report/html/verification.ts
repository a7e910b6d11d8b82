// What a report's reader must know before trusting it: what was checked, at which commit, and by whom.
import { version } from "../../../../package.json";
import type { Problem } from "../../audit/problem";
import { pinOf, plural } from "../../audit/values";
import { type EvidenceStatus, statusOf } from "../../evidence/status";
import { progressOf } from "../../rules/marks";
import type { Checked } from "../../rules/rule";
import type { State } from "../../rules/state";
import { itemsOf } from "../items";
import type { ClaimCard } from "../model";
import { badge } from "./claim";
import { type Html, html, list, prose } from "./markup";

const MOST_ERRORS = 20;

const OUTCOMES: Record<EvidenceStatus["kind"], State> = {
  verified: { tone: "good", words: "verified" },
  confirmed: { tone: "moved", words: "changed since, and confirmed by a reviewer" },
  stale: { tone: "stale", words: "changed since" },
  held: { tone: "bad", words: "awaiting review" },
  miscounted: { tone: "bad", words: "miscounted" },
  invalid: { tone: "bad", words: "invalid" },
  vacuous: { tone: "unchecked", words: "showing nothing" },
  unchecked: { tone: "unchecked", words: "unchecked" },
  pending: { tone: "unchecked", words: "not checked yet" },
};

function tally(statuses: EvidenceStatus[]): Html {
  const badges = Object.entries(OUTCOMES).flatMap(([kind, { tone, words }]) => {
    const count = statuses.filter((status) => status.kind === kind).length;
    return count > 0 ? html`${badge({ tone, words: `${count} ${words}` })} ` : [];
  });
  return html`${badges.length > 0 ? badges : "none"}`;
}

export function verificationHtml(checked: Checked, problems: Problem[], cards: ClaimCard[]): Html {
  const { audit, verdicts } = checked;
  const items = itemsOf(checked);
  const evidence = [...new Set(items.flatMap((item) => item.evidence))];
  const outcomes = (type: string): Html =>
    tally(evidence.filter((each) => each.type === type).map((each) => statusOf(verdicts, each)));
  const reviewers = [...new Set(items.flatMap(({ mark }) => mark?.mark.by ?? []))];
  const leads = items.flatMap((item) => item.leads).length;
  const doubted = cards.filter(({ mark }) => mark.kind === "disputed" || mark.kind === "expired");
  const errors = problems.filter(({ severity, code }) => severity === "error" && code !== "pin-unavailable");
  const commit = html`<code>${pinOf(audit) ?? audit.commit?.value ?? "(none)"}</code>`;
  const later = verdicts.head && html` They were then compared with a working tree at <code>${verdicts.head}</code>.`;
  return html`<section class="verification">
    <h2 id="verification">What was checked</h2>
    ${
      verdicts.pin
        ? html`<p>Audit Lens ${version} looked up the citations and ran the searches at commit ${commit}.${later} Verified evidence is as the audit states it. Whether it supports its claim is for a reviewer to say.</p>`
        : html`<p class="mark unchecked"><strong>Commit ${commit} could not be read, so this report verifies no evidence at it.</strong></p>`
    }
    <dl class="facts">
      <dt>Citations</dt><dd>${outcomes("citation")}</dd>
      <dt>Searches</dt><dd>${outcomes("search")}</dd>
      ${leads > 0 && html`<dt>New code</dt><dd>${badge({ tone: "stale", words: `${plural(leads, "lead")} that nobody has read` })}</dd>`}
      <dt>Review</dt><dd>${progressOf(checked).summary}${reviewers.length > 0 && ` (${reviewers.join(", ")})`}
        ${list(doubted.map(({ target, title, mark }) => html`<a href="#claim-${target}">${title}</a>: ${mark.kind}${mark.comment && html`. ${prose(mark.comment)}`}`))}
      </dd>
      ${
        errors.length > 0 &&
        html`<dt>Errors</dt><dd>${badge({ tone: "bad", words: plural(errors.length, "error") })}${list([
          ...errors.slice(0, MOST_ERRORS).map(({ message }) => prose(message)),
          ...(errors.length > MOST_ERRORS ? [`${errors.length - MOST_ERRORS} more`] : []),
        ])}</dd>`
      }
    </dl>
  </section>`;
}
