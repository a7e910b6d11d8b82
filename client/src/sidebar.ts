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

/** More audits than this start folded. */
const MOST_UNFOLDED = 3;

export class Sidebar implements TreeDataProvider<TreeNode>, Disposable {
  private readonly changed = new EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.changed.event;
  readonly view: TreeView<TreeNode>;
  private readonly trees = new Map<string, Promise<TreeNode | null>>();
  private readonly subscription: Disposable;

  constructor(
    private readonly server: Server,
    private readonly audits: Audits,
  ) {
    this.view = window.createTreeView("auditlens.audits", { treeDataProvider: this, showCollapseAll: true });
    this.subscription = audits.onDidChange((uri) => {
      if (uri) this.trees.delete(uri);
      else this.trees.clear();
      const value = audits.all.reduce((total, { toReview }) => total + toReview, 0);
      this.view.badge = { value, tooltip: `${value} to review` };
      this.changed.fire(undefined);
    });
  }

  private tree(uri: string): Promise<TreeNode | null> {
    const tree =
      this.trees.get(uri) ??
      this.server
        .client()
        .then((client) => client.sendRequest(GetTree, { uri }))
        .catch(() => null);
    this.trees.set(uri, tree);
    return tree;
  }

  async getChildren(parent?: TreeNode): Promise<TreeNode[]> {
    // VS Code wants ids that are unique in the whole tree, and keeps a row's folding by them.
    if (parent)
      return (parent.children ?? []).map((child, index, all) => ({
        ...child,
        id: `${parent.id}/${child.id}${all.findIndex(({ id }) => id === child.id) < index ? index : ""}`,
      }));
    const roots = await Promise.all(this.audits.all.map(({ uri }) => this.tree(uri)));
    return roots.flatMap((root) => (root ? { ...root, expanded: roots.length <= MOST_UNFOLDED } : []));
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
    this.subscription.dispose();
    this.view.dispose();
  }
}
