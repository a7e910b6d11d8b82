// What the server last said of each audit.
import { EventEmitter, Uri } from "vscode";
import { SCHEME, type Summary } from "../../server/src/lsp/protocol";

const spelling = (uri: string): string => Uri.parse(uri).toString();

export class Audits {
  private readonly summaries = new Map<string, Summary>();
  private readonly changed = new EventEmitter<string | undefined>();
  /** With the audit's URI, or with none where the list itself changed. */
  readonly onDidChange = this.changed.event;

  get all(): Summary[] {
    return [...this.summaries.values()].sort((a, b) => a.uri.localeCompare(b.uri));
  }

  at(uri: Uri | undefined): Summary | undefined {
    return uri && this.summaries.get(uri.toString());
  }

  /** The audits whose repository holds a source file. */
  over(uri: Uri | undefined): Summary[] {
    if (!uri || this.at(uri)) return [];
    if (uri.scheme === SCHEME) {
      const { root }: { root?: string } = JSON.parse(uri.query || "{}");
      return this.all.filter(({ clone }) => clone !== undefined && clone === root);
    }
    const over = this.all.filter(({ root }) => root && uri.toString().startsWith(`${spelling(root)}/`));
    // A clone inside another's folder is not a part of it.
    const innermost = Math.max(...over.map(({ root = "" }) => root.length));
    return over.filter(({ root = "" }) => root.length === innermost);
  }

  update(uri: string, summary: Summary | undefined): void {
    const key = spelling(uri);
    const isSameList = summary && this.summaries.has(key);
    if (summary) this.summaries.set(key, summary);
    else this.summaries.delete(key);
    this.changed.fire(isSameList ? uri : undefined);
  }

  clear(): void {
    this.summaries.clear();
    this.changed.fire(undefined);
  }
}
