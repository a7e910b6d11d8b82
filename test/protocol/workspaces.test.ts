// Workspaces and editors as people have them, and processes that die.
import { chmodSync, existsSync, readdirSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { addLaterCommit } from "../../scripts/demo-repository";
import { lines, uriOf } from "../support/language-client";
import { posixTest } from "../support/platform";
import { demo, folderAt, tempFolder } from "../support/repository";
import { editorOn, session } from "../support/session";
import { until } from "../support/until";

const target = async (editor, audit) => (await editor.at("definition", audit, "29-35"))[0].uri;

test("two folders with the same paths each resolve in their own repository", async () => {
  const repos = [demo(), demo("AUDIT.md", { "second.txt": "" })];
  addLaterCommit(repos[1].root);
  const editor = await editorOn(repos.map(({ root }) => root));
  const audits = repos.map((repo) => editor.open(repo.path("AUDIT.md")));
  for (const [index, repo] of repos.entries())
    expect(await target(editor, audits[index])).toBe(uriOf(repo.path("agent/tools.py")));
  await editor.diagnostic(audits[1], "citation-changed");
  await editor.settlesOn(audits[0], []);
});

test("a workspace opened through a link keeps its spelling", async () => {
  const repo = demo();
  const link = folderAt(repo.path("../link"));
  symlinkSync(repo.root, link.root);
  const editor = await editorOn([link.root]);
  expect(await target(editor, editor.open(link.path("AUDIT.md")))).toBe(uriOf(link.path("agent/tools.py")));
});

test("a workspace opened at a subfolder finds the audit above it", async () => {
  const repo = demo();
  const editor = await editorOn([repo.path("agent")]);
  expect(await editor.about("codeLens", editor.open(repo.path("agent/tools.py")))).not.toEqual([]);
});

test.each(["a workspace folder", "a setting"])("an audit in another repository finds its clone by %s", async (way) => {
  const [agent, notes] = [demo(), folderAt(tempFolder())];
  notes.git("init", "--quiet");
  notes.commit({ "audits/desk.md": agent.read("AUDIT.md") });
  const editor = await (way === "a setting"
    ? editorOn([notes.root], { settings: { clones: [agent.root] } })
    : editorOn([notes.root, agent.root]));
  expect(await target(editor, editor.open(notes.path("audits/desk.md")))).toBe(uriOf(agent.path("agent/tools.py")));
});

test("two spellings of one URI are one file", async () => {
  const { repo, editor, audit } = await session();
  const path = repo.path("agent/approval.py");
  editor.type(editor.open(path, uriOf(path).replace("approval", "%61pproval")), ', "write_note"', "");
  await editor.settlesOn(audit, ["citation-changed", "citation-changed", "citation-undermined"]);
});

test("a plain client gets diagnostics pushed, and cites through the protocol's own prompt", async () => {
  const { repo, editor, audit } = await session("AUDIT.md", { rich: false });
  const uri = editor.open(repo.path("agent/tools.py"));
  const [{ command }] = await editor.about("codeAction", uri, { range: lines(17), context: { diagnostics: [] } });
  expect(editor.capabilities.executeCommandProvider.commands).toContain(command.command);
  await editor.run("cite", command.arguments[0], /^C1 S/);
  expect(editor.text(audit)).toContain("[agent/tools.py:17]");
  editor.type(audit, "Score: 3.9", "Score: 1.0");
  await editor.settlesOn(audit, ["figure-wrong"]);
});

test("a client that pulls gets whole results, and is told when to pull again", async () => {
  const capabilities = { textDocument: { diagnostic: {} }, workspace: { diagnostics: { refreshSupport: true } } };
  const { repo, editor, audit } = await session("AUDIT.md", { rich: false, capabilities });
  await until(() => editor.shown.pop() === "refresh");
  addLaterCommit(repo.root);
  await until(() => editor.shown.includes("refresh"));
  await until(async () =>
    (await editor.about("diagnostic", audit)).items.some(({ code }) => code === "search-changed"),
  );
  expect(editor.diagnostics.size).toBe(0);
});

test("a fix that was offered for an older text is not made", async () => {
  const capabilities = { textDocument: { codeAction: { resolveSupport: { properties: ["edit"] } } } };
  const { editor, audit } = await session("AUDIT.md", { capabilities });
  editor.type(audit, "Score: 3.9", "Score: 1.0");
  const diagnostic = await editor.diagnostic(audit, "figure-wrong");
  const [action] = await editor.about("codeAction", audit, {
    range: diagnostic.range,
    context: { diagnostics: [diagnostic] },
  });
  editor.type(audit, "Desk", "A longer name for Desk");
  expect((await editor.request("codeAction/resolve", action)).edit).toBeUndefined();
});

function gitWrapper(body) {
  const bin = folderAt(tempFolder());
  bin.write({ git: `#!/bin/sh\ncd "${bin.root}"\n${body}\nPATH="${process.env.PATH}" exec git "$@"\n` });
  chmodSync(bin.path("git"), 0o755);
  return { bin, env: { PATH: `${bin.root}:${process.env.PATH}` } };
}

posixTest("a killed git is an error until the server has tried again by itself", async () => {
  const { bin, env } = gitWrapper("[ -e mended ] || kill -9 $$");
  const { editor, audit } = await session("AUDIT.md", { env });
  await editor.diagnostic(audit, "pin-unavailable");
  bin.write({ mended: "" });
  await editor.settlesOn(audit, []);
});

posixTest("typing is answered while git hangs, and nothing shows as valid meanwhile", async () => {
  const { bin, env } = gitWrapper("touch started; while [ ! -e go ]; do sleep 0.05; done");
  const repo = demo();
  const editor = await editorOn([repo.root], { env });
  const audit = editor.open(repo.path("AUDIT.md"));
  await until(() => existsSync(bin.path("started")));
  editor.type(audit, "Score: 3.9", "Score: 1.0");
  await editor.settlesOn(audit, ["figure-wrong"]);
  expect(JSON.stringify(await editor.request("auditlens/tree", { uri: audit }))).not.toContain('"valid"');
  bin.write({ go: "" });
  expect((await editor.at("hover", audit, "29-35")).contents.value).toContain("valid");
});

posixTest("the server's temporary files go when it stops", async () => {
  const temp = tempFolder();
  const { editor } = await session("AUDIT.md", { env: { TMPDIR: temp } });
  expect(readdirSync(temp)).toHaveLength(1);
  await editor.stop();
  expect(readdirSync(temp)).toEqual([]);
});

test("an editor that cannot be sent to a file is told where it is", async () => {
  const { repo, editor } = await session("AUDIT.md", { rich: false });
  await editor.run("showRatings", { uri: uriOf(repo.path("agent/approval.py")), range: lines(4) }, /C2 C/);
  expect(editor.messages).toEqual([expect.stringMatching(/^See .*AUDIT\.md:\d+$/)]);
  expect(editor.shown).toEqual([]);
});
