// Each test fails when one guard on following code is taken away.
import { expect, test } from "vitest";
import { trace } from "../../server/src/evidence/trace";
import { Clones } from "../../server/src/host/clones";
import { repository } from "../support/repository";
import { placeOf, traced } from "../support/tracing";

const GATE =
  "def gate(call):\n    prepare_the_call(call,'first')\n    ask_the_user(call,'allow')\n    finish_the_call(call,'last')\n";
const FILES = { "a/gate.py": GATE };
const PLACE = placeOf(FILES, "a/gate.py", "ask_the_user");

test("a file that is reformatted into a test folder is gone", async () => {
  const formatted = GATE.replaceAll(",'", ', "').replaceAll("')", '")').replace("(call):", "( call ):");
  expect((await traced(FILES, PLACE, { a: null, "b/gate.py": formatted })).now).toBe("reformatted");
  expect((await traced(FILES, PLACE, { a: null, "tests/gate.py": formatted })).now).toBe("gone");
});

test("a file that is no longer Python is gone", async () => {
  expect((await traced(FILES, PLACE, { a: null, "b/gate.py.2": GATE })).now).toBe("gone");
});

test("in a file that no longer parses, a changed neighbour needs review", async () => {
  const { why } = await traced(FILES, PLACE, ["finish_the_call(call,'last')", "finish_the_call(call,'last'"]);
  expect(why).toContain("The line just below this has changed");
});

test("a judgement is not kept once a file that it read has changed", async () => {
  const files = { "loop.py": "from limits import MOST\nrun(MOST)\n", "limits.py": "MOST = 1\n" };
  const repo = repository(files);
  const clone = new Clones().holding(repo.root);
  const pin = await clone.commit(repo.pin);
  const before = await pin.file("loop.py");
  const reasonsWith = async (value) => {
    clone.working.setBuffer("limits.py", `MOST = ${value}\n`);
    return (await trace(clone, pin, clone.working, placeOf(files, "loop.py", "run("), before)).reasons;
  };
  expect(await reasonsWith(2)).toMatchObject([{ message: expect.stringContaining("is now 2") }]);
  expect(await reasonsWith(3)).toMatchObject([{ message: expect.stringContaining("is now 3") }]);
});
