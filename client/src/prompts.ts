// The questions that the server asks in the course of a command.
import {
  commands,
  type Disposable,
  env,
  type QuickPickItem,
  QuickPickItemKind,
  type Range,
  TabInputTextDiff,
  TextEditorRevealType,
  Uri,
  window,
  workspace,
} from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import {
  CloseDiff,
  Copy,
  type DiffParams,
  Input,
  Load,
  Pick,
  type PickItem,
  type PickParams,
  SaveAs,
  ShowDiff,
} from "../../server/src/lsp/protocol";
import { withoutIcons } from "./text";

type Row = QuickPickItem & { index: number };

function rowsOf(items: PickItem[]): Row[] {
  return items.flatMap(({ label, description, detail, icon, group }, index) => [
    ...(group && group !== items[index - 1]?.group ? [{ label: group, kind: QuickPickItemKind.Separator, index }] : []),
    {
      label: `${icon ? `$(${icon}) ` : ""}${withoutIcons(label)}`,
      description: description && withoutIcons(description),
      detail: detail && withoutIcons(detail),
      index,
    },
  ]);
}

function pick(
  client: LanguageClient,
  { title, placeholder, items, active, staysOpen }: PickParams,
): Promise<number | null> {
  const picker = window.createQuickPick<Row>();
  const rows = rowsOf(items);
  Object.assign(picker, {
    title,
    placeholder,
    items: rows,
    matchOnDescription: true,
    ignoreFocusOut: staysOpen ?? items.some((item) => item.preview),
  });
  if (active !== undefined) picker.activeItems = rows.filter((row) => row.index === active && row.kind === undefined);
  picker.onDidChangeActive(([row]) => {
    const preview = row && items[row.index]?.preview;
    if (!preview) return;
    const { uri, range } = client.protocol2CodeConverter.asLocation(preview);
    window
      .showTextDocument(uri, { selection: range, preview: true, preserveFocus: true })
      .then(undefined, () => undefined);
  });
  return new Promise((resolve) => {
    let chosen: number | null = null;
    picker.onDidAccept(() => {
      chosen = picker.selectedItems[0]?.index ?? null;
      if (chosen !== null) picker.hide();
    });
    picker.onDidHide(() => {
      picker.dispose();
      resolve(chosen);
    });
    picker.show();
  });
}

async function showDiff(client: LanguageClient, { title, left, right, range, leftRange }: DiffParams): Promise<void> {
  const convert = (each: DiffParams["range"]): Range | undefined => each && client.protocol2CodeConverter.asRange(each);
  await commands.executeCommand("vscode.diff", Uri.parse(left), Uri.parse(right), title, {
    selection: convert(range),
    preview: true,
  });
  const pinned = window.visibleTextEditors.find(
    ({ document }) => document.uri.toString() === Uri.parse(left).toString(),
  );
  const cited = convert(leftRange);
  if (pinned && cited && !range) pinned.revealRange(cited, TextEditorRevealType.InCenter);
}

async function closeDiff(right: string): Promise<void> {
  const tabs = window.tabGroups.all.flatMap((group) => group.tabs);
  await window.tabGroups.close(
    tabs.filter(
      ({ input }) => input instanceof TabInputTextDiff && input.modified.toString() === Uri.parse(right).toString(),
    ),
  );
}

async function saveAs(suggested: string, text: string): Promise<boolean> {
  const uri = await window.showSaveDialog({ defaultUri: Uri.parse(suggested), title: "Export the audit" });
  if (!uri) return false;
  await workspace.fs.writeFile(uri, Buffer.from(text));
  await commands.executeCommand("vscode.open", uri);
  return true;
}

export function answerPrompts(client: LanguageClient): Disposable[] {
  return [
    client.onRequest(Pick, (params) => pick(client, params)),
    // The auditor may go and read the code before answering.
    client.onRequest(Input, async (params) => (await window.showInputBox({ ...params, ignoreFocusOut: true })) ?? null),
    client.onRequest(ShowDiff, (params) => showDiff(client, params)),
    client.onRequest(CloseDiff, ({ right }) => closeDiff(right)),
    client.onRequest(Load, async ({ uri }) => void (await workspace.openTextDocument(Uri.parse(uri)))),
    client.onRequest(Copy, async ({ text }) => env.clipboard.writeText(text)),
    client.onRequest(SaveAs, ({ suggested, text }) => saveAs(suggested, text)),
  ];
}
