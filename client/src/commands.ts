import { commands, type Disposable, extensions, Range, Uri, window, workspace } from "vscode";
import { name, publisher } from "../../package.json";
import { COMMANDS, type Target, type TreeNode } from "../../server/src/lsp/protocol";
import { noteLinkFollowed } from "./arrivals";
import type { Audits } from "./audits";
import { showInItsGroup } from "./editor-groups";
import type { Server } from "./server";

function plainRange({ start, end }: Range): NonNullable<Target["range"]> {
  return { start: { line: start.line, character: start.character }, end: { line: end.line, character: end.character } };
}

/** A lens passes a target, a sidebar row itself, and a menu the file's URI. */
export function targetOf(argument: unknown): Target {
  const editor = window.activeTextEditor;
  const here = editor && { uri: editor.document.uri.toString(), range: plainRange(editor.selection) };
  if (argument instanceof Uri) return argument.toString() === here?.uri ? here : { uri: argument.toString() };
  const given = typeof argument === "object" && argument !== null ? argument : {};
  return { ...here, ...("target" in given ? (given as TreeNode).target : given) };
}

/** A lens names its own line. Where the selection takes in that line, the selection is what is meant. */
function widenedToSelection(target: Target): Target {
  const line = target.range?.start.line ?? -1;
  const { selection } =
    [window.activeTextEditor, ...window.visibleTextEditors].find(
      (editor) => editor && target.uri && editor.document.uri.toString() === Uri.parse(target.uri).toString(),
    ) ?? {};
  if (!selection || selection.isEmpty) return target;
  const { start, end } = selection;
  const isCovered = start.line <= line && (line < end.line || (line === end.line && end.character > 0));
  return isCovered ? { ...target, range: plainRange(selection) } : target;
}

async function reveal(
  audits: Audits,
  { target, range: { start, end } }: Pick<TreeNode, "target" | "range">,
): Promise<void> {
  await showInItsGroup(audits, Uri.parse(target.audit ?? ""), {
    selection: new Range(start.line, start.character, end.line, end.character),
    preserveFocus: true,
  });
}

async function explain(audits: Audits, code: string): Promise<void> {
  const home = extensions.getExtension(`${publisher}.${name}`)?.extensionUri;
  const manual = home && (await workspace.openTextDocument(Uri.joinPath(home, "docs", "diagnostics.md")));
  if (!manual) return;
  const entry = manual.positionAt(manual.getText().indexOf(`### ${code}\n`));
  await showInItsGroup(audits, manual.uri, { selection: manual.lineAt(entry).range });
}

export function registerCommands(server: Server, audits: Audits): Disposable[] {
  const forward = (command: string): Disposable =>
    commands.registerCommand(command, async (argument: unknown) => {
      if (command === "auditlens.openEvidence" && (argument as Target | undefined)?.offset) noteLinkFollowed();
      const target = command === "auditlens.cite" ? widenedToSelection(targetOf(argument)) : targetOf(argument);
      await (await server.client()).sendRequest("workspace/executeCommand", { command, arguments: [target] });
    });
  return [
    ...COMMANDS.map((each) => forward(`auditlens.${each}`)),
    commands.registerCommand("auditlens.reveal", (node) => reveal(audits, node)),
    commands.registerCommand("auditlens.explain", (code) => explain(audits, code)),
  ];
}
