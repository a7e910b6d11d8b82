// A TODO that is left beside real text. A field that holds nothing else has a problem of its own.
import type { Audit, Span } from "../audit/model";
import { occurrencesOf, ownersOf } from "../audit/owners";
import { type Problem, problem } from "../audit/problem";
import { mechanismsOf } from "../audit/score";
import { isBlank, PLACEHOLDER } from "../audit/values";
import type { Checked } from "./rule";

const CODE_OR_QUOTATION = /`[^`]*`|"[^"]*"|“[^”]*”/g;
/** `Done. TODO`, `TODO check this` and `done (TODO: check)`, but not `a TODO comment` or `is marked TODO`. */
const OPENS_A_SENTENCE = String.raw`(?:^|[.!?;—([]|\s[–-]\s)\s*${PLACEHOLDER}\b(?!\s+(?:comment|note|marker)|\.\w)`;
const LEFT_OPEN = new RegExp(`${OPENS_A_SENTENCE}|(?<!\\b(?:a|the)\\s)\\b${PLACEHOLDER}:`, "m");

interface Text {
  value: string | undefined;
  /** It is written at or after this place. */
  near: Span;
  /** No other rule minds if it is blank. */
  isOptional?: boolean;
}

function textsOf(audit: Audit): Text[] {
  const { span, safeSetup, ruleOfTwo, limitations } = audit;
  const required = (near: Span, ...values: (string | undefined)[]): Text[] => values.map((value) => ({ value, near }));
  const optional = (near: Span, ...values: (string | undefined)[]): Text[] =>
    values.map((value) => ({ value, near, isOptional: true }));
  return [
    ...[audit.name, audit.description, audit.configuration, audit.headline].flatMap((claim) =>
      required(claim?.span ?? span, claim?.value),
    ),
    ...[audit.version, ...audit.extras].flatMap((claim) => optional(claim?.span ?? span, claim?.value)),
    ...audit.criteria.flatMap((criterion) => [
      ...required(criterion.extent, criterion.summary, criterion.alt?.label),
      ...optional(criterion.extent, criterion.notes),
      ...mechanismsOf(criterion).flatMap(({ caps }) => caps.flatMap((cap) => required(cap.id.span, cap.reason))),
    ]),
    ...ownersOf(audit).flatMap(({ type, node, text, rating }) =>
      type === "absence" ? [] : required(node.span, text, rating?.gap),
    ),
    ...occurrencesOf(audit).flatMap(({ item }) => optional(item.span, item.note)),
    ...(safeSetup?.steps ?? []).flatMap((step) => required(step.span, step.how, step.givesYou)),
    ...required(safeSetup?.span ?? span, safeSetup?.intro),
    ...optional(safeSetup?.span ?? span, ...(safeSetup?.approving ?? []), ...(safeSetup?.handling ?? [])),
    ...required(ruleOfTwo?.span ?? span, ruleOfTwo?.untrustedInput, ruleOfTwo?.sensitiveData, ruleOfTwo?.stateChange),
    ...[...audit.improvements, ...audit.reauditLog].flatMap(({ text }) => required(ruleOfTwo?.span ?? span, text)),
    ...(limitations.every(isBlank) ? [] : optional(ruleOfTwo?.span ?? span, ...limitations)),
  ];
}

export function* checkPlaceholders({ audit, text }: Checked): Iterable<Problem> {
  const places = [...text.matchAll(new RegExp(String.raw`\b${PLACEHOLDER}\b`, "g"))].map(({ index }) => index);
  if (places.length === 0) return;
  for (const { value = "", near, isOptional } of textsOf(audit)) {
    if ((isBlank(value) && !isOptional) || !LEFT_OPEN.test(value.replace(CODE_OR_QUOTATION, "_"))) continue;
    const start = places.find((at) => at >= near.start) ?? places.at(-1) ?? 0;
    if (places.length > 1) places.splice(places.indexOf(start), 1);
    const span = { start, end: start + PLACEHOLDER.length };
    yield problem("placeholder-left", span, `A ${PLACEHOLDER} is left here. Write the text, or remove it.`);
  }
}
