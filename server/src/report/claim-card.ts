// One claim, with what the method asks of it and all that it rests on.
import { criterionRule, owaspRisks, parameterRule } from "../../../rubric";
import { printLevel } from "../../../rubric/print";
import { LEVELS, type MechanismKind, rank } from "../../../rubric/score";
import { capMeaning, levelNeeds, parameterGuidance } from "../actions/explain";
import type { Reviewable } from "../audit/claims";
import type { Audit, Criterion, Rating } from "../audit/model";
import { mechanismKey } from "../audit/owners";
import { capitalize, isBlank } from "../audit/values";
import type { MarkState } from "../rules/marks";
import type { Checked } from "../rules/rule";
import { evidenceCard, problemsWithin } from "./evidence-card";
import type { Item } from "./items";
import { leadCard } from "./lead-card";
import type { CapNote, ClaimCard, MarkNote, Rung } from "./model";
import type { Scene } from "./scene";

type Statement = Pick<ClaimCard, "topic" | "title"> & Partial<ClaimCard>;

export function criterionName(id: string): string {
  return `${id} ${criterionRule(id)?.name ?? ""}`.trim();
}

export function labelled(parts: Record<string, string | undefined>): ClaimCard["details"] {
  return Object.entries(parts).flatMap(([label, text]) => (text && !isBlank(text) ? { label, text } : []));
}

/** Those that are declared, and those that the levels bring about. */
export function capsOf({ score }: Checked, criterion: Criterion, kind: MechanismKind): CapNote[] {
  const scored = score.criteria.find(({ id }) => id === criterion.id)?.mechanisms.find((each) => each.kind === kind);
  return (scored?.caps ?? []).map(({ id }) => ({
    id,
    meaning: capMeaning(id) ?? "",
    reason: criterion[kind]?.caps.find((cap) => cap.id.value === id)?.reason,
  }));
}

function markNote(state: MarkState | undefined): MarkNote {
  if (!state) return { kind: "none", words: "Not reviewed", changes: [] };
  const { verdict, by, date, comment } = state.mark;
  const said = `${verdict} by ${by} on ${date}`;
  const words = {
    confirmed: capitalize(said),
    disputed: capitalize(said),
    expired: `Expired: it was ${said}, but`,
    unchecked: `Unchecked: it was ${said}, and nothing here shows that this still holds`,
    pending: `Checking: it was ${said}`,
  }[state.state];
  return { kind: state.state, words, comment, changes: state.changes };
}

function ladderOf(criterion: string, { parameter, level }: Rating): Rung[] {
  return [...LEVELS, ...(level === "SA" ? [level] : [])].map((each) => ({
    level: printLevel(each),
    needs: levelNeeds(criterion, parameter, each),
    position: each === level ? "this" : level !== undefined && each === rank(level) + 1 ? "next" : "other",
  }));
}

function criterionStatement(checked: Checked, { type, owner }: Reviewable, criterion: Criterion): Statement {
  const { id, summary, notes } = criterion;
  const { rating, mechanism } = owner ?? {};
  const topic = criterionName(id);
  if (rating && mechanism) {
    const rule = parameterRule(rating.parameter);
    return {
      topic: mechanism.kind === "alt" ? `${topic} · alt: ${mechanism.label ?? ""}` : topic,
      title: `${mechanismKey(criterion, mechanism)} ${rating.parameter} · ${rule?.name ?? ""}`,
      level: printLevel(rating.level),
      isInferred: rating.status?.value === "inferred",
      text: rating.finding,
      details: labelled({ "To reach the next level": rating.gap }),
      question: rule?.question,
      guidance: parameterGuidance(id, rating.parameter),
      ladder: ladderOf(id, rating),
      caps: capsOf(checked, criterion, mechanism.kind),
      criterionSummary: summary,
    };
  }
  const whole = { topic, text: summary, details: labelled({ Notes: notes }) };
  if (type !== "absence") return { ...whole, title: `${id} as a whole`, caps: capsOf(checked, criterion, "default") };
  const ladder: Rung[] = [{ level: "SA", needs: levelNeeds(id, "", "SA"), position: "this" }];
  return { ...whole, title: `${id} · Surface absent`, level: "SA", ladder };
}

function sectionStatement({ gaps, safeSetup }: Audit, { node, owner }: Reviewable): Statement {
  const gap = gaps.find((each) => each === node);
  const step = safeSetup?.steps.find((each) => each === node);
  const id = (gap ?? step)?.criterion?.value;
  const risks = gap?.owasp.map(({ value }) =>
    `${value} ${owaspRisks.find((risk) => risk.id === value)?.title ?? ""}`.trim(),
  );
  return {
    topic: gap ? "Critical gaps" : "Safe setup",
    title: capitalize(owner?.key ?? ""),
    text: owner?.text,
    details: labelled({
      How: step?.how,
      "Gives you": step?.givesYou,
      Criterion: id && criterionName(id),
      OWASP: risks?.join(", "),
    }),
  };
}

function statementOf(checked: Checked, claim: Reviewable): Statement {
  if (claim.type === "prose")
    return { topic: "Prose", title: "Mentions in prose", text: "The audit mentions these lines outside any rating." };
  return claim.criterion ? criterionStatement(checked, claim, claim.criterion) : sectionStatement(checked.audit, claim);
}

export async function claimCard(scene: Scene, { target, claim, evidence, leads, mark }: Item): Promise<ClaimCard> {
  const cards = await Promise.all([
    ...leads.map((lead) => leadCard(scene, lead)),
    ...evidence.map((item) => evidenceCard(scene, item)),
  ]);
  const rating = claim.owner?.rating;
  const spans = rating ? [rating.span, rating.levelSpan, rating.status?.span ?? []].flat() : [];
  return {
    target,
    isInferred: false,
    details: [],
    ladder: [],
    caps: [],
    ...statementOf(scene.checked, claim),
    problems: [...new Set(spans.flatMap((span) => problemsWithin(scene, span)))],
    mark: markNote(mark),
    evidence: scene.medium === "view" ? cards.sort((a, b) => Number(b.needsReview) - Number(a.needsReview)) : cards,
  };
}
