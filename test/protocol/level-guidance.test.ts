import { expect, test } from "vitest";
import { parameterGuidance } from "../../server/src/actions/explain";
import { session } from "../support/session";

test("a level's hover ends with the guidance for its parameter", async () => {
  const { editor, audit } = await session("AUDIT.md");
  const { contents } = await editor.at("hover", audit, "- **S ", "end");
  expect(contents.value.split("\n\n").at(-1)).toBe(parameterGuidance("C1", "S"));
});
