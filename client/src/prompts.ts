// The questions that the server asks in the course of a command.
import {
  commands,
  type Disposable,
  env,
  type InputBox,
  type QuickInputButton,
  type QuickPick,
  type QuickPickItem,
  QuickPickItemKind,
  type Range,
  TabInputTextDiff,
  TextEditorRevealType,
  ThemeIcon,
  Uri,
  version,
  window,
  workspace,
} from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import {
  type Answer,
  CloseDiff,
  Copy,
  type DiffParams,
  Input,
  type InputParams,
  Load,
  Pick,
  type PickItem,
  type PickParams,
  SaveAs,
  ShowDiff,
  ShowRendered,
} from "../../server/src/lsp/protocol";
import type { Audits } from "./audits";
import { columnFor, showInItsGroup } from "./editor-groups";
import { withoutIcons } from "./text";

/** A row with no index cannot be chosen. */
type Row = QuickPickItem & { index?: number };

/** Since VS Code 1.108 a list has a prompt, which wraps and stays in sight. Before, text has to go in rows. */
const LISTS_HAVE_PROMPTS = version.localeCompare("1.108", "en", { numeric: true }) >= 0;

/** About what fits on a line of a list, beside a heading. */
const LINE = /\S.{0,70}(?=\s|$)/g;

function footerRows({ heading, text = "" }: NonNullable<PickParams["footer"]>): Row[] {
  const lines = (text.match(LINE) ?? []).map((line) => ({ label: "", description: line, alwaysShow: true }));
  return lines.length > 0 ? [{ label: heading, kind: QuickPickItemKind.Separator }, ...lines] : [];
}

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

const CANCEL: QuickInputButton = {
  iconPath: new ThemeIcon("close"),
  tooltip: "Cancel the command, and change nothing",
};

/** Shows a prompt until `accept` gives an answer. It stays up while the auditor clicks into the code to read it. */
function answerTo<T>(
  prompt: QuickPick<Row> | InputBox,
  isOptional: boolean,
  accept: () => T | undefined,
): Promise<Answer<T>> {
  Object.assign(prompt, { ignoreFocusOut: true, buttons: isOptional ? [CANCEL] : [] });
  return new Promise((resolve) => {
    let answer: Answer<T> = null;
    const finish = (given: Answer<T>): void => {
      answer = given;
      if (given !== null) prompt.hide();
    };
    prompt.onDidAccept(() => finish(accept() ?? null));
    prompt.onDidTriggerButton(() => finish({ cancelsCommand: true }));
    prompt.onDidHide(() => {
      prompt.dispose();
      resolve(answer);
    });
    prompt.show();
  });
}

function pick(client: LanguageClient, audits: Audits, params: PickParams): Promise<Answer<number>> {
  const { title, placeholder, footer, items, active, isOptional = false } = params;
  const picker = window.createQuickPick<Row>();
  const rows = [...rowsOf(items), ...(footer && !LISTS_HAVE_PROMPTS ? footerRows(footer) : [])];
  Object.assign(picker, { title, placeholder, items: rows, matchOnDescription: true });
  if (LISTS_HAVE_PROMPTS) Object.assign(picker, { prompt: footer?.text });
  if (active !== undefined) picker.activeItems = rows.filter((row) => row.index === active && row.kind === undefined);
  picker.onDidChangeActive(([row]) => {
    const preview = items[row?.index ?? -1]?.preview;
    if (!preview) return;
    const { uri, range } = client.protocol2CodeConverter.asLocation(preview);
    showInItsGroup(audits, uri, { selection: range, preserveFocus: true }).then(undefined, () => undefined);
  });
  return answerTo(picker, isOptional, () => picker.selectedItems[0]?.index);
}

function input({ title, prompt, value = "", ifEmpty }: InputParams): Promise<Answer<string>> {
  const box = window.createInputBox();
  Object.assign(box, { title, value, prompt: ifEmpty ? prompt : `${prompt} Escape skips this question.` });
  box.onDidChangeValue(() => {
    box.validationMessage = undefined;
  });
  return answerTo(box, !ifEmpty, () => {
    box.validationMessage = box.value.trim() ? undefined : ifEmpty;
    return box.validationMessage ? undefined : box.value;
  });
}

async function showDiff(
  client: LanguageClient,
  audits: Audits,
  { title, left, right, range, leftRange }: DiffParams,
): Promise<void> {
  const convert = (each: DiffParams["range"]): Range | undefined => each && client.protocol2CodeConverter.asRange(each);
  await commands.executeCommand("vscode.diff", Uri.parse(left), Uri.parse(right), title, {
    selection: convert(range),
    // A diff of the audit itself belongs on the audit's side.
    viewColumn: columnFor(audits, Uri.parse(audits.at(Uri.parse(left)) ? left : right)),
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

async function saveAs(suggested: string, text: string): Promise<string | null> {
  const uri = await window.showSaveDialog({ defaultUri: Uri.parse(suggested), title: "Export the audit" });
  if (!uri) return null;
  await workspace.fs.writeFile(uri, Buffer.from(text));
  await commands.executeCommand("vscode.open", uri);
  return uri.toString();
}

export function answerPrompts(client: LanguageClient, audits: Audits): Disposable[] {
  return [
    client.onRequest(Pick, (params) => pick(client, audits, params)),
    client.onRequest(Input, input),
    client.onRequest(ShowDiff, (params) => showDiff(client, audits, params)),
    client.onRequest(CloseDiff, ({ right }) => closeDiff(right)),
    client.onRequest(ShowRendered, ({ uri }) =>
      commands.executeCommand<void>("markdown.showPreviewToSide", Uri.parse(uri)),
    ),
    client.onRequest(Load, async ({ uri }) => void (await workspace.openTextDocument(Uri.parse(uri)))),
    client.onRequest(Copy, async ({ text }) => env.clipboard.writeText(text)),
    client.onRequest(SaveAs, ({ suggested, text }) => saveAs(suggested, text)),
  ];
}
