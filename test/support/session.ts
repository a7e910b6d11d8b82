import { expect, onTestFinished } from "vitest";
import { Editor } from "./language-client";
import { demo } from "./repository";

/** An editor that is closed when the test ends, and whose server must have logged no error. */
export async function editorOn(folders, options = {}) {
  const editor = await Editor.start(folders, options);
  onTestFinished(async () => {
    await editor.stop();
    expect(editor.errors).toEqual([]);
  });
  return editor;
}

/** The demo in an editor, with its audit open and checked. */
export async function session(name = "AUDIT.md", { repo = demo(name), ...options } = {}) {
  const editor = await editorOn([repo.root], options);
  const audit = editor.open(repo.path(name));
  await editor.run("recheck", {});
  return { repo, editor, audit };
}
