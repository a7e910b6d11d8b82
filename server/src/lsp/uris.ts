// A file is known by its real path. The editor may spell it through a symbolic link, or in another letter case.
import { join } from "node:path";
import { LRUCache } from "lru-cache";
import type { Location, Range } from "vscode-languageserver";
import { URI } from "vscode-uri";
import { cached } from "../audit/memoize";
import type { Place } from "../audit/model";
import type { Lines } from "../evidence/source-text";
import { pathWithin, realPath } from "../host/location";
import { SCHEME } from "./protocol";

/** Clients cut a position past a line's end back to it. */
const LINE_END = 1_000_000;

export class Uris {
  private readonly paths = new LRUCache<string, string>({ max: 5000 });
  private spelled: { path: string; real: string }[] = [];

  get folders(): string[] {
    return this.spelled.map(({ real }) => real);
  }

  setFolders(uris: string[]): void {
    this.paths.clear();
    this.spelled = uris
      .map((uri) => URI.parse(uri))
      .filter(({ scheme }) => scheme === "file")
      .map(({ fsPath }) => ({ path: fsPath, real: realPath(fsPath) }));
  }

  pathOf(uri: string): string | undefined {
    return uri.startsWith("file:") ? cached(this.paths, uri, () => realPath(URI.parse(uri).fsPath)) : undefined;
  }

  /** As the workspace spells it, so that no file opens twice. */
  uriOf(path: string): string {
    const [spelled = path] = this.spelled.flatMap((folder) => {
      const inner = pathWithin(folder.real, path);
      return inner === undefined ? [] : join(folder.path, inner);
    });
    return URI.file(spelled).toString();
  }

  locationOf(root: string, place: Place): Location {
    return { uri: this.uriOf(join(root, place.path)), range: rangeOf(place) };
  }
}

export function rangeOf({ start, end }: Lines): Range {
  const first = Math.max(0, start - 1);
  return { start: { line: first, character: 0 }, end: { line: Math.max(first, end - 1), character: LINE_END } };
}

/** A selection that ends at column 0 leaves that line out. */
export function linesOf({ start, end }: Range): Lines {
  return { start: start.line + 1, end: end.character === 0 && end.line > start.line ? end.line : end.line + 1 };
}

/** A file as a commit has it, or a text that the server holds for a while. Either may have lines to mark. */
export type Virtual = ({ root: string; commit: string } | { draft: number }) & { marked?: Lines[] };

export function virtualUri(path: string, source: Virtual): string {
  return URI.from({ scheme: SCHEME, path: `/${path}`, query: JSON.stringify(source) }).toString();
}

export function parseVirtual(uri: string): ({ path: string } & Virtual) | undefined {
  const { scheme, path, query } = URI.parse(uri);
  return scheme === SCHEME ? { ...JSON.parse(query), path: path.slice(1) } : undefined;
}
