import { describe, expect, test } from "vitest";
import { auditlens } from "../support/cli";
import { demo, FORMATS } from "../support/repository";
import { session } from "../support/session";
import { until } from "../support/until";

const flat = (row) => [row, ...(row.children ?? []).flatMap(flat)];
const child = (row, ...ids) => ids.reduce((each, id) => each.children.find((one) => one.id === id), row);
const lines = (rows) => rows.map(({ label, description }) => `${label}: ${description}`);

async function treeOf({ editor, audit }) {
  await editor.run("recheck", {});
  return editor.request("auditlens/tree", { uri: audit });
}

describe.each(FORMATS)("%s", (name) => {
  test("a criterion's row has its short name and score, and only evidence gets a tick", async () => {
    const tree = await treeOf(await session(name));
    expect(child(tree, "C2")).toMatchObject({
      label: "C2 Approval gates 0.25",
      icon: "dashboard",
      colour: "charts.red",
    });
    expect(child(tree, "C2").tooltip).toContain("Confidence is");
    const ticked = flat(tree).filter(({ icon }) => icon === "pass");
    expect(new Set(ticked.map(({ context }) => context))).toEqual(new Set(["citation", "search"]));
  });

  test("two caps on one criterion have one cost, and each says what lifting it alone gains", async () => {
    const opened = await session(name);
    await opened.editor.run("addCap", { audit: opened.audit, criterion: "C2" }, /^C2-SELFAPPROVE/, "It approves.");
    const caps = child(await treeOf(opened), "caps");
    expect(caps.description).toBe("4");
    expect(lines(flat(caps.children[0]))).toEqual([
      "2 caps on C2: cost 0.225 together",
      expect.stringMatching(/^G2 on C2: \+0 if lifted alone/),
      expect.stringMatching(/^C2-SELFAPPROVE: \+0 if lifted alone/),
    ]);
  });

  test("marks are counted, listed when disputed or expired, and shown on their claims", async () => {
    const repo = demo(name);
    const mark = (...args) => expect(auditlens(repo.root, ["review", name, ...args, "--by", "Pat"]).status).toBe(0);
    mark("C1.S", "--confirm");
    mark("C2.S", "--confirm");
    mark("C7", "--confirm");
    mark("gap.1", "--dispute", "--comment", "It is gated.");
    const opened = await session(name, { repo });
    expect(child(await treeOf(opened), "progress").label).toMatch(/^3 of \d+ confirmed, 1 disputed$/);

    opened.editor.type(opened.audit, ...(name === "AUDIT.md" ? ["**S L3:**", "**S L2:**"] : ["level: 3", "level: 2"]));
    const tree = await treeOf(opened);
    const progress = child(tree, "progress");
    expect(progress).toMatchObject({ label: expect.stringMatching(/^2 of .*1 expired$/), command: "review" });
    expect(lines(progress.children)).toEqual([
      expect.stringMatching(/^C2 S L2: expired · the level was L3 and is now L2/),
      expect.stringMatching(/gap: disputed · It is gated\.$/),
    ]);
    expect(progress.children.map(({ target }) => target.claim)).toEqual(["C2.S", "gap.1"]);
    expect(child(tree, "C1", "S")).toMatchObject({
      icon: "verified-filled",
      description: expect.stringMatching(/^confirmed · /),
      tooltip: expect.stringContaining("Pat confirmed this on"),
    });
    expect(child(tree, "C1").description).toMatch(/^1\/4 confirmed/);
    expect(child(tree, "C2")).toMatchObject({ icon: "history", description: expect.stringMatching(/^1 expired/) });
    expect(child(tree, "C7").description).toBe("SA · confirmed");
    expect(child(tree, "gaps", "gap 1")).toMatchObject({
      icon: "thumbsdown",
      tooltip: expect.stringContaining("gated"),
    });
  });

  test("with the pin missing, the commit is named, its fetch can be copied, and nothing looks verified", async () => {
    const repo = demo(name);
    auditlens(repo.root, ["review", name, "C1.S", "--confirm", "--by", "Pat"]);
    const missing = "1234567".padEnd(40, "0");
    repo.write({ [name]: repo.read(name).replaceAll(repo.pin, missing) });
    const opened = await session(name, { repo });
    const tree = await treeOf(opened);
    const [row] = tree.children;
    expect(row.label).toBe("Commit 1234567 is missing");
    expect(tree.description).toMatch(/^unchecked/);
    const assuring = ["pass", "verified-filled", "shield", "dashboard", "arrow-right", "circle-small-filled"];
    expect(lines(flat(tree).filter(({ icon }) => assuring.includes(icon)))).toEqual([]);
    expect(child(tree, "progress").label).toMatch(/^0 of /);
    await until(() => opened.editor.summaries.get(opened.audit).unchecked === row.label);

    await opened.editor.run(row.children[0].command, row.children[0].target);
    expect(opened.editor.shown).toEqual([{ text: `git fetch origin ${missing}` }]);
  });

  test("the preview has the score beside the criterion's name", async () => {
    const { editor, audit } = await session(name);
    const html = await editor.request("auditlens/preview", { uri: audit });
    expect(html).toMatch(/Criterion<\/th>\s*<th>Score<\/th>\s*<th>S<\/th>/);
    expect(html).toMatch(/Approval gates<\/td>\s*<td><strong>0\.25<\/strong><\/td>\s*<td>L3</);
  });
});
