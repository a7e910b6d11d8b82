import { describe, expect, test } from "vitest";
import { addLaterCommit } from "../../scripts/demo-repository";
import { auditlens } from "../support/cli";
import { textOf } from "../support/html";
import { demo, FORMATS, linkTo, numbered, withEvidence } from "../support/repository";
import { session } from "../support/session";

async function reviewing(repo, options = {}) {
  const { editor, audit: uri } = await session(repo.name, { repo, ...options });
  const view = async (at, more = {}) => {
    const query = { at, onlyNeedsReview: false, decided: [], known: [], unfolded: {}, ...more };
    // The view does not wait long for a check, and a pull of diagnostics does.
    await editor.about("diagnostic", uri);
    return editor.request("auditlens/review", { uri, query });
  };
  const page = async (at, more) => (await view(at, more)).page;
  const send = (intent, by = "Reviewer") => editor.request("auditlens/intent", { uri, intent, by: by ?? undefined });
  const confirm = async (target) => send({ type: "confirm", target, seen: (await page(target)).seen });
  return { editor, uri, view, page, send, confirm };
}

const attribute = (html, name) => new RegExp(`data-${name}="([^"]+)"`).exec(html)[1];

function changedDemo(name = "AUDIT.md") {
  const repo = demo(name);
  addLaterCommit(repo.root);
  return repo;
}

function repinned(name = "AUDIT.md") {
  const repo = changedDemo(name);
  auditlens(repo.root, ["repin", name]);
  return repo;
}

describe.each(FORMATS)("%s", (name) => {
  test("a page has the claim, this level and the next, and the cited code with lines around it", async () => {
    const { page } = await reviewing(demo(name));
    const { html, previous, next } = await page("C2.S");
    expect(textOf(html)).toContain("Each risky call is printed exactly");
    expect(textOf(html)).toContain("This level Each call is approved as it will run");
    expect(textOf(html)).toContain("Next level As L3, with rules over parsed arguments");
    expect(html).toContain('<span class="t-keyword">def</span>');
    expect(html.match(/class="row cited"/g)).toHaveLength(5);
    expect(textOf(html)).toContain("NEEDS_APPROVAL = {");
    expect([previous, next]).toEqual(["C1.B", "C2.C"]);

    const firstLine = "Asks the user before a risky call";
    expect(html).not.toContain(firstLine);
    expect((await page("C2.S", { unfolded: { [attribute(html, "fold")]: 15 } })).html).toContain(firstLine);
  });

  test("a mark is one edit, and the review goes on with the claims that have none", async () => {
    const { editor, view, page, send, confirm } = await reviewing(demo(name));
    expect(await confirm("C1.S")).toEqual({ kind: "done" });
    await send({ type: "dispute", target: "C1.D", seen: (await page("C1.D")).seen, comment: "There is a <b> mode." });
    expect(editor.edits).toHaveLength(2);

    const { page: first, waiting, overview } = await view(undefined, { decided: ["C2.S"] });
    expect([first.target, ...waiting.slice(0, 2)]).toEqual(["C1.C", "C1.B", "C2.C"]);
    expect(textOf(overview)).toMatch(/1 of \d+ confirmed, 1 disputed/);
    expect(textOf((await page("C1.D")).html)).toMatch(/Disputed by Reviewer on .*There is a <b> mode\./);
    await send({ type: "unmark", target: "C1.S" });
    expect((await page()).target).toBe("C1.S");
  });

  test("lines that two ratings cite are accepted once, in one edit", async () => {
    const { editor, page, send } = await reviewing(repinned(name));
    const { html } = await page("C5.S");
    expect(textOf(html)).toContain("Also accepts it for C2 C L2");
    const intent = { type: "accept", target: "C5.S", evidence: attribute(html, "evidence"), choice: 0 };
    expect(await send(intent)).toEqual({ kind: "done" });
    expect(editor.edits).toHaveLength(1);
    expect((await page("C5.S")).needsReview).toBe(false);
    expect((await page("C2.C")).html).toContain('"citation agent/approval.py:4: verified at');
    expect((await page("C2.S")).needsReview).toBe(true);
    expect((await send(intent)).message).toContain("has changed since it was shown");
  });

  test("held evidence is removed from one rating only", async () => {
    const { page, send } = await reviewing(repinned(name));
    await send({ type: "remove", target: "C5.S", evidence: attribute((await page("C5.S")).html, "evidence") });
    expect((await page("C5.S")).html).toContain("No evidence is cited");
    expect((await page("C2.C")).html).toContain('"citation agent/approval.py:4: awaits review');
  });
});

test("stale evidence comes with its diff, its reason and the code of its cause", async () => {
  const { view, page } = await reviewing(changedDemo());
  const edited = (await page("C5.S")).html;
  expect(textOf(edited)).toMatch(
    /−NEEDS_APPROVAL = \{"run_command", "write_note"\}.*\+NEEDS_APPROVAL = \{"run_command"\}/,
  );
  expect(/<mark>.*<\/mark>/.exec(edited)[0]).not.toContain("run_command");
  expect(textOf((await page("C3.D")).html)).toMatch(/TOOLS is changed at line 45.*The cause: agent\/tools.py:45 now/);

  const { page: first, waiting } = await view(undefined, { onlyNeedsReview: true });
  expect(first.target).toBe("C7");
  expect(textOf(first.html)).toMatch(/Plugin loaders.*2 new and 0 gone.*\+agent\/tools.py:2import importlib/);
  expect(waiting).toContain("C2.C");
  expect(waiting).not.toContain("C1.S");
});

test("a confirmation is refused if the claim or its code is not what was shown", async () => {
  const repo = demo();
  const { editor, uri, page, send } = await reviewing(repo);
  const [worded, cited] = [await page("C1.S"), await page("C5.S")];
  editor.type(uri, "with nothing dropped", "with everything dropped");
  editor.type(editor.open(repo.path("agent/approval.py")), ', "write_note"', "");
  for (const { target, seen } of [worded, cited])
    expect((await send({ type: "confirm", target, seen })).message).toContain("has changed since it was shown");
  expect((await send({ type: "confirm", target: "C1.C" })).kind).toBe("refused");
  expect(editor.edits).toEqual([]);
});

test("evidence that was shown before a re-pin is not accepted after it", async () => {
  const repo = repinned();
  const { editor, uri, page, send } = await reviewing(repo);
  const evidence = attribute((await page("C5.S")).html, "evidence");
  const pin = repo.git("rev-parse", "HEAD");
  repo.edit("agent/approval.py", '{"run_command"}', '{"run_commands"}');
  editor.type(uri, `\`${pin}\``, `\`${repo.commit()}\``);
  expect((await send({ type: "accept", target: "C5.S", evidence, choice: 0 })).kind).toBe("refused");
  expect(editor.edits).toEqual([]);
});

test("hits under a structural absence are accepted only after the question, and never along with others", async () => {
  const repo = withEvidence(demo(), { search: "rg -n -i 'importlib|plugin|pickle'", scope: "agent", hits: 0 });
  addLaterCommit(repo.root);
  auditlens(repo.root, ["repin", "AUDIT.md"]);
  const { editor, page, send } = await reviewing(repo);
  const evidence = attribute((await page("C1.S")).html, "evidence");
  await send({ type: "accept", target: "C1.S", evidence, choice: 0 });
  expect((await page("C1.S")).needsReview).toBe(false);
  expect((await page("C7")).html).toMatch(/aria-label="search [^"]*: awaits review/);

  await send({ type: "accept", target: "C7", evidence, choice: 0 });
  expect(editor.prompts.at(-1).title).toContain("Does C7 SA still hold");
  expect(editor.edits).toHaveLength(1);
});

test("without its pin, nothing looks verified or can be confirmed", async () => {
  const repo = demo();
  repo.write({ "AUDIT.md": repo.read("AUDIT.md").replaceAll(repo.pin, "a".repeat(40)) });
  const { view, confirm } = await reviewing(repo);
  const { page, overview } = await view("C10.S");
  expect(textOf(overview)).toContain(`git fetch origin ${"a".repeat(40)}`);
  expect(page.html).not.toMatch(/verified|badge good|row cited/);
  expect(page.html.match(/Unchecked: these are the working tree/g).length).toBeGreaterThan(1);
  expect(page.actions).toContain('aria-disabled="true"');
  expect((await confirm("C10.S")).kind).toBe("refused");
});

test("only lines that the page shows are opened", async () => {
  const { page, send } = await reviewing(demo());
  const spot = attribute((await page("C2.S")).html, "spot");
  const { uri, lines } = await send({ type: "open", target: "C2.S", spot, unfolded: {} });
  expect([uri.split("/").at(-1), lines]).toEqual(["approval.py", { start: 7, end: 11 }]);
  expect((await send({ type: "open", target: "C1.S", spot, unfolded: {} })).kind).toBe("refused");
});

test("a very long citation says how many of its lines are not shown", async () => {
  const repo = withEvidence(demo("AUDIT.md", { "long.py": numbered(900) }), { file: "long.py", lines: "10-809" });
  const { page } = await reviewing(repo);
  expect((await page("C1.S")).html).toContain("500 more cited lines");
});

test("a mention outside every claim is in the queue once it changes", async () => {
  const repo = demo();
  repo.edit("AUDIT.md", "(agent/tools.py:22)", `([agent/approval.py:4](${linkTo(repo.pin, "agent/approval.py", 4)}))`);
  addLaterCommit(repo.root);
  const { view, page } = await reviewing(repo);
  expect((await view(undefined, { onlyNeedsReview: true })).waiting).toContain("prose");
  expect(await page("prose")).toMatchObject({ seen: expect.any(String), needsReview: true });
});

test("the command opens the view at a rating that was clicked", async () => {
  const { editor, uri } = await reviewing(changedDemo());
  const opened = [];
  editor.connection.onRequest("auditlens/showReview", (params) => void opened.push(params));
  const rows = (node) => [node, ...(node.children ?? []).flatMap(rows)];
  const clickable = rows(await editor.request("auditlens/tree", { uri })).filter(({ command }) => command === "review");
  for (const { target } of clickable) await editor.run("review", target);
  expect(opened).toContainEqual({ uri, at: "C4.alt.S", onlyNeedsReview: false });
  expect(opened).toContainEqual({ uri, at: "C2.C", onlyNeedsReview: true });
  expect(opened).toContainEqual({ uri, at: "gap.2", onlyNeedsReview: false });
  expect(opened).toContainEqual({ uri, at: "C7", onlyNeedsReview: false });
});

test("code that is gone is shown as it was, and cannot be confirmed", async () => {
  const repo = demo();
  repo.write({ "agent/journal.py": null });
  const { page, confirm } = await reviewing(repo);
  const { html, obstacle } = await page("C9.S");
  expect(textOf(html)).toMatch(/deleted with their file.*As it was: agent\/journal.py:12-16 at/);
  expect(html.match(/class="row removed"/g)).toHaveLength(5);
  expect(obstacle).toContain("is gone");
  expect((await confirm("C9.S")).kind).toBe("refused");
});

test("held lines that were edited again are shown both at the pin and as they are", async () => {
  const repo = repinned();
  repo.edit("agent/approval.py", '{"run_command"}', '{"run_commands"}');
  const { page } = await reviewing(repo);
  expect(textOf((await page("C5.S")).html)).toMatch(
    /\+NEEDS_APPROVAL = \{"run_command"\}.*as it is now.*"run_commands"/,
  );
});

test("a held lead is shown in its code, and can be accepted", async () => {
  const { page, send } = await reviewing(repinned());
  const { html } = await page("C4");
  expect(textOf(html)).toMatch(/Subprocesses.*def run\(cmd\).*shell=True/);
  await send({ type: "accept", target: "C4", evidence: attribute(html, "evidence"), choice: 0 });
  expect((await page("C4")).needsReview).toBe(false);
});
