// A table's columns, among any that its author has added.
import type { Span } from "../../audit/model";
import { findParts, partPattern, wordsPattern } from "./parts";
import type { Reader } from "./reader";

/** The index of each title's column, or -1. A title may have a remark after it. What else the header says is an extra. */
export function readColumns(reader: Reader, header: Span[], titles: string[]): number[] {
  const taken = new Set<number>();
  const indexes = titles.map((title) => {
    const pattern = partPattern(`(?<=^[*_\`\\\\]{0,3})${wordsPattern(title)}`);
    const matches = header.flatMap((cell, index) =>
      taken.has(index) || reader.source(cell).search(pattern) < 0
        ? []
        : { index, ...findParts(reader.text, cell, { title: pattern }) },
    );
    const best = matches.find(({ remarks }) => remarks.length === 0) ?? matches[0];
    if (!best) return -1;
    taken.add(best.index);
    reader.remarks(best.remarks);
    return best.index;
  });
  readOtherCells(reader, header, indexes);
  return indexes;
}

export function readOtherCells(reader: Reader, cells: Span[], columns: number[]): void {
  for (const [index, cell] of cells.entries()) if (!columns.includes(index)) reader.remark(cell);
}
