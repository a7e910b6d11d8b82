// A server that has run for a while says what `check` says, whatever has happened on disk since.
import { renameSync } from "node:fs";
import { expect, test } from "vitest";
import { checkJson } from "../support/cli";
import { demoWith, numbered } from "../support/repository";
import { session } from "../support/session";
import { until } from "../support/until";

const FILES = {
  "lib/deep/a.py": numbered(5, "needle"),
  "lib/deep/.ignore": "skipped.py\n",
  "lib/deep/skipped.py": "needle\n",
  "other/deep/a.py": numbered(5, "straw"),
  "other/deep/.ignore": "nothing.py\n",
  "other/deep/skipped.py": "needle\nneedle\n",
};
const EVIDENCE = [
  { file: "lib/deep/a.py", lines: "2-3" },
  { search: "rg needle", scope: "lib", hits: 5 },
  { search: "rg needle", scope: "lib/deep/a.py", hits: 5 },
];

async function agreesWithCheck({ repo, editor, audit }) {
  const expected = checkJson(repo.root)
    .problems.map(({ message }) => message)
    .sort();
  const shown = () =>
    editor.diagnostics
      .get(audit)
      ?.map(({ message }) => message)
      .sort();
  await until(
    () => String(shown()) === String(expected),
    () => `${expected}, but got ${shown()}`,
  );
  return expected;
}

test.each([
  ["moved out", [["lib", "../away"]], ["lib"]],
  ["renamed", [["lib", "src"]], ["lib", "src"]],
  [
    "swapped",
    [
      ["lib/deep", "../away"],
      ["other/deep", "lib/deep"],
    ],
    ["lib/deep", "other/deep"],
  ],
  [
    "replaced by a file",
    [
      ["lib/deep", "../away"],
      ["other/deep/a.py", "lib/deep"],
    ],
    ["lib/deep", "other/deep/a.py"],
  ],
])("a folder that is %s, and put back, is followed from one event", async (_, moves, events) => {
  const opened = await session("audit.yaml", { repo: demoWith(FILES, ...EVIDENCE) });
  const { repo, editor } = opened;
  for (const [from, to] of moves) renameSync(repo.path(from), repo.path(to));
  editor.changedOnDisk(...events.map(repo.path));
  expect(await agreesWithCheck(opened)).not.toEqual([]);

  for (const [from, to] of moves.toReversed()) renameSync(repo.path(to), repo.path(from));
  editor.changedOnDisk(...events.map(repo.path));
  expect(await agreesWithCheck(opened)).toEqual([]);
});
