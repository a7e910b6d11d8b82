// A grep command that is typed as a search must not become a pattern, which would record a false "0 hits".
import { expect, test } from "vitest";
import { formatOf } from "../../server/src/formats/detect";
import { meaning } from "../support/audit";
import { session } from "../support/session";

const TARGET = { criterion: "C1", parameter: "S" };

test.each([
  ["AUDIT.md", "grep -rn fetch agent"],
  ["audit.yaml", " git grep -nE 'fetch|nonesuch' -- agent"],
  ["AUDIT.md", "egrep -r fetch agent"],
])("in %s, %s is recorded as the same search in ripgrep", async (name, typed) => {
  const { editor, audit } = await session(name);
  await editor.run("recordSearch", { audit, ...TARGET }, typed, ({ value }) => value, /Record this/, null);
  expect(meaning(editor.text(audit), formatOf(name)).criteria[0].parameters.S.evidence.at(-1)).toMatchObject({
    scope: "agent",
    hits: 2,
  });
});

test("a grep command that ripgrep cannot say comes back to be corrected", async () => {
  const { editor, audit } = await session();
  await editor.run("recordSearch", { audit, ...TARGET }, "grep -r fetch agent | wc -l", ".", null);
  expect(editor.prompts.at(-1).prompt).toContain("only rg commands");
});
