// The extension starts its server for an audit that it cannot read.
import { onTestFinished, test } from "vitest";
import { startCodeServer } from "../support/code-server";
import { demo, tempFolder } from "../support/repository";
import { makeVsix } from "../support/vsix";

test("a workspace whose only audit is UTF-16 shows an error, with no file open", async () => {
  const repo = demo();
  repo.write({ "AUDIT.md": Buffer.from(`\uFEFF${repo.read("AUDIT.md")}`, "utf16le") });
  const server = await startCodeServer({ vsix: makeVsix(tempFolder()) });
  onTestFinished(() => server.stop());
  await server.open(repo.root);
  await server.page.locator('.statusbar a[aria-label*="Errors: 1"]').click({ timeout: 90_000 });
  await server.page.locator(".markers-panel").getByText("is not UTF-8").waitFor();
});
