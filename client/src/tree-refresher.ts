// Refreshes a tree view only between drawings.
//
// VS Code draws a tree level by level: it asks for the roots, and then for the children of each open row. A refresh makes
// the extension host forget every row at once. One that falls between two levels gets the second request answered
// with "No tree item with id" and no children.
import type { Disposable } from "vscode";

/** VS Code puts off a refresh that follows another within 200 ms, to a moment that may be in a drawing. */
const SPACING_MILLISECONDS = 220;
/** A drawing may be abandoned, as when the view is hidden. */
const LONGEST_STEP_MILLISECONDS = 5000;

export class TreeRefresher implements Disposable {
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

  /** VS Code will ask, or is asking, for the children of these rows. */
  expect(ids: string[]): void {
    for (const id of ids) this.due.add(id);
    clearTimeout(this.abandoned);
    this.abandoned = setTimeout(() => this.settle(...this.due), LONGEST_STEP_MILLISECONDS);
  }

  settle(...ids: string[]): void {
    for (const id of ids) this.due.delete(id);
    // The answer is yet to be taken in.
    setImmediate(() => this.refreshIfIdle());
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
