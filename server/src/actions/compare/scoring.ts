// The differences that bear on the score. Each is made on top of those before it, and its effect is what that changes.
import { criterionIds, parameterIds } from "../../../../rubric";
import { printLevel } from "../../../../rubric/print";
import {
  automaticCaps,
  type CriterionInput,
  type MechanismInput,
  type MechanismKind,
  scoreCriterion,
} from "../../../../rubric/score";
import type { Audit } from "../../audit/model";
import { targetOf } from "../../audit/owners";
import { criterionInput, criterionOf } from "../../audit/score";
import type { AuditChange } from "./change";

const UNRATED: MechanismInput = { levels: {}, inferred: 0, caps: [] };

/** One audit may spell out an automatic cap that the other leaves to the rules. */
function inputOf(audit: Audit, id: string): CriterionInput {
  const criterion = criterionOf(audit, id);
  if (!criterion) return { id, absent: false, default: UNRATED };
  const input = criterionInput(criterion);
  const declaredOnly = (kind: MechanismKind, mechanism: MechanismInput): MechanismInput => {
    const automatic = automaticCaps(id, kind, mechanism.levels).map((cap) => cap.id);
    return { ...mechanism, caps: mechanism.caps.filter((cap) => !automatic.includes(cap)) };
  };
  return {
    ...input,
    default: declaredOnly("default", input.default),
    alt: input.alt && declaredOnly("alt", input.alt),
  };
}

function printMechanism(mechanism: MechanismInput | undefined): string | null {
  if (!mechanism) return null;
  const levels = parameterIds.map((id) => `${id} ${printLevel(mechanism.levels[id])}`);
  return [...levels, ...mechanism.caps.map((cap) => `cap ${cap}`)].join(", ");
}

function criterionChanges(old: CriterionInput, fresh: CriterionInput): AuditChange[] {
  const { id } = old;
  const changes: AuditChange[] = [];
  let current = old;
  const make = (change: Omit<AuditChange, "effect">, next: CriterionInput): void => {
    changes.push({ ...change, effect: scoreCriterion(next).counted.score - scoreCriterion(current).counted.score });
    current = next;
  };
  const whole = (input: CriterionInput): string | null => (input.absent ? "absent" : printMechanism(input.default));
  if (old.absent !== fresh.absent) make({ target: id, kind: "absence", from: whole(old), to: whole(fresh) }, fresh);
  if (old.absent || fresh.absent) return changes;

  for (const kind of ["default", "alt"] as const) {
    const [was, now] = [old[kind], fresh[kind]];
    const target = targetOf(id, kind);
    if (!was || !now) {
      if (was || now)
        make({ target, kind: "alt", from: printMechanism(was), to: printMechanism(now) }, { ...current, alt: now });
      continue;
    }
    const edited = (edit: (mechanism: MechanismInput) => Partial<MechanismInput>): CriterionInput => {
      const mechanism = current[kind] ?? UNRATED;
      return { ...current, [kind]: { ...mechanism, ...edit(mechanism) } };
    };
    for (const parameter of parameterIds.filter((each) => was.levels[each] !== now.levels[each])) {
      const [from, to] = [printLevel(was.levels[parameter]), printLevel(now.levels[parameter])];
      const next = edited(({ levels }) => ({ levels: { ...levels, [parameter]: now.levels[parameter] } }));
      make({ target: targetOf(id, kind, parameter), kind: "level", from, to }, next);
    }
    for (const cap of was.caps.filter((each) => !now.caps.includes(each)))
      make(
        { target, kind: "cap", from: cap, to: null },
        edited(({ caps }) => ({ caps: caps.filter((each) => each !== cap) })),
      );
    for (const cap of now.caps.filter((each) => !was.caps.includes(each)))
      make(
        { target, kind: "cap", from: null, to: cap },
        edited(({ caps }) => ({ caps: [...caps, cap] })),
      );
  }
  return changes;
}

export function scoringChanges(old: Audit, fresh: Audit): AuditChange[] {
  return criterionIds.flatMap((id) => criterionChanges(inputOf(old, id), inputOf(fresh, id)));
}
