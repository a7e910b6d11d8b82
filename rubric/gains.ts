// What a change would really add, once caps and alts have had their say.
import { type CapRule, parameterIds } from "./index";
import {
  automaticCaps,
  type CriterionInput,
  type CriterionScore,
  LEVELS,
  type Level,
  type Levels,
  levelBound,
  type MechanismKind,
  type MechanismScore,
  POINT,
  parametersAboveBound,
  rank,
  scoreCriterion,
} from "./score";

export interface Step {
  criterion: string;
  mechanism: MechanismKind;
  /** The new levels. */
  raise: Levels;
  /** The caps that have to be lifted. */
  lift: string[];
  gain: number;
}

function changed(input: CriterionInput, kind: MechanismKind, levels: Levels, lift: string[] = []): CriterionInput {
  const mechanism = input[kind];
  if (!mechanism) return input;
  const caps = mechanism.caps.filter((cap) => !lift.includes(cap));
  return { ...input, [kind]: { ...mechanism, levels: { ...mechanism.levels, ...levels }, caps } };
}

function gainOf(before: CriterionInput, after: CriterionInput): number {
  return scoreCriterion(after).counted.score - scoreCriterion(before).counted.score;
}

/** An automatic cap ends with the level that caused it, even where the audit spells it out. */
export function withLevel(input: CriterionInput, kind: MechanismKind, parameter: string, level: Level): CriterionInput {
  const automatic = automaticCaps(input.id, kind, input[kind]?.levels ?? {}).map((cap) => cap.id);
  const ended = automatic.filter((id) =>
    automaticCaps(input.id, kind, { ...input[kind]?.levels, [parameter]: level }).every((cap) => cap.id !== id),
  );
  return changed(input, kind, { [parameter]: level }, ended);
}

/** The gain of an improvement, on the first mechanism that has its from-level. */
export function trueGain(input: CriterionInput, parameter: string, from: Level, to: Level): number | undefined {
  const { mechanisms } = scoreCriterion(input);
  const mechanism = mechanisms.find((each) => rank(each.levels[parameter]) === rank(from));
  return mechanism && gainOf(input, withLevel(input, mechanism.kind, parameter, to));
}

/** One level up, taking along the parameter that bounds this one where it has to. */
function oneLevelUp(parameter: string, levels: Levels): Levels | undefined {
  const level = levels[parameter];
  const next = typeof level === "number" ? LEVELS[level + 1] : undefined;
  if (next === undefined) return undefined;
  const raise: Levels = { [parameter]: next };
  const bound = levelBound(parameter, levels);
  if (bound && next > bound.highest) raise[bound.by] = LEVELS[rank(levels[bound.by]) + 1];
  return parametersAboveBound({ ...levels, ...raise }).includes(parameter) ? undefined : raise;
}

function stepsFor(input: CriterionInput): Step[] {
  return scoreCriterion(input).mechanisms.flatMap(({ kind, levels, caps, raw }) => {
    const step = (raise: Levels, lift: string[], after: CriterionInput): Step => ({
      criterion: input.id,
      mechanism: kind,
      raise,
      lift,
      gain: gainOf(input, after),
    });
    const raised = (raise: Levels): CriterionInput =>
      Object.entries(raise).reduce((each, [id, level]) => withLevel(each, kind, id, level ?? 0), input);
    const raises = parameterIds
      .map((parameter) => oneLevelUp(parameter, levels))
      .filter((raise) => raise !== undefined);

    const automatic = automaticCaps(input.id, kind, levels);
    const binding = caps.filter((cap) => cap.ceiling < raw && !automatic.includes(cap));
    const lifts = [...new Set(binding.map((cap) => cap.ceiling))].map((ceiling) =>
      binding.filter((cap) => cap.ceiling <= ceiling).map((cap) => cap.id),
    );
    return [
      ...lifts.map((lift) => step({}, lift, changed(input, kind, {}, lift))),
      ...raises.map((raise) => step(raise, [], raised(raise))),
    ];
  });
}

/** The best step of each criterion, by its gain for each change that it takes. */
export function bestSteps(inputs: CriterionInput[]): Step[] {
  const worth = (step: Step): number => step.gain / (Object.keys(step.raise).length + step.lift.length);
  const bestFirst = (steps: Step[]): Step[] => steps.toSorted((a, b) => worth(b) - worth(a));
  return bestFirst(inputs.flatMap((input) => bestFirst(stepsFor(input)).slice(0, 1))).filter((step) => step.gain > 0);
}

/** What a cap takes from the criterion, given that the other mechanism may count in this one's place. */
export function capCost({ mechanisms }: CriterionScore, mechanism: MechanismScore, cap: CapRule): number {
  const others = mechanisms.filter((each) => each !== mechanism).map((each) => each.score);
  return Math.max(0, mechanism.raw - Math.max(cap.ceiling, ...others));
}

/** What the criterion gains without this cap, while its other caps hold. */
export function gainOfLifting({ counted }: CriterionScore, mechanism: MechanismScore, cap: CapRule): number {
  const ceilings = mechanism.caps.filter((each) => each !== cap).map(({ ceiling }) => ceiling);
  return Math.max(0, Math.min(mechanism.raw, ...ceilings) - counted.score);
}

/** The most that a criterion's score could rise and fall. Neither is negative. */
export interface Swing {
  up: number;
  down: number;
}

export function widest(swings: Swing[]): Swing {
  return { up: Math.max(0, ...swings.map(({ up }) => up)), down: Math.max(0, ...swings.map(({ down }) => down)) };
}

export function swingOfCriterion(input: CriterionInput): Swing {
  const { score } = scoreCriterion(input).counted;
  return { up: POINT - score, down: score };
}

/** Over all its levels. A declared cap may rest on the same code, so a rise may lift it too. */
export function swingOfRating(input: CriterionInput, kind: MechanismKind, parameter: string): Swing {
  const uncapped = changed(input, kind, {}, input[kind]?.caps);
  return widest(
    LEVELS.map((level) => ({
      up: gainOf(input, withLevel(uncapped, kind, parameter, level)),
      down: -gainOf(input, withLevel(input, kind, parameter, level)),
    })),
  );
}
