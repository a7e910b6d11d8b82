// A quick fix writes only evidence that is valid, and that the auditor was shown.
import { symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { addLaterCommit, demoAudit } from "../../scripts/demo-repository";
import { auditlens } from "../support/cli";
import { demo, FORMATS, folderAt, linkTo, withEvidence } from "../support/repository";
import { session } from "../support/session";

async function fixTitles(editor, audit, code) {
  const diagnostic = await editor.diagnostic(audit, code);
  const actions = await editor.about("codeAction", audit, {
    range: diagnostic.range,
    context: { diagnostics: [diagnostic] },
  });
  return [...new Set(actions.map(({ title }) => title))];
}

const targetOf = async (editor, audit, code) => ({
  audit,
  offset: editor.documents.get(audit).offsetAt((await editor.diagnostic(audit, code)).range.start),
});

test.each(["[agent/tools.py:926]", "[agent/tool.py:26]"])("the label %s is corrected from its link", async (label) => {
  const repo = demo();
  const right = repo.read(repo.name);
  repo.edit(repo.name, "[agent/tools.py:26]", label);
  const { editor, audit } = await session(repo.name, { repo });
  expect(await fixTitles(editor, audit, "citation-link")).toEqual([
    expect.stringMatching(/^Mend the label from its link: 26 "argv = /),
    "Remove this citation",
  ]);
  await editor.quickFix(audit, await editor.diagnostic(audit, "citation-link"), /Mend the label/);
  expect(editor.text(audit)).toBe(right);
});

test("a held citation whose commit the clone lacks says that nothing was compared, and waits for a person", async () => {
  const repo = demo();
  addLaterCommit(repo.root);
  auditlens(repo.root, ["repin", repo.name]);
  repo.commit();
  repo.git("clone", "--quiet", "--depth=2", `file://${repo.root}`, "../shallow");
  const { editor, audit } = await session(repo.name, { repo: folderAt(repo.path("../shallow")) });
  const { message } = await editor.diagnostic(audit, "citation-awaiting-review");
  expect(message).toMatch(/nothing was compared.*git fetch origin/);
  expect(await fixTitles(editor, audit, "citation-awaiting-review")).toEqual([
    expect.stringMatching(/^Accept line/),
    "Remove this citation",
  ]);
});

test("a link to a branch becomes one to the same code at the pin, if the pin has it", async () => {
  const repo = demo();
  const right = repo.read(repo.name);
  addLaterCommit(repo.root);
  const cited = (commit, file, line) => `[${file}:${line}](${linkTo(commit, file, line)})`;
  repo.edit(repo.name, cited(repo.pin, "agent/tools.py", 26), cited("main", "agent/tools.py", 29));
  const { editor, audit } = await session(repo.name, { repo });
  await editor.quickFix(audit, await editor.diagnostic(audit, "citation-link"), /same code at the pin/);
  expect(editor.text(audit)).toBe(right);
  editor.type(audit, cited(repo.pin, "agent/approval.py", 4), cited("main", "agent/approval.py", 4));
  await editor.run("recheck", {});
  expect(await fixTitles(editor, audit, "citation-link")).toEqual(["Remove this citation"]);
});

describe.each(FORMATS)("in %s", (name) => {
  test("with HEAD past the pin, held evidence is shown as the pin has it", async () => {
    const repo = demo(name);
    const pin = addLaterCommit(repo.root);
    auditlens(repo.root, ["repin", name]);
    repo.edit("agent/approval.py", '{"run_command"}', '{"run_command", "write_note", "fetch_page"}');
    repo.commit({ "agent/more.py": "import pickle\n" });
    const { editor, audit } = await session(name, { repo });
    await editor.run("showChanges", await targetOf(editor, audit, "citation-awaiting-review"));
    const { title, right } = editor.shown.pop();
    expect(title).toContain(`the pin ${pin.slice(0, 7)}`);
    expect(await editor.request("auditlens/content", { uri: right })).toContain('= {"run_command"}\n');
    await editor.run("showHits", await targetOf(editor, audit, "search-count"), null);
    expect(editor.prompts.at(-1).items.map(({ description, group }) => `${description} ${group}`)).toEqual(
      [2, 45].map((line) => `agent/tools.py:${line} new since ${repo.pin.slice(0, 7)}`),
    );
  });

  test("a held search is offered its renamed scope, and then still awaits a person", async () => {
    const repo = demo(name);
    repo.git("mv", "agent", "src");
    repo.commit();
    auditlens(repo.root, ["repin", name]);
    const { editor, audit } = await session(name, { repo });
    await editor.quickFix(audit, await editor.diagnostic(audit, "search-failed"), /renamed scope src$/);
    const held = await editor.diagnostic(audit, "search-awaiting-review");
    expect(held.message).toContain("(0 new, 0 gone)");
    await editor.quickFix(audit, held, /Accept these hits/);
    await editor.settlesOn(audit, Array(6).fill("search-failed"));
  });

  test("a grep search and a citation through a link each have a fix", async () => {
    const repo = demo(name);
    symlinkSync("agent", repo.path("lib"));
    repo.pin = repo.commit({ [name]: null });
    repo.write({ [name]: demoAudit(name, repo.pin) });
    withEvidence(
      repo,
      { search: "grep -rnE 'subprocess|popen'", scope: "agent", hits: 2 },
      { file: "lib/tools.py", lines: "9" },
    );
    const { editor, audit } = await session(name, { repo });
    await editor.quickFix(audit, await editor.diagnostic(audit, "search-refused"), /Use ripgrep/);
    await editor.settlesOn(audit, ["citation-file"]);
    await editor.quickFix(
      audit,
      await editor.diagnostic(audit, "citation-file"),
      /agent\/tools.py:9, where the link leads/,
    );
    await editor.settlesOn(audit, []);
  });
});

test("a link in the audit's version is not live in the notes of a re-pin", async () => {
  const repo = demo("audit.yaml");
  repo.edit(repo.name, "version: null", 'version: "[a](https://b.example)"');
  addLaterCommit(repo.root);
  const { editor, audit } = await session(repo.name, { repo });
  await editor.run("repin", { audit }, null);
  expect(editor.prompts.at(-1).footer.text).toContain("[a]\u200B(https");
});
