import { expect, test } from "vitest";
import { placeOf, traced } from "../support/tracing";

/** The cited line is the one with `cited` in the first file. */
async function why(files, ...edits) {
  const { now, why } = await traced(files, placeOf(files, Object.keys(files)[0], "cited"), ...edits);
  expect(now).toMatch(/^(same|moved|reformatted)$/);
  return why;
}

const add = (needle, text) => [needle, `${text}\n${needle}`];

const PYTHON = {
  "gate.py": `from os import system
from settings import STEPS
RISKY = {"shell"}
seen = {}
# imports

class Agent:
    limit = 3

    def run(self, name):
        # start
        cited(system, RISKY, seen, STEPS, self.limit, name)
# end
`,
  "settings/__init__.py": "from .limits import STEPS\n",
  "settings/limits.py": "STEPS = 20\n",
  "shim.py": "system = print\n",
  "plain.py": "other = 1\n",
};

const SCRIPT = {
  "gate.js": `const { STEPS, DEPTH } = require("./limits");
const { Store } = require("./store");
import config from "./config";
import { WIDTH } from "./barrel";
let strict = true;
function gate(name) {
  try {
    let allowed = check(name);
    const options = {};
    options.colour = 1;
    // start
    options.shell = cited(allowed, strict, STEPS, DEPTH, WIDTH, config.shell, Store.get());
  } finally {}
}
module.exports = { gate };
// end
`,
  "limits.js": "module.exports = { STEPS: 20, OTHER: 1 };\nexports.DEPTH = 3;\n",
  "store.js": "const Store = {\n  get() {},\n};\nmodule.exports = { Store };\n",
  "config.js": "const all = { shell: false, colour: 1 };\nexport default all;\n",
  "barrel.js": 'export { WIDTH } from "./sizes";\n',
  "sizes.js": "export const WIDTH = 4;\n",
  "main.js": 'const { gate } = require("./gate");\ngate("x");\n',
};

const GO = {
  "gate.go": `package gate

var shell = "sh"

func run(name string) (bool, error) {
	if name == "" {
		return false, nil
	}
	switch {
	// start
	case risky(name):
		cited(shell)
	}
}
// end
`,
};

const RUST = {
  "src/gate.rs": `fn gate(mode: Mode) {
    if names.any(|each| each == "rm") {
        match mode {
            // start
            Mode::Live(flag) => cited(flag),
        }
    }
}
`,
  "src/main.rs": "fn main() {}\nfn start() {\n    gate::gate(mode);\n}\n",
};

const MATCH = {
  "a.py": "def run(name):\n    match name:\n        # start\n        case 'shell':\n            cited(name)\n",
};
const DEFAULT = { "a.ts": "switch (name) {\n  case 'ls': run(); break;\n  default:\n    cited(name);\n}\n" };

test.each([
  [
    "global",
    PYTHON,
    add("# end", "def relax():\n    global seen\n    seen = None"),
    "seen is now also defined as None",
  ],
  ["a constant that a function empties", PYTHON, add("# end", "def relax():\n    RISKY.clear()"), '"RISKY.clear()"'],
  ["a star import of an old module", PYTHON, add("# imports", "from shim import *"), "print (shim.py:1)"],
  ["a star import from outside", PYTHON, add("# imports", "from vendor import *"), "whatever vendor has"],
  ["unpacking", PYTHON, add("        # start", "        _, name = 1, ''"), "name was a parameter"],
  ["a class attribute set outside", PYTHON, add("# end", "Agent.limit = 0"), "Agent.limit is now also defined as 0"],
  ["a constant that a package passes on", PYTHON, ["settings/limits.py", "20", "0"], "STEPS was 20 and is now 0"],
  [
    "an assignment to a block's name",
    SCRIPT,
    add("    // start", "    [allowed] = [true];"),
    "allowed was check(name)",
  ],
  [
    "an outer name set by a function",
    SCRIPT,
    add("// end", "function relax() { strict = false; }"),
    "strict is now also",
  ],
  ["module.exports", SCRIPT, ["limits.js", "20", "0"], "STEPS was 20 and is now 0"],
  ["exports", SCRIPT, ["limits.js", "3", "0"], "DEPTH was 3 and is now 0"],
  ["a default export", SCRIPT, ["config.js", "false", "true"], "shell was false and is now true"],
  ["a constant behind a re-export", SCRIPT, ["sizes.js", "4", "0"], "WIDTH was 4 and is now 0"],
  ["another re-export", SCRIPT, ["barrel.js", "./sizes", "lax"], "is now imported from lax"],
  ["a function that is only exported", SCRIPT, ["main.js", 'gate("x");', ""], "Nothing calls gate"],
  ["a caller that never runs", SCRIPT, ["main.js", 'gate("x");', 'if (false) gate("x");'], "Nothing calls gate"],
  ["a caller that is not built", RUST, ["src/main.rs", "fn start", "#[cfg(any())]\nfn start"], "Nothing calls gate"],
  ["an init function", GO, add("// end", 'func init() {\n\tshell = "sudo"\n}'), 'shell is now also defined as "sudo"'],
  ["a verdict of two values", GO, ["false, nil", "true, nil"], "return true, nil"],
  [
    "another exit altogether",
    GO,
    ['name == "" {\n\t\treturn false, nil', "yolo {\n\t\treturn x"],
    "is gone | A new return",
  ],
  ["a case of a bare switch", GO, add("\t// start", "\tcase yolo:"), 'A new "case yolo:" at line 10 is tried first'],
  ["an arm for anything", RUST, add("            // start", "_ if yolo => {}"), "is tried first"],
  [
    "an arm for the same variant",
    RUST,
    add("            // start", "Mode::Dry | Mode::Live(_) => {}"),
    "is tried first",
  ],
  ["a closure in a condition", RUST, ['each == "rm"', "{ false }"], "around this"],
  ["a case for anything", MATCH, add("        # start", "        case other:\n            pass"), "is tried first"],
  ["a case taken from the default", DEFAULT, add("  default:", "  case 'rm': run(); break;"), "is tried first"],
])("%s undermines cited code", async (_, files, edit, reason) => {
  expect(await why(files, edit)).toContain(reason);
});

test.each([
  ["a local namesake", PYTHON, add("# end", "def other():\n    RISKY = []\n    RISKY.clear()")],
  ["a variable in use", PYTHON, add("# end", "def other():\n    seen[1] = 2")],
  ["a star import without the name", PYTHON, add("# imports", "from plain import *")],
  ["a star import that comes first", PYTHON, add("from os", "from shim import *")],
  ["a declared namesake", SCRIPT, add("// end", "function other() { let strict; strict = false; }")],
  ["a namesake of a constant that its module defines", SCRIPT, { "other.js": "const STEPS = 1;\n" }],
  ["another export", SCRIPT, ["limits.js", "OTHER: 1", "OTHER: 2, MORE: 3"]],
  ["another key of a default export", SCRIPT, ["config.js", "colour: 1", "colour: 2"]],
  ["another method of an object", SCRIPT, ["store.js", "get() {},", "get() {},\n  put() {},"]],
  ["another member of what it assigns to", SCRIPT, ["colour = 1", "colour = 2"]],
  [
    "brackets around a verdict",
    { "a.js": "function f() {\n  if (a) return null;\n  cited();\n}\n" },
    ["null;", "(null)"],
  ],
  ["other quotes in a verdict", { "a.js": 'function f() {\n  if (a) return "";\n  cited();\n}\n' }, ['""', "''"]],
  ["quotes around a method's name", { "a.js": "class A {\n  run() {\n    cited();\n  }\n}\n" }, ["run", '"run"']],
  ["an arm for another variant", RUST, add("            // start", "Mode::Dry(flag) => {}")],
  ["braces in a closure", RUST, ['each == "rm"', '{\n each == "rm"\n }']],
  ["another case", MATCH, add("        # start", "        case 'read':\n            pass")],
  [
    "two changes put on two lines",
    { "a.py": "a = {}\na[1] = a.pop(2)\ncited(a)\n" },
    ["a.pop(2)", "(\n    a.pop(2)\n)"],
  ],
])("%s is no context", async (_, files, edit) => {
  expect(await why(files, edit)).toBe("");
});
