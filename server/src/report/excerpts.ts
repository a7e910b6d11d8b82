// Cuts code into the excerpts and lists of hits that a card shows.
import { createHash } from "node:crypto";
import { diffArrays } from "diff";
import type { Place } from "../audit/model";
import type { Hit, Tree } from "../evidence/repository";
import type { SourceText } from "../evidence/source-text";
import { type Highlighter, withEditedWords } from "./highlight";
import type { Excerpt, HitList, HitRow, Row, Spot } from "./model";

const CONTEXT_LINES = 3;
const MOST_CITED_LINES = 300;
const FIRST_HITS = 25;
const MOST_DIFF_EDITS = 400;

export interface Code {
  tree: Tree;
  file: SourceText;
  place: Place;
}

export interface Hits {
  kind: HitRow["kind"];
  tree: Tree;
  hits: Hit[];
}

/** Safe in an attribute, and the same for as long as its parts are. */
export function idOf(...parts: unknown[]): string {
  return `i${createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, 16)}`;
}

export class Excerpts {
  /** Everything that was shown, and so may be opened. */
  readonly spots = new Map<string, Spot>();

  constructor(
    private readonly highlighter: Highlighter,
    /** How many more rows each fold was asked for. */
    private readonly unfolded: Record<string, number> = {},
  ) {}

  /** `id` stays the same while the code moves, so that what was unfolded stays so. */
  lines(id: string, code: Code, caption?: string, kind: Row["kind"] = "cited"): Excerpt {
    return this.framed(id, code, caption, (shown) => this.rows(kind, code, shown.start, shown.end));
  }

  diff(id: string, before: Code, after: Code, caption: string): Excerpt {
    return this.framed(id, after, caption, (shown) => {
      const old = this.rows("removed", before, before.place.start, before.place.end);
      const fresh = this.rows("added", after, after.place.start, after.place.end);
      const parts = diffArrays(before.file.slice(before.place), after.file.slice(after.place), {
        maxEditLength: MOST_DIFF_EDITS,
      });
      if (!parts) return [...old, ...fresh.filter(({ line }) => line <= shown.end)];
      let replaced: Row[] = [];
      const rows = parts.flatMap(({ added, removed, count }): Row[] => {
        const [gone, come] = [added ? [] : old.splice(0, count), removed ? [] : fresh.splice(0, count)];
        for (const [index, row] of added ? come.entries() : []) {
          const earlier = replaced[index];
          if (earlier) [earlier.tokens, row.tokens] = withEditedWords(earlier.tokens, row.tokens);
        }
        replaced = removed ? gone : [];
        return removed ? gone : added ? come : come.map((row) => ({ ...row, kind: "cited" }));
      });
      const cut = rows.findIndex(({ kind, line }) => kind !== "removed" && line > shown.end);
      return cut < 0 ? rows : rows.slice(0, cut);
    });
  }

  hits(id: string, groups: Hits[], caption?: string): HitList {
    const all = groups.flatMap(({ hits, ...group }) => hits.map((hit) => ({ ...group, hit })));
    const rows = all.slice(0, FIRST_HITS + this.more(id)).map(({ kind, tree, hit: { path, line, text } }) => ({
      kind,
      name: line ? `${path}:${line}` : path,
      spot: this.spot(tree, { path, start: line ?? 1, end: line ?? 1 }),
      tokens: line || text !== path ? (this.highlighter.text(path, [text.trim()])[0] ?? []) : [],
    }));
    return { caption, rows, rest: { id, count: all.length - rows.length } };
  }

  private more(fold: string): number {
    return this.unfolded[fold] ?? 0;
  }

  private spot(tree: Tree, place: Place): Spot {
    const spot = { id: idOf(tree.commit, place.path, place.start, place.end), tree, place };
    this.spots.set(spot.id, spot);
    return spot;
  }

  private rows(kind: Row["kind"], { file, place }: Code, start: number, end: number): Row[] {
    return this.highlighter
      .lines(place.path, file, { start, end })
      .map((tokens, index) => ({ kind, line: start + index, tokens }));
  }

  private framed(id: string, code: Code, caption: string | undefined, middle: (shown: Place) => Row[]): Excerpt {
    const { tree, file, place } = code;
    const [above, below] = [`${id}-above`, `${id}-below`];
    const first = Math.max(1, place.start - CONTEXT_LINES - this.more(above));
    const unasked = Math.min(place.end + CONTEXT_LINES, place.start + MOST_CITED_LINES - 1);
    const last = Math.min(file.lineCount, unasked + this.more(below));
    const isCited = last < place.end;
    return {
      caption,
      spot: this.spot(tree, place),
      rows: [
        ...this.rows("context", code, first, place.start - 1),
        ...middle({ ...place, end: Math.min(last, place.end) }),
        ...this.rows("context", code, place.end + 1, last),
      ],
      above: { id: above, count: first - 1 },
      below: { id: below, count: (isCited ? place.end : file.lineCount) - last, isCited },
    };
  }
}
