import { describe, expect, test } from "vitest";
import { auditlens, checkJson } from "../support/cli";
import { demo, FORMATS, withEvidence } from "../support/repository";

const review = (repo, target, ...flags) =>
  auditlens(repo.root, ["review", repo.name, target, "--by", "Reviewer", ...flags]);
function confirm(repo, ...targets) {
  for (const target of targets) expect(review(repo, target, "--confirm")).toMatchObject({ status: 0, stderr: "" });
}
const marksOf = ({ ratings, claims }) =>
  Object.fromEntries([...ratings, ...claims].flatMap(({ target, review }) => (review ? [[target, review]] : [])));
const states = (result) =>
  Object.fromEntries(Object.entries(marksOf(result)).map(([target, { state }]) => [target, state]));
const check = (repo) => checkJson(repo.root, [repo.name, "--strict"]);
const repin = (repo) => auditlens(repo.root, ["repin", repo.name]).stdout;
const editGate = (repo) => repo.edit("agent/approval.py", '== "y"', 'in ("y", "yes")');
const skipSteps = (repo) => repo.edit("agent/config.py", "MAX_STEPS = 25", "MAX_STEPS = 30");

describe.each(FORMATS)("in %s", (name) => {
  test("each kind of claim takes a mark, which reads back and changes nothing else", () => {
    const repo = demo(name);
    const [text, before] = [repo.read(name), check(repo)];
    const targets = ["C2.S", "C4.alt.S", "C4", "C7", "gap.2"];
    confirm(repo, ...targets);
    const comment = "No: see <b>agent/nowhere.py:999</b> | `a` --> [x](command:y)\n- **S L4:** and # more";
    expect(review(repo, "c2.c", "--dispute", "--comment", comment).stdout).toContain("5 of 45 confirmed, 1 disputed");

    const after = check(repo);
    expect(states(after)).toEqual({
      ...Object.fromEntries(targets.map((each) => [each, "confirmed"])),
      "C2.C": "disputed",
    });
    expect(marksOf(after)["C2.C"]).toMatchObject({ by: "Reviewer", comment });
    expect(after).toMatchObject({ score: before.score, errors: [], warnings: ["review-disputed"], pin: repo.pin });
    expect(after.ratings[0]).toMatchObject({ target: "C1.S", level: 0, review: null });

    for (const target of [...targets, "C2.C"]) review(repo, target, "--confirm");
    for (const target of [...targets, "C2.C"]) auditlens(repo.root, ["review", name, target, "--clear"]);
    expect(repo.read(name)).toBe(text);
  });

  test("marks on neighbouring claims merge without a conflict", () => {
    const repo = demo(name);
    const [ours, theirs] = [
      ["C2.S", "C2.D", "C3.B", "C4", "C4.alt.C", "gap.1", "gap.3"],
      ["C2.C", "C2.B", "C2", "C3", "C4.S", "C4.alt.B", "gap.2"],
    ];
    repo.git("checkout", "--quiet", "-b", "theirs");
    confirm(repo, ...theirs);
    repo.commit();
    repo.git("checkout", "--quiet", "main");
    confirm(repo, ...ours);
    repo.commit();
    repo.git("merge", "--quiet", "--no-edit", "theirs");
    expect(check(repo)).toMatchObject({ status: 0, progress: { confirmed: 14 } });
  });

  test("a mark expires with its claim, level, evidence or context, and says which", () => {
    const repo = demo(name);
    confirm(repo, "C1.S", "C1.C", "C2.S", "C2.C", "C2", "C10.S", "C10.B", "C7", "C9.S");
    editGate(repo);
    skipSteps(repo);
    repo.write({ "agent/more.py": "import pickle\n" });
    repo.edit(name, "No path checks who may do what.", "Every path checks who may do what.");
    repo.edit(name, /(\*\*B L|level: )1(:\*\*|\n.*\n.*finding:) A background/, "$12$2 A background");
    repo.edit(name, /(; \[agent\/loop.py:21-25\]\(\S+\)|\n.*file: agent\/loop.py, lines: "?21-25.*)/, "");
    withEvidence(repo, { file: "agent/loop.py", lines: "2", contains: "sys" });
    const result = check(repo);
    const said = Object.entries(marksOf(result)).map(([target, { state, changes }]) => [
      target,
      changes.join() || state,
    ]);
    expect(Object.fromEntries(said)).toEqual({
      "C1.S": "agent/loop.py:2 is not the evidence that was read",
      "C1.C": "the claim was edited",
      C2: "confirmed",
      "C2.S": "agent/approval.py:7-11 has changed (The cited lines were edited)",
      "C2.C": "some of its evidence was removed",
      C7: expect.stringContaining("has changed (0 hits at the pin, 1 now)"),
      "C9.S": "confirmed",
      "C10.S": expect.stringContaining("MAX_STEPS was 25 and is now 30"),
      "C10.B": "the level was L1 and is now L2",
    });
    expect(result.warnings.filter((code) => code === "review-expired")).toHaveLength(7);
  });

  test("moved and reformatted code, a re-pin and an export leave marks valid", () => {
    const repo = demo(name);
    confirm(repo, "C2.S", "C6", "C10.S", "gap.2");
    repo.edit("agent/approval.py", 'input("Allow? [y/N] ")', "input(\n        'Allow? [y/N] '\n    )");
    repo.edit("agent/tools.py", /^/, "# One\n# Two\n");
    repo.commit();
    expect(check(repo).progress).toMatchObject({ confirmed: 4, expired: 0 });
    expect(repin(repo)).toContain("0 items to review");
    expect(check(repo)).toMatchObject({ status: 0, progress: { confirmed: 4 } });
    const other = FORMATS.find((each) => each !== name);
    auditlens(repo.root, ["export", name, "--to", other.endsWith("md") ? "markdown" : "yaml", "-o", other]);
    expect(check({ ...repo, name: other }).progress).toMatchObject({ confirmed: 4, expired: 0 });
  });

  test("a confirmation of changed evidence ends its review, and a re-pin carries it", () => {
    const repo = demo(name);
    editGate(repo);
    skipSteps(repo);
    repo.edit("agent/loop.py", "timeout=90", "timeout=60");
    const waiting = (result) => result.review.ratings.map(({ label }) => label).sort();
    const labels = waiting(check(repo));
    expect(review(repo, "C2.S", "--confirm").stdout).toContain("This covers the change to agent/approval.py:7-11");
    confirm(repo, "C10.S");
    const others = labels.filter((label) => !/^C(2|10) S/.test(label));
    expect(others).toHaveLength(labels.length - 2);
    expect(waiting(check(repo))).toEqual(others);
    expect(check(repo).pin).toBe(repo.pin);

    repo.edit("agent/approval.py", 'in ("y", "yes")', "in (\n        'y',\n        'yes',\n    )");
    repo.edit("agent/loop.py", ", timeout=60", ",\n        timeout=60");
    repo.edit("agent/loop.py", /^/, "# One\n");
    repo.commit();
    expect(states(check(repo))).toEqual({ "C2.S": "confirmed", "C10.S": "confirmed" });
    expect(repin(repo)).not.toMatch(/C(2|10) S L/);
    expect(states(check(repo))).toEqual({ "C2.S": "confirmed", "C10.S": "confirmed" });
    expect(waiting(check(repo))).toEqual(others);
  });

  test.each([
    ["its text", "agent/approval.py", '"yes"', '""'],
    ["its context", "agent/approval.py", /$/, "approved = print\n"],
    ["its last caller", "agent/loop.py", "approval.approved(name, arguments)", "True"],
  ])("a confirmation of changed code does not cover a later change to %s", (_, file, old, fresh) => {
    const repo = demo(name);
    editGate(repo);
    confirm(repo, "C2.S");
    repo.edit(file, old, fresh);
    repo.commit();
    expect(states(check(repo))).toEqual({ "C2.S": "expired" });
    expect(repin(repo)).toContain("C2 S L3: agent/approval.py:7-11");
    expect(states(check(repo))).toEqual({ "C2.S": "expired" });
  });

  test("a confirmation of other hits does not cover a further hit", () => {
    const repo = demo(name);
    repo.write({ "agent/more.py": "import pickle\n" });
    confirm(repo, "C7");
    expect(check(repo).warnings).not.toContain("search-changed");
    repo.write({ "agent/more.py": "import pickle\npickle.loads(page)\n" });
    expect(check(repo).warnings).toEqual(expect.arrayContaining(["search-changed", "review-expired"]));
  });

  test("nor one that the search passes over", () => {
    const repo = demo(name);
    repo.write({ "agent/more.py": "import pickle\n" });
    confirm(repo, "C7");
    repo.commit({ "agent/.hidden/load.py": "pickle.loads(page)\n" });
    expect(states(check(repo))).toEqual({ C7: "expired" });
  });

  test("a criterion's confirmation covers the new leads that were read, and no others", () => {
    const repo = demo(name);
    const shell = "def shell(command):\n    subprocess.run(command, shell=True)\n";
    repo.write({ "extra/shell.py": shell });
    confirm(repo, "C4.S");
    expect(check(repo).leads).toMatchObject([{ criterion: "C4", line: 2 }]);
    confirm(repo, "C4");
    repo.commit({ "extra/shell.py": shell.replace("(command, ", "(\n        command,\n        ") });
    expect(check(repo)).toMatchObject({ status: 0, leads: [] });
    expect(repin(repo)).not.toContain("shell.py");
    expect(check(repo)).toMatchObject({ status: 0, progress: { confirmed: 2 } });

    repo.commit({ "extra/copy.py": shell });
    expect(check(repo)).toMatchObject({ leads: [{ path: "extra/copy.py" }], progress: { expired: 1 } });
    repin(repo);
    expect(check(repo).errors).toEqual(["lead-awaiting-review"]);
    confirm(repo, "C4");
    expect(check(repo)).toMatchObject({ status: 0, progress: { confirmed: 2 } });
  });

  test("the mentions outside all claims are confirmed as the prose", () => {
    const repo = demo(name);
    const text = repo.read(name);
    const [{ path, start }] = check(repo)
      .citations.filter(({ kind }) => kind === "mention")
      .slice(-1);
    repo.write({
      [path]: repo
        .read(path)
        .split("\n")
        .with(start - 1, repo.read(path).split("\n")[start - 1].replace(/\)?$/, " or 1$&"))
        .join("\n"),
    });
    const waiting = () => check(repo).review.ratings.map(({ label }) => label);
    expect(waiting()).toContain("Mentions in prose");
    confirm(repo, "prose");
    expect(waiting()).not.toContain("Mentions in prose");
    expect(check(repo)).toMatchObject({ errors: [], progress: { confirmed: 1 } });
    auditlens(repo.root, ["review", name, "prose", "--clear"]);
    expect(repo.read(name)).toBe(text);
  });

  test("a dispute approves nothing", () => {
    const repo = demo(name);
    editGate(repo);
    repo.commit();
    review(repo, "C2.S", "--dispute");
    expect(check(repo).warnings).toEqual(expect.arrayContaining(["citation-changed", "review-disputed"]));
    expect(repin(repo)).toContain("C2 S L3: agent/approval.py:7-11");
    expect(states(check(repo))).toEqual({ "C2.S": "disputed" });
  });

  test("to confirm held evidence is to accept it", () => {
    const repo = demo(name);
    editGate(repo);
    repo.commit();
    repin(repo);
    confirm(repo, "C2.S");
    expect(check(repo).citations.find(({ supports }) => supports === "C2.S")).toMatchObject({
      atPin: "valid",
      now: "same",
    });
  });

  test("evidence that is gone or unchecked cannot be confirmed, even by editing a dispute", () => {
    const repo = demo(name);
    confirm(repo, "C10.S");
    repo.write({ "agent/approval.py": null });
    const text = repo.read(name);
    expect(review(repo, "C2.S", "--confirm")).toMatchObject({ status: 2, stderr: expect.stringContaining("is gone") });
    expect(repo.read(name)).toBe(text);
    review(repo, "C2.S", "--dispute");
    repo.edit(name, "disputed", "confirmed");
    expect(states(check(repo))["C2.S"]).toBe("expired");

    repo.git("checkout", "--quiet", "--", "agent");
    repo.git("checkout", "--quiet", "--orphan", "alone");
    repo.commit();
    repo.git("branch", "-D", "main");
    repo.git("reflog", "expire", "--expire=now", "--all");
    repo.git("gc", "--quiet", "--prune=now");
    expect(states(check(repo))["C10.S"]).toBe("unchecked");
    expect(review(repo, "C1.S", "--confirm").status).toBe(2);
  });

  test("a confirmation that was typed by hand approves nothing", () => {
    const repo = demo(name);
    editGate(repo);
    confirm(repo, "C2.S");
    repo.edit(name, /<!-- fingerprint.*|\n +fingerprint:.*/, "");
    expect(check(repo).warnings).toEqual(expect.arrayContaining(["citation-changed", "review-expired"]));
  });

  test("a setup step takes a mark", () => {
    const repo = demo(name);
    const step = "Use the box | Pass --box. | Isolation (C4)";
    const item =
      "    - setup: Use the box\n      how: Pass --box.\n      gives_you: Isolation\n      criterion: C4\n      source: operator\n";
    if (name === "AUDIT.md")
      repo.edit(
        name,
        "## Critical gaps",
        `## Safest setup\n\nRun it so.\n\n| Setup | How | What it gives you |\n|---|---|---|\n${`| ${step} |\n`.repeat(3)}\n## Critical gaps`,
      );
    else repo.edit(name, /^criteria:/m, `safe_setup:\n  intro: Run it so.\n  steps:\n${item.repeat(3)}criteria:`);
    confirm(repo, "step.1");
    review(repo, "step.3", "--dispute", "--comment", "a | b");
    const result = check(repo);
    expect(states(result)).toEqual({ "step.1": "confirmed", "step.3": "disputed" });
    expect(marksOf(result)["step.3"].comment).toBe("a | b");
    expect(result.errors).toEqual([]);
  });

  test("SafetyCard's JSON reports the marks that it leaves out, and takes none", () => {
    const repo = demo(name);
    confirm(repo, "C2.S");
    expect(auditlens(repo.root, ["export", name, "--to", "json", "-o", "card.json"]).stderr).toContain(
      "1 review mark left out",
    );
    expect(repo.read("card.json")).not.toContain("Reviewer");
    expect(review({ ...repo, name: "card.json" }, "C2.S", "--confirm")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("YAML"),
    });
  });
});

test("the reviewer is git's user, and a mark needs one", () => {
  const repo = demo();
  const env = { HOME: repo.root, XDG_CONFIG_HOME: repo.root, GIT_CONFIG_NOSYSTEM: "1" };
  const run = (...flags) => auditlens(repo.root, ["review", repo.name, ...flags], env);
  expect(run("C2.S", "--confirm")).toMatchObject({ status: 2, stderr: expect.stringContaining("user.name") });
  repo.git("config", "user.name", "The Auditor");
  expect(run("C2.S", "--confirm").stdout).toContain("confirmed by The Auditor");
  for (const flags of [["C2.S"], ["C2.S", "--confirm", "--dispute"], ["C11.S", "--confirm"], ["gap.9", "--confirm"]])
    expect(run(...flags).status).toBe(2);
});
