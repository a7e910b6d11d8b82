import { commands, type Disposable, extensions, Range, Uri, window, workspace } from "vscode";
import { name, publisher } from "../../package.json";
import { COMMANDS, type Target, type TreeNode } from "../../server/src/lsp/protocol";
import type { Server } from "./server";

/** A lens passes a target, a sidebar row itself, and a menu the file's URI. */
export function targetOf(argument: unknown): Target {
  const editor = window.activeTextEditor;
  const point = ({ line, character }: Range["start"]): { line: number; character: number } => ({ line, character });
  const here = editor && {
    uri: editor.document.uri.toString(),
    range: { start: point(editor.selection.start), end: point(editor.selection.end) },
  };
  if (argument instanceof Uri) return argument.toString() === here?.uri ? here : { uri: argument.toString() };
  const given = typeof argument === "object" && argument !== null ? argument : {};
  return { ...here, ...("target" in given ? (given as TreeNode).target : given) };
}

async function reveal({ target, range: { start, end } }: Pick<TreeNode, "target" | "range">): Promise<void> {
  const uri = Uri.parse(target.audit ?? "");
  const viewColumn = window.visibleTextEditors.find(
    ({ document }) => document.uri.toString() === uri.toString(),
  )?.viewColumn;
  await window.showTextDocument(uri, {
    viewColumn,
    selection: new Range(start.line, start.character, end.line, end.character),
    preserveFocus: true,
  });
}

async function explain(code: string): Promise<void> {
  const home = extensions.getExtension(`${publisher}.${name}`)?.extensionUri;
  const manual = home && (await workspace.openTextDocument(Uri.joinPath(home, "docs", "diagnostics.md")));
  if (!manual) return;
  const entry = manual.positionAt(manual.getText().indexOf(`### ${code}\n`));
  await window.showTextDocument(manual, { selection: manual.lineAt(entry).range });
}

export function registerCommands(server: Server): Disposable[] {
  const forward = (command: string): Disposable =>
    commands.registerCommand(command, async (argument: unknown) => {
      const target = targetOf(argument);
      await (await server.client()).sendRequest("workspace/executeCommand", { command, arguments: [target] });
    });
  return [
    ...COMMANDS.map((each) => forward(`auditlens.${each}`)),
    commands.registerCommand("auditlens.reveal", reveal),
    commands.registerCommand("auditlens.explain", explain),
  ];
}
