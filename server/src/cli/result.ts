// What a check found, as plain data: the JSON output, and what the other outputs are made from.

import { TextDocument } from "vscode-languageserver-textdocument";
import { type Level, POINT } from "../../../rubric/score";
import type { AuditChange } from "../actions/compare/change";
import type { Gate } from "../actions/gate";
import type { Affected } from "../actions/gate/affected";
import { claimsOf, claimText, type Reviewable } from "../audit/claims";
import type { Evidence, Place, Span } from "../audit/model";
import { occurrencesOf } from "../audit/owners";
import type { Code, Problem, Severity } from "../audit/problem";
import { covers } from "../audit/text";
import { leadsToReview, type OpenLead } from "../evidence/leads/status";
import { needsReview, statusOf } from "../evidence/status";
import { withSlashes } from "../host/location";
import { type MarkState, markStateOf, type Progress, progressOf } from "../rules/marks";
import { reasonsOf } from "../rules/reasons";
import { reviewLabel, reviewOf } from "../rules/review";
import type { Checked } from "../rules/rule";
import { reachOf } from "../rules/swing";
import { affectedResult, type ResultAffected } from "./affected";

export interface Located {
  line: number;
  column: number;
}

export interface ResultProblem extends Located {
  code: Code;
  severity: Severity;
  endLine: number;
  endColumn: number;
  message: string;
  related?: (Place & { message: string })[];
  diff?: string[];
}

interface ResultClaim {
  target: string;
  finding: string | null;
  review: {
    state: MarkState["state"];
    verdict: string;
    by: string;
    date: string;
    comment: string | null;
    changes: string[];
  } | null;
}

export interface ResultLead {
  criterion: string;
  title: string;
  path: string;
  line: number;
}

export interface Result {
  file: string;
  name: string | null;
  repository: string | null;
  pin: string | null;
  date: string | null;
  ratings: (ResultClaim & { level: Level | null })[];
  /** The criteria, critical gaps and setup steps. */
  claims: ResultClaim[];
  progress: Progress;
  score: {
    total: number;
    band: string;
    rated: number;
    parameters: number;
    criteria: { id: string; raw: number; score: number; cap: string | null; counted: string; confidence: string }[];
  };
  citations: (Place &
    Located & {
      kind: string;
      atPin: string;
      now: string;
      location: Place | null;
      candidates: Place[];
      supports: string | null;
      needsReview: boolean;
      reasons: { message: string; path: string; line: number }[];
    })[];
  searches: (Located & { command: string; scope: string; stated: number; atPin: number | null; now: number | null })[];
  /** New since the pin, with their lines in the working tree. */
  leads: ResultLead[];
  /** Held in the audit by a re-pin, with their lines at the pin. */
  heldLeads: ResultLead[];
  review: {
    points: number;
    ratings: { label: string; points: number; swing: number; up: number; down: number; critical: boolean }[];
  };
  affected: ResultAffected[];
  /** With `--base`. Its score is null where the change adds the audit. */
  base?: { commit: string; score: number | null; changes: AuditChange[] };
  /** Of HEAD after the pin. Only for several audits. */
  commitsBehind?: number | null;
  problems: ResultProblem[];
}

export interface Survey {
  affected: Affected[];
  checked: Checked;
  problems: Problem[];
  gate?: Gate;
  /** What a command needs to find the same clone. */
  flags: string[];
}

export function changeResult(change: AuditChange): AuditChange {
  return { ...change, effect: change.effect / POINT };
}

function claimResult(checked: Checked, claim: Reviewable): ResultClaim {
  const { state, mark, changes = [] } = markStateOf(checked, claim) ?? {};
  const review =
    state && mark
      ? { state, verdict: mark.verdict, by: mark.by, date: mark.date, comment: mark.comment ?? null, changes }
      : null;
  return { target: claim.target, finding: claimText(claim) ?? null, review };
}

export function resultOf(file: string, { checked, problems, affected, gate, flags }: Survey): Result {
  const { audit, score, verdicts, text } = checked;
  const document = TextDocument.create("", "", 0, text);
  const locate = (offset: number): Located => {
    const { line, character } = document.positionAt(offset);
    return { line: line + 1, column: line === 0 && text.startsWith("\uFEFF") ? Math.max(1, character) : character + 1 };
  };
  const ending = ({ end }: Span): { endLine: number; endColumn: number } => ({
    endLine: locate(end).line,
    endColumn: locate(end).column,
  });
  const items = occurrencesOf(audit).map(({ item }) => item);
  const isReported = (item: Evidence): boolean => problems.some(({ span }) => covers(item.span, span.start));
  const review = reviewOf(checked, gate && isReported);
  const leads = (kind: OpenLead["kind"]): ResultLead[] =>
    leadsToReview(checked)
      .filter((lead) => lead.kind === kind)
      .map(({ criterion, title, place }) => ({ criterion: criterion.id, title, path: place.path, line: place.start }));
  return {
    file: withSlashes(file),
    name: audit.name?.value ?? null,
    repository: audit.repoUrl?.value ?? null,
    pin: audit.commit?.value ?? null,
    date: audit.date?.value ?? null,
    ratings: claimsOf(audit).flatMap((claim) =>
      claim.owner?.rating ? { ...claimResult(checked, claim), level: claim.owner.rating.level ?? null } : [],
    ),
    claims: claimsOf(audit).flatMap((claim) => (claim.owner?.rating ? [] : claimResult(checked, claim))),
    progress: progressOf(checked),
    score: {
      total: score.total / POINT,
      band: score.band,
      rated: score.rated,
      parameters: score.parameters,
      criteria: score.criteria.map(({ id, counted }) => ({
        id,
        raw: counted.raw / POINT,
        score: counted.score / POINT,
        cap: counted.cap?.id ?? null,
        counted: counted.kind,
        confidence: counted.confidence,
      })),
    },
    citations: occurrencesOf(audit).flatMap(({ item, owner }) => {
      const verdict = item.type === "citation" && verdicts.citations.get(item);
      if (!verdict) return [];
      const { place, atPin, now, location = null, candidates = [] } = verdict;
      const review = {
        supports: owner?.target ?? null,
        needsReview: needsReview(statusOf(verdicts, item)),
        reasons: reasonsOf(verdicts, item).map(({ message, path, line }) => ({ message, path, line })),
      };
      return { kind: item.kind, ...place, atPin, now, location, candidates, ...review, ...locate(item.span.start) };
    }),
    searches: items.flatMap((item) => {
      if (item.type !== "search") return [];
      const { atPin, now } = verdicts.searches.get(item) ?? {};
      const counts = { stated: item.hits.value, atPin: atPin?.count ?? null, now: now?.count ?? null };
      return { command: item.command.value, scope: item.scope.value, ...counts, ...locate(item.span.start) };
    }),
    leads: leads("new"),
    heldLeads: leads("held"),
    review: {
      points: review.points / POINT,
      ratings: review.entries.map((entry) => ({
        label: reviewLabel(entry),
        points: entry.points / POINT,
        swing: reachOf(entry.swing) / POINT,
        up: entry.swing.up / POINT,
        down: entry.swing.down / POINT,
        critical: entry.isCritical,
      })),
    },
    affected: affected.map((each) => affectedResult(file, checked, each, flags, (offset) => locate(offset).line)),
    base: gate && {
      commit: gate.base,
      score: gate.earlier ? gate.earlier.score.total / POINT : null,
      changes: gate.changes.map(changeResult),
    },
    problems: problems.map(({ code, severity, span, message, related, diff }) => ({
      code,
      severity,
      ...locate(span.start),
      ...ending(span),
      message,
      related: related?.length ? related.map((each) => ({ ...each.place, message: each.message })) : undefined,
      diff,
    })),
  };
}

export function isFailing({ severity }: ResultProblem): boolean {
  return severity === "error" || severity === "warning";
}

export function countOf(results: Result[], severity: Severity): number {
  return results.flatMap((result) => result.problems).filter((each) => each.severity === severity).length;
}
