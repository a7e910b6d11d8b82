// The editor says so when an audit on disk cannot be read.
import { rmSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { uriOf } from "../support/language-client";
import { demo, FORMATS } from "../support/repository";
import { editorOn } from "../support/session";

const inLatin1 = (text) => Buffer.from(`${text.replace(/[^\0-\xFF]/g, "-")}\n# café\n`, "latin1");

test.each(FORMATS)("%s in UTF-16 has an error until it is saved as UTF-8, and again after", async (name) => {
  const repo = demo(name);
  const [text, uri] = [repo.read(name), uriOf(repo.path(name))];
  const wide = Buffer.from(`\uFEFF${text}`, "utf16le");
  repo.write({ [name]: wide });
  const editor = await editorOn([repo.root]);
  expect((await editor.diagnostic(uri, "unreadable")).message).toContain("not UTF-8");
  for (const [content, codes] of [
    [text, []],
    [wide, ["unreadable"]],
    [null, []],
  ]) {
    repo.write({ [name]: content });
    editor.changedOnDisk(repo.path(name));
    await editor.settlesOn(uri, codes);
  }
});

test("an open audit of any name has the error while its file is not UTF-8", async () => {
  const repo = demo();
  repo.write({ "second.md": inLatin1(repo.read("AUDIT.md")) });
  const editor = await editorOn([repo.root]);
  const uri = editor.open(repo.path("second.md"));
  await editor.run("recheck", {});
  const saysSo = () => editor.diagnostics.get(uri).some(({ message }) => message.includes("not UTF-8"));
  await editor.diagnostic(uri, "unreadable");
  expect(saysSo()).toBe(true);
  repo.write({ "second.md": editor.text(uri) });
  await editor.notify("textDocument/didSave", { textDocument: { uri } });
  await editor.run("recheck", {});
  await expect.poll(saysSo).toBe(false);
});

test("a link to an audit has an error from when it is made until it is removed", async () => {
  const repo = demo();
  repo.write({ "../theirs.md": repo.read("AUDIT.md") });
  const editor = await editorOn([repo.root]);
  await editor.run("recheck", {});
  const link = repo.path("second.audit.md");
  symlinkSync("../theirs.md", link);
  editor.changedOnDisk(link);
  expect((await editor.diagnostic(uriOf(link), "unreadable")).message).toContain("symbolic link");
  rmSync(link);
  editor.changedOnDisk(link);
  await editor.settlesOn(uriOf(link), []);
});
