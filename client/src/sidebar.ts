import {
  type Disposable,
  EventEmitter,
  ThemeColor,
  ThemeIcon,
  type TreeDataProvider,
  TreeItem,
  TreeItemCollapsibleState,
  type TreeView,
  window,
} from "vscode";
import { GetTree, type TreeNode } from "../../server/src/lsp/protocol";
import type { Audits } from "./audits";
import type { Server } from "./server";
import { TreeRefresher } from "./tree-refresher";

/** More audits than this start folded. */
const MOST_UNFOLDED = 3;

/**
 * VS Code wants ids that are unique in the whole tree, and keeps a row's folding by them. It takes a row with no
 * children for a folded one, so a row that starts open becomes a new row with its first child.
 */
function withIds(parent: TreeNode): TreeNode[] {
  const seen = new Set<string>();
  return (parent.children ?? []).map((child, index) => {
    const id = `${parent.id}/${child.id}${seen.has(child.id) ? ` ${index}` : ""}`;
    seen.add(child.id);
    return { ...child, id: child.expanded && child.children?.length ? `${id} open` : id };
  });
}

export class Sidebar implements TreeDataProvider<TreeNode>, Disposable {
  private readonly changed = new EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.changed.event;
  readonly view: TreeView<TreeNode>;
  private readonly trees = new Map<string, Promise<TreeNode | null>>();
  private readonly refresher = new TreeRefresher(() => this.changed.fire(undefined));
  private readonly subscriptions: Disposable[];

  constructor(
    private readonly server: Server,
    private readonly audits: Audits,
  ) {
    this.view = window.createTreeView("auditlens.audits", { treeDataProvider: this, showCollapseAll: true });
    const follow = (uri: string | undefined): void => {
      if (uri) this.trees.delete(uri);
      else this.trees.clear();
      const value = audits.all.reduce((total, { toReview }) => total + toReview, 0);
      this.view.badge = { value, tooltip: `${value} to review` };
      this.refresher.request();
    };
    this.subscriptions = [
      this.view,
      this.refresher,
      audits.onDidChange(follow),
      this.view.onDidCollapseElement(({ element }) => this.refresher.folded(element.id)),
    ];
  }

  private tree(uri: string): Promise<TreeNode | null> {
    const tree =
      this.trees.get(uri) ??
      this.server
        .client()
        .then((client) => client.sendRequest(GetTree, { uri }))
        .catch(() => {
          // A failure is not kept: the next drawing asks again.
          this.trees.delete(uri);
          return null;
        });
    this.trees.set(uri, tree);
    return tree;
  }

  private async roots(): Promise<TreeNode[]> {
    const roots = await Promise.all(this.audits.all.map(({ uri }) => this.tree(uri)));
    return roots.flatMap((root) => (root ? { ...root, expanded: roots.length <= MOST_UNFOLDED } : []));
  }

  getChildren(parent?: TreeNode): Promise<TreeNode[]> {
    return this.refresher.draw(parent, () => (parent ? withIds(parent) : this.roots()));
  }

  getTreeItem(node: TreeNode): TreeItem {
    const { None, Expanded, Collapsed } = TreeItemCollapsibleState;
    const item = new TreeItem(node.label, node.children?.length ? (node.expanded ? Expanded : Collapsed) : None);
    const { id, description, tooltip, context: contextValue, target, range } = node;
    return Object.assign(item, {
      id,
      description,
      tooltip,
      contextValue,
      iconPath: node.icon && new ThemeIcon(node.icon, node.colour ? new ThemeColor(node.colour) : undefined),
      command: { title: "Show", command: `auditlens.${node.command ?? "reveal"}`, arguments: [{ target, range }] },
    });
  }

  dispose(): void {
    for (const each of this.subscriptions) each.dispose();
  }
}
