// Refreshes a tree view only between drawings.
//
// VS Code draws a tree level by level: it asks for the roots, and then for the children of each open row. A refresh makes
// the extension host forget every row at once. One that falls between two levels gets the second request answered
// with "No tree item with id" and no children.
import type { Disposable } from "vscode";
import type { TreeNode } from "../../server/src/lsp/protocol";

/** VS Code puts off a refresh that follows another within 200 ms, to a moment that may be in a drawing. */
const SPACING_MILLISECONDS = 220;
/** A row whose children are not asked for in this time is taken to be folded. */
const LONGEST_STEP_MILLISECONDS = 5000;

const ROOTS = "";

/** A row's id starts with its parent's and a slash. */
const isBelow = (id: string, parent: string): boolean =>
  parent === ROOTS ? id !== ROOTS : id.startsWith(`${parent}/`);

export class TreeRefresher implements Disposable {
  /** Which rows VS Code shows open, where that may not be how they started. */
  private readonly isOpen = new Map<string, boolean>();
  /** The open rows whose children VS Code has yet to get. */
  private readonly due = new Set<string>();
  private isWanted = false;
  private spacing: NodeJS.Timeout | undefined;
  private abandoned: NodeJS.Timeout | undefined;

  constructor(private readonly refresh: () => void) {}

  request(): void {
    this.isWanted = true;
    this.refreshIfIdle();
  }

  /** VS Code drops the rows under a folded one. */
  folded(id: string): void {
    this.forgetOpenRows(id, []);
    this.isOpen.set(id, false);
    this.due.delete(id);
    this.refreshIfIdle();
  }

  /** Answers VS Code's request for a row's children, or for the roots. */
  async draw(parent: TreeNode | undefined, children: () => TreeNode[] | Promise<TreeNode[]>): Promise<TreeNode[]> {
    const asked = parent?.id ?? ROOTS;
    this.isOpen.set(asked, true);
    this.expect([asked]);
    const rows = await children();
    const parents = rows.filter((row) => row.children?.length);
    this.forgetOpenRows(asked, parents);
    this.expect(parents.filter(({ id, expanded }) => this.isOpen.get(id) ?? expanded).map(({ id }) => id));
    // The extension host has yet to take the answer in.
    setImmediate(() => {
      this.due.delete(asked);
      this.refreshIfIdle();
    });
    return rows;
  }

  private forgetOpenRows(parent: string, kept: TreeNode[]): void {
    for (const [id, isOpen] of this.isOpen)
      if (isOpen && isBelow(id, parent) && !kept.some((row) => id === row.id || isBelow(id, row.id)))
        this.isOpen.delete(id);
  }

  private expect(ids: string[]): void {
    for (const id of ids) this.due.add(id);
    clearTimeout(this.abandoned);
    this.abandoned = setTimeout(() => {
      for (const id of this.due) this.folded(id);
    }, LONGEST_STEP_MILLISECONDS);
  }

  private refreshIfIdle(): void {
    if (!this.isWanted || this.spacing || this.due.size > 0) return;
    this.isWanted = false;
    this.refresh();
    this.spacing = setTimeout(() => {
      this.spacing = undefined;
      this.refreshIfIdle();
    }, SPACING_MILLISECONDS);
  }

  dispose(): void {
    this.isWanted = false;
    clearTimeout(this.spacing);
    clearTimeout(this.abandoned);
  }
}
