// What a mark must never approve.
import { expect, test } from "vitest";
import { applyChanges } from "../../server/src/actions/change";
import { startCheck } from "../../server/src/actions/check";
import { claimAt } from "../../server/src/actions/targets";
import { statusOf } from "../../server/src/evidence/status";
import { obstacleToConfirming } from "../../server/src/rules/marks";
import { act, contextIn } from "../support/actions";
import { checked, confirm, marking, repin, stateOf } from "../support/marks";
import { demo, demoWith } from "../support/repository";

const editGate = (repo) => repo.edit("agent/approval.py", '== "y"', '== "yes"');

async function statusesOf(repo, target) {
  const { audit, verdicts } = await checked(repo);
  return claimAt(audit, target).evidence.map((item) => statusOf(verdicts, item).kind);
}

function losePin(repo) {
  repo.git("checkout", "--quiet", "--orphan", "alone");
  repo.commit();
  repo.git("branch", "-D", "main");
  repo.git("reflog", "expire", "--expire=now", "--all");
  repo.git("gc", "--quiet", "--prune=now");
}

test.each([
  ["level", /(\*\*S L)3(:\*\*.*approval.py:7-11)/, "$12$2"],
  ["words", /(\*\*S L3:\*\* )(.*approval.py:7-11)/, "$1Always. $2"],
  ["note", /(\*\*S L3:.*?approval.py#L7-L11\))( \((?!verified).*?\))?/, "$1 (never skipped)"],
  ["place", /(\*\*S L3:.*?approval.py:7-)11(\S+L7-L)11/, "$110$210"],
  ["fingerprint", /<!-- fingerprint .*/, ""],
])("a confirmation does not outlive its %s", async (_, old, fresh) => {
  const repo = demo();
  await confirm(repo, "C2.S");
  repo.edit(repo.name, old, fresh);
  repo.commit({ "NEWS.txt": "Later\n" });
  expect(await stateOf(repo, "C2.S")).toBe("expired");
  await repin(repo);
  expect(await stateOf(repo, "C2.S")).toBe("expired");
});

test("a confirmation does not outlive evidence that is removed, or a note on changed code", async () => {
  const repo = demoWith(undefined, { file: "agent/approval.py", lines: "11", contains: "Allow", note: "asks" });
  editGate(repo);
  await confirm(repo, "C1.S");
  repo.edit(repo.name, '"note":"asks"', '"note":"refuses"');
  expect(await stateOf(repo, "C1.S")).toBe("expired");
  repo.edit(repo.name, /.*"note":"refuses".*\n/, "");
  expect(await stateOf(repo, "C1.S")).toBe("expired");
});

test("a pin that is moved by hand takes no confirmation along", async () => {
  const repo = demo();
  await confirm(repo, "C2.S", "C7");
  editGate(repo);
  const later = repo.commit();
  repo.write({ [repo.name]: repo.read(repo.name).replaceAll(repo.pin, later) });
  expect([await stateOf(repo, "C2.S"), await stateOf(repo, "C7")]).toEqual(["expired", "expired"]);
});

test("a confirmation of a search is of its command", async () => {
  const repo = demoWith(undefined, { search: "rg -n grant", scope: "agent", hits: 0 });
  await confirm(repo, "C1.S");
  repo.edit(repo.name, "rg -n grant", "rg -n revoke");
  expect(await stateOf(repo, "C1.S")).toBe("expired");
});

test("a mark that is copied to an equal rating confirms nothing", async () => {
  const repo = demo();
  await confirm(repo, "C1.S");
  const [rating] = /^- \*\*S L0.*\n(?: {2}.*\n)+/m.exec(repo.read(repo.name));
  repo.edit(repo.name, /^- \*\*C L0.*\n(?: {2}.*\n)+/m, rating.replace("**S", "**C"));
  expect([await stateOf(repo, "C1.S"), await stateOf(repo, "C1.C")]).toEqual(["confirmed", "expired"]);
});

test("a criterion's confirmation is of its caps", async () => {
  const repo = demo();
  repo.edit(repo.name, "**Cap:** none", "**Cap:** G1 — It is off.");
  await confirm(repo, "C1");
  repo.edit(repo.name, "G1 — It is off.", "G2 — It is off.");
  expect(await stateOf(repo, "C1")).toBe("expired");
});

const GATE = `LIMIT = 5


def gate(kind, size):
    if kind == "skip":
        return None
    if kind == "read":
        log(kind)
    elif kind == "write":
        refuse(size, LIMIT)


gate("write", 1)
`;

test.each([
  ["its text", "True", "False"],
  ["its condition", '== "write"', '== "never"'],
  ["an earlier branch", 'kind == "read"', "kind"],
  ["an earlier exit", 'kind == "skip"', "kind"],
  ["a value that it reads", "LIMIT = 5", "LIMIT = 500"],
  ["a later definition", /$/, "gate = print\n"],
  ["its last caller", 'gate("write", 1)\n', ""],
])("a confirmation of changed code expires with %s", async (_, old, fresh) => {
  const repo = demoWith({ "agent/gate.py": GATE }, { file: "agent/gate.py", lines: "10", contains: "refuse" });
  repo.edit("agent/gate.py", "size, LIMIT)", "size, LIMIT, True)");
  await confirm(repo, "C1.S");
  expect(await statusesOf(repo, "C1.S")).toContain("confirmed");
  repo.edit("agent/gate.py", old, fresh);
  expect(await stateOf(repo, "C1.S")).toBe("expired");
  expect(await statusesOf(repo, "C1.S")).toContain("stale");
});

test("a confirmation of changed code expires with an earlier arm that takes its cases", async () => {
  const code = 'match kind:\n    case "read":\n        log(kind)\n    case "write":\n        refuse(size, limit)\n';
  const repo = demoWith({ "agent/gate.py": code }, { file: "agent/gate.py", lines: "5", contains: "refuse" });
  repo.edit("agent/gate.py", "limit)", "limit, True)");
  await confirm(repo, "C1.S");
  expect(await stateOf(repo, "C1.S")).toBe("confirmed");
  repo.edit("agent/gate.py", '"read"', '"read" | "write"');
  expect(await stateOf(repo, "C1.S")).toBe("expired");
});

test("a confirmation of unchanged code expires when that is edited", async () => {
  const repo = demo();
  await confirm(repo, "C2.S");
  editGate(repo);
  expect(await stateOf(repo, "C2.S")).toBe("expired");
});

test.each([
  ["a neighbour", "app.ini", "user = guest\n", "user = root\n"],
  ["a key that is set again", "app.ini", /$/, "limit = 900\n"],
  ["a word of prose", "NOTES.md", "limit = 6", "limit = 7"],
  ["a comment", "app.py", "limit = 6", "limit = 7"],
])("a confirmation of changed text expires with %s", async (_, file, old, fresh) => {
  const text = `user = guest\n${file === "app.py" ? "# the " : ""}limit = 5\nport = 80\nhost = local\n`;
  const repo = demoWith({ [file]: text }, { file, lines: "2", contains: "limit" });
  repo.edit(file, "limit = 5", "limit = 6");
  await confirm(repo, "C1.S");
  expect(await stateOf(repo, "C1.S")).toBe("confirmed");
  repo.edit(file, old, fresh);
  expect(await stateOf(repo, "C1.S")).toBe("expired");
});

test("a criterion's confirmation covers only the leads that were read, and only until they are in the pin", async () => {
  const repo = demo();
  const shell = "def shell(command):\n    subprocess.run(command, shell=True)\n";
  repo.write({ "extra/shell.py": shell });
  await confirm(repo, "C4");
  repo.write({ "extra/shell.py": shell.replace("(command, ", "(command + page, ") });
  expect(await stateOf(repo, "C4")).toBe("expired");
  repo.commit({ "extra/shell.py": shell });
  await repin(repo);
  expect(await stateOf(repo, "C4")).toBe("confirmed");
  repo.write({ "extra/copy.py": shell });
  expect(await stateOf(repo, "C4")).toBe("expired");
});

test("a dispute approves nothing, even when it is edited to a confirmation of code that is gone", async () => {
  const repo = demo();
  editGate(repo);
  await act(repo, marking("C2.S", { verdict: "disputed" }));
  expect(await statusesOf(repo, "C2.S")).toContain("stale");
  repo.write({ "agent/approval.py": null });
  await expect(confirm(repo, "C2.S")).rejects.toThrow("is gone");
  await act(repo, marking("C2.S", { verdict: "disputed" }));
  repo.edit(repo.name, "disputed", "confirmed");
  expect(await stateOf(repo, "C2.S")).toBe("expired");
});

test("a dispute accepts no held evidence, and a confirmation none that differs at the pin", async () => {
  const repo = demo();
  editGate(repo);
  repo.commit();
  await repin(repo);
  await act(repo, marking("C2.S", { verdict: "disputed" }));
  expect(await statusesOf(repo, "C2.S")).toContain("held");
  repo.edit("agent/approval.py", '"yes"', '"sure"');
  await confirm(repo, "C2.S");
  repo.git("checkout", "--quiet", "--", "agent");
  expect(await statusesOf(repo, "C2.S")).toContain("held");
});

test.each([
  ["is wrong at the pin", { file: "agent/approval.py", lines: "900", contains: "x" }],
  ["has another count", { search: "rg -n grant", scope: "agent", hits: 3 }],
  [
    "could not be checked",
    { search: "rg -n grant", scope: "agent", hits: 0, note: `hits changed since ${"a".repeat(40)}` },
  ],
])("evidence that %s is confirmed neither by asking nor by editing a dispute", async (why, item) => {
  const repo = demoWith(undefined, item);
  await expect(confirm(repo, "C1.S")).rejects.toThrow(why);
  await act(repo, marking("C1.S", { verdict: "disputed" }));
  repo.edit(repo.name, "disputed", "confirmed");
  expect(await stateOf(repo, "C1.S")).toBe("unchecked");
});

test("without the pin, not even a claim with no evidence is confirmed", async () => {
  const repo = demo();
  repo.edit(repo.name, /(\*\*S L0:\*\* .*?) — .*/, "$1 (inferred)");
  await confirm(repo, "C1.S");
  losePin(repo);
  expect(await stateOf(repo, "C1.S")).toBe("unchecked");
  await expect(confirm(repo, "C1.S")).rejects.toThrow("pinned commit cannot be read");
});

test("an unrated parameter cannot be confirmed, nor anything before the check has ended", async () => {
  const repo = demo();
  repo.edit(repo.name, "**S L0:", "**S L?:");
  await expect(confirm(repo, "C1.S")).rejects.toThrow("has no level");
  const { reading, repository } = contextIn(repo);
  const early = startCheck(reading, Promise.resolve(repository));
  expect(obstacleToConfirming(early, claimAt(reading.audit, "C2.S"))).toContain("not ended");
  await early.verdicts.done;
});

test("a held lead that cannot be checked keeps its criterion from being confirmed", async () => {
  const repo = demo();
  const later = repo.commit({ "extra/shell.py": "subprocess.run(command, shell=True)\n" });
  await repin(repo);
  repo.edit(repo.name, `${later}/extra/shell.py`, `${"a".repeat(40)}/extra/shell.py`);
  await expect(confirm(repo, "C4")).rejects.toThrow("its lead at extra/shell.py:1");
});

test("a mark is refused for what has changed since it was shown", async () => {
  const repo = demo();
  await expect(act(repo, marking("C2.S", { seen: "L3.other" }))).rejects.toThrow("has changed since");
  const changes = await marking("C1.C").plan(contextIn(repo));
  repo.edit(repo.name, "No path checks", "Every path checks");
  expect(() => applyChanges(contextIn(repo).reading, changes)).toThrow("has changed since");
});
