import * as z from "zod";

const id = z.string().min(1);
const thousandths = z.int().min(0);
const ladders = z.record(id, z.array(z.string()).length(5));
const thresholds = z.array(z.strictObject({ name: id, from: thousandths })).min(1);

const parameter = z.strictObject({
  id,
  name: id,
  question: id,
  perLevel: thousandths,
  boundedBy: id.optional(),
});

const criterion = z.strictObject({
  id,
  name: id,
  shortName: id.max(16),
  owasp: z.array(id),
  guidance: id.optional(),
  parameterGuidance: z.record(id, id).optional(),
  criticalAtZero: id.optional(),
  ladders,
  toolServerLadders: ladders.optional(),
});

const cap = z.strictObject({
  id,
  ceiling: thousandths,
  criterion: id.optional(),
  holdsWhen: id,
  critical: z.enum(["never", "counted", "always"]).default("counted"),
  automaticAtZero: id.optional(),
});

const lead = z.strictObject({
  criterion: id.optional(),
  title: id,
  ignoreCase: z.boolean().default(false),
  /** False for patterns that help to find leads, but whose new hits are not worth a review. */
  watch: z.boolean().default(true),
  patterns: z.array(id).min(1),
});

const sections = z.strictObject({
  parameters: z.array(parameter),
  bands: thresholds,
  confidence: thresholds,
  rules: z.strictObject({
    highestInferredLevel: z.int(),
    levelsAboveBound: z.int(),
    quoteFromLevel: z.int(),
    mostImprovements: z.int(),
    setupSteps: z.strictObject({ fewest: z.int(), most: z.int() }),
    optIn: z.strictObject({ cap: id, control: id, default: id }),
  }),
  categories: z.record(id, id),
  capabilities: z.array(id),
  criteria: z.array(criterion),
  caps: z.array(cap),
  owasp: z.array(z.strictObject({ list: id, risks: z.record(id, id) })),
  languages: z.record(id, z.array(id)),
  leads: z.array(lead),
  reviewerLead: lead,
});

export type Rubric = z.infer<typeof sections>;
export type ParameterRule = z.infer<typeof parameter>;
export type CriterionRule = z.infer<typeof criterion>;
export type CapRule = z.infer<typeof cap>;
export type Lead = z.infer<typeof lead>;

export const rubricSchema = sections.superRefine((rubric, context) => {
  const expectKnown = (what: string, known: string[], used: (string | undefined)[]): void => {
    for (const name of used) {
      if (name !== undefined && !known.includes(name)) context.addIssue(`${name} is not ${what}`);
    }
  };
  const ids = (items: { id: string }[]): string[] => items.map((item) => item.id);
  const { optIn } = rubric.rules;

  expectKnown("a parameter", ids(rubric.parameters), [
    optIn.control,
    optIn.default,
    ...rubric.parameters.map((each) => each.boundedBy),
    ...rubric.criteria.map((each) => each.criticalAtZero),
    ...rubric.criteria.flatMap((each) => Object.keys(each.parameterGuidance ?? {})),
    ...rubric.caps.map((each) => each.automaticAtZero),
  ]);
  expectKnown(
    "a criterion",
    ids(rubric.criteria),
    [...rubric.caps, ...rubric.leads].map((each) => each.criterion),
  );
  expectKnown("a cap", ids(rubric.caps), [optIn.cap]);
  const risks = rubric.owasp.flatMap((list) => Object.keys(list.risks));
  for (const each of rubric.criteria) {
    expectKnown(`given a ladder by ${each.id}`, Object.keys(each.ladders), ids(rubric.parameters));
    expectKnown("an OWASP id", risks, each.owasp);
  }
});
