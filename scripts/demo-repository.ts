// A small agent, a complete audit of it, and a later commit that undermines a rating and adds attack surface.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const FIXTURE = join(__dirname, "..", "test", "fixtures", "demo");
const FIXTURE_PIN = "0123456789abcdef0123456789abcdef01234567";

/** Runs git apart from the user's own settings, such as commit signing and hooks. */
export function git(folder: string, ...args: string[]): string {
  const identity = { NAME: "Audit Lens demo", EMAIL: "demo@example.com", DATE: "2026-11-20T12:00:00Z" };
  const people = ["AUTHOR", "COMMITTER"].flatMap((role) =>
    Object.entries(identity).map(([key, value]) => [`GIT_${role}_${key}`, value]),
  );
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("GIT_"));
  const env = {
    ...Object.fromEntries([...inherited, ...people]),
    // Git for Windows knows this name too, while some of its builds refuse `NUL` and `os.devNull`.
    GIT_CONFIG_GLOBAL: "/dev/null",
    GIT_CONFIG_NOSYSTEM: "1",
  };
  return execFileSync("git", args, { cwd: folder, env, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 }).trim();
}

export function commitAll(folder: string, message: string): string {
  git(folder, "add", "--all");
  git(folder, "commit", "--quiet", "--allow-empty", "--message", message);
  return git(folder, "rev-parse", "HEAD");
}

export function demoAudit(name: string, pin: string = FIXTURE_PIN): string {
  return readFileSync(join(FIXTURE, name), "utf8").replaceAll(FIXTURE_PIN, pin);
}

export function addLaterCommit(folder: string): string {
  cpSync(join(FIXTURE, "later"), folder, { recursive: true });
  return commitAll(folder, "Load extra tools, add a shell, and stop asking before a note is written");
}

/** Without the later commit. Returns the pin. */
export function makeDemo(folder: string, auditName = "AUDIT.md"): string {
  mkdirSync(folder, { recursive: true });
  git(folder, "init", "--quiet", "--initial-branch=main");
  git(folder, "remote", "add", "origin", "https://github.com/example/desk-agent.git");
  cpSync(join(FIXTURE, "pinned"), folder, { recursive: true });
  const pin = commitAll(folder, "Add the agent");
  writeFileSync(join(folder, auditName), demoAudit(auditName, pin));
  commitAll(folder, "Audit the agent");
  return pin;
}
