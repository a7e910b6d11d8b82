import { type Disposable, StatusBarAlignment, ThemeColor, Uri, window } from "vscode";
import { GetClone, SCHEME, type Summary } from "../../server/src/lsp/protocol";
import type { Audits } from "./audits";
import type { Server } from "./server";
import { withoutIcons } from "./text";

/** The file in front, which an image or a notebook is too. Settings, output and webviews are no file. */
function activeFile(): Uri | undefined {
  const input = window.tabGroups.activeTabGroup.activeTab?.input as { uri?: unknown; modified?: unknown } | undefined;
  const uri = [input?.uri, input?.modified].find((each) => each instanceof Uri);
  if (uri?.scheme === "git") return Uri.file(uri.fsPath);
  return uri?.scheme === "file" || uri?.scheme === SCHEME ? uri : undefined;
}

function textOf(summary: Summary, isAlone: boolean): string {
  const { name, file, score, progress, errors, toReview, unchecked, isPending } = summary;
  const icon = unchecked ? "question" : isPending ? "ellipsis" : "shield";
  return [
    `$(${icon}) ${score}`,
    unchecked && "unchecked",
    progress,
    !progress && errors > 0 && `$(error) ${errors}`,
    toReview > 0 && `$(eye) ${toReview} to review`,
    // An audit whose commit is not here may well be another project's.
    (!isAlone || unchecked) && withoutIcons(isAlone ? name : `${name} (${file})`),
  ]
    .filter(Boolean)
    .join(" · ");
}

export function showStatus(server: Server, audits: Audits): Disposable[] {
  const item = window.createStatusBarItem("auditlens.score", StatusBarAlignment.Left);
  item.name = "Audit Lens score";
  item.command = "auditlens.audits.focus";
  let lastOpened: string | undefined;
  /** The clone of the file in front: `null` for none, and undefined until the server has answered. */
  let front: { uri: string; clone?: string | null } | undefined;

  const askForClone = async (uri: string): Promise<void> => {
    const asked: typeof front = { uri };
    front = asked;
    asked.clone = await (await server.client()).sendRequest(GetClone, { uri }).catch(() => null);
    update();
  };
  const candidates = (file: Uri | undefined): Summary[] => {
    const { all } = audits;
    if (!file) return all.every(({ name }) => name === all[0]?.name) ? all : [];
    const over = audits.over(file);
    if (over.length > 0 && front?.uri !== file.toString()) void askForClone(file.toString());
    // A clone inside an audited folder is another project.
    return over.filter(({ clone }) => !front?.clone || front.clone === clone);
  };
  const chosen = (): Summary | undefined => {
    const file = activeFile();
    const own = audits.at(file);
    if (own) lastOpened = own.uri;
    const all = own ? [own] : candidates(file);
    const likeliest = all.some(({ hasPin }) => hasPin) ? all.filter(({ hasPin }) => hasPin) : all;
    return likeliest.find(({ uri }) => uri === lastOpened) ?? likeliest[0];
  };
  const update = (): void => {
    const summary = chosen();
    if (!summary) {
      item.hide();
      return;
    }
    item.text = textOf(summary, audits.all.length === 1);
    item.tooltip = summary.tooltip;
    item.backgroundColor = summary.unchecked ? new ThemeColor("statusBarItem.warningBackground") : undefined;
    item.show();
  };
  return [
    item,
    audits.onDidChange(update),
    window.tabGroups.onDidChangeTabs(update),
    window.tabGroups.onDidChangeTabGroups(update),
  ];
}
