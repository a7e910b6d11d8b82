// Which of several clones of one project an audit uses, and that it is shown.
import { expect, test } from "vitest";
import { addLaterCommit, demoAudit } from "../../scripts/demo-repository";
import { auditlens } from "../support/cli";
import { uriOf } from "../support/language-client";
import { demo, FORMATS, folderAt, tempFolder } from "../support/repository";
import { editorOn } from "../support/session";
import { until } from "../support/until";

/** Both clones have every commit. `a` is at the newest, and `b` at the pin. */
function twoClones(name) {
  const outer = folderAt(tempFolder());
  const a = demo(name, undefined, outer.path("a"));
  const later = addLaterCommit(a.root);
  outer.git("clone", "--quiet", "a", "b");
  const b = folderAt(outer.path("b"));
  b.git("checkout", "--quiet", a.pin);
  outer.write({ [name]: demoAudit(name, a.pin) });
  return { outer, a, b, later };
}

test.each(FORMATS)("check uses the clone at the pin of %s, and names it", (name) => {
  const { outer } = twoClones(name);
  expect(auditlens(outer.root, ["check", "--strict", name])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(`${name}: checked against the clone b\n`),
  });
});

test("a clone that has moved on a little is preferred to one that is far ahead or behind", () => {
  const { outer, a, b } = twoClones("AUDIT.md");
  b.commit({ "new.txt": "" });
  expect(auditlens(outer.root, ["check", "AUDIT.md"]).stdout).toContain("the clone b\n");
  a.git("checkout", "--quiet", "--orphan", "other");
  a.commit();
  expect(auditlens(outer.root, ["check", "AUDIT.md"]).stdout).toContain("the clone b\n");
});

test("an audit's own repository is kept though another clone is at the pin", async () => {
  const { outer, a } = twoClones("AUDIT.md");
  expect(auditlens(a.root, ["check"]).stdout).not.toContain("checked against");
  const editor = await editorOn([outer.root]);
  await editor.diagnostic(uriOf(a.path("AUDIT.md")), "citation-changed");
});

test("the editor shows the clone in use, and follows a checkout in the other", async () => {
  const { outer, a, b, later } = twoClones("AUDIT.md");
  b.git("checkout", "--quiet", later);
  const editor = await editorOn([outer.root]);
  const uri = editor.open(outer.path("AUDIT.md"));
  await until(() => editor.summaries.get(uri)?.root === uriOf(a.root));
  b.git("checkout", "--quiet", a.pin);
  await until(() => editor.summaries.get(uri)?.root === uriOf(b.root));
  expect(editor.summaries.get(uri).tooltip).toContain(`Clone: ${b.root}`);
  expect(await editor.request("auditlens/tree", { uri })).toMatchObject({
    description: expect.stringMatching(/ · clone b$/),
    tooltip: expect.stringContaining(`Clone: ${b.root}`),
    children: expect.arrayContaining([expect.objectContaining({ label: "Clone b" })]),
  });
});
