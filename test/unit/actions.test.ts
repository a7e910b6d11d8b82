import { describe, expect, test } from "vitest";
import { addLaterCommit } from "../../scripts/demo-repository";
import { accept, removeEvidence } from "../../server/src/actions/accept";
import { addCap, removeCap } from "../../server/src/actions/caps";
import { applyChanges } from "../../server/src/actions/change";
import { cite } from "../../server/src/actions/cite";
import { logChange } from "../../server/src/actions/log";
import { addAlt, markAbsent, markPresent } from "../../server/src/actions/mechanisms";
import { rate } from "../../server/src/actions/rate";
import { planRepin } from "../../server/src/actions/repin";
import { recordSearch } from "../../server/src/actions/search";
import { insert } from "../../server/src/audit/text";
import { readAudit } from "../../server/src/formats/read";
import { act, contextIn } from "../support/actions";
import { SAMPLES } from "../support/audit";
import { checkJson } from "../support/cli";
import { demo, FORMATS } from "../support/repository";

describe.each(FORMATS)("in %s", (name) => {
  test("each action is addressed by its target, and the audit still checks", async () => {
    const repo = demo(name);
    const { criteria, critical_findings, reaudit_log } = await act(
      repo,
      cite({ target: "c4.alt.s", place: "agent/tools.py:27-28", note: "the switch" }),
      cite({ target: "gap.2", place: "agent/tools.py:26" }),
      recordSearch({ target: "C9.B", command: "rg -n fsync" }),
      rate({ target: "C9.B", level: "SA" }),
      logChange({ target: "C9.B", from: 2, reason: "Nothing to sync." }),
      addCap({ target: "C3", cap: "g1", reason: "It is off." }),
      removeCap({ target: "C2", cap: "G2" }),
    );
    expect(criteria[3].alt.parameters.S.evidence.at(-1)).toMatchObject({ lines: "27-28", note: "the switch" });
    expect(critical_findings[1].evidence.at(-1).lines).toBe("26");
    expect(criteria[8].parameters.B).toMatchObject({
      level: "SA",
      gap: undefined,
      evidence: [{}, { scope: ".", hits: 0 }],
    });
    expect(reaudit_log).toMatchObject([{ criterion: "C9", parameter: "B", from_level: 2 }]);
    expect([criteria[2].caps, criteria[1].caps]).toEqual([[{ id: "G1", reason: "It is off." }], []]);
    expect(checkJson(repo.root).errors).toEqual([]);
  });

  test("what the method forbids is refused with the reason", async () => {
    const repo = demo(name);
    for (const [request, reason] of [
      [rate({ target: "C10.C", level: 4 }), "with S at L2, C is at most L3"],
      [rate({ target: "C1.B", level: 3 }), "an inferred rating is at most L2"],
      [rate({ target: "C2.S", status: "inferred" }), "an inferred rating is at most L2"],
      [rate({ target: "C2.S", level: "SA" }), "without a search"],
      [rate({ target: "C7.S", level: 1 }), "structurally absent"],
      [rate({ target: "C2.alt.S", level: 1 }), "no alt"],
      [rate({ target: "C2", level: 1 }), "C2.S, C2.C, C2.D or C2.B"],
      [rate({ target: "C11.S", level: 1 }), "C1 to C10"],
      [rate({ target: "C2.S", level: 5 }), "level:"],
      [addCap({ target: "C2", cap: "C4-HOSTROOT", reason: "x" }), "It can be given G1, C2-SELFAPPROVE"],
      [addCap({ target: "C2", cap: "G1", reason: " " }), "reason: must not be empty"],
      [removeCap({ target: "C4.alt", cap: "G1" }), "An automatic cap"],
      [addAlt({ target: "C4", label: "x" }), "only one"],
      [markAbsent({ target: "C2", command: "rg nonesuch" }), "would replace"],
      [markPresent({ target: "C2" }), "not marked"],
      [cite({ target: "C1.S", place: "agent/tools.py:29-35" }), "already cites"],
      [cite({ target: "C1.S", place: "agent/tools.py:7-8" }), "blank"],
      [cite({ target: "gap.9", place: "agent/tools.py:9" }), "has 3 gaps"],
      [recordSearch({ target: "C1.S", command: "rg -t go x" }), "reads no file"],
      [recordSearch({ target: "C1.S", command: "rg x", scope: "agent nowhere" }), "nowhere does not exist"],
      [accept({ target: "C1.S", evidence: "agent/tools.py:29-35" }), "nothing at the pin to accept"],
    ])
      await expect(act(repo, request)).rejects.toThrow(reason);
    expect(repo.git("status", "--porcelain")).toBe("");
  });

  test.each([
    ["rg -n fetch agent", ".", "agent"],
    ["rg -n fetch agent", undefined, "agent"],
    ["rg -n fetch agent", "./agent/", "./agent/"],
    ["rg -n fetch agent", "README.md", "agent README.md"],
  ])("the path in %s with the scope %s is searched once", async (command, scope, expected) => {
    const { criteria } = await act(demo(name), recordSearch({ target: "C1.S", command, scope }));
    expect(criteria[0].parameters.S.evidence.at(-1)).toMatchObject({ search: "rg -n fetch", scope: expected, hits: 2 });
  });

  test("a new level does not keep what the old one's next level needed", async () => {
    const { criteria } = await act(demo(name), rate({ target: "C3.D", level: 3 }));
    expect(criteria[2].parameters.D.gap).not.toBe("Offer groups of tools.");
    expect(criteria[2].parameters.D.gap).toMatch(/task/);
  });

  test("held evidence is accepted or removed, and evidence that changed after the pin is not accepted", async () => {
    const repo = demo(name);
    addLaterCommit(repo.root);
    const cited = { target: "C2.C", evidence: "agent/approval.py:4" };
    await expect(act(repo, accept(cited))).rejects.toThrow("nothing at the pin");
    const { reading, repository } = contextIn(repo);
    repo.write({ [name]: (await planRepin(reading, repository, undefined, "2026-12-01")).text });
    await act(
      repo,
      accept(cited),
      removeEvidence({ ...cited, target: "C5.S" }),
      accept({ target: "C7", evidence: "rg -n -i 'importlib|plugin|pickle'", absenceHolds: true }),
    );
    expect(repo.read(name)).not.toMatch(/approval\.py:4\]\S*@|hits changed since/);
    expect(checkJson(repo.root).problems.filter(({ message }) => /approval\.py:4 |search gives/.test(message))).toEqual(
      [],
    );
  });
});

test.each([
  ["markdown", "\n- **S L9:** Another. — [a.py:](x) (verified)\n", "## Limitations"],
  ["yaml", "name: [\n", "criteria:"],
])("a change to %s that would not read back is refused", (format, text, before) => {
  const reading = readAudit(SAMPLES[format], format);
  const change = () => [insert(reading.text.indexOf(before), text)];
  expect(() => applyChanges(reading, [change])).toThrow("would not read back");
});

test.each([
  ["an unknown cap", "**Cap:** G2", "**Cap:** G22"],
  ["another criterion's cap", "**Cap:** G2", "**Cap:** C4-HOSTROOT"],
  ["an unknown criterion", "### C3 ", "### C33 "],
  ["a level that is none", "**S L3:**", "**S L7:**"],
])("with %s, an edit leaves the figures alone", async (_, old, fresh) => {
  const repo = demo();
  repo.edit(repo.name, old, fresh);
  await act(repo, rate({ target: "C9.S", level: 3 }));
  expect(repo.read(repo.name)).toContain("**S L3:** Each call is one");
  expect(repo.read(repo.name)).toContain("## Score: 3.9 /");
});
