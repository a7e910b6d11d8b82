import { expect, test } from "vitest";
import { URI } from "vscode-uri";
import { lines, uriOf } from "../support/language-client";
import { session } from "../support/session";
import { until } from "../support/until";

async function withCopy() {
  const opened = await session();
  const { repo, editor } = opened;
  repo.write({ "old/AUDIT.md": repo.read("AUDIT.md") });
  await editor.changedOnDisk(repo.path("old/AUDIT.md"));
  const copy = uriOf(repo.path("old/AUDIT.md"));
  await until(() => editor.summaries.get(copy));
  return { ...opened, copy };
}

test("audits with one name are told apart by path, and Cite This names the one that it writes to", async () => {
  const { repo, editor, audit, copy } = await withCopy();
  await until(() => editor.summaries.get(audit).file === "desk-agent/AUDIT.md");
  expect((await editor.request("auditlens/tree", { uri: copy })).description).toMatch(/^old\/AUDIT\.md · \d{4}-/);

  const uri = editor.open(repo.path("agent/tools.py"));
  await editor.run("cite", { uri, range: lines(16, 18) }, /^old/);
  const [which, where] = editor.prompts;
  expect(which.items.map(({ label }) => label)).toEqual(["desk-agent/AUDIT.md", "old/AUDIT.md"]);
  expect(where.title).toBe("Cite agent/tools.py:16-18 in old/AUDIT.md");

  await editor.run("cite", { audit, uri, range: lines(16, 18) });
  expect(editor.prompts.at(-1).title).toMatch(/ in desk-agent\/AUDIT\.md$/);
});

test("a deleted audit leaves the list though it is still open, and is back with its file", async () => {
  const { repo, editor, audit, copy } = await withCopy();
  editor.open(repo.path("old/AUDIT.md"));
  repo.write({ old: null });
  await editor.changedOnDisk(repo.path("old"));
  await until(() => !editor.summaries.get(copy) && editor.summaries.get(audit).file === "AUDIT.md");

  repo.write({ "old/AUDIT.md": editor.text(copy) });
  await editor.changedOnDisk(repo.path("old/AUDIT.md"));
  await until(() => editor.summaries.get(copy));
});

test("Export, run from an export, keeps to the first audit until that export is edited", async () => {
  const { repo, editor, audit } = await session();
  const exportFrom = async (uri, form) => {
    await editor.run("export", { uri }, form);
    const { suggested, text } = editor.shown.pop();
    const name = URI.parse(suggested).path.split("/").at(-1);
    repo.write({ [name]: text });
    return { name, title: editor.prompts.at(-1).title, uri: editor.open(repo.path(name)) };
  };
  const first = await exportFrom(audit, /^json/);
  const again = { name: "AUDIT.export.json", title: "Export AUDIT.md as" };
  expect(first).toMatchObject(again);
  expect(await exportFrom(first.uri, /^json/)).toMatchObject(again);
  expect(editor.prompts[0].items.find(({ label }) => label === "summary").description).toMatch(/SafetyCard.*no score/);

  editor.type(first.uri, "Desk Agent", "Other Agent");
  expect(await exportFrom(first.uri, /^json/)).toMatchObject({
    name: "AUDIT.export-2.json",
    title: "Export AUDIT.export.json as",
  });
});
