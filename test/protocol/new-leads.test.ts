import { expect, test } from "vitest";
import { uriOf } from "../support/language-client";
import { session } from "../support/session";

async function repinned(files) {
  const opened = await session();
  opened.repo.commit(files);
  await opened.editor.run("recheck", {});
  await opened.editor.run("repin", { audit: opened.audit }, /^Re-pin/);
  return opened;
}

async function runFix({ editor, audit }, code, title, ...answers) {
  const diagnostic = await editor.diagnostic(audit, code);
  const actions = await editor.about("codeAction", audit, {
    range: diagnostic.range,
    context: { diagnostics: [diagnostic] },
  });
  const { command } = actions.find((each) => title.test(each.title));
  await editor.run(command.command.replace("auditlens.", ""), command.arguments[0], ...answers);
}

test("a lead that is typed gets a mark, a lens, and a row that opens it", async () => {
  const { repo, editor, audit } = await session();
  const uri = editor.open(repo.path("agent/sandbox.py"));
  editor.change(uri, [{ text: `${editor.text(uri)}os.system(x)\n` }]);
  await editor.settlesOn(audit, ["lead-new"]);
  const line = { start: { line: 11 } };
  expect((await editor.request("auditlens/marks", { uri })).filter(({ kind }) => kind === "lead")).toMatchObject([
    { range: line },
  ]);
  expect((await editor.about("codeLens", uri)).at(-1)).toMatchObject({
    range: line,
    command: { title: expect.stringContaining("C4 Subprocesses") },
  });
  const [review] = (await editor.request("auditlens/tree", { uri: audit })).children;
  expect(review.description).toBe("1 new lead");
  const [row] = review.children[0].children;
  await editor.run(row.command, row.target);
  expect(editor.shown.pop()).toMatchObject({ uri: uriOf(repo.path("agent/sandbox.py")), selection: line });
});

test("many held leads are one problem, are grouped, and can be accepted singly or together", async () => {
  const { editor, audit } = await repinned({ "b.py": "os.system(x)\n".repeat(200) });
  await editor.settlesOn(audit, ["lead-awaiting-review"]);
  await editor.quickFix(audit, await editor.diagnostic(audit, "lead-awaiting-review"), /lead at b\.py:1$/);
  await editor.run("recheck", {});
  const [review] = (await editor.request("auditlens/tree", { uri: audit })).children;
  expect(review.children[0].children).toMatchObject([{ label: "Subprocesses", description: "199" }]);
  await editor.quickFix(audit, await editor.diagnostic(audit, "lead-awaiting-review"), /Accept all 199/);
  await editor.settlesOn(audit, []);
});

test("accepting hits under an absent criterion asks, and goes on to rate it", async () => {
  const opened = await repinned({ "agent/more.py": "import importlib\n" });
  const { editor, audit } = opened;
  const held = editor.text(audit);
  await runFix(opened, "search-count", /^Accept/);
  expect(editor.text(audit)).toBe(held);
  await runFix(opened, "search-count", /^Accept/, /^No/, /^L1/, "It loads anything.");
  expect(editor.text(audit)).toContain("**S L1:** It loads anything.");
  expect(editor.text(audit)).not.toContain("Structural absence");
});

test("hits under an absent parameter are accepted only with an answer", async () => {
  const opened = await repinned({ "agent/more.py": "import sqlite3\n" });
  const { editor, audit } = opened;
  const held = editor.text(audit);
  await runFix(opened, "search-count", /^Accept/, /^No/);
  expect(editor.text(audit)).toBe(held);
  await runFix(opened, "search-count", /^Accept/, /^No/, /^L1/);
  expect(editor.text(audit)).toMatch(/\*\*D L1:\*\*.*sqlite.*→ 1 hits/);
});
