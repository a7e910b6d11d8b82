// What the editor shows of unchecked, confirmed and moved evidence, and what it offers while an audit is typed.

import { execFileSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { CLI } from "../support/cli";
import { lines, uriOf } from "../support/language-client";
import { demo, FORMATS, folderAt, linkTo, tempFolder } from "../support/repository";
import { editorOn, session } from "../support/session";
import { until } from "../support/until";

const ABSENT = "0123456789abcdef0123456789abcdef01234567";
const titles = async (editor, uri) => (await editor.about("codeLens", uri)).map(({ command }) => command.title);
const kinds = async (editor, uri) => [
  ...new Set((await editor.request("auditlens/marks", { uri })).map(({ kind }) => kind)),
];
const review = (repo, ...args) =>
  execFileSync(process.execPath, [CLI, "review", repo.name, ...args, "--by", "A. Reader"], { cwd: repo.root });

describe.each(FORMATS)("%s", (name) => {
  const isReport = name === "AUDIT.md";
  const withoutPin = (files = {}) => {
    const repo = demo(name);
    repo.write({ [name]: repo.read(name).replaceAll(repo.pin, ABSENT), ...files });
    return session(name, { repo });
  };

  test("with the pin missing, cited lines are marked as unchecked and offer the permalink", async () => {
    const { repo, editor, audit } = await withoutPin();
    const source = editor.open(repo.path("agent/approval.py"));
    expect(await kinds(editor, source)).toEqual(["unchecked"]);
    const lenses = (await editor.about("codeLens", source)).filter(({ range }) => range.start.line === 6);
    expect(lenses.map(({ command }) => command.title)).toEqual([
      "Unchecked, may be other code: C2 S L3",
      "Open the permalink",
    ]);
    await editor.run("openPermalink", lenses[1].command.arguments[0]);
    expect(editor.shown).toEqual([{ uri: linkTo(ABSENT, "agent/approval.py", "7-11"), external: true }]);
    expect((await editor.at("hover", audit, "7-11")).contents.value).toContain("0123456 is not in this clone");
  });

  test("an unchecked range past the end is not jumped to, and says why", async () => {
    const { editor, audit } = await withoutPin({ "agent/approval.py": "x = 1\n" });
    expect(await editor.at("definition", audit, "7-11")).toEqual([]);
    await editor.run("openEvidence", { uri: audit, range: editor.rangeOf(audit, "7-11") }, /permalink/);
    await until(() => editor.shown.length === 2);
    expect(editor.shown.map(({ uri }) => uri)).toEqual([audit, linkTo(ABSENT, "agent/approval.py", "7-11")]);
    expect(editor.prompts[0].message).toMatch(/lies past its end.*is unchecked.*git fetch origin/);
  });

  test("a range past the end at the pin is not jumped to either", async () => {
    const { editor, audit } = await session(name);
    editor.type(audit, "7-11", "700-711");
    await editor.run("openEvidence", { uri: audit, range: editor.rangeOf(audit, "700-711") });
    expect(editor.shown.map(({ uri }) => uri)).toEqual([audit]);
    await until(() => editor.messages.some((message) => message.includes("lies past its end")));
  });

  test("changed code that a person confirmed says so, until it changes again", async () => {
    const repo = demo(name);
    repo.edit("agent/approval.py", ', "write_note"', "");
    review(repo, "C2.C", "--confirm");
    const { editor, audit } = await session(name, { repo });
    const source = editor.open(repo.path("agent/approval.py"));
    await editor.run("recheck", {});
    expect(await titles(editor, source)).toContain("C2 C L2 (changed, and confirmed) · C5 S L2 (needs review)");
    const mark = async () => (await editor.at("hover", audit, isReport ? "A. Reader" : "review:"))?.contents.value;
    expect(await mark()).toMatch(/^\*\*Confirmed\*\* by A\. Reader on/);
    editor.change(source, [
      { range: { start: { line: 3, character: 0 }, end: { line: 3, character: 0 } }, text: "OTHER = " },
    ]);
    await editor.run("recheck", {});
    expect(await mark()).toMatch(/^\*\*Review expired\*\*.*has changed/);
  });

  test("a disputed rating shows at its level and on its code, and its fingerprint is fine print", async () => {
    const repo = demo(name);
    review(repo, "C2.S", "--dispute", "--comment", "It [never](command:x) asks.");
    const { editor, audit } = await session(name, { repo });
    const { value } = (await editor.at("hover", audit, isReport ? "L3:**" : " 3\n")).contents;
    expect(value).toMatch(/^\*\*Disputed\*\* by A\. Reader.*\n\n> It \\\[never.*L3: .*←/s);
    expect(await titles(editor, editor.open(repo.path("agent/approval.py")))).toContain("C2 S L3 (disputed)");
    const faint = (await editor.request("auditlens/finePrint", { uri: audit })).map((range) =>
      editor.documents.get(audit).getText(range),
    );
    expect(faint.pop()).toMatch(isReport ? /^<!-- fingerprint \S+ -->$/ : /^\S+\.\S+$/);
    expect(faint).toEqual(isReport ? repo.read(name).match(/\(https:\S+#L[\dL-]+\)/g) : []);
  });

  test("moved code is a hint, under the label alone", async () => {
    const { repo, editor, audit } = await session(name);
    editor.change(editor.open(repo.path("agent/approval.py")), [{ range: lines(1, 0), text: "\n" }]);
    const { severity, range } = await editor.diagnostic(audit, "citation-moved");
    expect(severity).toBe(4);
    if (isReport) expect(editor.documents.get(audit).getText(range)).toMatch(/^agent\/approval\.py:[\d-]+$/);
  });

  test("two diffs of one file are two documents, each with its own lines marked", async () => {
    const { repo, editor, audit } = await session(name);
    const source = editor.open(repo.path("agent/approval.py"));
    editor.type(source, ', "write_note"', "");
    editor.type(source, "input(", "ask(");
    for (const cited of ["7-11", isReport ? "approval.py:4]" : 'approval.py, lines: "4"'])
      await editor.run("showChanges", { uri: audit, range: editor.rangeOf(audit, cited) });
    const marked = await Promise.all(editor.shown.map(({ left }) => editor.request("auditlens/marks", { uri: left })));
    expect(marked).toMatchObject([
      [{ kind: "compared", range: { start: { line: 6 }, end: { line: 10 } } }],
      [{ kind: "compared", range: { start: { line: 3 }, end: { line: 3 } } }],
    ]);
  });

  test("a retyped level offers the figures and the log, and an invalid one only a choice", async () => {
    const { editor, audit } = await session(name);
    const level = (digit) => (isReport ? `**S L${digit}` : `level: ${digit}`);
    const { end } = editor.rangeOf(audit, level(3));
    const offers = () =>
      editor.about("codeAction", audit, { range: { start: end, end }, context: { diagnostics: [] } });
    expect(await offers()).toEqual([]);
    editor.type(audit, level(3), level(5));
    await editor.settlesOn(audit, ["level-invalid"]);
    expect((await offers()).map(({ title }) => title)).toEqual(["Choose a level…"]);
    editor.type(audit, level(5), level(2));
    const actions = await offers();
    expect(actions.map(({ title }) => title)).toEqual([
      ...(isReport ? ["Update all derived figures"] : []),
      "Log S L3 → L2 in the re-audit log…",
    ]);
    if (isReport) editor.apply(actions[0].edit);
    await editor.run("logChange", actions.at(-1).command.arguments[0], "It asks less often.");
    await editor.settlesOn(audit, []);
    expect(await offers()).toEqual([]);
  });

  test("completion replaces the placeholders of a new audit", async () => {
    const repo = demo(name);
    repo.write({ [name]: null });
    const editor = await editorOn([repo.root]);
    await editor.run("newAudit", {}, isReport ? /Markdown/ : /YAML/);
    const audit = editor.open(repo.path(name));
    const places = isReport
      ? ["**Category:** TODO", "code execution ?", "**S L?", "Same default session? TODO"]
      : ["category: null", "code_execution: null", "level: null", "same_session: null"];
    for (const place of places) {
      const { items } = await editor.at("completion", audit, place, "end");
      const replaced = editor.documents.get(audit).getText(items[0].textEdit.range);
      expect(replaced).toMatch(/^(TODO|L?\?|null)$/);
      expect(items.map(({ filterText }) => filterText)).toEqual(items.map(() => replaced));
    }
  });

  test.each(["inside", "outside"])("an audit with an unusual name %s the workspace stays listed", async (where) => {
    const repo = demo(name);
    const home = where === "inside" ? repo : folderAt(tempFolder());
    const odd = name.replace(/^\w+/, "notes");
    home.write({ [odd]: repo.read(name) });
    const uri = uriOf(home.path(odd));
    const isListed = async (editor) => {
      await editor.run("recheck", {});
      return (await editor.request("auditlens/tree", { uri })) !== null;
    };
    const first = await editorOn([repo.root]);
    let remembered = [];
    first.connection.onNotification("auditlens/remembered", ({ uris }) => {
      remembered = uris;
    });
    expect(await isListed(first)).toBe(false);
    first.open(repo.path(name));
    await first.notify("textDocument/didClose", { textDocument: { uri: first.open(home.path(odd)) } });
    expect([await isListed(first), remembered]).toEqual([true, [uri]]);

    const second = await editorOn([repo.root], { remembered });
    expect(await isListed(second)).toBe(true);
    home.write({ [odd]: null });
    await second.changedOnDisk(home.path(odd));
    await until(() => second.summaries.has(uri) && !second.summaries.get(uri));

    home.write({ [odd]: repo.read(name) });
    await first.run("forget", { audit: uri });
    expect([await isListed(first), remembered]).toEqual([false, []]);
  });
});
