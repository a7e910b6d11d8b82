// From a target such as `C4`, `C4.S`, `C4.alt.S`, `gap.2` or `step.1` to that part of an audit.

import * as z from "zod";
import { criterionIds, parameterIds } from "../../../rubric";
import type { Level, MechanismKind } from "../../../rubric/score";
import { claimsOf, type Reviewable } from "../audit/claims";
import type { Audit, Criterion, Mechanism } from "../audit/model";
import { type Owner, ownersOf, targetOf } from "../audit/owners";
import { Refusal } from "../audit/refusal";
import { criterionOf, levelOf } from "../audit/score";
import { EXAMPLE_RATING, TARGET_FORMS } from "../audit/target-examples";
import { capitalize, clip, plural } from "../audit/values";
import { oneOf } from "../rules/rule";

export const target = z.string().describe(`${capitalize(TARGET_FORMS)}.`);

const NUMBERED = /^(?<type>gap|step)\.(?<number>\d+)$/i;
const IN_A_CRITERION = /^(?<id>[a-z]\d+)(?<alt>\.alt)?(?:\.(?<parameter>[a-z]+))?$/i;

interface Parts {
  criterion: Criterion;
  kind: MechanismKind;
  parameter?: string;
}

function partsOf(audit: Audit, written: string): Parts {
  const { id, alt, parameter } = IN_A_CRITERION.exec(written.toUpperCase())?.groups ?? {};
  const criterion = criterionOf(audit, id);
  if (!criterion)
    throw new Refusal(
      `"${clip(written)}" names no criterion of this audit. The criteria are ${criterionIds[0]} to ${criterionIds.at(-1)}, and a rating is named like ${EXAMPLE_RATING}.`,
    );
  if (parameter !== undefined && !parameterIds.includes(parameter))
    throw new Refusal(`${clip(parameter)} is not a parameter. Use ${oneOf(parameterIds)}.`);
  return { criterion, kind: alt ? "alt" : "default", parameter };
}

export function criterionAt(audit: Audit, written: string): Criterion {
  const { criterion, kind, parameter } = partsOf(audit, written);
  if (parameter || kind === "alt") throw new Refusal(`This applies to a whole criterion. Name ${criterion.id}.`);
  return criterion;
}

export function mechanismOf(criterion: Criterion, kind: MechanismKind): Mechanism {
  if (criterion.absence)
    throw new Refusal(
      `${criterion.id} is marked structurally absent, so it has no ratings or caps. Remove that mark first.`,
    );
  const mechanism = criterion[kind];
  if (!mechanism) throw new Refusal(`${criterion.id} has no alt mechanism. Add one first.`);
  return mechanism;
}

export function mechanismAt(audit: Audit, written: string): { criterion: Criterion; mechanism: Mechanism } {
  const { criterion, kind, parameter } = partsOf(audit, written);
  if (parameter) throw new Refusal(`This applies to a whole mechanism. Name ${targetOf(criterion.id, kind)}.`);
  return { criterion, mechanism: mechanismOf(criterion, kind) };
}

function parameterIn({ criterion, kind, parameter }: Parts): string {
  if (parameter) return parameter;
  throw new Refusal(`Name a rating: ${oneOf(parameterIds.map((each) => targetOf(criterion.id, kind, each)))}.`);
}

/** The rating itself may be missing. */
export function parameterAt(
  audit: Audit,
  written: string,
): { criterion: Criterion; mechanism: Mechanism; parameter: string } {
  const parts = partsOf(audit, written);
  return {
    criterion: parts.criterion,
    mechanism: mechanismOf(parts.criterion, parts.kind),
    parameter: parameterIn(parts),
  };
}

/** Under an absent criterion, each parameter is SA. */
export function ratedParameterAt(
  audit: Audit,
  written: string,
): { criterion: Criterion; parameter: string; level: Level } {
  const parts = partsOf(audit, written);
  const { criterion, kind } = parts;
  const parameter = parameterIn(parts);
  const level = levelOf(criterion, kind, parameter);
  if (level === undefined) throw new Refusal(`${written} has no level yet.`);
  return { criterion, parameter, level };
}

/** What evidence is filed under. */
export function ownerAt(audit: Audit, written: string): Owner {
  const owners = ownersOf(audit);
  const owner = owners.find((each) => each.target.toLowerCase() === written.toLowerCase());
  if (owner) return owner;
  const type = NUMBERED.exec(written)?.groups?.type?.toLowerCase();
  if (type) {
    const count = owners.filter((each) => each.type === type).length;
    throw new Refusal(`There is no ${written}: the audit has ${plural(count, type)}, numbered from 1.`);
  }
  const { criterion, mechanism, parameter } = parameterAt(audit, written);
  throw new Refusal(`The audit lacks ${targetOf(criterion.id, mechanism.kind, parameter)}. Rate it first.`);
}

/** What a review mark is written under. */
export function claimAt(audit: Audit, written: string): Reviewable {
  const named = claimsOf(audit).find((each) => each.target.toLowerCase() === written.toLowerCase());
  if (named) return named;
  throw new Refusal(`${ownerAt(audit, written).target} cannot be marked.`);
}
