import { colours, printable } from "./terminal";

export function table([header = [], ...rows]: string[][]): string {
  const widths = header.map((title, column) =>
    rows.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), title.length),
  );
  const line = (cells: string[]): string =>
    printable(
      cells
        .map((cell, column) => cell.padEnd(widths[column] ?? 0))
        .join("  ")
        .trimEnd(),
    );
  return [colours.dim(line(header)), ...rows.map(line)].join("\n");
}
