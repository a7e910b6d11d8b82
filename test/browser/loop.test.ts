// The auditor's loop by mouse and keyboard, with the packaged extension, in Restricted Mode.
import { onTestFinished, test } from "vitest";
import { addLaterCommit } from "../../scripts/demo-repository";
import { startCodeServer } from "../support/code-server";
import { demo, tempFolder } from "../support/repository";
import { makeVsix } from "../support/vsix";
import { workbench } from "../support/workbench";

async function openDemo() {
  const repo = demo();
  const settings = { "editor.unicodeHighlight.nonBasicASCII": false, "editor.stickyScroll.enabled": false };
  const server = await startCodeServer({ vsix: makeVsix(tempFolder()), restricted: true, settings });
  onTestFinished(() => server.stop());
  await server.open(repo.root);
  const user = workbench(server.page);
  await user.status.filter({ hasText: "3.9 Minimal" }).waitFor({ timeout: 60_000 });
  await user.showSidebar();
  await user.openFile("AUDIT.md");
  const lines = repo.read("AUDIT.md").split("\n");
  /** Puts the cursor just after the first occurrence of the text. */
  const goAfter = (text) => {
    const line = lines.findIndex((each) => each.includes(text));
    return user.goTo(line + 1, lines[line].indexOf(text) + text.length + 1);
  };
  return { repo, page: server.page, user, goAfter };
}

test("an auditor breaks a citation, jumps to evidence, cites, rates, and sees a new commit's damage", async () => {
  const { repo, page, user, goAfter } = await openDemo();
  const squiggle = user.editor.locator(".squiggly-error").first();

  await goAfter("[agent/config.py:8");
  await page.keyboard.type("0");
  await squiggle.waitFor();
  await page.keyboard.press("Backspace");
  await squiggle.waitFor({ state: "detached" });

  await user.controlClick(user.editor.getByText("agent/tools.py", { exact: true }).first());
  await user.activeTab.filter({ hasText: "tools.py" }).waitFor();
  await user.selection.filter({ hasText: /Ln 35,.*selected/ }).waitFor();
  await user.lens("C1 S L0").waitFor();

  await user.selectLines(16, 18);
  await user.lens(/^Cite this$/).click();
  await user.pick("C1 S L0");
  await user.lens(/^C1 S L0$/).waitFor();
  await user.activeTab.filter({ hasText: "tools.py" }).waitFor();

  await user.openFile("AUDIT.md");
  await goAfter("- **S L2");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("4");
  await user.row("C3 Tool scoping 0.42").waitFor();
  await user.status.filter({ hasText: "4.0" }).waitFor();

  addLaterCommit(repo.root);
  await user.row("Needs review").waitFor();
  await user.status.filter({ hasText: "8 to review" }).waitFor();
});

test("stale evidence shows in the audit, beside the source, and in the sidebar", async () => {
  const { repo, user, goAfter } = await openDemo();
  addLaterCommit(repo.root);
  await user.row("1.675 of 3.9 points").waitFor();
  await user.row("C7 SA").locator(".monaco-tl-twistie").click();
  await user.row("0 hits at the pin, 2 now").waitFor();
  await user.command("View: New Editor Group Below");
  await user.command("View: Focus First Editor Group");
  await goAfter("- **S L3");
  await user.editor.locator(".squiggly-warning").first().waitFor();

  await user.command("View: Focus Last Editor Group");
  await user.openFile("agent/approval.py");
  await user.lens("C2 C L2 (needs review)").waitFor();
  await user.selectLines(9, 10);
  await user.lens(/^Cite this$/).waitFor();
});
