// Which editor group a jump goes to. The audit has one side and the code the other, and neither covers the other.
import {
  type Tab,
  type TabGroup,
  TabInputText,
  TabInputWebview,
  type TextDocumentShowOptions,
  type TextEditor,
  type Uri,
  ViewColumn,
  window,
} from "vscode";
import type { Audits } from "./audits";

/** VS Code puts a prefix of its own before a webview's type. */
const REVIEW_VIEW = /auditlens\.review$/;

export function isTabOf(tab: Tab | undefined, uri: Uri): boolean {
  return tab?.input instanceof TabInputText && tab.input.uri.toString() === uri.toString();
}

function isAuditTab(audits: Audits, tab: Tab | undefined): boolean {
  if (tab?.input instanceof TabInputWebview) return REVIEW_VIEW.test(tab.input.viewType);
  return tab?.input instanceof TabInputText && audits.at(tab.input.uri) !== undefined;
}

type Preference = (group: TabGroup) => boolean;

/** An earlier preference outweighs all later ones. With no group to choose from, a new one. */
function bestOf(groups: readonly TabGroup[], preferences: Preference[]): ViewColumn {
  const [best] = preferences.reduce((left, isPreferred) => {
    const preferred = left.filter(isPreferred);
    return preferred.length > 0 ? preferred : left;
  }, groups);
  const { length } = window.tabGroups.all;
  // "Beside" follows the user's choice of right or below, but would reuse a neighbour.
  return best?.viewColumn ?? (length === 1 ? ViewColumn.Beside : Math.min(length + 1, ViewColumn.Nine));
}

/**
 * - An audit goes to the group that has its tab; or else to another audit's, an empty one, or any but the active one.
 * - Code goes to a group that shows neither an audit nor the review view, and is not `keptInView`.
 */
export function columnFor(audits: Audits, uri: Uri, keptInView?: ViewColumn): ViewColumn {
  const { all } = window.tabGroups;
  const holdsIt: Preference = ({ tabs }) => tabs.some((tab) => isTabOf(tab, uri));
  const showsIt: Preference = ({ activeTab }) => isTabOf(activeTab, uri);
  const holdsAudit: Preference = ({ tabs }) => tabs.some((tab) => isAuditTab(audits, tab));
  const isActive: Preference = (group) => group.isActive;
  if (audits.at(uri)) {
    const showsText: Preference = ({ activeTab }) => activeTab?.input instanceof TabInputText;
    const isEmpty: Preference = ({ tabs }) => tabs.length === 0;
    const open = all.filter((group) => holdsAudit(group) || !isActive(group) || !showsText(group));
    return bestOf(open, [holdsIt, showsIt, holdsAudit, isEmpty, isActive]);
  }
  const free = all.filter(({ viewColumn, activeTab }) => viewColumn !== keptInView && !isAuditTab(audits, activeTab));
  return bestOf(free, [(group) => !holdsAudit(group), showsIt, holdsIt, isActive]);
}

/** Every jump of ours goes through this. An audit's tab is kept, so that the next file does not replace it. */
export function showInItsGroup(
  audits: Audits,
  uri: Uri,
  options: Pick<TextDocumentShowOptions, "selection" | "preserveFocus"> = {},
  keptInView?: ViewColumn,
): Thenable<TextEditor> {
  return window.showTextDocument(uri, {
    ...options,
    viewColumn: columnFor(audits, uri, keptInView),
    preview: audits.at(uri) === undefined,
  });
}
