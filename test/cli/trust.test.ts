// A stranger's repository runs nothing, and leads nowhere outside itself.
import { spawn } from "node:child_process";
import { chmodSync, existsSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { addLaterCommit } from "../../scripts/demo-repository";
import { auditlens, CLI, checkJson } from "../support/cli";
import { posixTest } from "../support/platform";
import { demo, demoWith, folderAt, tempFolder } from "../support/repository";
import { until } from "../support/until";

const REAL_GIT = `PATH="${process.env.PATH}" exec git "$@"`;

function script(folder, name, body) {
  folder.write({ [name]: `#!/bin/sh\n${body}\n` });
  chmodSync(folder.path(name), 0o755);
  return folder.path(name);
}

posixTest("nothing that the repository's config, its files or the audit name is run", () => {
  const outside = folderAt(tempFolder());
  const trap = script(outside, "trap", `touch "${outside.path("ran")}"; cat`);
  const repo = demoWith(
    { ".gitattributes": "* filter=x diff=x\n" },
    { search: `rg --pre ${trap} x`, scope: "agent", hits: 0 },
  );
  addLaterCommit(repo.root);
  for (const name of ["git", "rg"]) script(repo, name, trap);
  const keys = [
    "core.fsmonitor",
    "core.pager",
    "core.sshCommand",
    "filter.x.clean",
    "filter.x.smudge",
    "diff.x.textconv",
    "diff.external",
    "gpg.program",
  ];
  for (const key of keys) repo.git("config", key, trap);
  repo.write({ "agent/loop.py": `${repo.read("agent/loop.py")}\n`, ".ripgreprc": `--pre=${trap}\n` });

  const env = { RIPGREP_CONFIG_PATH: repo.path(".ripgreprc"), PATH: `.:${process.env.PATH}` };
  expect(checkJson(repo.root, [], env).errors).toEqual(["search-refused"]);
  for (const args of [["repin", "audit.yaml"], ["repin", "audit.yaml", "--to", ":agent/loop.py"], ["init"]])
    auditlens(repo.root, args, env);
  expect(existsSync(outside.path("ran"))).toBe(false);

  repo.git("status");
  expect(existsSync(outside.path("ran"))).toBe(true);
});

test("no path or link leads outside the repository", () => {
  const outside = folderAt(tempFolder());
  outside.write({ "secret.txt": "SECRET\n", rules: "*\n" });
  const paths = ["../secret.txt", outside.path("secret.txt"), "link.txt", "linked/secret.txt", ".git/config"];
  const repo = demoWith(
    {},
    ...paths.flatMap((path) => [
      { file: path, lines: 1 },
      { search: "rg SECRET", scope: path, hits: 1 },
    ]),
    { search: "rg SECRET", scope: ".", hits: 0 },
  );
  repo.write({ "../secret.txt": "SECRET\n" });
  for (const [target, name] of [
    ["secret.txt", "link.txt"],
    [".", "linked"],
    ["rules", ".ignore"],
  ])
    symlinkSync(outside.path(target), repo.path(name));
  repo.edit("audit.yaml", repo.pin, repo.commit());
  const { citations, searches } = checkJson(repo.root);
  expect(citations.slice(0, 5).map(({ atPin, now }) => [atPin, now])).toEqual(Array(5).fill(["invalid", "unchecked"]));
  expect(searches.map(({ now }) => now)).toEqual([null, null, null, null, null, 0, 0, 0, 0, 0, 0, 3, 0]);
});

test("a replace ref cannot forge the pinned text", () => {
  const repo = demo("audit.yaml");
  const later = addLaterCommit(repo.root);
  repo.git("replace", repo.pin, later);
  expect(checkJson(repo.root)).toMatchObject({ errors: [], warnings: expect.arrayContaining(["citation-changed"]) });
});

test("a check writes nothing into the repository, and leaves no temporary file", () => {
  const repo = demo();
  addLaterCommit(repo.root);
  const temp = tempFolder();
  const state = () =>
    readdirSync(repo.root, { recursive: true }).map((name) => `${name} ${statSync(repo.path(name)).mtimeMs}`);
  const before = state();
  expect(checkJson(repo.root, [], { TMPDIR: temp }).searches[3].atPin).toBe(0);
  expect(state()).toEqual(before);
  expect(readdirSync(temp)).toEqual([]);
});

posixTest("a git that is killed gives an error, never a pass", () => {
  const bin = folderAt(tempFolder());
  script(bin, "git", `case "$*" in *cat-file*) kill -9 $$;; esac\n${REAL_GIT}`);
  const repo = demo();
  repo.edit("agent/journal.py", /$/, "# Only git has the pinned text now.\n");
  const result = checkJson(repo.root, [], { PATH: `${bin.root}:${process.env.PATH}` });
  expect(result).toMatchObject({ status: 1, errors: ["pin-unavailable", ...Array(7).fill("search-failed")] });
  expect(result.problems[0].message).toContain("stopped by SIGKILL");
});

posixTest.each(["SIGTERM", "SIGKILL"])(
  "after %s in mid-run, the temporary files are gone by the next run",
  async (signal) => {
    const [repo, bin, temp] = [demo(), folderAt(tempFolder()), tempFolder()];
    script(bin, "git", `touch "${bin.path("started")}"; exec sleep 3`);
    const env = { ...process.env, TMPDIR: temp, PATH: `${bin.root}:${process.env.PATH}` };
    const child = spawn(process.execPath, [CLI, "check"], { cwd: repo.root, env });
    await until(() => existsSync(join(bin.root, "started")));
    expect(readdirSync(temp)).toHaveLength(1);
    await new Promise((resolve) => child.on("exit", resolve).kill(signal));
    if (signal === "SIGKILL") checkJson(repo.root, [], { TMPDIR: temp });
    expect(readdirSync(temp)).toEqual([]);
  },
);

posixTest("a re-pin refuses to write over a file that changed while it ran", () => {
  const [repo, bin] = [demo(), folderAt(tempFolder())];
  addLaterCommit(repo.root);
  const before = repo.read("AUDIT.md");
  script(bin, "git", `echo "- Typed meanwhile." >> "${repo.path("AUDIT.md")}"\n${REAL_GIT}`);
  const result = auditlens(repo.root, ["repin", "AUDIT.md"], { PATH: `${bin.root}:${process.env.PATH}` });
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining("changed meanwhile") });
  expect(repo.read("AUDIT.md").startsWith(`${before}- Typed meanwhile.`)).toBe(true);
  expect(repo.git("status", "--porcelain")).toBe("M AUDIT.md");
});

test("a link that the repository brings does not choose what is read or written", () => {
  const repo = demo();
  repo.write({ "../theirs.md": repo.read("AUDIT.md") });
  symlinkSync("../theirs.md", repo.path("linked.md"));
  for (const args of [
    ["check", "linked.md"],
    ["export", "AUDIT.md", "--to", "svg", "-o", "linked.md"],
  ])
    expect(auditlens(repo.root, args)).toMatchObject({ status: 2, stderr: expect.stringContaining("symbolic link") });
  expect(repo.read("../theirs.md")).toBe(repo.read("AUDIT.md"));
});
