// Real git repositories in the temporary folder, gone when the test ends.
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { commitAll, demoAudit, git, makeDemo } from "../../scripts/demo-repository";

export const FORMATS = ["AUDIT.md", "audit.yaml"];
export const REPO_URL = "https://github.com/example/desk-agent";

export function tempFolder() {
  const folder = realpathSync.native(mkdtempSync(join(tmpdir(), "test-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

/** Fails where the text is not there, so that no test passes on an input that it did not make. */
export function edited(text, old, fresh) {
  if (typeof old === "string" ? !text.includes(old) : !old.test(text)) throw new Error(`The text lacks ${old}`);
  return text.replace(old, typeof old === "string" ? () => fresh : fresh);
}

export function folderAt(root) {
  const self = {
    root,
    path: (name) => join(root, name),
    read: (name) => readFileSync(join(root, name), "utf8"),
    /** `null` deletes a file. */
    write(files) {
      for (const [name, content] of Object.entries(files)) {
        mkdirSync(dirname(join(root, name)), { recursive: true });
        if (content === null) rmSync(join(root, name), { recursive: true });
        else writeFileSync(join(root, name), content);
      }
    },
    edit: (name, old, fresh) => self.write({ [name]: edited(self.read(name), old, fresh) }),
    git: (...args) => git(root, ...args),
    commit(files = {}) {
      self.write(files);
      return commitAll(root, "Change");
    },
  };
  return self;
}

export function repository(files, ...initFlags) {
  const repo = folderAt(tempFolder());
  repo.git("init", "--quiet", "--initial-branch=main", ...initFlags);
  return { ...repo, pin: repo.commit(files) };
}

/** The demo agent with its audit committed. `files` are added before the pin. */
export function demo(name = "AUDIT.md", files = undefined, root = join(tempFolder(), "desk-agent")) {
  const repo = folderAt(root);
  let pin = makeDemo(root, name);
  if (files) {
    pin = repo.commit({ ...files, [name]: null });
    repo.commit({ [name]: demoAudit(name, pin) });
  }
  return { ...repo, pin, name };
}

/** The demo's YAML audit with this evidence first under C1 S. */
export function demoWith(files, ...evidence) {
  const repo = demo("audit.yaml", files);
  const items = evidence.map((item) => `          - ${JSON.stringify(item)}\n`).join("");
  repo.edit("audit.yaml", "        evidence:\n", `        evidence:\n${items}`);
  return repo;
}

export function numbered(count, word = "step") {
  return Array.from({ length: count }, (_, index) => `${word}_${index + 1} = compute_${word}(${index + 1})\n`).join("");
}

/** Puts evidence first under C1 S of the demo's audit, in either format. */
export function withEvidence(repo, ...evidence) {
  for (const item of evidence.toReversed()) {
    const { file, lines, search, scope, hits, note } = item;
    const written = search
      ? `searched \`${search}\` in \`${scope}\` → ${hits} hits`
      : `[${file}:${lines}](${linkTo(repo.pin, file, lines)})`;
    if (repo.name === "audit.yaml")
      repo.edit(repo.name, "        evidence:\n", `        evidence:\n          - ${JSON.stringify(item)}\n`);
    else repo.edit(repo.name, "nothing dropped. — ", `nothing dropped. — ${written}${note ? ` (${note})` : ""}; `);
  }
  return repo;
}

export function linkTo(commit, file, lines) {
  return `${REPO_URL}/blob/${commit}/${file}#L${String(lines).replace("-", "-L")}`;
}
