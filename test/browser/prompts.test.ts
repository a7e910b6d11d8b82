// What a prompt says can be read whole, and an audit's text in it is only text.
import { expect, onTestFinished, test } from "vitest";
import { parameterGuidance } from "../../server/src/actions/explain";
import { startCodeServer } from "../support/code-server";
import { demo, tempFolder } from "../support/repository";
import { makeVsix } from "../support/vsix";
import { workbench } from "../support/workbench";

test("the level picker shows all of the method's guidance, and a quoted link is not live", async () => {
  const repo = demo();
  repo.edit(repo.name, "Offer groups of tools.", "See [the plan](https://example.com/plan).");
  const server = await startCodeServer({ vsix: makeVsix(tempFolder()) });
  onTestFinished(() => server.stop());
  await server.open(repo.root);
  const user = workbench(server.page);
  await user.status.waitFor({ timeout: 60_000 });
  await user.openFile(repo.name);
  const lines = repo.read(repo.name).split("\n");
  const rate = async (criterion, parameter) => {
    const heading = lines.findIndex((line) => line.startsWith(`### ${criterion} `));
    await user.goTo(lines.findIndex((line, index) => index > heading && line.startsWith(`- **${parameter} `)) + 1, 6);
    await user.command("Audit Lens: Rate");
    await user.choice("present level").waitFor();
  };
  const message = server.page.locator(".quick-input-message");

  await rate("C5", "B");
  expect(await message.innerText()).toContain(parameterGuidance("C5", "B"));
  await server.page.keyboard.press("Escape");

  await rate("C3", "D");
  await user.pick(/^\W*L3/);
  await message.filter({ hasText: "the plan" }).waitFor();
  expect(await message.locator("a").count()).toBe(0);
});
