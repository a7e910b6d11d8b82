// `check --base` on a branch that edits the audit itself.
import { describe, expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { auditlens } from "../support/cli";
import { branch, editGate, GATE, gate, output, raise, runCommands, targets } from "../support/gate";
import { FORMATS, linkTo, withEvidence } from "../support/repository";

const SHELL = { "extra/shell.py": "subprocess.run(command, shell=True)\n" };
const mark = (repo, target, verdict) => auditlens(repo.root, ["review", repo.name, target, verdict]);
const typePin = (repo, commit) =>
  repo.write({
    [repo.name]: repo.read(repo.name).replace(RegExp(`(?<=blob/|Commit:.*|commit:.*)${repo.pin}`, "g"), commit),
  });

function expectToPassByItsCommands(repo, claims) {
  const result = gate(repo);
  expect({ status: result.status, claims: targets(result) }).toEqual({ status: 1, claims });
  runCommands(repo, result);
  expect(gate(repo)).toMatchObject({ problems: [], status: 0 });
}

describe.each(FORMATS)("in %s", (name) => {
  test("a dispute is not settled by deleting it", () => {
    const repo = branch(name, (main) => mark(main, "C2.S", "--dispute"));
    repo.git("checkout", "main~", "--", name);
    expectToPassByItsCommands(repo, ["C2.S"]);
    expect(output(repo, "markdown")).toContain("**It replaces a dispute:** disputed by Author");
  });

  test("evidence that was stale already is not reviewed by deleting it", () => {
    const repo = branch(name, (main) => editGate(withEvidence(main, { file: "agent/approval.py", lines: "8-11" })));
    repo.git("checkout", "main~", "--", name);
    expectToPassByItsCommands(repo, ["C1.S"]);
  });

  test("an old confirmation does not cover a lead that the pin was moved past", () => {
    const repo = branch(name, (main) => mark(main, "C4", "--confirm"));
    typePin(repo, repo.commit(SHELL));
    expectToPassByItsCommands(repo, ["C4"]);
  });

  test("a narrower subpath does not hide the change's own leads", () => {
    const repo = branch(name);
    repo.write(SHELL);
    if (name === "AUDIT.md") repo.edit(name, "desk-agent ·", "desk-agent (`agent`) ·");
    else repo.edit(name, "subpath: null", "subpath: agent");
    expectToPassByItsCommands(repo, ["C4"]);
  });

  test("an audit that moves and leaves a pointer behind is compared with its earlier self", () => {
    const repo = branch(name);
    raise(repo);
    repo.commit({ [`docs/${name}`]: repo.read(name), [name]: "# See docs\n" });
    expect(gate(repo).warnings).toContain("change-unlogged");
  });
});

test("a change that expires a confirmation names the command", () => {
  const repo = branch("AUDIT.md", (main) => {
    editGate(main);
    mark(main, "C2.S", "--confirm");
  });
  editGate(repo, "y");
  expectToPassByItsCommands(repo, ["C2.S"]);
});

test("a re-pin in the branch names the command for the evidence that it holds, and the summary shows the pin", () => {
  const repo = branch("AUDIT.md");
  editGate(repo);
  const head = repo.commit();
  auditlens(repo.root, ["repin", repo.name]);
  expectToPassByItsCommands(repo, ["C2.S"]);
  expect(output(repo, "markdown")).toContain(`moves the pin from ${repo.pin.slice(0, 7)} to ${head.slice(0, 7)}`);
});

test("the entry that is asked for is enough where the alt has the same level, and a wrong one is not", () => {
  const repo = branch("AUDIT.md");
  repo.edit(repo.name, "**D L0:** The container", "**D L1:** The container");
  const unlogged = () => gate(repo).problems.filter(({ code }) => code === "change-unlogged");
  const entry = unlogged()[0].message.split("with the reason: ")[1].replace("TODO", "It was read again.");
  repo.edit(repo.name, "- No changes.", entry.replace("L1", "L2"));
  expect(unlogged()).toMatchObject([{ message: expect.stringMatching(/^C4.D was L0 and is now L1.*L2/) }]);
  repo.edit(repo.name, entry.replace("L1", "L2"), entry);
  expect(unlogged()).toEqual([]);
});

test("a new audit answers for all its warnings, and the summary says that it is new", () => {
  const repo = branch("AUDIT.md", (main) => {
    editGate(main);
    main.write({ "AUDIT.md": null });
  });
  repo.git("checkout", "main~", "--", "AUDIT.md");
  expect(targets(gate(repo))).toEqual(["C2.S"]);
  expect(output(repo, "markdown")).toContain("This change adds the audit.");
});

test("annotations name files from the repository's root, wherever the check runs", () => {
  const repo = branch("AUDIT.md");
  editGate(repo);
  raise(repo);
  const { stdout } = auditlens(repo.path("agent"), ["check", "..", ...GATE, "--format", "github"]);
  expect(new Set(stdout.match(/(?<= file=)[^,]+/g))).toEqual(new Set(["agent/approval.py", "AUDIT.md"]));
});

test("evidence that could not be checked before fails a change to its files, and no other", () => {
  const repo = branch("AUDIT.md", (main) => {
    main.edit(main.name, `${main.pin}/agent/sandbox.py`, `${"f".repeat(40)}/agent/sandbox.py`);
    withEvidence(main, { search: "rg -n '('", scope: "agent", hits: 0 });
  });
  repo.write({ "NOTES.txt": "edited\n" });
  expect(gate(repo).status).toBe(0);
  repo.edit("agent/sandbox.py", /^/, "# A comment\n");
  expect(gate(repo).errors.map((code) => code.split("-")[0])).toEqual(["search", "citation"]);
});

test("an old error excuses no second one like it, and a pin that is no commit is never excused", () => {
  const miscounted = { search: "rg -n setuid", scope: "agent", hits: 9 };
  expect(
    gate(
      withEvidence(
        branch("AUDIT.md", (main) => withEvidence(main, miscounted)),
        miscounted,
      ),
    ).errors,
  ).toEqual(["search-count"]);
  const unpinned = branch("AUDIT.md", (main) => main.edit(main.name, `\`${main.pin}\``, "`main`"));
  expect(gate(unpinned).errors).toContain("pin-invalid");
});

test("an alt or an absence that comes or goes needs an entry in the log", () => {
  const repo = branch("audit.yaml");
  const card = parse(repo.read(repo.name));
  const [first, , , fourth, , , seventh] = card.criteria;
  delete fourth.alt;
  card.criteria[0] = { ...seventh, id: first.id };
  repo.write({ [repo.name]: stringify(card, { aliasDuplicateObjects: false }) });
  const unlogged = gate(repo).problems.filter(({ code }) => code === "change-unlogged");
  expect(unlogged.map(({ message }) => /^\S+ has changed \(\w+/.exec(message)?.[0])).toEqual([
    "C1 has changed (absence",
    "C4.alt has changed (alt",
  ]);
});

test("a change that deletes a claim's only evidence passes once that citation is out and the claim is confirmed", () => {
  const repo = branch("AUDIT.md", (main) =>
    main.edit(main.name, /\[agent\/tools.py:39\]\S+/, `[README.md:1](${linkTo(main.pin, "README.md", 1)})`),
  );
  repo.write({ "README.md": null });
  expect(gate(repo).affected).toMatchObject([{ target: "C3.D", command: null }]);
  repo.edit(repo.name, / — \[README.md:1\]\S+/, "");
  expect(gate(repo).warnings).toContain("evidence-missing");
  expectToPassByItsCommands(repo, ["C3.D"]);
});
