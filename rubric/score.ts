// Scoring is pure, and every amount is a whole number of thousandths.
import { type CapRule, capsFor, criterionIds, parameterIds, parameterRule, rubric } from "./index";

export const LEVELS = [0, 1, 2, 3, 4] as const;
export const TOP_LEVEL = 4;
export const POINT = 1000;

export type Level = (typeof LEVELS)[number] | "SA";
export type Levels = Record<string, Level | undefined>;
export type MechanismKind = "default" | "alt";

export interface MechanismInput {
  levels: Levels;
  inferred: number;
  caps: string[];
}

export interface CriterionInput {
  id: string;
  absent: boolean;
  default: MechanismInput;
  alt?: MechanismInput;
}

export interface MechanismScore {
  kind: MechanismKind;
  levels: Levels;
  raw: number;
  score: number;
  /** Declared caps first, then automatic ones. */
  caps: CapRule[];
  /** The lowest cap, whether or not it binds. */
  cap?: CapRule;
  confidence: string;
}

export interface CriterionScore {
  id: string;
  absent: boolean;
  mechanisms: MechanismScore[];
  counted: MechanismScore;
}

export interface Score {
  criteria: CriterionScore[];
  exact: number;
  /** The exact sum, rounded half up to a tenth of a point. */
  total: number;
  band: string;
  rated: number;
  parameters: number;
  /** The criteria that have a risk surface, where at least one has none. */
  applicable?: { sum: number; count: number };
}

export function rank(level: Level | undefined): number {
  return level === "SA" ? TOP_LEVEL : (level ?? 0);
}

export function points(parameter: string, level: Level | undefined): number {
  return rank(level) * (parameterRule(parameter)?.perLevel ?? 0);
}

export function sum(amounts: number[]): number {
  return amounts.reduce((total, amount) => total + amount, 0);
}

export function automaticCaps(criterion: string, kind: MechanismKind, levels: Levels): CapRule[] {
  return capsFor(criterion).filter((cap) =>
    kind === "alt" ? cap.id === rubric.rules.optIn.cap : cap.automaticAtZero && levels[cap.automaticAtZero] === 0,
  );
}

/** The highest level that the parameter may have beside the others, where another one bounds it. */
export function levelBound(parameter: string, levels: Levels): { by: string; highest: number } | undefined {
  const by = parameterRule(parameter)?.boundedBy;
  const bound = by && levels[by];
  return by && typeof bound === "number" ? { by, highest: bound + rubric.rules.levelsAboveBound } : undefined;
}

export function parametersAboveBound(levels: Levels): string[] {
  return parameterIds.filter((parameter) => {
    const level = levels[parameter];
    return typeof level === "number" && level > (levelBound(parameter, levels)?.highest ?? TOP_LEVEL);
  });
}

function nameAt(thresholds: { name: string; from: number }[], value: number): string {
  return thresholds.find((threshold) => value >= threshold.from)?.name ?? "";
}

/** The band of an audit that scored this on every criterion. */
export function bandOfCriterion({ counted }: CriterionScore): string {
  return nameAt(rubric.bands, counted.score * criterionIds.length);
}

function scoreMechanism(criterion: string, kind: MechanismKind, input: MechanismInput): MechanismScore {
  const { levels } = input;
  const raw = sum(parameterIds.map((parameter) => points(parameter, levels[parameter])));
  const fitting = capsFor(criterion);
  const declared = input.caps.flatMap((id) => fitting.filter((cap) => cap.id === id));
  const caps = [...new Set([...declared, ...automaticCaps(criterion, kind, levels)])];
  const cap = caps.toSorted((a, b) => a.ceiling - b.ceiling)[0];
  const score = Math.min(raw, cap?.ceiling ?? raw);
  return { kind, levels, raw, score, caps, cap, confidence: nameAt(rubric.confidence, input.inferred) };
}

const ABSENT: MechanismInput = {
  levels: Object.fromEntries(parameterIds.map((parameter) => [parameter, "SA"])),
  inferred: 0,
  caps: [],
};

export function scoreCriterion(input: CriterionInput): CriterionScore {
  const { id, absent } = input;
  const main = scoreMechanism(id, "default", absent ? ABSENT : input.default);
  const alt = input.alt && !absent ? scoreMechanism(id, "alt", input.alt) : undefined;
  return { id, absent, mechanisms: alt ? [main, alt] : [main], counted: alt && alt.score > main.score ? alt : main };
}

/** A criterion that is not among the inputs scores nothing. */
export function scoreAll(inputs: CriterionInput[]): Score {
  const criteria = criterionIds.map((id) =>
    scoreCriterion(
      inputs.find((input) => input.id === id) ?? { id, absent: false, default: { levels: {}, inferred: 0, caps: [] } },
    ),
  );
  const sumOf = (some: CriterionScore[]): number => sum(some.map((each) => each.counted.score));
  const exact = sumOf(criteria);
  const total = Math.floor((exact + 50) / 100) * 100;
  const levels = criteria
    .flatMap((each) => each.mechanisms)
    .flatMap((each) => parameterIds.map((id) => each.levels[id]));
  const present = criteria.filter((each) => !each.absent);
  return {
    criteria,
    exact,
    total,
    band: nameAt(rubric.bands, total),
    rated: levels.filter((level) => level !== undefined).length,
    parameters: levels.length,
    applicable: present.length < criteria.length ? { sum: sumOf(present), count: present.length } : undefined,
  };
}
