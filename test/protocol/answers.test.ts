// No answer is thrown away, and no question is asked in vain.
import { describe, expect, test } from "vitest";
import { formatOf } from "../../server/src/formats/detect";
import { meaning } from "../support/audit";
import { lines } from "../support/language-client";
import { demo, FORMATS } from "../support/repository";
import { editorOn, session } from "../support/session";

const CANCEL = { cancelsCommand: true };

describe.each(FORMATS)("in %s", (name) => {
  const said = (editor, audit) => meaning(editor.text(audit), formatOf(name));
  const logLenses = async (editor, audit) =>
    (await editor.about("codeLens", audit)).flatMap(({ command }) => (/^Log/.test(command.title) ? command.title : []));

  test("lines that were cited with the rating skipped can be cited again to rate", async () => {
    const repo = demo(name);
    repo.commit({ [name]: null });
    const editor = await editorOn([repo.root]);
    await editor.run("newAudit", {}, new RegExp(name));
    const audit = editor.open(repo.path(name));
    const selection = { uri: editor.open(repo.path("agent/tools.py")), range: lines(29, 35) };
    await editor.run("cite", selection, /^C4 S/, null);
    await editor.run("cite", selection, /^C4 S/, /^L1/, "A child process.", /verified/, "Use a container.");
    expect(said(editor, audit).criteria[3].parameters.S).toMatchObject({
      level: 1,
      finding: "A child process.",
      evidence: [{ lines: "29-35" }],
    });
    expect(editor.messages).toEqual([]);

    await editor.run("cite", selection, /^C4 C/, /^L1/, CANCEL);
    expect(said(editor, audit).criteria[3].parameters.C).toMatchObject({ level: null, evidence: [] });
  });

  test("an empty scope or cap reason is asked for again, with the reason", async () => {
    const { editor, audit } = await session(name);
    await editor.run("addCap", { audit, criterion: "C9" }, /^G1/, " ", "It is off.");
    expect(editor.prompts.at(-1).prompt).toContain("A cap needs its reason");
    expect(said(editor, audit).criteria[8].caps).toEqual([{ id: "G1", reason: "It is off." }]);
    await editor.run("recordSearch", { audit }, "rg -n fetch agent", "", ".", /Record this/, null, /^C1 S/);
    expect(editor.prompts.slice(4, 6)).toMatchObject([
      { value: "agent" },
      { prompt: expect.stringContaining("needs a scope") },
    ]);
    expect(said(editor, audit).criteria[0].parameters.S.evidence.at(-1)).toMatchObject({ scope: "agent", hits: 2 });
  });

  test("answers outlast a write that fails", async () => {
    const { editor, audit } = await session(name);
    const [right, wrong] = name === "AUDIT.md" ? ["### C9 ", "### C99 "] : ["id: C9", "id: C99"];
    const after = (from, to, answer) => () => {
      editor.type(audit, from, to);
      return answer;
    };
    const retry = after(wrong, right, /Try again/);
    await editor.run("addCap", { audit, criterion: "C9" }, /^G1/, after(right, wrong, "It is off."), /Copy/, retry);
    expect(editor.shown).toEqual([{ text: "It is off." }]);
    expect(said(editor, audit).criteria[8].caps).toEqual([{ id: "G1", reason: "It is off." }]);
  });

  test("a changed level asks again what the next one needs, and SA asks for its search", async () => {
    const { editor, audit } = await session(name);
    await editor.run("rate", { audit, criterion: "C3", parameter: "D" }, /^L3/, "Choose tools by task.", null);
    expect(editor.prompts[1].prompt).toBe("What would L4 need? For L1 you wrote: Offer groups of tools.");
    expect(said(editor, audit).criteria[2].parameters.D.gap).toBe("Choose tools by task.");
    await editor.run(
      "rate",
      { audit, criterion: "C9", parameter: "B" },
      /^SA/,
      "fsync",
      "agent",
      /Record this/,
      null,
      null,
    );
    expect(said(editor, audit).criteria[8].parameters.B).toMatchObject({ level: "SA", evidence: [{}, { hits: 0 }] });
    await editor.run("rate", { audit, criterion: "C5", parameter: "B" }, null);
    expect(editor.prompts.at(-1).footer.text).toMatch(/other users/);
  });

  test("the log is offered for a level that changed before a reload, though an older entry names it", async () => {
    const repo = demo(name);
    const [none, old] =
      name === "AUDIT.md"
        ? ["- No changes.", "- C2 S: L3 → L2. Once.\n- C2 S: L2 → L3. Twice."]
        : [
            "reaudit_log: []",
            "reaudit_log: [{ criterion: C2, parameter: S, from_level: 3, to_level: 2, reason: Once. }]",
          ];
    repo.edit(name, none, old);
    repo.commit();
    repo.edit(name, ...(name === "AUDIT.md" ? ["**S L3:**", "**S L2:**"] : ["level: 3", "level: 2"]));
    const { editor, audit } = await session(name, { repo });
    expect(await logLenses(editor, audit)).toEqual(["Log S L3 → L2 in the re-audit log"]);
    await editor.run("logChange", { audit }, "Thrice.");
    expect(said(editor, audit).reaudit_log.at(-1)).toMatchObject({ from_level: 3, to_level: 2, reason: "Thrice." });
    expect(await logLenses(editor, audit)).toEqual([]);
  });

  test("the log is asked for when a surface comes to exist, or ceases to", async () => {
    const { editor, audit } = await session(name);
    await editor.run("rate", { audit, criterion: "C7" }, /The surface exists/);
    await editor.run(
      "rate",
      { audit, criterion: "C7", parameter: "S" },
      /^L0/,
      "Loads.",
      /verified/,
      null,
      "A loader.",
    );
    await editor.run("markAbsent", { audit, criterion: "C6" }, /Replace/, "sqlite", ".", /Record this/, null, "Gone.");
    expect(said(editor, audit).reaudit_log.map(({ criterion, parameter }) => criterion + parameter)).toEqual([
      "C7S",
      "C6S",
      "C6C",
      "C6B",
    ]);
  });

  test("a level that was committed since the last pin is still offered", async () => {
    const repo = demo(name);
    const pin = repo.commit({ "NOTES.txt": "later\n" });
    repo.write({ [name]: repo.read(name).replaceAll(repo.pin, pin) });
    repo.edit(name, ...(name === "AUDIT.md" ? ["**S L3:**", "**S L2:**"] : ["level: 3", "level: 2"]));
    repo.commit();
    const { editor, audit } = await session(name, { repo });
    expect(await logLenses(editor, audit)).toEqual(["Log S L3 → L2 in the re-audit log"]);
  });
});

test.each(["addCap", "addAlt", "markAbsent", "recordSearch", "rate"])(
  "%s is refused before its first question while a scorecard has a syntax error",
  async (command) => {
    const { editor, audit } = await session("audit.yaml");
    editor.type(audit, "limitations:", "limitations: [");
    await editor.run(command, { audit, criterion: "C9", parameter: "S" });
    expect([editor.prompts, editor.messages]).toEqual([[], [expect.stringContaining("syntax error")]]);
  },
);
