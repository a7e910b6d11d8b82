// Calls of imported names, spelt as the leads' patterns expect them. By text, so that a file with no match is never parsed.

const NAMES = String.raw`[\w\s,:$]{1,1000}`;
const JS_MODULE = `["'](?:node:)?(?<module>[\\w-]+)["']`;

/** Each has a `module`, and either `names` that it brings in or an `alias` for the whole. */
const IMPORTS = [
  // from subprocess import run, call as go
  String.raw`^[ \t]*from (?<module>\w[\w.]*) import (?<names>\(${NAMES}|[\w ,]+)`,
  // import subprocess as sp        use std::process::Command as Cmd
  String.raw`^[ \t]*(?:import|use) (?<module>[\w.:]+) as (?<alias>\w+)`,
  // import { exec as run } from "child_process"        const { fork } = require("child_process")
  String.raw`\{(?<names>${NAMES})\}\s*(?:from\s*|=\s*require\()${JS_MODULE}`,
  // import * as proc from "child_process"        const proc = require("child_process")
  String.raw`\b(?:import (?:\* as )?|const |let |var )(?<alias>\w+)\s*(?:from\s*|=\s*require\()${JS_MODULE}`,
  // osexec "os/exec"
  String.raw`^(?:import |\t)(?<alias>\w+) "(?:[\w.-]+/)*(?<module>\w+)"$`,
].map((pattern) => new RegExp(pattern, "gm"));

const NAME_AND_ALIAS = /(\w+)(?:(?:\s+as\s+|\s*:\s*)(\w+))?/g;
const CALL = /(?<![\w.$])(\w+)((?:(?:\.|::)\w+){0,3}\()/g;

function fullNames(text: string): Map<string, string> {
  const full = new Map<string, string>();
  for (const pattern of IMPORTS)
    for (const { groups: { module = "", alias, names = "" } = {} } of text.matchAll(pattern)) {
      if (alias) full.set(alias, module);
      for (const [, name = "", local = name] of names.matchAll(NAME_AND_ALIAS)) full.set(local, `${module}.${name}`);
    }
  return full;
}

/** After `from subprocess import run`, `run(` is `subprocess.run(` in full. */
export function importedCalls(text: string): { start: number; end: number; inFull: string }[] {
  const full = fullNames(text);
  if (full.size === 0) return [];
  return [...text.matchAll(CALL)].flatMap(({ 0: call, 1: name = "", 2: rest, index }) =>
    full.has(name) ? { start: index, end: index + call.length, inFull: `${full.get(name)}${rest}` } : [],
  );
}
