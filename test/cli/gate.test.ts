// `check --base`, as a job runs it on a branch.
import { describe, expect, test } from "vitest";
import { auditlens, checkJson } from "../support/cli";
import { branch, editGate, GATE, gate, output, raise, runCommands, targets } from "../support/gate";
import { demo, FORMATS } from "../support/repository";

describe.each(FORMATS)("in %s", (name) => {
  test("old warnings, old leads and moved code do not fail a change", () => {
    const repo = branch(name, (main) => {
      editGate(main);
      main.write({ "agent/more.py": "import pickle\nsubprocess.run(command, shell=True)\n" });
    });
    for (const file of ["approval", "tools", "more"]) repo.edit(`agent/${file}.py`, /^/, "import json\n");
    repo.commit();
    expect(checkJson(repo.root, ["--strict"]).status).toBe(1);
    expect(gate(repo)).toMatchObject({ status: 0, problems: [], leads: [], affected: [], review: { ratings: [] } });
  });

  test("what main did after the branch began is no part of the change", () => {
    const repo = branch(name);
    repo.git("checkout", "--quiet", "main");
    editGate(repo);
    repo.commit();
    repo.git("checkout", "--quiet", "change");
    expect(gate(repo)).toMatchObject({ status: 0, problems: [] });
  });

  test("a change to code, hits or leads that were stale already fails, until its commands are run", () => {
    const repo = branch(name, (main) => {
      editGate(main);
      main.write({ "agent/more.py": "import pickle\nsubprocess.run(first, shell=True)\n" });
    });
    editGate(repo, "");
    repo.edit("agent/more.py", "first", "second");
    repo.commit({ "agent/other.py": "import pickle as store\n" });
    const result = gate(repo);
    expect(result.status).toBe(1);
    expect(result.warnings).not.toContain("head-differs");
    expect(targets(result)).toEqual(["C2.S", "C4", "C7"]);
    expect(result.affected[2].reasons).toMatchObject([{ path: "agent/other.py", line: 1 }]);
    runCommands(repo, result);
    expect(gate(repo)).toMatchObject({ status: 0, pin: repo.pin });
    expect(output(repo, "markdown")).toMatch(
      /Confirmations that this change adds\*\*\n\n- \*\*C2.S\*\* Each risky.*\n.*by Author/,
    );
  });

  test("two branches that each confirm a rating merge by squash, and main passes before and after a re-pin", () => {
    const repo = branch(name);
    const changes = { change: editGate, other: () => repo.edit("agent/config.py", "MAX_STEPS = 25", "MAX_STEPS = 20") };
    for (const [each, edit] of Object.entries(changes)) {
      repo.git("checkout", "--quiet", "-B", each, "main");
      edit(repo);
      runCommands(repo, gate(repo));
      repo.commit();
    }
    repo.git("checkout", "--quiet", "main");
    for (const each of Object.keys(changes)) {
      repo.git("merge", "--quiet", "--squash", each);
      repo.commit();
      repo.git("branch", "-D", each);
    }
    expect(checkJson(repo.root, ["--strict"])).toMatchObject({ status: 0, pin: repo.pin });
    expect(auditlens(repo.root, ["repin", name]).stdout).toContain("0 items to review");
    expect(checkJson(repo.root, ["--strict"])).toMatchObject({ status: 0, progress: { expired: 0 } });
  });

  test("a level or a cap that changes needs an entry in the log, also in a renamed audit", () => {
    const repo = branch(name);
    raise(repo);
    repo.edit(name, /G2 — A .env file.*|caps:\n +- \{ id: G2.*/, name === "AUDIT.md" ? "none" : "caps: []");
    auditlens(repo.root, ["fix", name]);
    repo.commit({ [`docs/${name}`]: repo.read(name), [name]: null });
    const unlogged = gate(repo).problems.filter(({ code }) => code === "change-unlogged");
    expect(unlogged.map(({ message }) => message.split(". ")[0])).toEqual([
      "C2 has changed (cap removed: G2)",
      "C10.B was L1 and is now L2",
    ]);

    const entries = unlogged.map(({ message }) => message.split("with the reason: ")[1]);
    if (name === "AUDIT.md") repo.edit(`docs/${name}`, /(## Re-audit log\n)/, `$1${entries.join("\n")}\n`);
    else repo.edit(`docs/${name}`, /reaudit_log:.*(\n +.*)*/, `reaudit_log: [${entries}]`);
    expect(gate(repo).warnings).toEqual(["change-unlogged", "change-unlogged"]);
    const pasted = repo.read(`docs/${name}`);
    repo.write({ [`docs/${name}`]: pasted.replaceAll("TODO", "It was read again.") });
    expect(gate(repo).warnings).toEqual([]);
  });

  test("changed evidence does not pass by being taken out, or by a pin that is typed over", () => {
    const repo = branch(name);
    editGate(repo);
    const head = repo.commit({ "extra/shell.py": "subprocess.run(command, shell=True)\n" });
    const text = repo.read(name);
    repo.write({ [name]: text.replaceAll(repo.pin, head) });
    expect(targets(gate(repo)).sort()).toEqual(["C2.S", "C4"]);
    repo.write({
      [name]: text.replace(/approval.py(:|, lines: "?)7-11(.*)/, (all) =>
        all
          .replace("7-11", "7")
          .replace("#L7-L11", "#L7")
          .replace(/contains:.*}/, "contains: def }"),
      ),
    });
    expect(gate(repo).warnings).toContain("change-unreviewed");
    runCommands(repo, gate(repo));
    expect(gate(repo).status).toBe(0);
  });

  test("nor does evidence that was stale before, by a pin that is typed over", () => {
    const repo = branch(name, editGate);
    repo.write({ [name]: repo.read(name).replaceAll(repo.pin, repo.git("rev-parse", "HEAD").trim()) });
    expect(gate(repo)).toMatchObject({ status: 1, warnings: ["change-unreviewed"] });
    runCommands(repo, gate(repo));
    expect(gate(repo).status).toBe(0);
  });

  test("a new error fails and an old one does not, but a lost pin always does", () => {
    const miscount = (repo, pattern) => repo.edit(name, RegExp(`(${pattern}.*(?:→|hits:)) 0`), "$1 9");
    const repo = branch(name, (main) => miscount(main, "setuid"));
    expect(gate(repo).status).toBe(0);
    miscount(repo, "killpg");
    expect(gate(repo).problems).toMatchObject([{ code: "search-count" }]);
    const lost = branch(name, (main) => main.write({ [name]: main.read(name).replaceAll(main.pin, "f".repeat(40)) }));
    expect(gate(lost)).toMatchObject({ status: 1, errors: ["pin-unavailable"] });
  });
});

test("annotations and SARIF results lie on the changed source, and text stays text", () => {
  const repo = branch("AUDIT.md", (main) =>
    main.edit("AUDIT.md", "Each risky call", "Ask @all: 100% | `<b>` {0} each risky call"),
  );
  repo.edit("agent/approval.py", '"run_command", ', "");
  expect(output(repo, "github")).toMatch(
    /^::warning file=agent\/approval.py,line=4,title=C2 S L3 needs review; .*100%25.*auditlens review AUDIT.md C2.S --confirm%0A/,
  );
  const [run] = JSON.parse(output(repo, "sarif")).runs;
  expect(run.results[0].locations[0].physicalLocation).toEqual({
    artifactLocation: { uri: "agent/approval.py" },
    region: { startLine: 4 },
  });
  expect(run.results[0].message.text).toContain("{{0}}");
  for (const { fullDescription } of run.tool.driver.rules) expect(fullDescription.text).toMatch(/^\w.{20}/);
  expect(output(repo, "markdown")).toContain("Ask @\u200Ball: 100% \\| \\`\\<b\\>\\`");
});

test("a base that cannot be found is no pass", () => {
  const repo = branch("AUDIT.md");
  expect(auditlens(repo.root, ["check", "--base", "nowhere"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("nowhere"),
  });
  repo.git("checkout", "--quiet", "--orphan", "alone");
  repo.commit();
  expect(auditlens(repo.root, ["check", ...GATE])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("--unshallow"),
  });
});

test("a plain check folds the moved citations into one line unless asked", () => {
  const repo = demo();
  repo.edit("agent/tools.py", /^/, "import json\n");
  expect(auditlens(repo.root, ["check"]).stdout).toMatch(/^AUDIT.md: \d+ citations moved or reformatted/m);
  expect(auditlens(repo.root, ["check"]).stdout).not.toContain("[citation-moved]");
  expect(auditlens(repo.root, ["check", "--verbose"]).stdout).toContain("[citation-moved]");
});
