import { expect, test } from "vitest";
import { readAudit } from "../../server/src/formats/read";
import { problemsIn, SAMPLES } from "../support/audit";
import { edited } from "../support/repository";

const aboutKeys = (text) => problemsIn(text, "yaml").filter(({ message }) => message.includes("is not read"));

test.each([
  ["cap", /caps:(?=\s+(- |\[\s*)\{? ?id: G2)/, "cap:"],
  ["Caps", /caps:(?=\s+(- |\[\s*)\{? ?id: G2)/, "Caps:"],
  ["ceilings", /caps:(?=\s+(- |\[\s*)\{? ?id: G2)/, "ceilings:"],
  ["alts", "alt:", "alts:"],
  ["opt_in", "alt:", "opt_in:"],
  ["structural_absense", "level: SA", "level: 4\n        structural_absense: true"],
  ["cap", "level: SA", "level: SA\n        cap: G2"],
])("the key %s would change the score, so it is an error", (key, old, fresh) => {
  expect(aboutKeys(edited(SAMPLES.yaml, old, fresh))).toMatchObject([{ severity: "error", at: key }]);
});

test.each(["auditor: Ann", "cap: null", "tags: [a]", "gap: None."])("%s only warns", (pair) => {
  const text = edited(SAMPLES.yaml, "- id: C1\n", `- id: C1\n    ${pair}\n`);
  expect(aboutKeys(text)).toMatchObject([{ code: "unknown-key", severity: "warning" }]);
});

test("a website record is refused by name, and gets no score", () => {
  const data = JSON.parse(SAMPLES.json);
  const criteria = data.criteria.map(({ caps, ...rest }) => ({ ...rest, score: 0.25, cap: caps?.[0] ?? null }));
  const text = JSON.stringify({ ...data, score: 3.9, criteria });
  expect(problemsIn(text, "json")).toMatchObject([
    { severity: "error", message: expect.stringContaining("entry.json") },
  ]);
  expect(readAudit(text, "json").score.rated).toBe(0);
});
