// Everything in an audit that evidence can be filed under, as one flat list.

import { printLevel } from "../../../rubric/print";
import type { MechanismKind } from "../../../rubric/score";
import { memoize } from "./memoize";
import type { Audit, Criterion, Evidence, Mechanism, Rating, Supported } from "./model";
import { Linker } from "./permalink";
import { mechanismsOf } from "./score";

export interface Owner {
  /** Stays the same while levels and text are edited: `C4 S`, `C4 alt S`, `C7 SA`, `gap 2`, `step 1`. */
  key: string;
  /** As commands address it: `C4.S`, `C4.alt.S`, `C7`, `gap.2`, `step.1`. */
  target: string;
  /** Short enough for a lens: `C4 S L2`. */
  label: string;
  type: "rating" | "absence" | "gap" | "step";
  text?: string;
  node: Supported;
  criterion?: Criterion;
  mechanism?: Mechanism;
  rating?: Rating;
}

export function mechanismKey(criterion: Criterion, mechanism: Mechanism): string {
  return mechanism.kind === "alt" ? `${criterion.id} alt` : criterion.id;
}

export function targetOf(criterion: string, mechanism: MechanismKind = "default", parameter?: string): string {
  return [criterion, mechanism === "alt" && mechanism, parameter].filter(Boolean).join(".");
}

function criterionOwners(criterion: Criterion): Owner[] {
  const ratings = mechanismsOf(criterion).flatMap((mechanism) =>
    mechanism.ratings.map((rating): Owner => {
      const key = `${mechanismKey(criterion, mechanism)} ${rating.parameter}`;
      const label = `${key} ${printLevel(rating.level)}`;
      const target = targetOf(criterion.id, mechanism.kind, rating.parameter);
      return { key, target, label, type: "rating", text: rating.finding, node: rating, criterion, mechanism, rating };
    }),
  );
  if (!criterion.absence) return ratings;
  const key = `${criterion.id} SA`;
  return [
    {
      key,
      target: criterion.id,
      label: key,
      type: "absence",
      text: criterion.summary,
      node: criterion.absence,
      criterion,
    },
    ...ratings,
  ];
}

export const ownersOf = memoize((audit: Audit): Owner[] => [
  ...audit.criteria.flatMap(criterionOwners),
  ...audit.gaps.map((gap, index): Owner => {
    const label = `${gap.criterion?.value ?? "critical"} gap`;
    return { key: `gap ${index + 1}`, target: `gap.${index + 1}`, label, type: "gap", text: gap.summary, node: gap };
  }),
  ...(audit.safeSetup?.steps ?? []).map((step, index): Owner => {
    const key = `step ${index + 1}`;
    return { key, target: `step.${index + 1}`, label: `setup ${key}`, type: "step", text: step.setup, node: step };
  }),
]);

export interface Occurrence<T extends Evidence = Evidence> {
  item: T;
  /** None for a mention. */
  owner?: Owner;
}

/** Every citation, search and possible mention, in file order. */
export const occurrencesOf = memoize((audit: Audit): readonly Occurrence[] =>
  [
    ...ownersOf(audit).flatMap((owner) => owner.node.evidence.map((item) => ({ item, owner }))),
    ...audit.mentions.map((item) => ({ item })),
  ].sort((a, b) => a.item.span.start - b.item.span.start),
);

export const linkerOf = memoize((audit: Audit): Linker => {
  const links = ownersOf(audit).flatMap((owner) =>
    owner.node.evidence.flatMap((item) => (item.type === "citation" && item.link ? item.link.value : [])),
  );
  return new Linker(audit.repoUrl?.value, links);
});
