import { expect, test } from "vitest";
import { placeOf, traced } from "../support/tracing";

const FILES = {
  "run.ts":
    'export function run() {\n  const options = {\n    safe: true,\n    cwd: ".",\n  };\n  start(options);\n}\n',
  "run.py": `UNSAFE = False
PAIR = 1, 2
OPTIONS = {
    "safe": True,
    "cwd": ".",
}
start(OPTIONS)


class Gate:
    def __init__(self):
        self.count = 0

    def ask(self):
        return UNSAFE or confirm(PAIR)
`,
  "config.yaml": "a: 1\nsteps: 20\nb: 1\nc: 1\n",
  "gate/gate.go": "package gate\n\nfunc Ask() bool {\n\treturn confirm(everything)\n}\n",
};
const TS = placeOf(FILES, "run.ts", "safe: true");
const KEY = placeOf(FILES, "run.py", '"safe"');
const METHOD = placeOf(FILES, "run.py", "return UNSAFE");
const SETTING = placeOf(FILES, "config.yaml", "steps");

test.each([
  ["a later spread", TS, ['".",', '".",\n    ...rest,'], "safe is changed at line 5: ...rest"],
  ["a later assignment", TS, ["  start(", "  options.safe = false;\n  start("], "options.safe is defined again"],
  ["a later splat", KEY, ['".",', '".",\n    **rest,'], "safe is changed at line 6: **rest"],
  ["a later subscript", KEY, ["start(", 'OPTIONS["safe"] = False\nstart('], "OPTIONS is changed at line 7"],
  ["a later update", KEY, ["start(", "OPTIONS.update(safe=False)\nstart("], "OPTIONS is changed at line 7"],
  ["the loss of its record's last use", KEY, ["start(OPTIONS)", "start({})"], "Nothing uses OPTIONS any more"],
  ["a field of the method's name", METHOD, ["self.count = 0", "self.ask = bool"], "self.ask is defined again"],
  ["a comma that makes a tuple", METHOD, ["= False", "= False,"], "UNSAFE was False and is now False,"],
  ["the same key further down", SETTING, ["c: 1\n", "c: 1\nsteps: 0\n"], "steps is set again at line 5"],
])("%s undermines cited code", async (_, place, edit, reason) => {
  expect((await traced(FILES, place, edit)).why).toContain(reason);
});

test.each([
  ["an earlier spread", TS, ["    safe", "    ...rest,\n    safe"]],
  ["an assignment to another key", TS, ["  start(", '  options.cwd = "/";\n  start(']],
  ["a subscript of another key", KEY, ["start(", 'OPTIONS["cwd"] = "/"\nstart(']],
  ["another field", METHOD, ["self.count", "self.asked"]],
  ["a comma after the last of several", METHOD, ["1, 2", "(\n    1,\n    2,\n)"]],
  ["the same key in another map", SETTING, ["c: 1\n", "c:\n  steps: 0\n"]],
  ["the same key in another document", SETTING, ["c: 1\n", "c: 1\n---\nsteps: 0\n"]],
])("%s is harmless", async (_, place, edit) => {
  expect(await traced(FILES, place, edit)).toMatchObject({ now: expect.stringMatching(/same|moved/), why: "" });
});

test("code is not followed into a file that Go leaves out", async () => {
  const moved = { "gate/gate.go": null, "gate/_gate.go": FILES["gate/gate.go"] };
  expect((await traced(FILES, placeOf(FILES, "gate/gate.go", "confirm"), moved)).now).toBe("gone");
});
