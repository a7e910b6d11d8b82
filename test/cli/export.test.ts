import { spawnSync } from "node:child_process";
import { quote } from "shlex";
import { describe, expect, test } from "vitest";
import { addLaterCommit } from "../../scripts/demo-repository";
import { auditlens, CLI, checkJson } from "../support/cli";
import { demo, demoWith, FORMATS, folderAt, REPO_URL, tempFolder } from "../support/repository";

const exported = (repo, to, ...args) => auditlens(repo.root, ["export", repo.name, "--to", to, ...args]);
const lineOf = (repo, words) => repo.read(repo.name).split(words)[0].split("\n").length;

describe.each(FORMATS)("%s", (name) => {
  test("a sound audit gives a final card and no notice, even where the code has moved on", () => {
    const repo = demo(name);
    addLaterCommit(repo.root);
    expect(exported(repo, "svg")).toMatchObject({ stderr: "", stdout: expect.not.stringContaining("provisional") });
    expect(exported(repo, "json").status).toBe(0);
  });

  test("a wrong range is said in every form, and makes the card provisional", () => {
    const repo = demo(name);
    repo.edit(
      name,
      name === "AUDIT.md" ? /:[\d-]+(\]\([^#]*#)[L\d-]+/ : /(lines: )"?[\d-]+"?/,
      name === "AUDIT.md" ? ":9000$1L9000" : "$19000",
    );
    for (const to of ["markdown", "yaml", "json", "summary", "svg"])
      expect(exported(repo, to).stderr).toMatch(new RegExp(`${name}:${lineOf(repo, "9000")}: Error: .*citation-range`));
    expect(exported(repo, "svg").stdout).toContain("provisional: 1 error");
  });

  test("held evidence makes the card provisional, and stops JSON", () => {
    const repo = demo(name);
    addLaterCommit(repo.root);
    auditlens(repo.root, ["repin", name]);
    expect(exported(repo, "svg").stdout).toMatch(/provisional: \d+ to review/);
    expect(exported(repo, "json")).toMatchObject({ status: 2, stdout: "" });
    expect(exported(repo, "yaml").stdout).toContain(`commit: `);
  });

  test("a held mention with a link stops JSON", () => {
    const repo = demo(name);
    const link = `[agent/tools.py:9](${REPO_URL}/blob/${repo.commit({ "a.txt": "" })}/agent/tools.py#L9)`;
    repo.edit(name, "no code but its own", `no code but ${link}`);
    expect(exported(repo, "json")).toMatchObject({ status: 2, stderr: expect.stringContaining("awaiting review") });
  });

  test("with no clone, export says that it checked nothing", () => {
    const far = { ...folderAt(tempFolder()), name };
    far.write({ [name]: demo(name).read(name) });
    expect(exported(far, "svg")).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("provisional: evidence not checked"),
      stderr: expect.stringContaining("exported as stated"),
    });
  });
});

test.each(["yaml", "json"])("a report's quotes are filled from the pin in %s", (to) => {
  const repo = demo();
  repo.write({ "agent/approval.py": "# Emptied since the pin.\n" });
  expect(exported(repo, to, "-o", `../out.${to}`).stderr).toBe("");
  repo.git("checkout", ".");
  expect(checkJson(repo.root, [`../out.${to}`, "--repo", "."]).problems).toEqual([]);
});

test("JSON names each place that SafetyCard's checker would refuse", () => {
  const repo = demo();
  repo.edit(repo.name, "**Repo:** https", "**Repo:** http");
  repo.edit(repo.name, /(\*\*S L3:\*\*.*?#L)\d+/, "$11");
  repo.edit(repo.name, /(\*\*B L\d:\*\*) .* \(verified\)/, "$1 Not backed. (verified)");
  const { stderr } = exported(repo, "json");
  for (const [at, words] of [
    ["**Repo:**", "https://"],
    ["**S L3:**", "citation-link"],
    ["**S L3:**", "no quote"],
    ["Not backed", "no evidence"],
  ])
    expect(stderr).toMatch(new RegExp(`:${lineOf(repo, at)}: .*${words}`));
});

test("JSON spells paths and lines as SafetyCard does", () => {
  const repo = demoWith({}, { file: "./agent/tools.py", lines: 9 });
  const [first] = JSON.parse(exported(repo, "json").stdout).criteria[0].parameters.S.evidence;
  expect(first).toMatchObject({ file: "agent/tools.py", lines: "9" });
});

test.each(["audit.summary.txt", "notes.md", "OVERVIEW"])("the summary, committed as %s, is no search hit", (file) => {
  const repo = demoWith({}, { search: "rg -n 'no code but'", scope: ".", hits: 0 });
  exported(repo, "summary", "-o", file);
  repo.commit();
  expect(repo.read(file)).toContain("no code but");
  expect(checkJson(repo.root).problems).toEqual([]);
});

test("cited text has not moved to a summary that repeats it", () => {
  const repo = demoWith({ "NOTES.md": "The agent loads no code but its own.\n" }, { file: "NOTES.md", lines: "1" });
  exported(repo, "summary", "-o", "overview.txt");
  repo.write({ "NOTES.md": null });
  expect(checkJson(repo.root).citations[0].now).toBe("gone");
});

test.runIf(process.platform === "linux").each([
  ["summary", ""],
  ["markdown", ""],
  ["summary", ' -o "$(tty)"'],
])("case %#: %s is inert on a terminal, and whole in a pipe", (to, output) => {
  const repo = demo();
  repo.edit(repo.name, "Desk Agent", "Desk\x1b[2JAgent");
  const command = [process.execPath, CLI, "export", repo.name, "--to", to].map(quote).join(" ") + output;
  const onTerminal = spawnSync("script", ["-qec", command, "/dev/null"], { cwd: repo.root, encoding: "utf8" });
  expect(onTerminal.stdout).toContain("Desk\uFFFD[2JAgent");
  expect(exported(repo, to).stdout).toContain("Desk\x1b[2JAgent");
});
