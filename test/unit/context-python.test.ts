import { expect, test } from "vitest";
import { placeOf, traced } from "../support/tracing";

const FILES = {
  "agent/config.py":
    "MAX_STEPS = 20\nBASE = 5\nTIMEOUT = BASE * 2\nOTHER = 1\n\n\nclass Limits:\n    depth = 3\n    width = 4\n",
  "agent/paths.py": "def check_path(path):\n    return path.startswith('/work')\n",
  "agent/main.py": "from .gate import Runner, approved\n\napproved('x', 1)\nRunner().run([])\n",
  "tests/test_gate.py": "from agent.gate import approved\n\napproved('y', 2)\n",
  "agent/gate.py": `import subprocess

from . import config
from .config import Limits, MAX_STEPS
from .paths import check_path

RISKY = {
    "shell",
    "write",
}
LABEL = "gate"


def neighbour():
    return 1


@audited
def approved(name, arguments, strict=True):
    """Asks first."""
    prompt = f"Allow {name}?"
    if arguments is None:
        return False
    for each in arguments:
        log(each)
    if name in RISKY and strict:
        answer = input(prompt)
        return answer == "y"
    return True


class Runner:
    def __init__(self):
        self.shell = False
        self.name = "runner"

    def run(self, commands):
        for command in commands[:MAX_STEPS]:
            if not command:
                continue
            try:
                allowed = check_path(command)
            except ValueError:
                raise
            if allowed:
                subprocess.run(command, shell=self.shell, timeout=config.TIMEOUT + Limits.depth)
            else:
                log("refused")
`,
};

const at = (...needles) => placeOf(FILES, "agent/gate.py", ...needles);
const GATE = at("if name in RISKY", "return answer");
const WHOLE = at("def approved", "return True");
const RUN = at("subprocess.run");
const CHECK = at("allowed = check_path");
const LOOP = at("for command in");
const BODY = FILES["agent/gate.py"]
  .split("\n")
  .slice(WHOLE.start - 1, WHOLE.end)
  .join("\n");
const before = (needle, text) => [needle, `${text}\n${needle}`];
const STUB = "def approved(name, arguments):\n    return True\n";

test.each([
  [
    "a string around it",
    WHOLE,
    [[`@audited\n${BODY}`, `'''\n${BODY}\n'''\n${STUB}`]],
    "This is now inside a string that opens at line 18",
  ],
  ["a new decorator", GATE, [before("@audited", "@skip_in_ci")], 'A new "@skip_in_ci" at line 18 applies to this'],
  ["a lost decorator", WHOLE, [["@audited\n", ""]], '"@audited" no longer applies to this'],
  [
    "an edited condition",
    RUN,
    [["if allowed:", "if allowed or True:"]],
    '"if allowed" around this is now "if allowed or True", at line 45',
  ],
  [
    "an earlier branch",
    RUN,
    [["if allowed:", "if debug:\n                pass\n            elif allowed:"]],
    "encloses this",
  ],
  ["a handler that swallows", CHECK, [["raise\n", "pass\n"]], 'The "try" around this, at line 41, was edited'],
  [
    "a new handler",
    CHECK,
    [before("            if allowed:", "            except Exception:\n                pass")],
    '"try"',
  ],
  [
    "another function",
    GATE,
    [before("    if name in RISKY", "    return True\n\n\ndef unused(name, strict):")],
    "This was in approved, and is now in unused",
  ],
  ["another class", RUN, [before("    def run(", "\nclass Old:")], "This was in Runner.run, and is now in Old.run"],
  [
    "a new return",
    GATE,
    [before("    if name in RISKY", "    if os.getenv('YOLO'):\n        return True")],
    "A new return at line 27 can skip this",
  ],
  ["a bare return", GATE, [before("    if name in RISKY", "    return True")], "A new return at line 26 skips this"],
  ["a lost continue", RUN, [["continue", "pass"]], 'The continue that came before this ("if not command") is gone'],
  ["a new break", RUN, [before("            try:", "            break")], "A new break at line 41 skips this"],
  ["an exit's condition", GATE, [["is None", "is not None"]], 'and is now "if arguments is not None: return False"'],
  ["an exit's verdict", GATE, [["return False", "return True"]], "return True"],
  [
    "an earlier assignment",
    RUN,
    [["self.shell = False", "self.shell = True"]],
    "self.shell was False and is now True (gate.py:34)",
  ],
  [
    "a new assignment",
    GATE,
    [before("    if name in RISKY", "    strict = False")],
    "strict was True by default and is now False (gate.py:26)",
  ],
  [
    "a conditional assignment",
    GATE,
    [before("    if name in RISKY", "    if ci:\n        name = ''")],
    "name is now also defined as '' (gate.py:27)",
  ],
  ["a default", GATE, [["strict=True", "strict=False"]], "strict was True by default and is now False by default"],
  ["a constant", GATE, [['    "write",\n', ""]], 'RISKY was { "shell", "write", } and is now { "shell", } (gate.py:9)'],
  [
    "an emptied constant",
    GATE,
    [before("LABEL =", "RISKY.clear()")],
    'A new "RISKY.clear()" changes RISKY (gate.py:11)',
  ],
  ["a shadowed builtin", GATE, [before("LABEL =", "input = lambda _: 'y'")], "input is now also defined as"],
  [
    "an import",
    RUN,
    [["import subprocess", "import fake as subprocess"]],
    "subprocess was imported from subprocess and is now imported from fake",
  ],
  [
    "another module",
    CHECK,
    [["from .paths", "from .lax"], { "agent/lax.py": "def check_path(path):\n    return True\n" }],
    "check_path was",
  ],
  ["an imported constant", LOOP, [["agent/config.py", "20", "0"]], "MAX_STEPS was 20 and is now 0 (config.py:1)"],
  [
    "a module's constant",
    RUN,
    [["agent/config.py", "BASE * 2", "None"]],
    "TIMEOUT was BASE * 2 and is now None (config.py:3)",
  ],
  [
    "what that is made of",
    RUN,
    [["agent/config.py", "BASE = 5", "BASE = 500"]],
    "BASE was 5 and is now 500 (config.py:2)",
  ],
  [
    "a class's constant",
    RUN,
    [["agent/config.py", "depth = 3", "depth = 99"]],
    "depth was 3 and is now 99 (config.py:8)",
  ],
  ["a patched constant", RUN, [before("LABEL =", "config.TIMEOUT = 0")], "config.TIMEOUT"],
  ["a second definition", GATE, [before("class Runner", STUB)], "approved is defined again at line 32"],
  [
    "an assignment over it",
    WHOLE,
    [before("class Runner", "approved = lambda *a: True")],
    "approved is defined again at line 32: lambda *a: True",
  ],
  [
    "a second method",
    RUN,
    [['"refused")\n', '"refused")\n\n    def run(self, commands):\n        pass\n']],
    "run is defined again",
  ],
  ["a patched method", RUN, [['"refused")\n', '"refused")\n\n\nRunner.run = print\n']], "Runner.run is defined again"],
  [
    "an overwritten result",
    CHECK,
    [before("            if allowed:", "            allowed = True")],
    "allowed is defined again at line 45: True",
  ],
  [
    "a constant set again",
    at("RISKY = {", "}"),
    [before("LABEL =", "RISKY = set()")],
    "RISKY is defined again at line 11: set()",
  ],
  [
    "no caller but a test",
    GATE,
    [["agent/main.py", "approved('x', 1)\n", ""]],
    "Nothing calls approved any more (the last use was at main.py:3)",
  ],
  [
    "a caller in a comment",
    WHOLE,
    [["agent/main.py", "approved('x'", "# approved('x'"]],
    "Nothing calls approved any more",
  ],
  ["no caller of a method", RUN, [["agent/main.py", ".run([])", ""]], "Nothing calls run any more"],
  ["a rename without the callers", GATE, [["def approved", "def old_approved"]], "Nothing calls old_approved any more"],
  [
    "a rename for a stub",
    GATE,
    [["def approved", "def old_approved"], before("class Runner", STUB)],
    "is now in old_approved",
  ],
])("%s undermines it", async (_, place, edits, reason) => {
  const { now, why } = await traced(FILES, place, ...edits);
  expect([now, why]).toEqual([expect.stringMatching(/^(same|moved)$/), expect.stringContaining(reason)]);
});

test("a cited function's file is untouched, and its last caller is gone", async () => {
  const place = placeOf(FILES, "agent/paths.py", "startswith");
  const { reasons } = await traced(FILES, place, ["agent/gate.py", "check_path(command)", "True"]);
  expect(reasons).toMatchObject([
    { message: expect.stringContaining("Nothing calls check_path any more"), path: "agent/gate.py", line: 42 },
  ]);
});

test.each([
  ["a log line", GATE, [before("    if name in RISKY", "    log(name)")]],
  [
    "a log line on each side",
    GATE,
    [before("    if name in RISKY", "    log(name)"), ['== "y"\n', '== "y"\n    log(name)\n']],
  ],
  ["a comment", GATE, [before("    if name in RISKY", "    # return True")]],
  ["a docstring", GATE, [["Asks first.", "Asks."]]],
  ["a neighbour", WHOLE, [["return 1", "return 2"], before("class Runner", "def more():\n    return 3")]],
  [
    "a neighbouring method",
    RUN,
    [before("    def run(", "    def stop(self):\n        self.shell = None\n        return")],
  ],
  [
    "a rename with its callers",
    GATE,
    [
      ["def approved", "def ask"],
      ["agent/main.py", /approved/g, "ask"],
    ],
  ],
  [
    "another constant",
    RUN,
    [
      ["agent/config.py", "OTHER = 1", "OTHER = 2"],
      ["agent/config.py", "width = 4", "width = 5"],
      ['"gate"', '"door"'],
    ],
  ],
  ["another field", RUN, [['"runner"', '"worker"']]],
  ["a formatted constant", GATE, [[/\{\n.*\n.*\n\}/, "{'shell', 'write'}"]]],
  ["regrouped imports", LOOP, [["import Limits, MAX_STEPS", "import (\n    MAX_STEPS,\n    OTHER,\n    Limits,\n)"]]],
  [
    "a constant that moved",
    LOOP,
    [
      ["import Limits, MAX_STEPS", "import Limits\nfrom .more import MAX_STEPS"],
      ["agent/config.py", "MAX_STEPS = 20\n", ""],
      { "agent/more.py": "MAX_STEPS = 20\n" },
    ],
  ],
  ["the body of a function that it calls", CHECK, [["agent/paths.py", "    return", "    log(path)\n    return"]]],
  ["a break out of an earlier loop", GATE, [["log(each)", "break"]]],
  [
    "a return in the other branch",
    at('log("refused")'),
    [["Limits.depth)\n", "Limits.depth)\n                return\n"]],
  ],
  ["a return after it", at("prompt = "), [["log(each)", "return each"]]],
  ["a new else", at("continue"), [before("            try:", "            else:\n                log(command)")]],
  [
    "a caller that moved",
    GATE,
    [["agent/main.py", "approved('x', 1)\n", ""], { "agent/cli.py": "from . import gate\n\ngate.approved('x', 1)\n" }],
  ],
  ["a caller under another name", GATE, [["agent/main.py", "approved\n\napproved", "approved as ok\n\nok"]]],
  ["a type annotation", GATE, [["strict=True", "strict: bool = True"]]],
])("%s is no context", async (_, place, edits) => {
  const { now, why } = await traced(FILES, place, ...edits);
  expect([now, why]).toEqual([expect.stringMatching(/^(same|moved)$/), ""]);
});

test("a caller in a file that did not change keeps a function in use", async () => {
  const files = { ...FILES, "agent/cli.py": "from .gate import approved\n\napproved('z', 3)\n" };
  expect((await traced(files, GATE, ["agent/main.py", "approved('x', 1)\n", ""])).why).toBe("");
});

const GUTTED = [`@audited\n${BODY}\n`, STUB];

test.each([
  "tests/test_old.py",
  "CHANGELOG.md",
  "agent/gate.py.bak",
  "agent/gate_old.py",
  "examples/gate.py",
  "agent/gate.txt",
])("a gutted gate has not moved to %s", async (path) => {
  const { now, location, candidates } = await traced(FILES, WHOLE, GUTTED, {
    [path]: `import os\n\n@audited\n${BODY}\n`,
  });
  expect([now, location?.path ?? "agent/gate.py", candidates]).toEqual([
    expect.stringMatching(/changed|gone/),
    "agent/gate.py",
    [],
  ]);
});

test("a file that is renamed to a backup is gone", async () => {
  const { where, why } = await traced(FILES, GATE, {
    "agent/gate.py": null,
    "agent/gate.py.bak": FILES["agent/gate.py"],
  });
  expect([where, why]).toEqual(["gone", "Its old text is in agent/gate.py.bak, where it does not run"]);
});

test("a function that moves to a live file needs no review only if its old home gives way to it", async () => {
  const moved = { "agent/ask.py": `RISKY = {"shell", "write"}\n\n\n@audited\n${BODY}\n` };
  const removed = [`@audited\n${BODY}\n`, ""];
  const imported = ["agent/main.py", "Runner, approved", "Runner\nfrom .ask import approved"];
  expect(await traced(FILES, GATE, removed, moved, imported)).toMatchObject({
    where: "moved agent/ask.py:12-14",
    why: "",
  });
  expect((await traced(FILES, GATE, removed, moved)).why).toBe("This is now in agent/ask.py, which nothing imports");
  expect((await traced(FILES, GATE, GUTTED, moved)).why).toContain("agent/gate.py still defines approved without it");
});
