// A branch of the demo, and the check that a job runs on it.
import { split } from "shlex";
import { expect } from "vitest";
import { auditlens, checkJson } from "./cli";
import { demo } from "./repository";

export const GATE = ["--strict", "--base", "main"];
export const gate = (repo) => checkJson(repo.root, GATE);
export const output = (repo, format) => auditlens(repo.root, ["check", ...GATE, "--format", format]).stdout;
export const targets = ({ affected }) => affected.map(({ target }) => target);
export const editGate = (repo, answer = "yes") => repo.edit("agent/approval.py", /== "\w+"/, `== "${answer}"`);
export const raise = (repo) =>
  repo.edit(repo.name, /(\*\*B L|level: )1(:\*\*|\n.*\n.*finding:) A background/, "$12$2 A background");

/** Commits the setup on main, and starts a branch. */
export function branch(name, setup = (_) => {}) {
  const repo = demo(name);
  repo.git("config", "user.name", "Author");
  setup(repo);
  repo.commit({ "NOTES.txt": "on main\n" });
  repo.git("checkout", "--quiet", "-b", "change");
  return repo;
}

export function runCommands(repo, { affected }) {
  for (const { command } of affected) expect(auditlens(repo.root, split(command).slice(1)).status).toBe(0);
}
