import type { Place } from "../audit/model";

export type Lines = Omit<Place, "path">;

/** A file's text. Line ends do not count, so they are all `\n` here. */
export class SourceText {
  readonly kind = "text";
  readonly text: string;
  private split: string[] | undefined;
  private count: number | undefined;

  constructor(text: string) {
    this.text = text.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n");
  }

  get lines(): string[] {
    if (!this.split) {
      this.split = this.text.split("\n");
      if (this.split.at(-1) === "") this.split.pop();
    }
    return this.split;
  }

  /** Counted without splitting: most cited files are never needed as lines. */
  get lineCount(): number {
    if (this.count === undefined) {
      this.count = this.text === "" || this.text.endsWith("\n") ? 0 : 1;
      for (let at = this.text.indexOf("\n"); at >= 0; at = this.text.indexOf("\n", at + 1)) this.count++;
    }
    return this.count;
  }

  slice({ start, end }: Lines): string[] {
    return this.lines.slice(start - 1, end);
  }

  isBlank(range: Lines): boolean {
    return !this.slice(range).some((line) => /\S/.test(line));
  }

  holds(range: Lines, quote: string): boolean {
    return this.slice(range).join("\n").includes(quote.replaceAll("\r\n", "\n"));
  }

  /** The first few ranges in which a quote stands. */
  find(quote: string, most: number): Lines[] {
    const literal = quote.replaceAll("\r\n", "\n");
    const height = literal.trimEnd().split("\n").length;
    const found: Lines[] = [];
    let line = 1;
    let counted = 0;
    for (let at = this.text.indexOf(literal); at >= 0 && found.length < most; at = this.text.indexOf(literal, at + 1)) {
      line += this.text.slice(counted, at).split("\n").length - 1;
      counted = at;
      if (found.at(-1)?.start !== line) found.push({ start: line, end: line + height - 1 });
    }
    return found;
  }
}

const FNV_OFFSET = 0x811c9dc5 | 0;
const FNV_PRIME = 0x01000193;

/** A hash of each line: enough to tell which files may hold a line, at a tenth of the memory. */
export function fingerprint(text: string): Int32Array {
  const hashes: number[] = [];
  let hash = FNV_OFFSET;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === 10) {
      hashes.push(hash);
      hash = FNV_OFFSET;
    } else hash = Math.imul(hash ^ code, FNV_PRIME);
  }
  if (!text.endsWith("\n")) hashes.push(hash);
  return Int32Array.from(hashes);
}
