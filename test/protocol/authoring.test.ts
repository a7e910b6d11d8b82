import { describe, expect, test } from "vitest";
import { formatOf } from "../../server/src/formats/detect";
import { meaning } from "../support/audit";
import { lines, uriOf } from "../support/language-client";
import { demo, FORMATS } from "../support/repository";
import { editorOn, session } from "../support/session";
import { until } from "../support/until";

const labels = ({ items }) => items.map(({ label }) => label);

describe.each(FORMATS)("in %s", (name) => {
  const criterion = (editor, audit, index) => meaning(editor.text(audit), formatOf(name)).criteria[index];

  test("an audit is written from nothing, with no figure or link typed", async () => {
    const repo = demo(name);
    repo.commit({ [name]: null });
    const editor = await editorOn([repo.root]);
    await editor.run("newAudit", {}, new RegExp(name));
    const audit = editor.open(repo.path(name));
    await editor.settlesOn(audit, ["audit-unfinished"]);

    const uri = editor.open(repo.path("agent/tools.py"));
    expect((await editor.about("codeLens", uri)).map(({ command }) => command.title)).toContain("Cite this · C4");
    await editor.run(
      "cite",
      { uri, range: lines(29, 35) },
      /^C4 S/,
      /^L1/,
      "A child process.",
      /verified/,
      "Use a container.",
    );
    await editor.run(
      "recordSearch",
      { audit },
      "(",
      ".",
      "sandbox",
      "agent",
      /Record this/,
      "only the opt-in",
      /^C4 C/,
      /^L2/,
      "All of it.",
      /inferred/,
      "More.",
    );
    await editor.run("findLeads", { audit, criterion: "C7" }, /no hits/, /^C7 SA/, null);
    await editor.run("addCap", { audit, criterion: "C4" }, /^G1/, "It is off.");
    await editor.run("setStatus", { audit, criterion: "C4", parameter: "C" }, /verified/);
    await editor.run("addAlt", { audit, criterion: "C4" }, "container");
    await editor.run("markAbsent", { audit, criterion: "C6" }, "sqlite", ".", /Record this/, null);

    await until(() => editor.summaries.get(audit).progress === "10 of 44 rated");
    await editor.settlesOn(audit, ["audit-unfinished"]);
    expect(editor.messages).toEqual([]);
    expect(editor.summaries.get(audit).score).toBe("2.2 Minimal");
    expect(criterion(editor, audit, 3)).toMatchObject({
      parameters: {
        S: { level: 1, finding: "A child process.", gap: "Use a container.", evidence: [{ lines: "29-35" }] },
        C: {
          level: 2,
          status: "verified",
          evidence: [{ search: "rg -n -S sandbox", scope: "agent", hits: 4, note: "only the opt-in" }],
        },
      },
      caps: [{ id: "G1", reason: "It is off." }],
      alt: { label: "container" },
    });
  });

  test("the level picker shows what each level needs and gives, and holds to the rules", async () => {
    const { editor, audit } = await session(name);
    await editor.run("rate", { audit, criterion: "C10", parameter: "C" }, /^L4/, /^L3/);
    const { items } = editor.prompts[0];
    expect(items[3].description).toBe("C10 0.53, total 4.0");
    expect(items[4].description).toBe("not allowed: with S at L2, C is at most L3");
    expect(criterion(editor, audit, 9).parameters.C.level).toBe(3);
    await editor.run("rate", { audit, criterion: "C10", parameter: "S" }, null);
    expect(editor.prompts.at(-1).items[1].detail).toContain("Tool server:");
    await editor.settlesOn(audit, []);
  });

  test("a lead is opened and cited, and sets no level", async () => {
    const { repo, editor, audit } = await session(name);
    await editor.run("findLeads", { audit, criterion: "C4" }, /subprocess\.run/, /Cite this line/, /^C4 S/);
    expect(editor.shown[0]).toMatchObject({
      uri: uriOf(repo.path("agent/tools.py")),
      selection: { start: { line: 28 } },
    });
    expect(criterion(editor, audit, 3).parameters.S).toMatchObject({ level: 0, evidence: [{}, { lines: "29" }] });
  });

  test("a cap is removed, and the true gains follow", async () => {
    const { editor, audit } = await session(name);
    const gains = async () =>
      (await editor.about("inlayHint", audit, { range: lines(1, 500) })).map(({ label }) => label);
    expect(await gains()).toEqual(["+0.000 after caps", "+0.075 after caps"]);
    await editor.run("removeCap", { audit, criterion: "C2" }, /^G2/);
    expect(await gains()).toEqual(["+0.050 after caps", "+0.075 after caps"]);
    await editor.settlesOn(audit, []);
  });

  test("hovers explain a level, a cap, an OWASP id and a score", async () => {
    const { editor, audit } = await session(name);
    const hover = async (needle) => (await editor.at("hover", audit, needle)).contents.value;
    const isReport = name === "AUDIT.md";
    expect(await hover(isReport ? "L3:**" : " 3\n")).toMatch(/- \*\*L3: .*←/);
    expect(await hover("G2")).toContain("At most 0.25");
    expect(await hover("ASI09")).toMatch(/^\*\*ASI09\*\* · \w+/);
    expect(await hover(isReport ? "0.47 | G2" : "C2\n")).toContain(
      "S L3 0.225 + C L2 0.15 + D L1 0.05 + B L1 0.05 = 0.475, cut to 0.25 by G2",
    );
  });

  test("completion offers levels, the caps that fit, OWASP ids and paths", async () => {
    const { editor, audit } = await session(name);
    const after = async (report, scorecard) =>
      labels(await editor.at("completion", audit, name === "AUDIT.md" ? report : scorecard, "end"));
    expect((await after("- **S ", "level: ")).map((label) => label.replace("L", ""))).toEqual([
      "0",
      "1",
      "2",
      "3",
      "4",
      "SA",
    ]);
    expect((await after("**Cap:** G", "{ id: G")).slice(0, 4)).toEqual([
      "G1",
      "G2",
      "C2-SELFAPPROVE",
      "C2-POWERBYPASS",
    ]);
    expect(await after("(ASI", "[ASI")).toContain("ASI09");
    expect(await after("— [agent/to", "file: agent/to")).toEqual(["agent/tools.py"]);
  });

  test("the outline has the criteria and their ratings", async () => {
    const { editor, audit } = await session(name);
    const symbols = await editor.about("documentSymbol", audit);
    expect(symbols).toHaveLength(10);
    expect(symbols[1]).toMatchObject({
      name: "C2 Approval gates",
      detail: "0.25",
      children: [{ name: "C2 S L3" }, {}, {}, {}],
    });
  });

  test("export and preview are of the unsaved text", async () => {
    const { editor, audit } = await session(name);
    editor.type(audit, "Desk Agent", "Bench Agent");
    await editor.run("export", { audit }, /^summary/);
    expect(editor.shown[0].text).toMatch(/^Bench Agent\n/);
    expect(await editor.request("auditlens/preview", { uri: audit })).toMatch(
      /<svg[\s\S]*<h1>Defense-in-Depth Score: Bench Agent/,
    );
  });
});

test("completion offers the keys of the mapping that the cursor is in", async () => {
  const { editor, audit } = await session("audit.yaml");
  editor.type(audit, "        gap: Run them as a separate account.", "        ga");
  expect(labels(await editor.at("completion", audit, "        ga", "end"))).toEqual([
    "level",
    "status",
    "finding",
    "gap",
    "evidence",
    "review",
    "structural_absence",
  ]);
});

test("New Audit never overwrites", async () => {
  const { repo, editor } = await session();
  await editor.run("newAudit", {}, /Markdown/, "AUDIT.md");
  expect(editor.messages).toEqual([expect.stringContaining("already exists")]);
  expect(repo.git("status", "--porcelain")).toBe("");
});

test("code and paths are only text in a hover", async () => {
  const path = "[x](command:evil).py";
  const repo = demo("audit.yaml", { [path]: "```\n[y](command:evil)\n" });
  repo.edit("audit.yaml", "evidence:\n", `evidence:\n          - { file: "${path}", lines: 1-2 }\n`);
  const { editor, audit } = await session("audit.yaml", { repo });
  const html = (await import("markdown-it")).default().render((await editor.at("hover", audit, "[x]")).contents.value);
  expect(html.match(/href="\w+/g)).toEqual(['href="https']);
});

test("completion offers the states of a report's surface", async () => {
  const { editor, audit } = await session();
  expect(labels(await editor.at("completion", audit, "code execution ", "end"))).toEqual(["yes", "no", "opt-in"]);
});

test("completion writes a scorecard's no as text", async () => {
  const { editor, audit } = await session("audit.yaml");
  const { items } = await editor.at("completion", audit, "sub_agents: ", "end");
  expect(items.map(({ textEdit }) => textEdit.newText)).toEqual(['"yes"', '"no"', "opt_in"]);
});
