// Each condition that keeps unchecked or changed evidence from passing, one at a time.
import { describe, expect, test } from "vitest";
import { withFiguresUpdated } from "../../server/src/actions/change";
import { check, startCheck } from "../../server/src/actions/check";
import { cite } from "../../server/src/actions/cite";
import { planRepin } from "../../server/src/actions/repin";
import { occurrencesOf } from "../../server/src/audit/owners";
import { isUnchanged, needsReview, statusOf } from "../../server/src/evidence/status";
import { acceptancesOf } from "../../server/src/rules/acceptance";
import { act, contextIn } from "../support/actions";
import { demo, FORMATS, linkTo, numbered, REPO_URL, withEvidence } from "../support/repository";

const FILES = { "lib/x.py": `${numbered(8)}\nlaunch(tool)\n`, "lib/y.py": numbered(3, "other") };
const EDITED = { "lib/x.py": FILES["lib/x.py"].replace("step(3)", "step(30)").replace("(tool)", "(any)") };
const UNRELATED = { "NOTES.txt": "later\n" };
const CITATION = { file: "lib/x.py", lines: "2-4" };
const SEARCH = { search: "rg -n launch", scope: "lib", hits: 1 };
const UNKNOWN_COMMIT = "a".repeat(40);

/** The first item under C1 S that is not the demo's own. */
async function judged(repo) {
  const { reading, repository } = contextIn(repo);
  const checked = await check(reading, repository);
  const { item } = occurrencesOf(checked.audit).find(
    ({ item }) => !/^agent|^\.|^README|^Docker/.test(item.place?.path ?? item.scope.value),
  );
  const verdict = checked.verdicts.citations.get(item);
  return { status: statusOf(checked.verdicts, item), verdict, acceptances: acceptancesOf(checked, item) };
}

async function repin(repo, files) {
  if (files) repo.commit(files);
  const { reading, repository } = contextIn(repo);
  const plan = await planRepin(reading, repository, undefined, "2031-01-01");
  repo.write({ [repo.name]: plan.text });
  return plan;
}

function mentioning(name, text, files = FILES) {
  const repo = demo(name, files);
  repo.edit(name, "with nothing dropped", `with nothing dropped at ${text} there`);
  return repo;
}

describe("the status", () => {
  test.each([
    ["changed lines", CITATION, EDITED, { kind: "stale", because: "changed" }, true],
    ["deleted lines", CITATION, { "lib/x.py": null }, { kind: "stale", because: "gone" }, true],
    ["a wrong quote", { ...CITATION, contains: "nonesuch" }, {}, { kind: "invalid" }, false],
    ["other hits", SEARCH, EDITED, { kind: "stale", because: "other-hits" }, true],
    ["a scope that is gone", SEARCH, { lib: null }, { kind: "stale", because: "no-count" }, true],
    ["a wrong count", { ...SEARCH, hits: 0 }, {}, { kind: "miscounted", count: 1 }, true],
    ["a refused search", { ...SEARCH, search: "ag launch" }, {}, { kind: "invalid" }, false],
    ["a broken pattern", { ...SEARCH, search: "rg 'launch('" }, {}, { kind: "invalid" }, false],
    ["a search that stops at no hits", { ...SEARCH, search: "rg -m0 launch", hits: 0 }, {}, { kind: "invalid" }, false],
    ["a held citation", { ...CITATION, commit: UNKNOWN_COMMIT }, {}, { kind: "held" }, true],
    ["a held search", { ...SEARCH, note: `hits changed since ${UNKNOWN_COMMIT}` }, {}, { kind: "held" }, true],
  ])("of %s is not unchanged", async (_, item, edits, expected, isForReview) => {
    const repo = withEvidence(demo("audit.yaml", FILES), item);
    repo.write(edits);
    const { status } = await judged(repo);
    expect(status).toMatchObject(expected);
    expect([isUnchanged(status), needsReview(status)]).toEqual([false, isForReview]);
  });

  test.each([
    { ...CITATION, lines: "9" },
    { ...SEARCH, search: "rg -t go launch", hits: 0 },
  ])("of %o is vacuous, and a re-pin may carry it", async (item) => {
    const { status } = await judged(withEvidence(demo("audit.yaml", FILES), item));
    expect([status.kind, isUnchanged(status)]).toEqual(["vacuous", true]);
  });

  test("is pending until the check ends, and never verified without the pin", async () => {
    const repo = demo();
    repo.write({ [repo.name]: repo.read(repo.name).replaceAll(repo.pin, UNKNOWN_COMMIT) });
    const { reading, repository } = contextIn(repo);
    const { audit, verdicts } = startCheck(reading, Promise.resolve(repository));
    const kinds = () => new Set(occurrencesOf(audit).map(({ item }) => statusOf(verdicts, item).kind));
    expect(kinds()).toEqual(new Set(["pending"]));
    await verdicts.done;
    expect(kinds()).toEqual(new Set(["unchecked"]));
  });
});

describe("a link", () => {
  const withLink = (link, label = "lib/x.py:2-4") => {
    const repo = demo("AUDIT.md", FILES);
    repo.edit(repo.name, "nothing dropped. — ", `nothing dropped. — [${label}](${link(repo.pin)}); `);
    return repo;
  };

  test.each([
    ["not a permalink", () => `${REPO_URL}/issues/1`],
    ["but the audit is of", (pin) => linkTo(pin, "lib/x.py", "2-4").replace("example", "other")],
    ["goes to lib/y.py", (pin) => linkTo(pin, "lib/y.py", "2-4")],
    ["names no lines", (pin) => `${REPO_URL}/blob/${pin}/lib/x.py`],
    ["goes to lines 2-5", (pin) => linkTo(pin, "lib/x.py", "2-5")],
  ])("is faulty: %s", async (fault, link) => {
    const { status, verdict } = await judged(withLink(link));
    expect([status.kind, verdict.linkFault]).toEqual(["invalid", expect.stringContaining(fault)]);
  });

  test("is repaired only from a half that exists", async () => {
    const { verdict } = await judged(withLink((pin) => linkTo(pin, "lib/x.py", "2-400")));
    expect(verdict.linkRepairs.map(({ keeps }) => keeps)).toEqual(["label"]);
  });

  test("to a branch is not put on lines of the pin that differ", async () => {
    const repo = withLink(() => linkTo("main", "lib/x.py", "2-4"));
    repo.commit(EDITED);
    expect((await judged(repo)).verdict.linkRepairs).toEqual([]);
  });

  test.each([
    ["into a fork at the pin", (pin) => linkTo(pin, "lib/x.py", 2).replace("example", "fork"), true],
    ["to another commit", () => linkTo(UNKNOWN_COMMIT, "lib/x.py", 2), true],
    ["to another page of the repository", () => `${REPO_URL}/issues/1`, true],
    ["to another project", () => linkTo(UNKNOWN_COMMIT, "lib/x.py", 2).replace("example", "other"), false],
  ])("in prose %s is checked, or left alone", async (_, link, isChecked) => {
    const repo = demo("AUDIT.md", FILES);
    repo.edit(repo.name, "with nothing dropped", `as [lib/x.py:2](${link(repo.pin)}) shows`);
    expect((await judged(repo)).verdict !== undefined).toBe(isChecked);
  });
});

describe.each(FORMATS)("a re-pin of %s", (name) => {
  test("keeps changed evidence on the commit that was read, however often it is run", async () => {
    const repo = withEvidence(demo(name, FILES), CITATION, SEARCH);
    repo.edit(name, "Commands start as", "See lib/x.py:3. Commands start as");
    const first = await repin(repo, EDITED);
    const second = await repin(repo, UNRELATED);
    expect([first.held.length, second.held.length]).toEqual([3, 3]);
    expect(second.text).not.toContain(first.commit);
    expect(second.text.match(/hits changed since/g)).toHaveLength(1);
  });

  test("to the same commit changes nothing, though a count is wrong", async () => {
    const repo = withEvidence(demo(name, FILES), { ...SEARCH, hits: 5 });
    const before = repo.read(name);
    expect((await repin(repo)).text).toBe(before);
  });

  test("holds a mention of a file that only the new commit has", async () => {
    const repo = mentioning(name, "lib/new.py:2");
    const { held } = await repin(repo, { "lib/new.py": numbered(3, "fresh") });
    expect(held.map(({ reason }) => reason)).toEqual(["unchecked"]);
  });

  test("holds a mention that moves to a path with a space, which cannot be accepted either", async () => {
    const repo = mentioning(name, "lib/x.py:2-4");
    const { held } = await repin(repo, { "lib/x.py": null, "lib/my x.py": FILES["lib/x.py"] });
    expect(held.map(({ reason }) => reason)).toEqual(["moved to a path that prose cannot name"]);
    if (name === "audit.yaml") expect((await judged(repo)).acceptances).toEqual([]);
  });

  test("writes a mention's path in full once its short name has a namesake", async () => {
    const repo = mentioning(name, "x.py:2-4");
    const { text } = await repin(repo, { "app/x.py": numbered(5, "app") });
    expect(text).toContain("at lib/x.py:2-4 there");
  });

  test("writes a held mention's path in full", async () => {
    expect((await repin(mentioning(name, "x.py:2-4"), EDITED)).text).toContain("lib/x.py:2-4");
  });

  test("leaves nothing to accept for a search that cannot be counted", async () => {
    const repo = withEvidence(demo(name, FILES), SEARCH);
    await repin(repo, { lib: null });
    expect(await judged(repo)).toMatchObject({ status: { kind: "held" }, acceptances: [] });
  });
});

describe("accepting", () => {
  test("is not offered for a search that changed after the pin", async () => {
    const repo = withEvidence(demo("audit.yaml", FILES), SEARCH);
    repo.commit(EDITED);
    expect((await judged(repo)).acceptances).toEqual([]);
  });

  test("replaces a quote that the accepted lines lack", async () => {
    const repo = withEvidence(demo("audit.yaml", FILES), { file: "lib/x.py", lines: "3", contains: "step(3)" });
    await repin(repo, EDITED);
    expect((await judged(repo)).acceptances[0].draft.quote).toContain("step(30)");
  });
});

describe("a wrong figure", () => {
  test("is left alone by an edit that does not change the score", async () => {
    const repo = demo();
    repo.edit(repo.name, "Score: 3.9", "Score: 9.9");
    await act(repo, cite({ target: "C1.S", place: "agent/tools.py:26" }));
    expect(repo.read(repo.name)).toContain("Score: 9.9");
  });

  test("is not updated on request while a cap is unknown, and the reason is given", () => {
    const repo = demo();
    repo.edit(repo.name, "**Cap:** G2", "**Cap:** G22");
    expect(() => withFiguresUpdated(contextIn(repo).reading)).toThrow("G22");
  });
});
