import { rubric } from "./data";
import type { CapRule, CriterionRule, ParameterRule } from "./schema";

export type { CapRule, CriterionRule, Lead, ParameterRule } from "./schema";
export { rubric };

export const criterionIds = rubric.criteria.map((each) => each.id);
export const parameterIds = rubric.parameters.map((each) => each.id);

export function criterionRule(id: string): CriterionRule | undefined {
  return rubric.criteria.find((each) => each.id === id);
}

export function parameterRule(id: string): ParameterRule | undefined {
  return rubric.parameters.find((each) => each.id === id);
}

export function capRule(id: string): CapRule | undefined {
  return rubric.caps.find((each) => each.id === id);
}

export function capsFor(criterion: string): CapRule[] {
  return rubric.caps.filter((cap) => (cap.criterion ?? criterion) === criterion);
}

export const owaspRisks = rubric.owasp.flatMap(({ list, risks }) =>
  Object.entries(risks).map(([id, title]) => ({ id, title, list })),
);
