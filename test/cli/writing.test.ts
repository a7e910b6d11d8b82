import { lstatSync, renameSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { today } from "../../server/src/audit/values";
import { auditlens, checkJson } from "../support/cli";
import { demo, demoWith, repository, tempFolder } from "../support/repository";

test.each(["AUDIT.md", "audit.yaml", "audits/agent.json"])(
  "init writes %s, which fails with one clear error",
  (name) => {
    const repo = repository({ "a.py": "" });
    repo.git("remote", "add", "origin", "https://me:secret@github.com/o/agent.git");
    expect(auditlens(repo.root, ["init", name]).status).toBe(0);
    const text = repo.read(name);
    for (const part of ["https://github.com/o/agent", repo.pin, today()]) expect(text).toContain(part);
    expect(text).not.toContain("secret@");
    expect(checkJson(repo.root)).toMatchObject({
      status: 1,
      problems: [{ code: "audit-unfinished", message: expect.stringContaining("0 of 40") }],
    });
  },
);

test("init never overwrites, and needs a commit", () => {
  const repo = repository({ "AUDIT.md": "mine\n" });
  expect(auditlens(repo.root, ["init"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("already exists"),
  });
  expect(repo.read("AUDIT.md")).toBe("mine\n");
  expect(auditlens(tempFolder(), ["init"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("no commit to pin"),
  });
});

test("fix mends the figures and keeps a BOM, CRLF and a symbolic link", () => {
  const repo = demo();
  const right = `\uFEFF${repo.read("AUDIT.md").replaceAll("\n", "\r\n")}`;
  renameSync(repo.path("AUDIT.md"), repo.path("real.md"));
  symlinkSync("real.md", repo.path("AUDIT.md"));
  repo.write({ "real.md": right.replace("3.9 /", "5.0 /").replace("**0.57**", "**0.75**") });
  expect(auditlens(repo.root, ["fix", "AUDIT.md"]).stdout).toContain("updated 2 derived figures");
  expect(repo.read("real.md")).toBe(right);
  expect(lstatSync(repo.path("AUDIT.md")).isSymbolicLink()).toBe(true);
});

test("fix does not write a report that is right", () => {
  const repo = demo();
  const { ino } = lstatSync(repo.path("AUDIT.md"));
  expect(auditlens(repo.root, ["fix", "AUDIT.md"]).stdout).toContain("every derived figure is right");
  expect(lstatSync(repo.path("AUDIT.md")).ino).toBe(ino);
});

test("export writes to standard output or a file, and keeps its notices apart", () => {
  const repo = demo("audit.yaml");
  const printed = auditlens(repo.root, ["export", "audit.yaml", "--to", "markdown"]);
  expect(printed).toMatchObject({ status: 0, stderr: expect.stringContaining("quotes left out") });
  auditlens(repo.root, ["export", "audit.yaml", "--to", "markdown", "-o", "report.md"]);
  expect(repo.read("report.md")).toBe(printed.stdout);
  expect(checkJson(repo.root, ["report.md"]).problems).toEqual([]);
});

test("export never writes over the audit itself", () => {
  const repo = demo();
  expect(auditlens(repo.root, ["export", "AUDIT.md", "--to", "svg", "-o", "./AUDIT.md"]).status).toBe(2);
  expect(repo.git("status", "--porcelain")).toBe("");
});

test("JSON of an unfinished audit says that it is one", () => {
  const repo = repository({ "a.py": "" });
  auditlens(repo.root, ["init"]);
  expect(auditlens(repo.root, ["export", "AUDIT.md", "--to", "json"]).stderr).toContain("40 parameters unrated");
});

test("a committed score card is no search hit, and no new code", () => {
  const repo = demoWith({}, { search: "rg -n Minimal", scope: ".", hits: 0 });
  auditlens(repo.root, ["export", "audit.yaml", "--to", "svg", "-o", "card.svg"]);
  repo.commit();
  expect(repo.read("card.svg")).toContain("Minimal");
  expect(checkJson(repo.root).problems).toEqual([]);
});
