// The review view by keyboard, with the packaged extension, in Restricted Mode.
import { expect, onTestFinished, test } from "vitest";
import { addLaterCommit } from "../../scripts/demo-repository";
import { auditlens } from "../support/cli";
import { startCodeServer } from "../support/code-server";
import { demo, tempFolder } from "../support/repository";
import { reviewView } from "../support/review-view";
import { makeVsix } from "../support/vsix";
import { workbench } from "../support/workbench";

async function open(repo, options) {
  const server = await startCodeServer({ vsix: makeVsix(tempFolder()), ...options });
  onTestFinished(() => server.stop());
  const { page } = server;
  await page.setViewportSize({ width: 1280, height: 800 });
  await server.open(repo.root);
  const user = workbench(page);
  await user.status.waitFor({ timeout: 60_000 });
  await user.showSidebar();
  return { page, user, view: reviewView(page) };
}

const saved = (repo) => expect.poll(() => repo.read("AUDIT.md"), { timeout: 30_000 });

test("a reviewer signs off the demo, reloads, and sees only the marks on changed code expire", async () => {
  const repo = demo();
  // With no name from git, the view asks for one.
  repo.git("config", "user.name", "");
  const { page, user, view } = await open(repo, { restricted: true });
  await user.command("Audit Lens: Review");
  await view.at("C1 S");
  const total = Number(/of (\d+)/.exec(await view.frame.locator("#progress").innerText())[1]);
  await view.press("c");
  await user.answer("Your name", "Demo reviewer");
  await view.progress("1 of");
  await view.at("C1 C");

  // A key that is held down confirms one claim.
  await view.title.click();
  await page.keyboard.down("c");
  await view.at("C1 D");
  for (let count = 0; count < 5; count++) {
    await view.painted();
    await page.keyboard.down("c");
  }
  await page.keyboard.up("c");
  await view.progress("2 of");
  await view.at("C1 D");

  // A key that went down before the claim was painted does not confirm it.
  await view.title.evaluate(async () => {
    const early = new KeyboardEvent("keydown", { key: "c" });
    document.dispatchEvent(new KeyboardEvent("keydown", { key: "n" }));
    await new Promise((done) => setTimeout(done, 500));
    document.dispatchEvent(early);
  });
  await view.frame.getByRole("alert").getByText("Nothing was recorded").waitFor();
  await view.at("C1 B");
  await view.press("k", "C1 D");
  await view.progress("2 of");

  // An edit to the audit leaves unfolded lines and a half-typed comment alone.
  await view.press("e");
  const unfolded = view.frame.getByText("inside_workspace").first();
  await unfolded.waitFor();
  await view.press("d");
  await page.keyboard.type("A container");
  await saved(repo).toMatch(/(Demo reviewer.*){2}/s);
  repo.edit("AUDIT.md", "no narrower mode", "no lesser mode");
  await view.frame.locator(".finding", { hasText: "no lesser mode" }).waitFor();
  await unfolded.waitFor();
  await page.keyboard.type(" mode exists.");
  await view.noticed();
  await view.press("Enter", "C1 B");

  for (let left = total - 3; left > 0; left--) {
    const before = await view.title.innerText();
    await view.press("c");
    await expect.poll(() => view.title.innerText(), { timeout: 30_000 }).not.toBe(before);
  }
  await view.at("Every claim is reviewed");
  await view.progress(`${total - 1} of ${total} confirmed, 1 disputed`);
  await saved(repo).toSatisfy((text) => text.split("Demo reviewer").length === total + 1);
  expect(repo.read("AUDIT.md")).toContain("A container mode exists.");

  await Promise.all([page.waitForEvent("load"), user.command("Developer: Reload Window")]);
  await view.at("Every claim is reviewed", { timeout: 60_000 });
  repo.edit("agent/config.py", "MAX_STEPS = 25", "MAX_STEPS = 2500");
  await view.progress("expired");
  await view.title.click();
  await view.press("n", "C10");
  await view.frame.locator(".mark.expired").waitFor();
  expect(await view.frame.locator("nav .expired").evaluateAll((cells) => cells.map(({ id }) => id))).toEqual([
    "go-C10.S",
    "go-C10.D",
  ]);
});

test("a re-audit accepts shared lines once, changes a level, and opens code beside the view", async () => {
  const repo = demo();
  for (const target of ["C1.S", "C1.C", "C1.D", "C1.B", "C2.D", "C2.B", "C3.S"])
    auditlens(repo.root, ["review", "AUDIT.md", target, "--confirm", "--by", "Demo reviewer"]);
  addLaterCommit(repo.root);
  const { page, user, view } = await open(repo, { settings: { "workbench.colorTheme": "Default Dark Modern" } });
  await user.row("C2 C L2").click();
  await view.at("C2 C");
  await view.frame.locator('#filter[aria-pressed="true"]').waitFor();
  await view.press("r");
  await view.frame.locator('#filter[aria-pressed="false"]').waitFor();
  await page.mouse.move(800, 15);
  if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT });

  auditlens(repo.root, ["repin", "AUDIT.md"]);
  await view.frame.getByText("Also accepts it for C5 S L2").waitFor();
  await view.noticed();
  await view.press("a");
  await saved(repo).not.toContain(`${repo.pin}/agent/approval.py#L4)`);
  await view.frame.locator('[id="go-C5.S"]:not(.due)').waitFor();

  await view.press("l");
  await user.pick(/^\s*L1/);
  for (const prompt of ["What would L2 need", /reason|why/i]) await user.answer(prompt, "Gate write_note again.");
  await view.at("L1");

  await view.press("o");
  await page.locator(".editor-group-container").nth(1).locator(".tab", { hasText: "loop.py" }).waitFor();
  await view.press("j", "C2 D");
});
