import { describe, expect, test } from "vitest";
import { addLaterCommit } from "../../scripts/demo-repository";
import { auditlens, checkJson } from "../support/cli";
import { textOf } from "../support/html";
import { demo, demoWith, FORMATS } from "../support/repository";

const report = (repo) => auditlens(repo.root, ["export", repo.name, "--to", "html"]).stdout;

describe.each(FORMATS)("%s", (name) => {
  test("the page has the score, each claim with its code, the marks, and the commit", () => {
    const repo = demo(name);
    auditlens(repo.root, ["review", name, "C1.S", "--confirm", "--by", "Reviewer"]);
    auditlens(repo.root, ["review", name, "C2.S", "--dispute", "--by", "Reviewer", "--comment", "Any answer passes."]);
    const html = report(repo);
    const text = textOf(html);
    expect(html).toContain('<svg class="defense-in-depth-score"');
    expect(text).toContain(`at commit ${repo.pin}`);
    expect(text).toMatch(
      /Citations✓ \d+ verified Searches✓ 7 verified Review1 of \d+ confirmed, 1 disputed \(Reviewer\)/,
    );
    expect(text).toMatch(/Each risky call is printed exactly.*Disputed by Reviewer.*Any answer passes.*def approved\(/);
    for (const target of ["C4.alt.S", "C7", "gap.3"]) expect(html).toContain(`id="claim-${target}"`);
    for (const [, target] of html.matchAll(/href="#([^"]+)"/g)) expect(html).toContain(`id="${target}"`);
    for (const heading of ["Rule of Two", "Improvements", "Limitations"]) expect(html).toContain(`<h2>${heading}</h2>`);
  });

  test("without its pin, the page shows no code and verifies nothing", () => {
    const repo = demo(name);
    auditlens(repo.root, ["review", name, "C1.S", "--confirm", "--by", "Reviewer"]);
    repo.write({ [name]: repo.read(name).replaceAll(repo.pin, "a".repeat(40)) });
    const html = report(repo);
    expect(textOf(html)).toContain("could not be read, so this report verifies no evidence");
    expect(html).not.toMatch(/badge good|mark confirmed|verified at|class="row/);
  });
});

test("the page loads nothing, and code and audit text stay text", () => {
  const markup = `</code></style><script>alert(1)</script><img src=x onerror="alert('1')">`;
  const repo = demoWith(
    { "a&b.py": `x = '${markup}'  # \u202Eadmin\u200B\n`, "plain.unknown": `${markup}\u001B\n` },
    { file: "a&b.py", lines: "1", note: markup },
    { file: "plain.unknown", lines: "1" },
    { search: "rg -n '<script>'", scope: "plain.unknown", hits: 1 },
  );
  repo.edit("audit.yaml", /^name: .*/m, `name: ${JSON.stringify(markup)}`);
  repo.edit("audit.yaml", /^repo_url: .*/m, "repo_url: javascript:alert(1)");
  auditlens(repo.root, ["review", "audit.yaml", "C1.S", "--dispute", "--by", markup, "--comment", markup]);
  const html = report(repo);
  expect(html).toContain(
    `http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline';`,
  );
  expect(html).not.toMatch(/<(script|img|link|iframe|button)|href="(?!#|https:)|@import|url\((?!#)/);
  expect(html).not.toMatch(/(?!\n)[\p{Cc}\p{Cf}]/u);
  expect(textOf(html)).toContain(`x = '${markup}'  # ⟨U+202E⟩admin⟨U+200B⟩`);
  expect(textOf(html)).toContain(`${markup}⟨U+001B⟩`);
  expect(textOf(html)).toContain(`Disputed by ${markup} on`);
});

test("changed evidence is marked as such, and uncommitted code is not shown", () => {
  const repo = demo();
  addLaterCommit(repo.root);
  repo.edit("agent/config.py", "\n", "\n# private remark\n");
  repo.write({ "agent/draft.py": "import importlib  # private remark\n" });
  const text = textOf(report(repo));
  expect(text).toMatch(/agent\/approval.py:4▲ valid at \w{7}, changed since.*?\{"run_command", "write_note"\}/);
  expect(text).not.toContain("private remark");
});

test("a committed report is no audit, no hit and no lead, but a page that only resembles one is searched", () => {
  const repo = demo();
  const before = checkJson(repo.root);
  const html = report(repo);
  repo.commit({ "agent/report.html": html });
  expect(checkJson(repo.root)).toEqual(before);

  repo.commit({ "agent/report.html": html.replace(/<meta http-equiv[^>]*>/, "") });
  expect(auditlens(repo.root, ["check"]).stdout).toContain("search-changed");
});

test("a setup step is shown with its code", () => {
  const repo = demo("audit.yaml");
  const step = {
    setup: "Turn the sandbox on.",
    how: "Set DESK_SANDBOX.",
    evidence: [{ file: "agent/config.py", lines: "16" }],
  };
  repo.edit("audit.yaml", /^criteria:/m, `safe_setup: ${JSON.stringify({ steps: [step] })}\ncriteria:`);
  expect(textOf(report(repo))).toMatch(/Safe setup.*Turn the sandbox on.*Set DESK_SANDBOX.*USE_SANDBOX = /);
});
