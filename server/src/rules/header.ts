import { rubric } from "../../../rubric";
import type { Audit, Claim } from "../audit/model";
import { type Problem, problem } from "../audit/problem";
import { CAPABILITY_STATES, clip, isBlank, isFullSha, isOneOf } from "../audit/values";
import { type Checked, oneOf } from "./rule";

function isRealDate(text: string): boolean {
  const time = /^\d{4}-\d{2}-\d{2}$/.test(text) ? Date.parse(text) : Number.NaN;
  return !Number.isNaN(time) && new Date(time).toISOString().startsWith(text);
}

function* missingFields(audit: Audit): Iterable<Problem> {
  const fields: [Claim | undefined, string, string][] = [
    [audit.name, "name", 'the title "Defense-in-Depth Score: NAME"'],
    [audit.repoUrl, "repo_url", '"Repo"'],
    [audit.description, "description", '"What it is"'],
    [audit.category, "category", '"Category"'],
    [audit.configuration, "scored_configuration", '"Scored configuration"'],
    [audit.headline, "headline", "the headline under the score table"],
  ];
  for (const [claim, key, label] of fields) {
    if (isBlank(claim?.value))
      yield problem(
        "field-missing",
        claim?.span ?? audit.span,
        `Fill in ${audit.format === "markdown" ? label : key}.`,
      );
  }
  const stated = audit.capabilities.filter(({ state }) => state).map(({ name }) => name);
  const unstated = rubric.capabilities.filter((name) => !stated.includes(name));
  if (unstated.length > 0) {
    yield problem(
      "field-missing",
      audit.capabilities[0]?.span ?? audit.span,
      `The agent's surface needs ${oneOf(CAPABILITY_STATES)} for: ${unstated.join(", ")}.`,
    );
  }
}

export function* checkHeader({ audit }: Checked): Iterable<Problem> {
  const { commit, date, category, repoUrl, id } = audit;
  if (!commit || !isFullSha(commit.value)) {
    const stated = commit?.value ? `"${clip(commit.value, 50)}" is not a full SHA` : "The audit names no commit";
    yield problem(
      "pin-invalid",
      commit?.span ?? audit.span,
      `${stated}, so no evidence can be checked. Pin all 40 digits, as git rev-parse HEAD prints them.`,
    );
  }
  if (!date || !isRealDate(date.value)) {
    const stated = date?.value ? `"${clip(date.value, 30)}" is not a real date` : "The audit has no date";
    yield problem("date-invalid", date?.span ?? audit.span, `${stated}. Write the day of the review as YYYY-MM-DD.`);
  }
  yield* missingFields(audit);

  if (repoUrl && !isBlank(repoUrl.value) && !/^https?:\/\/[^\s/@]+(\/\S*)?$/i.test(repoUrl.value)) {
    yield problem(
      "field-invalid",
      repoUrl.span,
      "The repository must be a web address with no credentials, such as https://github.com/owner/name.",
    );
  }
  if (id && !/^[a-z0-9][a-z0-9-]*$/.test(id.value))
    yield problem("field-invalid", id.span, "The id must be a slug of lower-case letters, digits and hyphens.");
  if (category && !isBlank(category.value) && !Object.hasOwn(rubric.categories, category.value)) {
    const choices = audit.format === "markdown" ? Object.values(rubric.categories) : Object.keys(rubric.categories);
    yield problem(
      "field-invalid",
      category.span,
      `"${clip(category.value)}" is not a category. Use ${oneOf(choices)}.`,
    );
  }
  for (const { name, state, span } of audit.capabilities) {
    if (!rubric.capabilities.includes(name))
      yield problem("field-invalid", span, `This is none of the agent's surfaces: ${rubric.capabilities.join(", ")}.`);
    else if (state && !isOneOf(CAPABILITY_STATES, state))
      yield problem("field-invalid", span, `${name} must be ${oneOf(CAPABILITY_STATES)}.`);
  }
}
