// An audit that cannot be read never drops out of a folder's check.
import { spawnSync } from "node:child_process";
import { chmodSync, cpSync, symlinkSync } from "node:fs";
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { auditlens, CLI } from "../support/cli";
import { posixTest } from "../support/platform";
import { demo, FORMATS, folderAt, tempFolder } from "../support/repository";

const ENCODINGS = {
  "Latin-1": (text) => Buffer.from(`${text}\n# café\n`, "latin1"),
  "UTF-16 LE": (text) => Buffer.from(`\uFEFF${text}`, "utf16le"),
  "UTF-16 BE": (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16(),
  "UTF-16 with no BOM": (text) => Buffer.from(text, "utf16le"),
};

function expectRefusal(result, cause) {
  expect(result).toMatchObject({ status: 2, stderr: expect.stringMatching(cause) });
  expect(result.stdout).toMatch(/in 1 audit; \d more could not be checked/);
}

test.each(FORMATS.flatMap((name) => Object.keys(ENCODINGS).map((encoding) => [name, encoding])))(
  "a copy of %s in %s is an error under any name",
  (name, encoding) => {
    const repo = demo(name);
    repo.write({ [`notes/second-${name}`]: ENCODINGS[encoding](repo.read(name)) });
    expectRefusal(auditlens(repo.root, ["check"]), /second-.*not UTF-8/);
  },
);

test.each([
  ["a file", "../elsewhere/theirs.md", "second.md", /second\.md.*symbolic link/],
  ["a folder", "../elsewhere", "reviews", /reviews.theirs\.md.*symbolic link/],
  ["nothing", "gone.md", "old.audit.md", /old\.audit\.md.*no such file/],
])("a link to %s is an error", (_, target, name, cause) => {
  const repo = demo();
  repo.write({ "../elsewhere/theirs.md": repo.read("AUDIT.md") });
  symlinkSync(target, repo.path(name));
  expectRefusal(auditlens(repo.root, ["check"]), cause);
});

test("other files in other encodings, and links that hide no audit, are passed over", () => {
  const repo = demo();
  repo.write({ "report.md": ENCODINGS["Latin-1"]("# Sales"), "../build.json": "{}" });
  const links = { "same.md": "AUDIT.md", "build.json": "../build.json", "broken.md": "gone.md", loop: "." };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, repo.path(name));
  expect(auditlens(repo.root, ["check"])).toMatchObject({
    status: 0,
    stderr: "",
    stdout: expect.stringMatching(/in 1 audit\n$/),
  });
});

posixTest.each(["notes/second.md", "notes"])("%s without permission is an error", (closed) => {
  const [repo, program] = [demo(), folderAt(tempFolder())];
  repo.write({ "notes/second.md": repo.read("AUDIT.md") });
  // Root may read anything, so it runs a copy of the command as nobody.
  cpSync(dirname(CLI), program.root, { recursive: true });
  for (const folder of [program.root, repo.path("..")]) chmodSync(folder, 0o755);
  const user = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};
  chmodSync(repo.path(closed), 0);
  const options = { cwd: repo.root, encoding: "utf8", ...user };
  if (user.uid) cpSync(process.execPath, program.path("node"));
  const result = spawnSync(
    user.uid ? program.path("node") : process.execPath,
    [program.path("cli.js"), "check"],
    options,
  );
  chmodSync(repo.path(closed), 0o755);
  expectRefusal(result, `Cannot read ${closed}: permission is denied`);
});

test("where ripgrep cannot run, the audit is still found and each search says why it failed", () => {
  const program = folderAt(tempFolder());
  cpSync(dirname(CLI), program.root, { recursive: true });
  const result = spawnSync(process.execPath, [program.path("cli.js"), "check"], {
    cwd: demo().root,
    encoding: "utf8",
    env: { ...process.env, NODE_PATH: "" },
  });
  expect(result).toMatchObject({ status: 1, stdout: expect.stringMatching(/search-failed.*ripgrep/) });
});
