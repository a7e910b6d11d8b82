// Each test fails when one guard on held leads is taken away.
import { expect, test } from "vitest";
import { accept } from "../../server/src/actions/accept";
import { applyChanges } from "../../server/src/actions/change";
import { check } from "../../server/src/actions/check";
import { planRepin } from "../../server/src/actions/repin";
import { act, contextIn } from "../support/actions";
import { demo, linkTo } from "../support/repository";
import { resultFor } from "../support/result";

const TOOL = "def f(cmd):\n    subprocess.run(cmd)\n";
const POINTER = `version https://git-lfs.github.com/spec/v1\noid sha256:${"a".repeat(64)}\nsize 9\n`;

async function resultIn(repo) {
  const { reading, repository } = contextIn(repo);
  return resultFor(repo.name, await check(reading, repository));
}
const names = (leads) => leads.map(({ criterion, path, line }) => `${criterion} ${path}:${line}`);
const held = async (repo) => names((await resultIn(repo)).heldLeads);

async function repin(repo, files = { "other.txt": repo.git("rev-parse", "HEAD") }) {
  repo.commit(files);
  const { reading, repository } = contextIn(repo);
  const { text, commit } = await planRepin(reading, repository, undefined, "2026-12-01");
  repo.write({ [repo.name]: text });
  return commit;
}

/** An audit that holds b.py:2 under C4, and the link of that lead. */
async function holding(before = undefined) {
  const repo = demo("AUDIT.md", before);
  const pin = await repin(repo, { "b.py": TOOL });
  return { repo, pin, link: `[b.py:2](${linkTo(pin, "b.py", 2)})` };
}
const citeUnderC4 = (repo, link) => repo.edit(repo.name, /(### C4 [\s\S]*?\*\*S L\d.*? — )/, `$1${link}; `);

test("a lead on a commit that the clone lacks stays held, on that commit", async () => {
  const { repo, link } = await holding();
  const lost = `[b.py:2](${linkTo("f".repeat(40), "b.py", 2)})`;
  repo.edit(repo.name, link, lost);
  await repin(repo);
  expect(repo.read(repo.name)).toContain(lost);
});

test("a lead stays held when its file can no longer be read", async () => {
  const { repo, link } = await holding();
  await repin(repo, { "b.py": POINTER });
  expect(repo.read(repo.name)).toContain(link);
});

test("a lead on a line that its file lacks stays held", async () => {
  const { repo, pin, link } = await holding();
  repo.edit(repo.name, link, `[b.py:9](${linkTo(pin, "b.py", 9)})`);
  await repin(repo, { "b.py": `${TOOL}x = 1\n` });
  expect(await held(repo)).toEqual(["C4 b.py:9"]);
});

test("a lead that no pattern matches any more goes along with its code", async () => {
  const { repo, pin, link } = await holding();
  repo.edit(repo.name, link, `[b.py:1](${linkTo(pin, "b.py", 1)})`);
  await repin(repo, { "b.py": `x = 1\n${TOOL}` });
  expect(await held(repo)).toEqual(["C4 b.py:2"]);
});

test("a citation covers a held lead only where both are at the pin", async () => {
  const { repo, link } = await holding({ "b.py": "a = 1\nb = 2\n" });
  const [text, older] = [repo.read(repo.name), `[b.py:2](${linkTo(repo.pin, "b.py", 2)})`];
  citeUnderC4(repo, link);
  expect(await held(repo)).toEqual([]);
  repo.write({ [repo.name]: text });
  citeUnderC4(repo, older);
  expect(await held(repo)).toEqual(["C4 b.py:2"]);
  repo.write({ [repo.name]: text.replace(link, older) });
  citeUnderC4(repo, link);
  expect(await held(repo)).toEqual(["C4 b.py:2"]);
});

test("a mention in prose does not cover a new lead", async () => {
  const lines = (call) => `def f(cmd):\n    first(cmd)\n    ${call}(cmd)\n    last(cmd)\n`;
  const repo = demo("AUDIT.md", { "b.py": lines("print") });
  repo.edit(repo.name, "nothing dropped.", "nothing dropped (see b.py:1-4).");
  repo.write({ "b.py": lines("os.system") });
  expect(names((await resultIn(repo)).leads)).toEqual(["C4 b.py:3"]);
});

test("a subpath that names no folder does not turn the watch off", async () => {
  const repo = demo("audit.yaml");
  repo.edit(repo.name, /^subpath:.*/m, "subpath: the command line");
  repo.write({ "b.py": TOOL });
  expect(names((await resultIn(repo)).leads)).toEqual(["C4 b.py:2"]);
});

test("a lead is accepted only under the criterion that is named", async () => {
  const repo = demo();
  await repin(repo, { "b.py": "os.system(requests.get(url).text)\n" });
  await act(repo, accept({ target: "C4", leads: ["b.py:1"] }));
  expect(await held(repo)).toEqual(["C5 b.py:1"]);
});

test("a lead is not accepted in an audit that was re-pinned meanwhile", async () => {
  const { repo } = await holding();
  const changes = await accept({ target: "C4", leads: ["b.py:2"] }).plan(contextIn(repo));
  await repin(repo, { "b.py": TOOL.replace("(cmd)\n", "(other)\n") });
  expect(() => applyChanges(contextIn(repo).reading, changes)).toThrow("re-pinned meanwhile");
});
