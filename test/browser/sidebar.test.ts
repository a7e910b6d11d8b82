// What only a real window shows of the sidebar and the status bar.
import { setTimeout as delay } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { startCodeServer } from "../support/code-server";
import { demo, folderAt, tempFolder } from "../support/repository";
import { PROJECT } from "../support/vsix";
import { workbench } from "../support/workbench";

async function start() {
  const server = await startCodeServer();
  onTestFinished(() => server.stop());
  const { page } = server;
  await page.setViewportSize({ width: 1280, height: 800 });
  const open = (folder) => server.open(folder, { extensionDevelopmentPath: PROJECT });
  return { server, page, user: workbench(page), open };
}

/** Makes the window as good as busy: while `work` runs it reads no message, and then it reads them all at once. */
async function pausable(page) {
  let isPaused = false;
  const releases = [];
  await page.routeWebSocket(/./, (window) => {
    const waiting = [];
    window
      .connectToServer()
      .onMessage((message) => (isPaused ? waiting.push(Buffer.from(message)) : window.send(message)));
    releases.push(() => waiting.length > 0 && window.send(Buffer.concat(waiting.splice(0))));
  });
  return async (work) => {
    isPaused = true;
    await work();
    isPaused = false;
    for (const release of releases) release();
  };
}

test("a check that ends while the sidebar is first drawn does not leave it empty", async () => {
  const repo = demo();
  const { server, page, user, open } = await start();
  const whileBusy = await pausable(page);
  await open(repo.root);
  await user.status.filter({ hasText: "3.9 Minimal" }).waitFor({ timeout: 90_000 });
  await delay(3000);
  await whileBusy(async () => {
    await user.showSidebar();
    await delay(1000);
    repo.commit({ "notes.txt": "The server hears of a commit without the window.\n" });
    await delay(2500);
  });
  await expect.poll(() => page.getByRole("treeitem").count(), { timeout: 15_000 }).toBeGreaterThan(10);
  expect(server.log().match(/No tree item.*/g)).toBeNull();
});

test("names fit, the first cap opens its section, and the status bar keeps to the file's project", async () => {
  const outer = folderAt(tempFolder());
  const repo = demo("AUDIT.md", undefined, outer.path("audited"));
  const complete = repo.read("AUDIT.md");
  const bare = complete.replace(/^### C[246] [\s\S]*?(?=^### )/gm, "");
  repo.write({ "AUDIT.md": bare, "vendor/inner.py": "x = 1\n" });
  folderAt(repo.path("vendor")).git("init", "--quiet");
  outer.write({ "other/elsewhere.py": "x = 1\n" });
  const { page, user, open } = await start();
  await open(outer.root);
  await user.status.waitFor({ timeout: 90_000 });
  await user.showSidebar();
  await user.row(/Active caps\s*none/).waitFor();
  repo.write({ "AUDIT.md": complete });
  await user.row("G2 on C2").waitFor();

  const names = page.locator(".customview-tree .label-name", { hasText: /^C\d+ .* \d\.\d\d$/ });
  const isWhole = await names.evaluateAll((all) =>
    all.map(
      (name) => name.getBoundingClientRect().right <= name.closest(".monaco-icon-label").getBoundingClientRect().right,
    ),
  );
  expect(isWhole).toEqual(Array(10).fill(true));

  for (const foreign of ["other/elsewhere.py", "vendor/inner.py"]) {
    await user.openFile("agent/tools.py");
    await user.status.filter({ hasText: "3.9 Minimal" }).waitFor();
    await user.openFile(foreign);
    await user.status.waitFor({ state: "hidden" });
  }
});
