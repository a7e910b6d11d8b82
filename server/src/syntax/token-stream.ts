// A text as the tokens that matter, in one string, so that `indexOf` finds a run of them whatever its layout.

export interface Token {
  from: number;
  to: number;
  /** Counted from 1. */
  line: number;
}

/** Offsets in a stream's text. */
export interface Extent {
  from: number;
  to: number;
}

export interface LineRange {
  start: number;
  end: number;
}

/** Before each token, but for one that carries on a string. */
export const GAP = "\0";

/** The number of leading items that pass the test, which all others fail. */
export function countWhile<T>(items: readonly T[], test: (item: T) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (test(items[middle] as T)) low = middle + 1;
    else high = middle;
  }
  return low;
}

export class TokenStream<T extends Token = Token> {
  readonly tokens: T[] = [];
  text = "";

  /** `make` is given the token's extent. */
  add(spelling: string, make: (from: number, to: number) => T): void {
    this.tokens.push(make(this.text.length, this.text.length + spelling.length));
    this.text += spelling;
  }

  onLines({ start, end }: LineRange): T[] {
    const { tokens } = this;
    return tokens.slice(
      countWhile(tokens, ({ line }) => line < start),
      countWhile(tokens, ({ line }) => line <= end),
    );
  }

  within({ from, to }: Extent): T[] {
    const { tokens } = this;
    return tokens.slice(
      countWhile(tokens, (token) => token.to <= from),
      countWhile(tokens, (token) => token.from < to),
    );
  }

  extentOf(lines: LineRange): Extent | undefined {
    const tokens = this.onLines(lines);
    const [first, last] = [tokens[0], tokens.at(-1)];
    return first && last && { from: first.from, to: last.to };
  }

  linesOf(extent: Extent): LineRange {
    const tokens = this.within(extent);
    return { start: tokens[0]?.line ?? 1, end: tokens.at(-1)?.line ?? 1 };
  }

  slice({ from, to }: Extent): string {
    return this.text.slice(from, to);
  }
}

/** Comment marks, bullets, table rules and emphasis, which a formatter respells. */
const MARKUP = /^[/*#!|:+>_-]+$|^(?:\/[/*]+!?|#+|[*_]+)|(?:\*+\/|[*_]+)(?=[.,:;]?$)/g;

export function addWords(stream: TokenStream, text: string, firstLine: number): void {
  text.split("\n").forEach((each, index) => {
    for (const written of each.match(/\S+/g) ?? []) {
      const word = written.replace(MARKUP, "");
      if (word) stream.add(GAP + word, (from, to) => ({ from, to, line: firstLine + index }));
    }
  });
}
