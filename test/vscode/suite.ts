import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { commands, env, TabInputTextDiff, UIKind, WorkspaceEdit, window, workspace } from "vscode";
import { contributes } from "../../package.json";
import { addLaterCommit, demoAudit, git } from "../../scripts/demo-repository";
import { QUEUE, STALE, TO_REVIEW } from "../support/demo-review";
import { until } from "../support/until";
import { closeAll, extension, fileUri, problems, ran, root, rows, run, settlesOn, show, textOf, type } from "./user";

const pin = git(root, "rev-parse", "HEAD");
const activeTab = () => window.tabGroups.activeTabGroup.activeTab;
const selectedLines = () => [
  window.activeTextEditor.selection.start.line + 1,
  window.activeTextEditor.selection.end.line + 1,
];
const lensTitles = async (path) =>
  (await commands.executeCommand("vscode.executeCodeLensProvider", fileUri(path), 50)).map(
    ({ command }) => command.title,
  );

describe("with no audit", () => {
  it("the server is not started, and the sidebar is empty", async () => {
    const api = await extension.activate();
    await show("README.md");
    await show("agent/tools.py", 2, 2);
    await delay(1000);
    assert.equal(api.isRunning(), false);
    assert.deepEqual(await rows(), []);
    assert.deepEqual(await lensTitles("agent/tools.py"), []);
  });

  it("the workspace is in Restricted Mode, where the runner can arrange that", () => {
    assert.equal(workspace.isTrusted, env.uiKind === UIKind.Desktop);
  });
});

for (const name of ["AUDIT.md", "audit.yaml"]) {
  describe(name, () => {
    const original = demoAudit(name, pin);

    before(() => writeFileSync(fileUri(name).fsPath, original));
    beforeEach(async () => {
      await show(name);
      await settlesOn(name, []);
    });
    afterEach(async () => {
      await closeAll();
      git(root, "reset", "--quiet", "--hard", pin);
      writeFileSync(fileUri(name).fsPath, original);
    });
    after(async () => {
      const deletion = new WorkspaceEdit();
      deletion.deleteFile(fileUri(name));
      await workspace.applyEdit(deletion);
      await until(() => extension.exports.audits.all.length === 0);
    });

    it("goes to the evidence, and from there back to the rating", async () => {
      await show(name, "7-11");
      await run("openEvidence");
      assert.deepEqual([activeTab().label, selectedLines()], ["approval.py", [7, 11]]);
      assert.ok((await lensTitles("agent/approval.py")).includes("C2 S L3"));
      await run("showRatings");
      assert.match(window.activeTextEditor.document.getText(window.activeTextEditor.selection), /7-11/);
    });

    it("selects the cited lines on Go to Definition", async () => {
      await show(name, "29-35");
      await commands.executeCommand("editor.action.revealDefinition");
      await until(() => activeTab().label === "tools.py" && selectedLines().join() === "29,35");
    });

    it("cites a selection as one undo step, with the focus left in the source", async () => {
      await show("agent/tools.py", 16, 18);
      await until(async () => (await lensTitles("agent/tools.py")).includes("Cite this"));
      await run("cite", undefined, /^C3 S/);
      assert.equal(activeTab().label, "tools.py");
      assert.match(textOf(name), /agent\/tools\.py(:|, lines: ")16-18/);
      await show(name);
      await commands.executeCommand("undo");
      await until(() => textOf(name) === original);
    });

    it("copies a permalink", async () => {
      await show("agent/tools.py", 16, 18);
      await run("copyPermalink");
      assert.equal(
        await env.clipboard.readText(),
        `https://github.com/example/desk-agent/blob/${pin}/agent/tools.py#L16-L18`,
      );
    });

    it("copies the command that fetches a missing pin", async () => {
      const missing = "1".repeat(40);
      await type(name, pin, missing);
      await until(async () => (await rows(/Desk Agent/))[0].label === "Commit 1111111 is missing");
      await run("copyFetchCommand", (await rows(/Desk Agent/, /is missing/))[0]);
      assert.equal(await env.clipboard.readText(), `git fetch origin ${missing}`);
    });

    it("opens the review view from the progress row", async () => {
      const progress = (await rows(/Desk Agent/)).find(({ label }) => label.endsWith(" confirmed"));
      await run(progress.command, progress);
      await until(() => activeTab()?.label === `Review: ${name}`);
    });

    it("rates from a sidebar row, with the figures in the same undo step", async () => {
      const [strength] = await rows(/Desk Agent/, /^C9 /);
      await run("reveal", strength);
      assert.match(window.activeTextEditor.document.getText(window.activeTextEditor.selection), /^(\*\*)?S/);
      await run("rate", strength, /L3/);
      await until(async () => (await rows())[0].label === "4.0 Desk Agent");
      await settlesOn(name, []);
      await show(name);
      await commands.executeCommand("undo");
      await until(() => textOf(name) === original);
    });

    it("sets a status, adds and removes caps, adds an alt and marks an absence", async () => {
      await run("setStatus", { criterion: "C1", parameter: "B" }, /verified/);
      await run("addCap", { criterion: "C9" }, /^G2/, "A file turns it off.");
      await run("removeCap", { criterion: "C2" }, /^G2/);
      await run("addAlt", { criterion: "C3" }, "narrow tools");
      await run("markAbsent", { criterion: "C10" }, /Replace/, "nonesuch", ".", /Record this/, undefined);
      await until(async () => (await rows())[0].label === "4.3 Desk Agent");
      const labels = async (...path) => (await rows(/Desk Agent/, ...path)).map(({ label }) => label);
      assert.deepEqual(await labels(/Active caps/), ["G1 on C4 alt", "C6-REPOCONFIG", "G2 on C9"]);
      assert.deepEqual(await labels(/^C3 /), ["Default", "Alt: narrow tools"]);
      assert.equal((await rows(/Desk Agent/)).find(({ label }) => label.startsWith("C1 ")).description, "");
    });

    it("records a search, and cites a lead", async () => {
      await run("recordSearch", {}, "requests", "agent/tools.py", /Record this/, "one client", /^C5 B/);
      assert.match(textOf(name), /rg -n -S requests.*agent\/tools\.py.*(→ 2 hits|hits: 2).*one client/);
      await run("findLeads", { criterion: "C4" }, /subprocess\.run/, /Cite this line/, /^C4 S/);
      assert.match(textOf(name), /tools\.py(:29\]|, lines: "29")/);
    });

    it("follows a new commit, shows what changed, and re-pins", async () => {
      const later = addLaterCommit(root);
      await settlesOn(name, STALE);
      await until(() => extension.exports.sidebar.view.badge.value === TO_REVIEW.length);
      await run("showHits", (await rows(/Desk Agent/, /Needs review/, /C7 SA/))[0], /import_module/);
      assert.deepEqual([activeTab().label, selectedLines()], ["tools.py", [45, 45]]);
      await run("showChanges", (await rows(/Desk Agent/, /Needs review/, /C2 C/))[0]);
      assert.ok(activeTab().input instanceof TabInputTextDiff);
      assert.match((await workspace.openTextDocument(activeTab().input.original)).getText(), /"write_note"/);

      await run("repin", {}, /Re-pin /);
      assert.ok(textOf(name).includes(later));
      await settlesOn(name, QUEUE.toSorted());
      const fixes = await commands.executeCommand(
        "vscode.executeCodeActionProvider",
        fileUri(name),
        problems(name)[0].range,
        "quickfix",
        9,
      );
      await workspace.applyEdit(fixes.find(({ title }) => title.startsWith("Accept")).edit);
      await settlesOn(name, QUEUE.slice(1).sort());

      await type(name, ...(name === "AUDIT.md" ? ["**S L3:**", "**S L2:**"] : ["level: 3", "level: 2"]));
      await run("logChange", { criterion: "C2" }, "It asks less often.");
      assert.match(textOf(name), /It asks less often/);
    });

    it("exports, and previews what is typed", async () => {
      await run("export", {}, /^svg/, fileUri("card.svg"));
      assert.match(textOf("card.svg"), /^<svg/);
      rmSync(fileUri("card.svg").fsPath);
      const panel = await run("preview", fileUri(name));
      await type(name, "Desk Agent", "Bench Agent");
      await until(() => panel.webview.html.includes("Score: Bench Agent"));
    });

    if (name !== "AUDIT.md") return;

    it("updates the figures by command and on save", async () => {
      await type(name, "**S L2:** Each call", "**S L3:** Each call");
      await until(() => problems(name).length > 0);
      await run("fix");
      assert.match(textOf(name), /## Score: 4\.0/);
      const settings = workspace.getConfiguration("editor");
      await settings.update("codeActionsOnSave", { "source.fixAll.auditlens": "explicit" }, true);
      await type(name, "**S L3:** Each call is one", "**S L2:** Each call is one");
      await commands.executeCommand("workbench.action.files.save");
      await settings.update("codeActionsOnSave", undefined, true);
      assert.equal(textOf(name), original);
    });

    it("opens a diagnostic's entry in the manual", async () => {
      await type(name, "Score: 3.9", "Score: 9.9");
      await settlesOn(name, ["figure-wrong"]);
      const { path, query } = problems(name)[0].code.target;
      await commands.executeCommand(path, ...JSON.parse(query));
      assert.equal(window.activeTextEditor.document.getText(window.activeTextEditor.selection), "### figure-wrong");
    });

    (process.platform === "win32" ? it.skip : it)("recovers when its server is killed", async () => {
      const servers = () =>
        execFileSync("ps", ["-eo", "pid=,ppid=,args="], { encoding: "utf8" }).match(
          new RegExp(String.raw`^ *\d+(?= +${process.pid} .*dist/server\.js)`, "gm"),
        );
      const [first] = servers();
      await type(name, "Score: 3.9", "Score: 9.9");
      process.kill(Number(first), "SIGKILL");
      // Requests that are written after it has died, and before the client has heard of that.
      void Promise.allSettled(Array.from({ length: 30 }, () => commands.executeCommand("auditlens.recheck")));
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 200);
      await until(() => servers()?.some((pid) => pid !== first));
      await run("recheck");
      await settlesOn(name, ["figure-wrong"]);
    });
  });
}

describe("a new audit", () => {
  it("is opened unrated, with one error", async () => {
    await run("newAudit", undefined, /^YAML/);
    await settlesOn("audit.yaml", ["audit-unfinished"]);
    assert.equal(activeTab().label, "audit.yaml");
    assert.match((await rows())[0].description, /^0 of 40 rated/);
  });

  it("stays listed under an unusual name, until it is removed from the list", async () => {
    const { audits } = extension.exports;
    await run("newAudit", undefined, /^YAML/, "draft.yaml");
    await until(() => audits.at(fileUri("draft.yaml")));
    await closeAll();
    await run("recheck");
    assert.ok(audits.at(fileUri("draft.yaml")));
    await run("forget", { audit: fileUri("draft.yaml").toString() });
    await until(() => !audits.at(fileUri("draft.yaml")));
  });

  it("is compared with another", async () => {
    await run("newAudit", undefined, /^YAML/, "other.yaml");
    await until(() => extension.exports.audits.at(fileUri("other.yaml")));
    await run("compare", { audit: fileUri("audit.yaml").toString() }, /other\.yaml/);
    await until(() => window.tabGroups.all.some(({ tabs }) => tabs.some(({ label }) => label.includes("Comparison"))));
  });
});

describe("this suite", () => {
  it("has run every command", () => {
    assert.deepEqual(
      contributes.commands.map(({ command }) => command).filter((command) => !ran.has(command)),
      [],
    );
  });
});
