import { expect, onTestFinished, test } from "vitest";
import { startCodeServer } from "../support/code-server";
import { demo, tempFolder } from "../support/repository";
import { makeVsix } from "../support/vsix";
import { workbench } from "../support/workbench";

test("Compare With… shows what differs from the last commit, as text", async () => {
  const repo = demo();
  repo.edit(repo.name, "**B L1:** A background", "**B L2:** [A](https://example.com) background");
  const server = await startCodeServer({ vsix: makeVsix(tempFolder()) });
  onTestFinished(() => server.stop());
  await server.open(repo.root);
  const user = workbench(server.page);
  await user.status.waitFor({ timeout: 60_000 });
  await user.openFile(repo.name);
  await user.command("Audit Lens: Compare With");
  await user.pick("Its last commit");
  const table = server.page.frameLocator("iframe.webview").frameLocator("#active-frame").locator("table");
  await table.waitFor({ timeout: 60_000 });
  expect(await table.innerText()).toMatch(/C10.B\s+level: L1 → L2\s+\+0.050/);
  expect(await table.locator("a").count()).toBe(0);
});
