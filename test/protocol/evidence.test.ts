// From the audit to the code and back, as the code changes.
import { describe, expect, test } from "vitest";
import { addLaterCommit } from "../../scripts/demo-repository";
import { QUEUE, STALE, TO_REVIEW } from "../support/demo-review";
import { lines, uriOf } from "../support/language-client";
import { demo, FORMATS, REPO_URL } from "../support/repository";
import { editorOn, session } from "../support/session";
import { until } from "../support/until";

const titles = (lenses) => lenses.map(({ range, command }) => `${range.start.line + 1} ${command.title}`);

describe.each(FORMATS)("in %s", (name) => {
  test("a citation that is broken by typing is underlined, and clears when mended", async () => {
    const { editor, audit } = await session(name);
    const [good, bad] =
      name === "AUDIT.md" ? ["[agent/tools.py:26]", "[agent/tools.py:926]"] : ['lines: "26"', 'lines: "926"'];
    editor.type(audit, good, bad);
    const { range, message, codeDescription } = await editor.diagnostic(audit, "citation-range");
    expect(editor.documents.get(audit).getText(range)).toContain("926");
    expect(message).toContain("has 39 lines");
    expect(codeDescription.href).toMatch(/docs\/diagnostics\.md#citation-range$/);
    editor.type(audit, bad, good);
    await editor.settlesOn(audit, []);
  });

  test("a hover shows the pinned code and the permalink, and a definition is the present place", async () => {
    const { repo, editor, audit } = await session(name);
    const source = editor.open(repo.path("agent/tools.py"));
    editor.type(source, "import subprocess", "import os\nimport sys\nimport subprocess");
    const { value } = (await editor.at("hover", audit, "29-35")).contents;
    expect(value).toContain("```python\ndone = subprocess.run(\n");
    expect(value).toContain(`(${REPO_URL}/blob/${repo.pin}/agent/tools.py#L29-L35)`);
    expect(await editor.at("definition", audit, "29-35")).toMatchObject([
      { uri: source, range: { start: { line: 30 }, end: { line: 36 } } },
    ]);
  });

  test("cited code carries a lens and a mark, and leads back to its rating", async () => {
    const { repo, editor, audit } = await session(name);
    const source = editor.open(repo.path("agent/approval.py"));
    expect(titles(await editor.about("codeLens", source))).toEqual(
      expect.arrayContaining(["4 C2 C L2 · C5 S L2", "7 C2 S L3"]),
    );
    editor.type(source, ', "write_note"', "");
    const marks = await editor.request("auditlens/marks", { uri: source });
    expect(marks.map(({ range, kind }) => [range.start.line + 1, kind])).toEqual([
      [7, "stale"],
      [4, "stale"],
      [4, "stale"],
    ]);
    await editor.run("showRatings", { uri: source, range: lines(8) });
    expect(editor.documents.get(audit).getText(editor.shown[0].selection)).toContain("7-11");
  });

  test("a commit made outside the editor is noticed, and the sidebar says what needs review", async () => {
    const { repo, editor, audit } = await session(name);
    addLaterCommit(repo.root);
    await editor.settlesOn(audit, STALE);
    const [review] = (await editor.request("auditlens/tree", { uri: audit })).children;
    expect(review.description).toBe("1.675 of 3.9 points rest on evidence that changed; 2 new leads");
    expect(review.children.map(({ label }) => label)).toEqual(TO_REVIEW);
    await until(() => editor.summaries.get(audit).toReview === TO_REVIEW.length);

    await editor.run("showHits", review.children[0].children[0].target, /import_module/);
    expect(editor.shown.pop()).toMatchObject({
      uri: uriOf(repo.path("agent/tools.py")),
      selection: { start: { line: 44 } },
    });
    await editor.run("showChanges", review.children[2].children[0].target);
    const diff = editor.shown.pop();
    expect(diff).toMatchObject({ right: uriOf(repo.path("agent/approval.py")), range: { start: { line: 3 } } });
    expect(await editor.request("auditlens/content", { uri: diff.left })).toContain('"write_note"');

    repo.git("checkout", "--quiet", "HEAD~");
    await editor.settlesOn(audit, []);
  });

  test("a re-pin is one edit after a preview, and its queue is cleared by quick fixes and logged", async () => {
    const { repo, editor, audit } = await session(name);
    const later = addLaterCommit(repo.root);
    await editor.settlesOn(audit, STALE);
    await editor.run("repin", { audit }, /Cancel/);
    expect(editor.edits).toEqual([]);
    await editor.run("repin", { audit }, async () => {
      expect(await editor.request("auditlens/content", { uri: editor.shown.at(-1).right })).toContain(later);
      return /^Re-pin/;
    });
    expect(editor.edits).toHaveLength(1);
    let left = QUEUE;
    const clear = async (code, title) => {
      await editor.settlesOn(audit, left);
      await editor.quickFix(audit, await editor.diagnostic(audit, code), title);
      left = left.toSpliced(left.indexOf(code), 1);
    };
    for (const title of [/Accept/, /Accept line 4/, /Remove/, /Accept/, /Accept/, /Accept/])
      await clear("citation-awaiting-review", title);
    await clear("lead-awaiting-review", /Accept the lead at desk_tools/);
    await editor.settlesOn(audit, ["lead-awaiting-review", "search-count"]);
    await editor.run("accept", { audit, criterion: "C7", lead: "agent/tools.py:45" }, /^Yes/);
    await editor.run("accept", { audit, offset: editor.text(audit).indexOf("importlib|plugin") }, /^Yes/);
    await editor.settlesOn(audit, []);
    expect(editor.text(audit)).not.toContain(repo.pin);

    await editor.run(
      "rate",
      { audit, criterion: "C2", parameter: "C" },
      /^L1/,
      "Gate writes.",
      "Notes are written unasked.",
    );
    expect(editor.text(audit)).toMatch(
      /C2 C: L2 → L1\. Notes are written unasked|to_level: 1\s+reason: Notes are written unasked/,
    );
  });
});

test("a saved file changes the counts, and an unsaved one does not", async () => {
  const { repo, editor, audit } = await session();
  const source = editor.open(repo.path("agent/journal.py"));
  editor.change(source, [{ text: `${editor.text(source)}import pickle\n` }]);
  await editor.at("hover", audit, "searched");
  await editor.settlesOn(audit, []);
  repo.write({ "agent/journal.py": editor.text(source) });
  editor.notify("textDocument/didSave", { textDocument: { uri: source } });
  expect((await editor.diagnostic(audit, "search-changed")).message).toContain("0 hits at the pin, 1 now");

  repo.write({ "agent/more/new.py": "import pickle\n" });
  editor.changedOnDisk(repo.path("agent/more"));
  await until(() => editor.diagnostics.get(audit).some(({ message }) => message.includes("2 now")));
});

test("the sidebar shows each cap with its cost, and follows typing", async () => {
  const { editor, audit } = await session();
  const tree = () => editor.request("auditlens/tree", { uri: audit });
  const { label, children } = await tree();
  expect(label).toBe("3.9 Desk Agent");
  expect(children.find(({ id }) => id === "caps").children.map((cap) => `${cap.label}: ${cap.description}`)).toEqual([
    "G2 on C2: costs 0.225 · max 0.25 · A .env file among the notes can set DESK_AUTO_APPROVE.",
    expect.stringMatching(/^G1 on C4 alt: costs 0 · max 0.50/),
    expect.stringMatching(/^C6-REPOCONFIG: costs 0 /),
  ]);
  expect(children.find(({ id }) => id === "C4").children.map((each) => each.label)).toEqual([
    "Default",
    "Alt: opt-in container",
  ]);
  expect(children.find(({ id }) => id === "steps").children[0].label).toBe("+0.225 C2: lift G2");
  editor.type(audit, "**S L2:** Each call", "**S L4:** Each call");
  expect((await tree()).label).toBe("4.0 Desk Agent");
});

test("an audit is found by its name without being opened, and other files get nothing", async () => {
  const repo = demo();
  repo.write({ "reviews/x.md": repo.read("AUDIT.md"), "other/y.md": repo.read("AUDIT.md") });
  const editor = await editorOn([repo.root], { settings: { include: ["reviews/*.md"] } });
  editor.open(repo.path("README.md"));
  await editor.run("recheck", {});
  const known = () => [...editor.diagnostics.keys()].map((uri) => uri.split("/").at(-1)).sort();
  await until(() => known().length === 2);
  expect(known()).toEqual(["AUDIT.md", "x.md"]);
  editor.open(repo.path("other/y.md"));
  await until(() => known().includes("y.md"));
});
