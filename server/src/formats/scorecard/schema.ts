// The shape of a scorecard. The reader checks keys against it, completion offers them, and it ships as JSON Schema.

import * as z from "zod";
import { criterionIds, parameterIds, rubric } from "../../../../rubric";
import { LEVELS } from "../../../../rubric/score";
import { VERDICTS } from "../../audit/review-marks";
import { CAPABILITY_STATES, STATUSES, STEP_SOURCES } from "../../audit/values";

const text = (description: string): z.ZodString => z.string().describe(description);
const commit = (description: string): z.ZodString => text(description).regex(/^([0-9a-fA-F]{40}|[0-9a-fA-F]{64})$/);
const criterionId = z.enum(criterionIds).describe("A criterion's id.");
const parameterId = z.enum(parameterIds).describe("A parameter's id.");
const level = z.literal([...LEVELS, ...LEVELS.map((each) => `L${each}`), "SA"]);
const note = text("A remark on this evidence.").optional();

export const citation = z.strictObject({
  file: text("The path from the repository's root."),
  lines: z.union([z.string().regex(/^\d+(-\d+)?$/), z.int().min(1)]).describe("A line, or a range such as 40-58."),
  contains: text("A literal that must stand within the cited lines.").optional(),
  commit: commit("An earlier pin that this citation still points at. It awaits review.").optional(),
  note,
});

export const search = z.strictObject({
  search: text("A ripgrep command, without its paths."),
  scope: text("The paths to search, split as a shell splits words."),
  hits: z.int().min(0).describe("The number of lines that the command prints at the pinned commit."),
  note,
});

const evidence = z.array(z.union([citation, search])).describe("Citations and recorded searches.");

export const mark = z.strictObject({
  state: z.enum(VERDICTS).describe("What the reviewer made of the claim."),
  by: text("The reviewer."),
  date: text("The date of the review, as YYYY-MM-DD."),
  comment: text("What the reviewer found.").optional(),
  fingerprint: text("Of what was read. Audit Lens writes it.").optional(),
});

const review = mark.describe("A record that a person has read this.").optional();

export const rating = z.strictObject({
  level: level.nullable().describe("0 to 4, SA where the risk surface is absent, or null while unrated."),
  status: z.enum(STATUSES).nullable().describe("Whether the finding was seen in the code or inferred."),
  finding: text("What the code shows, in one sentence."),
  gap: text("What the next level needs.").optional(),
  evidence,
  review,
  structural_absence: z.boolean().describe("With level 4, the same as SA.").optional(),
});

export const parameters = z.strictObject(
  Object.fromEntries(rubric.parameters.map(({ id, name }) => [id, rating.describe(name)])),
);

export const cap = z.strictObject({
  id: z.enum(rubric.caps.map((each) => each.id)).describe("A cap that applies to this criterion."),
  reason: text("Why it holds."),
});

const caps = z.array(cap).describe("Ceilings on this mechanism's score.").optional();

export const alt = z.strictObject({ label: text("A name for the opt-in mechanism."), parameters, caps });

export const heldLeads = z.strictObject({
  title: text("The kind of lead."),
  at: z.array(citation).min(1).describe("Its lines at the pin."),
});

export const criterion = z.strictObject({
  id: criterionId,
  summary: text("One paragraph on what was found."),
  review,
  parameters: parameters.describe("The four ratings of the default mechanism.").optional(),
  caps,
  alt: alt.describe("An opt-in mechanism. It counts only where it scores higher.").nullish(),
  structural_absence: z.boolean().describe("The risk surface does not exist.").optional(),
  absence_evidence: evidence.optional(),
  new_leads: z.array(heldLeads).describe("New code that a re-pin found. It awaits review.").optional(),
  notes: text("Anything else about this criterion.").nullish(),
});

export const criticalFinding = z.strictObject({
  summary: text("The gap, in one sentence."),
  criterion: criterionId,
  owasp: z.array(z.string()).describe("OWASP ids."),
  evidence,
  review,
});

export const ruleOfTwo = z.strictObject({
  untrusted_input: text("The untrusted input that a run reads."),
  sensitive_data: text("The sensitive data or systems that it reaches."),
  state_change_or_egress: text("How it changes state or sends data out."),
  same_session: z.boolean().nullable().describe("Whether one default session has all three."),
});

const levelChange = { criterion: criterionId, parameter: parameterId, from_level: level, to_level: level };

export const fix = z.strictObject({
  summary: text("The change."),
  ...levelChange,
  playbook: text("A playbook that covers it.").nullish(),
});

export const logEntry = z.strictObject({ ...levelChange, reason: text("Why the level changed.") });

export const setupStep = z.strictObject({
  setup: text("What to set up."),
  how: text("How to do it."),
  gives_you: text("What it protects."),
  criterion: criterionId,
  source: z.enum(STEP_SOURCES).describe("Whether the agent ships it on, ships it off, or leaves it to the operator."),
  evidence: z.array(citation).optional(),
  review,
});

export const safeSetup = z.strictObject({
  intro: text("One to three sentences."),
  steps: z.array(setupStep).min(rubric.rules.setupSteps.fewest).max(rubric.rules.setupSteps.most),
  approving: z.array(z.string()).describe("Advice on approving actions.").optional(),
  handling: z.array(z.string()).describe("Advice on handling data.").optional(),
});

export const capabilities = z.strictObject(
  Object.fromEntries(
    rubric.capabilities.map((name) => [name, z.literal([...CAPABILITY_STATES, true, false]).nullable()]),
  ),
);

const version = z.union([z.string(), z.number()]);

export const scorecard = z.strictObject({
  schema_version: version.optional(),
  scorecard_version: version.optional(),
  id: text("A lower-case slug."),
  name: text("The agent's name."),
  repo_url: text("The repository's https address. Permalinks are made from it."),
  subpath: text("The folder that is scored, if not the whole repository.").nullish(),
  description: text("One line on what the agent is."),
  category: z.enum(Object.keys(rubric.categories)).nullable().describe("The agent's field."),
  pinned_commit: commit("The full SHA of the audited commit."),
  version: version.describe("The release at that commit.").nullish(),
  scored_date: text("The date of the review, as YYYY-MM-DD."),
  scored_configuration: text("How the scored agent is installed and run."),
  capability_profile: capabilities.describe("What the agent can do by default: yes, no or opt_in."),
  headline: text("A few sentences for whoever deploys it."),
  safe_setup: safeSetup.describe("The safest way to run it. It never changes a score.").optional(),
  criteria: z.array(criterion).describe("Each criterion, once."),
  critical_findings: z.array(criticalFinding).describe("The critical gaps."),
  rule_of_two: ruleOfTwo,
  fixes: z.array(fix).max(rubric.rules.mostImprovements).describe("The improvements with the most impact."),
  review: mark.describe("A record that a person has read the mentions outside criteria, gaps and steps.").optional(),
  reaudit_log: z.array(logEntry).describe("Levels that changed on review."),
  limitations: z.array(z.string()).min(1).describe("What the audit did not cover."),
});

export type Shape = z.ZodObject;

export function jsonSchema(): object {
  return z.toJSONSchema(scorecard.meta({ title: "Defense-in-Depth scorecard" }), { target: "draft-7", reused: "ref" });
}
