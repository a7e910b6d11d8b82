// A user of the extension host. Lists and input boxes are the real ones; a save dialog cannot be typed into from here.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { commands, extensions, languages, Selection, Uri, window, workspace } from "vscode";
import { name, publisher } from "../../package.json";
import { until } from "../support/until";

export const root = workspace.workspaceFolders[0].uri.fsPath;
export const fileUri = (path) => Uri.file(join(root, path));
export const extension = extensions.getExtension(`${publisher}.${name}`);
export const ran = new Set();

let answers = [];
const createQuickPick = window.createQuickPick;
const createInputBox = window.createInputBox;
const accept = async (isOpen) => {
  await new Promise((resolve) => setTimeout(resolve, 250));
  if (isOpen()) await commands.executeCommand("quickInput.accept");
};
window.showSaveDialog = async () => answers.shift();
window.createInputBox = () => {
  const box = createInputBox();
  const show = box.show.bind(box);
  box.show = () => {
    const text = answers.shift();
    show();
    if (text === undefined) return box.hide();
    box.value = text;
    return accept(() => true);
  };
  return box;
};
window.createQuickPick = () => {
  const picker = createQuickPick();
  const show = picker.show.bind(picker);
  picker.show = async () => {
    const pattern = answers.shift();
    const item = picker.items.find(
      (each) => each.kind === undefined && pattern?.test(`${each.label} ${each.description}`),
    );
    let isOpen = true;
    picker.onDidHide(() => {
      isOpen = false;
    });
    show();
    if (!item) return picker.hide();
    picker.activeItems = [item];
    await accept(() => isOpen);
  };
  return picker;
};

export async function run(command, argument = undefined, ...given) {
  answers = given;
  ran.add(`auditlens.${command}`);
  const result = await commands.executeCommand(`auditlens.${command}`, argument);
  if (answers.length > 0) throw new Error(`${command} never asked for ${answers}`);
  return result;
}

/** Shows a file with the cursor in `needle`, or with the lines from `needle` to `last` selected. */
export async function show(path, needle = "", last = undefined) {
  const editor = await window.showTextDocument(fileUri(path), { preview: false });
  const at = last ? undefined : editor.document.positionAt(editor.document.getText().indexOf(needle) + 1);
  editor.selection = last ? new Selection(needle - 1, 0, last, 0) : new Selection(at, at);
  return editor;
}

export async function type(path, old, text) {
  const editor = await show(path);
  const at = editor.document.getText().indexOf(old);
  await editor.edit((edit) =>
    edit.replace(new Selection(editor.document.positionAt(at), editor.document.positionAt(at + old.length)), text),
  );
}

export function textOf(path) {
  return (
    workspace.textDocuments.find(({ uri }) => uri.fsPath === join(root, path))?.getText() ??
    readFileSync(join(root, path), "utf8")
  );
}

export function problems(path) {
  return languages
    .getDiagnostics(fileUri(path))
    .filter(({ source, severity }) => source === "auditlens" && severity <= 1);
}

export function settlesOn(path, expected) {
  const codes = () =>
    problems(path)
      .map(({ code }) => code.value)
      .sort()
      .join();
  return until(
    () => extension.exports.audits.at(fileUri(path)) && codes() === expected.join(),
    () => `${expected}, but got ${codes()}`,
  );
}

export async function rows(...path) {
  let children = await extension.exports.sidebar.getChildren();
  for (const label of path)
    children = await extension.exports.sidebar.getChildren(children.find((each) => label.test(each.label)));
  return children;
}

export async function closeAll() {
  for (const document of workspace.textDocuments.filter(({ isDirty }) => isDirty)) {
    await window.showTextDocument(document);
    await commands.executeCommand("workbench.action.revertAndCloseActiveEditor");
  }
  await commands.executeCommand("workbench.action.closeAllEditors");
}
