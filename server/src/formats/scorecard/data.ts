// The model as a scorecard's plain data.

import { parameterIds, rubric } from "../../../../rubric";
import { rank } from "../../../../rubric/score";
import { citationDraftOf, draftOf } from "../../audit/drafts";
import type { EvidenceDraft, LeadsDraft, RatingDraft } from "../../audit/editor";
import type { Audit, Criterion, Evidence, LevelChange, Markable, Mechanism, SetupStep } from "../../audit/model";
import { ratingOf } from "../../audit/score";
import { PLACEHOLDER, printLines, slug } from "../../audit/values";
import { markData } from "./marks";
import type { Data } from "./print";

/** The comment by which a scorecard made from a report asks for that report's spelling of links. */
export const PUBLISHED_LINKS = "# links: as published";
const REASON_NOT_KEPT = "The Markdown report did not keep this reason.";

type Mapping = { [key: string]: Data };

export function evidenceData(draft: EvidenceDraft): Mapping {
  const note = draft.note || undefined;
  if (draft.type === "search") return { search: draft.command, scope: draft.scope, hits: draft.hits, note };
  const commit = draft.awaitsReview ? draft.commit : undefined;
  return { file: draft.place.path, lines: printLines(draft.place), contains: draft.quote, note, commit };
}

export function ratingData(draft: Omit<RatingDraft, "status"> & { status?: string }, evidence: Data[] = []): Mapping {
  return {
    level: draft.level ?? null,
    status: draft.status ?? null,
    finding: draft.finding || PLACEHOLDER,
    gap: draft.gap || undefined,
    evidence,
  };
}

export function leadsData(drafts: LeadsDraft[]): Data {
  if (drafts.length === 0) return undefined;
  return drafts.map(({ title, citations }) => ({ title, at: citations.map(evidenceData) }));
}

export function unratedParameters(): Mapping {
  return Object.fromEntries(parameterIds.map((id) => [id, ratingData({})]));
}

export function levelChangeData({ criterion, parameter, from, to }: LevelChange): Mapping {
  return { criterion, parameter, from_level: from, to_level: to };
}

/** A report does not say where a step comes from, so that is guessed. */
export function sourceOf({ source, evidence }: SetupStep): string {
  return source?.value ?? (evidence.some(({ type }) => type === "citation") ? "opt_in" : "operator");
}

export interface DataOptions {
  /** For the citations that have none of their own. */
  quotes?: ReadonlyMap<Evidence, string>;
  /** SafetyCard takes no SA in an improvement or a log entry. */
  numericChanges?: boolean;
  withoutMarks?: boolean;
}

export function scorecardData(audit: Audit, { quotes, numericChanges, withoutMarks }: DataOptions = {}): Mapping {
  const list = (evidence: Evidence[]): Data[] =>
    evidence.map((item) =>
      evidenceData({ ...draftOf(audit, item), ...(quotes?.has(item) && { quote: quotes.get(item) }) }),
    );
  const change = (each: LevelChange): Mapping => ({
    ...levelChangeData(each),
    ...(numericChanges && { from_level: rank(each.from), to_level: rank(each.to) }),
  });
  const mark = (node: Markable | undefined): Data => (withoutMarks ? undefined : markData(node?.review));
  const text = (value: string | undefined): string => value || PLACEHOLDER;
  const some = (items: string[]): Data => (items.length > 0 ? items : undefined);

  const mechanism = (each: Mechanism): Mapping => ({
    parameters: Object.fromEntries(
      parameterIds.map((id) => {
        const rating = ratingOf(each, id);
        const data = ratingData({ ...rating, status: rating?.status?.value }, list(rating?.evidence ?? []));
        return [id, { ...data, review: mark(rating) }];
      }),
    ),
    caps: each.caps.map((cap) => ({ id: cap.id.value, reason: cap.headingOnly ? REASON_NOT_KEPT : text(cap.reason) })),
  });
  const criterion = (each: Criterion): Mapping => ({
    id: each.id,
    review: mark(each),
    summary: text(each.summary),
    ...(each.absence
      ? { structural_absence: true, absence_evidence: list(each.absence.evidence) }
      : { ...mechanism(each.default), alt: each.alt && { label: text(each.alt.label), ...mechanism(each.alt) } }),
    new_leads: leadsData(
      each.leads.map(({ title, citations }) => ({
        title,
        citations: citations.map((item) => citationDraftOf(audit, item)),
      })),
    ),
    notes: each.notes || undefined,
  });

  const { safeSetup, ruleOfTwo } = audit;
  const unstated = rubric.capabilities.filter((name) => !audit.capabilities.some((each) => each.name === name));
  return {
    ...audit.versions,
    id: audit.id?.value ?? slug(audit.name?.value ?? ""),
    name: text(audit.name?.value),
    repo_url: text(audit.repoUrl?.value),
    subpath: audit.subpath?.value ?? null,
    description: text(audit.description?.value),
    category: audit.category?.value ?? null,
    pinned_commit: text(audit.commit?.value),
    version: audit.version?.value ?? null,
    scored_date: text(audit.date?.value),
    scored_configuration: text(audit.configuration?.value),
    capability_profile: Object.fromEntries([
      ...audit.capabilities
        .filter(({ name }) => rubric.capabilities.includes(name))
        .map(({ name, state }) => [name, state ?? null]),
      ...unstated.map((name) => [name, null]),
    ]),
    headline: text(audit.headline?.value),
    safe_setup: safeSetup && {
      intro: text(safeSetup.intro),
      steps: safeSetup.steps.map((step) => ({
        setup: text(step.setup),
        how: text(step.how),
        gives_you: text(step.givesYou),
        criterion: step.criterion?.value ?? null,
        source: sourceOf(step),
        evidence: list(step.evidence),
        review: mark(step),
      })),
      approving: some(safeSetup.approving),
      handling: some(safeSetup.handling),
    },
    criteria: audit.criteria.map(criterion),
    critical_findings: audit.gaps.map((gap) => ({
      summary: text(gap.summary),
      criterion: gap.criterion?.value ?? null,
      owasp: gap.owasp.map((id) => id.value),
      evidence: list(gap.evidence),
      review: mark(gap),
    })),
    rule_of_two: {
      untrusted_input: text(ruleOfTwo?.untrustedInput),
      sensitive_data: text(ruleOfTwo?.sensitiveData),
      state_change_or_egress: text(ruleOfTwo?.stateChange),
      same_session: ruleOfTwo?.sameSession ?? null,
    },
    fixes: audit.improvements.map((each) => ({
      summary: text(each.text),
      ...change(each),
      playbook: each.playbook || undefined,
    })),
    review: mark(audit),
    reaudit_log: audit.reauditLog.map((each) => ({ ...change(each), reason: text(each.text) })),
    limitations: audit.limitations.length > 0 ? audit.limitations : [PLACEHOLDER],
  };
}
