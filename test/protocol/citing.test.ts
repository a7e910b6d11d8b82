import { describe, expect, test } from "vitest";
import { formatOf } from "../../server/src/formats/detect";
import { meaning } from "../support/audit";
import { lines } from "../support/language-client";
import { demo, FORMATS, REPO_URL, repository } from "../support/repository";
import { editorOn, session } from "../support/session";

describe.each(FORMATS)("Cite this, in %s,", (name) => {
  const lastCited = (editor, audit) =>
    meaning(editor.text(audit), formatOf(name)).criteria[0].parameters.S.evidence.at(-1);

  test("writes one edit, leaves out a line that the selection only touches, and offers the last rating first", async () => {
    const { repo, editor, audit } = await session(name);
    const uri = editor.open(repo.path("agent/tools.py"));
    await editor.run("cite", { uri, range: lines(16, 18) }, /^C8 D/);
    await editor.run("cite", { uri, range: lines(16, 17) }, /^C1 S/);
    expect(editor.prompts[1].items[0].label).toBe("C8 D L2");
    expect(editor.edits).toHaveLength(2);
    expect(editor.shown).toEqual([]);
    const contains = name === "audit.yaml" ? "def write_note(name, text):" : undefined;
    expect(lastCited(editor, audit)).toEqual({ file: "agent/tools.py", lines: "16-17", contains });
    await editor.settlesOn(audit, []);
  });

  test("writes the pin's line numbers under unsaved lines, and refuses those lines", async () => {
    const { repo, editor, audit } = await session(name);
    const uri = editor.open(repo.path("agent/tools.py"));
    editor.type(uri, "import subprocess", "import a\nimport b\nimport c\nimport subprocess");
    await editor.run("cite", { uri, range: lines(20) }, /^C1 S/);
    expect(lastCited(editor, audit).lines).toBe("17");
    await editor.run("cite", { uri, range: lines(2, 5) });
    expect(editor.prompts.at(-1)).toMatchObject({
      message: expect.stringContaining("would show other code"),
      actions: [{ title: "Re-pin…" }],
    });
    expect(editor.edits).toHaveLength(1);
  });

  test("gives an awkward path a readable label that reads back", async () => {
    const path = "app/(shop)/[id]/é (1)#.ts";
    const { repo, editor, audit } = await session(name, { repo: demo(name, { [path]: "export const price = 1;\n" }) });
    const uri = editor.open(repo.path(path));
    await editor.run("cite", { uri, range: lines(1) }, /^C1 S/);
    expect(editor.text(audit)).toContain(path);
    expect(await editor.at("definition", audit, "(shop)")).toMatchObject([{ uri }]);
    await editor.settlesOn(audit, []);
  });

  test("goes into the audit as it is after the question was asked", async () => {
    const { repo, editor, audit } = await session(name);
    await editor.run("cite", { uri: editor.open(repo.path("agent/tools.py")), range: lines(17) }, () => {
      editor.type(audit, "tidies a folder", "tidies, with care, a folder");
      return /^C1 S/;
    });
    expect(editor.text(audit)).toContain("with care");
    expect(lastCited(editor, audit).lines).toBe("17");
  });
});

test("Cite this is in the light bulb for a selection, and not for a bare cursor", async () => {
  const { repo, editor } = await session();
  const uri = editor.open(repo.path("agent/tools.py"));
  const actions = (range) => editor.about("codeAction", uri, { range, context: { diagnostics: [], triggerKind: 2 } });
  expect(await actions(lines(2))).toMatchObject([{ title: "Cite this" }]);
  expect(await actions({ start: lines(2).start, end: lines(2).start })).toEqual([]);
});

test("a file in a submodule is refused with the reason", async () => {
  const repo = demo();
  repo.git(
    "-c",
    "protocol.file.allow=always",
    "submodule",
    "add",
    "--quiet",
    repository({ "lib.py": "x = 1\n" }).root,
    "vendor",
  );
  const { editor } = await session("AUDIT.md", { repo });
  await editor.run("cite", { uri: editor.open(repo.path("vendor/lib.py")), range: lines(1) });
  expect(editor.messages).toEqual([expect.stringContaining("submodule")]);
});

test("a permalink is made from the audit's URL, whatever the remote", async () => {
  const { repo, editor } = await session();
  repo.git("remote", "set-url", "origin", "git@github.com:fork/desk.git");
  await editor.run("copyPermalink", { uri: editor.open(repo.path("README.md")), range: lines(1, 2) });
  expect(editor.shown).toEqual([{ text: `${REPO_URL}/blob/${repo.pin}/README.md?plain=1#L1-L2` }]);
});

test("a repository with no audit has no lenses, and its permalinks come from its remote", async () => {
  const repo = repository({ "a.py": "subprocess.run(x)\n" });
  repo.git("remote", "add", "origin", "ssh://git@gitlab.com:22/g/r.git");
  const editor = await editorOn([repo.root]);
  const uri = editor.open(repo.path("a.py"));
  expect(await editor.about("codeLens", uri)).toEqual([]);
  await editor.run("copyPermalink", { uri, range: lines(1) });
  expect(editor.shown).toEqual([{ text: `https://gitlab.com/g/r/-/blob/${repo.pin}/a.py#L1` }]);
});

test("lenses can be turned off", async () => {
  const { repo, editor, audit } = await session("AUDIT.md", {
    settings: { lenses: { citations: false, leads: false, audit: false } },
  });
  for (const uri of [audit, editor.open(repo.path("agent/tools.py"))])
    expect(await editor.about("codeLens", uri)).toEqual([]);
});

describe("a quick fix restores the audit", () => {
  const link = /\[agent\/tools.py:26\]\((\S+)\)/;
  test.each([
    ["AUDIT.md", "citation-link", /Mend the link/, "tools.py#L26)", "tools.py#L2)"],
    ["AUDIT.md", "citation-unlinked", /Turn into/, link, "agent/tools.py:26"],
    ["AUDIT.md", "citation-unlinked", /Turn into/, link, "$1"],
    ["AUDIT.md", "figure-wrong", /Update all/, "**0.57**", "**0.75**"],
    ["audit.yaml", "citation-quote", /Cite line 39/, 'lines: "39"', 'lines: "3"'],
  ])("%s with %s, from %s", async (name, code, title, old, fresh) => {
    const repo = demo(name);
    const right = repo.read(name);
    repo.edit(name, old, fresh);
    const { editor, audit } = await session(name, { repo });
    await editor.quickFix(audit, await editor.diagnostic(audit, code), title);
    expect(editor.text(audit)).toBe(right);
  });
});

test("a missing quote is added from the pinned lines", async () => {
  const { editor, audit } = await session("audit.yaml");
  editor.type(audit, ', contains: "input("', "");
  await editor.quickFix(audit, await editor.diagnostic(audit, "quote-missing"), /Quote/);
  expect(editor.text(audit)).toContain('lines: "7-11", contains: "def approved(name, arguments):"');
  await editor.settlesOn(audit, []);
});

test("fix-all, as on save, brings the figures up to a typed level", async () => {
  const { editor, audit } = await session();
  editor.type(audit, "**S L2:** Each call", "**S L3:** Each call");
  const [{ edit }] = await editor.about("codeAction", audit, {
    range: lines(1),
    context: { diagnostics: [], only: ["source.fixAll"] },
  });
  editor.apply(edit);
  expect(editor.text(audit)).toContain("## Score: 4.0 / 10.0");
  await editor.settlesOn(audit, []);
});
