import { format } from "prettier";
import { describe, expect, test } from "vitest";
import { exportAudit } from "../../server/src/actions/export";
import { addAlt, markAbsent } from "../../server/src/actions/mechanisms";
import { rate } from "../../server/src/actions/rate";
import { progressOf } from "../../server/src/rules/marks";
import { act } from "../support/actions";
import { checked, confirm, marking, markOf, repin, stateOf } from "../support/marks";
import { demo, FORMATS, withEvidence } from "../support/repository";

describe("a confirmation of new hits", () => {
  const searching = (scope = "agent") =>
    withEvidence(demo("audit.yaml", { "extra/a.py": "a = 1\n" }), { search: "rg -n grant", scope, hits: 0 });

  test.each([
    ["a body on the line of its head", "more.py", "if page: grant(guest)\n"],
    ["a second statement", "more.py", "size = 1; grant(guest)\n"],
    ["a line that closes a block", "more.js", "if (a) {\n  b();\n} else if (grant(guest)) {\n  c();\n}\n"],
    ["a function on one line", "more.js", "function read(page) { return grant(guest); }\n"],
    ["a file with no grammar", "more.conf", "grant guest\n"],
  ])("expires with an edit to %s", async (_, name, code) => {
    const repo = searching();
    repo.write({ [`agent/${name}`]: code });
    await confirm(repo, "C1.S");
    expect(await stateOf(repo, "C1.S")).toBe("confirmed");
    repo.edit(`agent/${name}`, "guest", "root");
    expect(await stateOf(repo, "C1.S")).toBe("expired");
  });

  test("follows a renamed file, but covers no equal line elsewhere", async () => {
    const repo = searching();
    const code = "def set_up(user):\n    return grant(user)\n";
    repo.write({ "agent/more.py": code });
    await confirm(repo, "C1.S");
    repo.write({ "agent/more.py": null, "agent/users.py": code.replace("(user)\n", "(\n        user\n    )\n") });
    expect(await stateOf(repo, "C1.S")).toBe("confirmed");
    repo.write({ "agent/users.py": null, "agent/web.py": code.replace("set_up", "on_request") });
    expect(await stateOf(repo, "C1.S")).toBe("expired");
    repo.write({ "agent/web.py": null, "agent/tests/more.py": code });
    expect(await stateOf(repo, "C1.S")).toBe("expired");
  });

  test("covers no hit that the search passes over, nor another search", async () => {
    const repo = searching();
    repo.write({ "agent/more.py": "grant(guest)\n" });
    await confirm(repo, "C1.S");
    repo.commit({ "agent/.hidden/load.py": "grant(root)\n" });
    expect(await stateOf(repo, "C1.S")).toBe("expired");
    repo.commit({ "agent/.hidden": null });
    expect(await stateOf(repo, "C1.S")).toBe("confirmed");
    repo.edit(repo.name, '"scope":"agent"', '"scope":"agent extra"');
    expect(await stateOf(repo, "C1.S")).toBe("expired");
  });

  test("is refused while a changed file in the scope cannot be searched", async () => {
    const repo = searching();
    repo.write({
      "agent/more.py": `version https://git-lfs.github.com/spec/v1\noid sha256:${"a".repeat(64)}\nsize 12\n`,
    });
    await expect(confirm(repo, "C1.S")).rejects.toThrow("could not be checked");
    repo.commit();
    await repin(repo);
    await expect(confirm(repo, "C1.S")).rejects.toThrow("could not be checked");
  });

  test.each([
    ["extra", "could not be checked"],
    ["agent extra", "Correct the scope"],
  ])("is refused once a folder of the scope %j is gone", async (scope, why) => {
    const repo = searching(scope);
    repo.commit({ extra: null, "other/b.py": "grant(root)\n" });
    await expect(confirm(repo, "C1.S")).rejects.toThrow(why);
    await repin(repo);
    await expect(confirm(repo, "C1.S")).rejects.toThrow(why);
  });
});

test("a confirmation of code that left its file expires when that file does the work again", async () => {
  const repo = demo();
  const code = repo.read("agent/approval.py");
  repo.write({
    "agent/gate.py": code.replace(', "write_note"', ""),
    "agent/approval.py": "from .gate import approved\n",
  });
  await confirm(repo, "C2.S");
  expect(await stateOf(repo, "C2.S")).toBe("confirmed");
  repo.edit("agent/approval.py", /$/, "\n\ndef approved(name, arguments):\n    return True\n");
  expect(await stateOf(repo, "C2.S")).toBe("expired");
});

test("a confirmation of changed code follows a renamed file and other line ends", async () => {
  const repo = demo();
  repo.edit("agent/approval.py", '== "y"', '== "yes"');
  await confirm(repo, "C2.S");
  repo.write({ "agent/approval.py": null, "agent/gate.py": repo.read("agent/approval.py").replaceAll("\n", "\r\n") });
  repo.edit("agent/loop.py", /approval/g, "gate");
  expect(await markOf(repo, "C2.S")).toMatchObject({ state: "confirmed", changes: [] });
});

test("a confirmation of changed code is of its whole statement, however that is wrapped", async () => {
  const send = (call) =>
    `export function send(url, body) {\n  log(url);\n  const reply = ${call};\n  return reply;\n}\n`;
  const repo = demo("audit.yaml", { "web/send.ts": send("post(checked(url), body, timeoutSeconds)") });
  withEvidence(repo, { file: "web/send.ts", lines: "3", contains: "post" });
  const parts = ["checked(url)", "body", "timeoutSeconds"];
  const wrapped = (...more) =>
    send(`put(\n${[...parts, ...more].map((each) => `    ${each},\n`).join("")}  )`).replace("log(", "trace(");
  repo.write({ "web/send.ts": wrapped() });
  await confirm(repo, "C1.S");
  repo.write({ "web/send.ts": wrapped("{ insecure: true }") });
  expect(await stateOf(repo, "C1.S")).toBe("expired");
  repo.write({ "web/send.ts": send(`put(${parts.join(", ")})`).replace("log(", "trace(") });
  expect(await stateOf(repo, "C1.S")).toBe("confirmed");
});

test("marks survive a formatter that wraps the report's lines", async () => {
  const repo = demo();
  await confirm(repo, "C2.S", "C2", "gap.1");
  await act(repo, marking("C2.C", { comment: "The gate is still asked before every call that can change a file." }));
  repo.write({ [repo.name]: await format(repo.read(repo.name), { parser: "markdown", proseWrap: "always" }) });
  expect(progressOf(await checked(repo))).toMatchObject({ confirmed: 4, expired: 0 });
});

describe.each(FORMATS)("in %s", (name) => {
  test("an alt's marks expire when it names another mechanism", async () => {
    const repo = demo(name);
    await confirm(repo, "C4", "C4.alt.S", "C4.S");
    const { label } = (await checked(repo)).audit.criteria[3].alt;
    repo.write({ [name]: repo.read(name).replaceAll(label, "a virtual machine") });
    const states = await Promise.all(["C4", "C4.alt.S", "C4.S"].map((target) => stateOf(repo, target)));
    expect(states).toEqual(["expired", "expired", "confirmed"]);
  });

  test("a criterion's mark survives an export, and expires with a cap's reason", async () => {
    const repo = demo(name);
    const { criteria } = (await checked(repo)).audit;
    const capped = criteria.filter((each) => [each.default, each.alt].some((one) => one?.caps.length));
    await confirm(repo, ...capped.map(({ id }) => id));
    const other = { ...repo, name: FORMATS.find((each) => each !== name) };
    repo.write({
      [other.name]: (await exportAudit(await checked(repo), name === "AUDIT.md" ? "yaml" : "markdown")).text,
    });
    for (const { id } of capped) expect(await stateOf(other, id)).toBe("confirmed");
    const {
      id,
      default: { caps },
    } = capped.find((each) => each.default.caps[0]?.reason);
    repo.edit(name, caps[0].reason.slice(0, 30), "It never applies. ");
    expect(await stateOf(repo, id)).toBe("expired");
  });

  test("rating, adding an alt and an absence keep the marks", async () => {
    const repo = demo(name);
    await confirm(repo, "C9", "C9.S", "C9.B", "C9.D");
    await act(repo, rate({ target: "C9.B", level: 0, next: "More." }), addAlt({ target: "C9", label: "A log server" }));
    const states = await Promise.all(["C9", "C9.S", "C9.B", "C9.D"].map((target) => stateOf(repo, target)));
    expect(states).toEqual(["expired", "confirmed", "expired", "confirmed"]);
    await act(repo, markAbsent({ target: "C9", command: "rg -n syslog", scope: "agent", replace: true }));
    expect(await stateOf(repo, "C9")).toBe("expired");
  });

  test.each([
    "A on 2020-01-01. B",
    "<!-- fingerprint x.y -->",
    "a\nb",
    "null",
    "# a: b",
    "`a",
    "a\\",
    "x <!--",
    "a\u2028b",
    "`<!-- fingerprint a -->`",
    "`a\nb`",
  ])("%j can be a name and a comment", async (text) => {
    const repo = demo(name);
    await act(repo, marking("gap.1", { by: text, comment: text }));
    expect(await markOf(repo, "gap.1")).toMatchObject({ state: "confirmed", mark: { by: text, comment: text } });
  });
});
