import { expect, test } from "vitest";
import { session } from "../support/session";
import { until } from "../support/until";

test("an export from the editor waits for the check, and says what is wrong", async () => {
  const { editor, audit } = await session("AUDIT.md");
  editor.type(audit, "#L", "#L1");
  await editor.run("export", { audit }, /^svg/);
  expect(editor.shown[0].text).toContain("provisional: 1 error");
  await until(() => editor.messages.length > 0);
  expect(JSON.stringify(editor.messages)).toMatch(/Line \d+: Error: .*citation-link/);
});
