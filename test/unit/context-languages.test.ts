import { describe, expect, test } from "vitest";
import { placeOf, traced } from "../support/tracing";

const before = (needle, text) => [needle, `${text}\n${needle}`];

const script = (extension, typed) => ({
  files: {
    [`src/config.${extension}`]: "export const MAX_STEPS = 20;\nexport const LIMITS = { depth: 3, width: 4 };\n",
    [`src/main.${extension}`]: 'import { run } from "./gate.js";\nrun([]);\n',
    [`src/gate.${extension}`]: `import { exec } from "node:child_process";
import { LIMITS, MAX_STEPS } from "./config.js";

const RISKY = ["shell"];

export async function run(commands${typed ? ": string[]" : ""}, { strict = true } = {}) {
  for (const command of commands) {
    if (!command) continue;
    const [name] = command.split(" ");
    if (enabled) {
      const allowed = RISKY.includes(name) && strict;
      exec(command, { timeout: MAX_STEPS * LIMITS.depth, allowed });
    }
  }
}
`,
  },
  path: `src/gate.${extension}`,
  cited: ["const allowed", "exec(command"],
  undermining: [
    [
      [before("      const allowed", "/*"), ["allowed });", "allowed });\n*/"]],
      "inside a comment that opens at line 11",
    ],
    [[["if (enabled)", "if (false)"]], '"if (enabled)" around this is now "if (false)"'],
    [[before("      const allowed", "try {"), ["allowed });", "allowed });\n} catch {}"]], 'A new "try"'],
    [
      [before("      const allowed", "const later = () => {"), ["allowed });", "allowed });\n};"]],
      "is now in run.later",
    ],
    [[before("    if (enabled)", "    if (yolo) return;")], "A new return at line 10 can skip this"],
    [[["(!command)", "(command)"]], "The continue at line 8"],
    [[["strict = true", "strict = false"]], "strict was"],
    [[['["shell"]', "[]"]], 'RISKY was ["shell"] and is now []'],
    [[['split(" ")', 'split("")']], "name was"],
    [[["node:child_process", "./fake.js"]], "exec was imported from child_process"],
    [[[`src/config.${extension}`, "20", "0"]], `MAX_STEPS was 20 and is now 0 (config.${extension}:1)`],
    [[[`src/config.${extension}`, "depth: 3", "depth: 0"]], "depth was 3 and is now 0"],
    [[["    }\n  }\n}\n", "    }\n  }\n}\nrun = async () => {};\n"]], "run is defined again"],
    [[[`src/main.${extension}`, "run([]);", ""]], "Nothing calls run any more"],
  ],
  harmless: [
    [before("    if (enabled)", "    console.log(name);")],
    [before("export async", "function other() {\n  return 1;\n}")],
    [
      ["{ strict = true }", "{ strict = true, more }"],
      ["[name]", "[name, rest]"],
    ],
    [
      ["if (!command) continue;", "if (!command) {\n      continue\n    }"],
      ['["shell"]', "[\n'shell',\n]"],
    ],
    [["node:child_process", "child_process"]],
    [[`src/config.${extension}`, "width: 4", "width: 5"]],
    [
      ["function run", "function start"],
      [`src/main.${extension}`, /run/g, "start"],
    ],
    [before("    if (enabled)", "    names.forEach((each) => {\n      if (each) return;\n    });")],
  ],
});

const go = {
  files: {
    "internal/config/config.go": "package config\n\nconst (\n\tMaxSteps = 20\n\tOther    = 1\n)\n",
    "gate/limits.go": 'package gate\n\nvar shell = "sh"\n',
    "main.go": "package main\n\nfunc main() {\n\tr.Run(nil)\n}\n",
    "gate/gate.go": `package gate

import (
	"os/exec"

	"example.com/owner/agent/internal/config"
)

func (r *Runner) Run(commands []string) error {
	flag := "-c"
	for _, command := range commands {
		if command == "" {
			continue
		}
		switch r.mode {
		case "dry":
			log(command)
		case "live":
			out, err := exec.Command(shell, flag, command[:config.MaxSteps]).Output()
			show(out, err)
		}
	}
	return nil
}
`,
  },
  path: "gate/gate.go",
  cited: ["out, err :="],
  undermining: [
    [[before("\t\t\tout, err", "/*"), before("\t\t\tshow", "*/")], "inside a comment"],
    [[before("\t\t\tout, err", "if false {"), before("\t\t\tshow", "}")], 'A new "if false"'],
    [[['case "live"', 'case "never"']], '"case "live"" around this is now "case "never""'],
    [[["*Runner", "*Unused"]], "This was in Runner.Run, and is now in Unused.Run"],
    [[before("package gate", "//go:build ignore\n")], 'A new "//go:build ignore"'],
    [[before("\tfor _,", "\tif yolo {\n\t\treturn nil\n\t}")], "A new return at line 12 can skip this"],
    [[['"-c"', '"-ic"']], 'flag was "-c" and is now "-ic"'],
    [[['"os/exec"', 'exec "example.com/fake"']], "exec was imported from os/exec"],
    [[["internal/config/config.go", "20", "0"]], "MaxSteps was 20 and is now 0 (config.go:4)"],
    [[["gate/limits.go", '"sh"', '"sudo"']], 'shell was "sh" and is now "sudo" (limits.go:3)'],
    [[before("\t\t\tshow", "\t\t\tout = nil")], "out is defined again"],
    [
      [["main.go", "\tr.Run(nil)\n", ""], { "gate/gate_test.go": "package gate\n\nfunc TestRun() { r.Run(nil) }\n" }],
      "Nothing calls Run any more",
    ],
  ],
  harmless: [
    [before("\tfor _,", '\tlog("start")')],
    [["log(command)", "return nil"]],
    [before('\t\tcase "live"', '\t\tcase "new":\n\t\t\tbreak')],
    [["internal/config/config.go", "Other    = 1", "Other    = 2"]],
    [before("\t\t\tshow", "\t\t\t_, err = more()")],
    [["(r *Runner)", "(r Runner)"], before('\t"os/exec"', '\t"fmt"')],
    [before("\tfor _,", '\tif verbose {\n\t\tflag := "x"\n\t\tlog(flag)\n\t}')],
  ],
};

const rust = {
  files: {
    "src/config.rs": "pub const MAX_STEPS: u32 = 20;\npub const DEPTH: u32 = 3;\npub const OTHER: u32 = 1;\n",
    "src/main.rs": "mod config;\nmod gate;\n\nfn main() {\n    gate::Runner::new().run(None);\n}\n",
    "src/gate.rs": `use crate::config::MAX_STEPS;
use std::process::Command;

const SHELL: &str = "sh";

impl Runner {
    pub fn run(&self, command: Option<String>) -> bool {
        let Some(text) = command else {
            return false;
        };
        let limit = 10;
        match self.mode {
            Mode::Dry => log(),
            Mode::Live(flag) if allowed => {
                let child = Command::new(SHELL).args([flag, text]).take(limit + MAX_STEPS);
                assert!(child.depth < crate::config::DEPTH);
            }
        }
        true
    }
}
`,
  },
  path: "src/gate.rs",
  cited: ["let child", "assert!"],
  undermining: [
    [[before("                let child", "/*"), ["DEPTH);", "DEPTH);\n*/"]], "inside a comment"],
    [[before("    pub fn run", "    #[cfg(test)]")], 'A new "#[cfg(test)]" at line 7 applies to this'],
    [[before("use crate", "#![cfg(windows)]")], 'A new "#![cfg(windows)]"'],
    [[["if allowed", "if false"]], "around this is now"],
    [[["impl Runner", "impl Unused"]], "This was in Runner.run, and is now in Unused.run"],
    [
      [before("        match", "        if yolo {\n            return true;\n        }")],
      "A new return at line 13 can skip this",
    ],
    [[["limit = 10", "limit = u32::MAX"]], "limit was 10 and is now u32::MAX"],
    [[['"sh"', '"sudo"']], 'SHELL was "sh" and is now "sudo"'],
    [[["std::process", "fake"]], "Command was imported from std::process::Command"],
    [[["src/config.rs", "20", "0"]], "MAX_STEPS was 20 and is now 0 (config.rs:1)"],
    [[["src/config.rs", "= 3", "= 0"]], "DEPTH was 3 and is now 0 (config.rs:2)"],
    [[["src/main.rs", "fn main", "fn main() {}\n\n#[test]\nfn runs"]], "Nothing calls run any more"],
  ],
  harmless: [
    [before("        match", '        tracing::info!("start");')],
    [["=> log(),", "=> return true,"]],
    [["use std::process::Command;", "use std::{fs, process::{self, Command}};"]],
    [["src/config.rs", "= 1", "= 2"]],
    [before("    pub fn run", "    #[inline]\n    fn other(&self) {}\n\n    /// Runs it.")],
    [["impl Runner", "impl<'a> Runner<'a>"]],
  ],
};

describe.each([
  ["TypeScript", script("ts", true)],
  ["TSX", script("tsx", true)],
  ["JavaScript", script("js", false)],
  ["Go", go],
  ["Rust", rust],
])("in %s", (_, { files, path, cited, undermining, harmless }) => {
  const place = placeOf(files, path, ...cited);

  test.each(undermining)("%j undermines it", async (edits, reason) => {
    const { now, why } = await traced(files, place, ...edits);
    expect([now, why]).toEqual([expect.stringMatching(/^(same|moved)$/), expect.stringContaining(reason)]);
  });

  test.each(harmless.map((edits) => [edits]))("%j is no context", async (edits) => {
    const { now, why } = await traced(files, place, ...edits);
    expect([now, why]).toEqual([expect.stringMatching(/^(same|moved)$/), ""]);
  });
});

describe.each([
  ["with no grammar", "Dockerfile", ""],
  ["that is too large to parse", "big.py", `# ${"x".repeat(1 << 20)}\n`],
  ["that no longer parses", "broken.py", ""],
])("in a file %s", (_, path, ballast) => {
  const files = { [path]: `first_step = 1\nsecond_step = 2\ncited_line = 3\n\nlast_step = 4\n${ballast}` };
  const breakage = path === "broken.py" ? [["last_step = 4", "last_step = 4\ndef ("]] : [];
  const why = async (edit) => (await traced(files, placeOf(files, path, "cited_line"), ...breakage, edit)).why;

  test("a changed line that touches the range stands in for its context", async () => {
    expect(await why(["second_step = 2", "second_step = 0"])).toBe("The line just above this has changed (line 2)");
    expect(await why(["= 3\n", "= 3\nnew_step = 5\n"])).toBe("The line just below this has changed (line 4)");
    expect(await why(["first_step = 1", "first_step = 0"])).toBe("");
    expect(await why(["= 2\n", "= 2\n\n"])).toBe("");
  });
});
