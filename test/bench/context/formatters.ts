// Real formatters, and where their output has a citation's words. They read standard input and no configuration.
import { spawnSync } from "node:child_process";
import { tmpdir } from "node:os";
import { diffArrays } from "diff";
import { format } from "prettier";

const command =
  (name, ...words) =>
  (text) => {
    const { status, stdout } = spawnSync(name, words, { input: text, encoding: "utf8", cwd: tmpdir() });
    return status === 0 ? stdout : undefined;
  };
const ruff = (width, quotes) =>
  command("ruff", "format", "--isolated", `--line-length=${width}`, `--config=format.quote-style='${quotes}'`, "-");
const rustfmt = (options) => command("rustfmt", "--edition=2024", `--config=${options}`);
const prettier = (options) => (text, filepath) => format(text, { filepath, ...options }).catch(() => undefined);

const SCRIPT = /\.([jt]sx?|mjs)$/;

export const FORMATTERS = [
  ["ruff, 60 wide, single quotes", /\.py$/, ruff(60, "single")],
  ["ruff, 120 wide, double quotes", /\.py$/, ruff(120, "double")],
  [
    "prettier, 60 wide, single quotes, no semicolons",
    SCRIPT,
    prettier({
      printWidth: 60,
      singleQuote: true,
      jsxSingleQuote: true,
      semi: false,
      arrowParens: "avoid",
      trailingComma: "none",
    }),
  ],
  [
    "prettier, 140 wide, tabs",
    SCRIPT,
    prettier({ printWidth: 140, useTabs: true, quoteProps: "consistent", objectWrap: "collapse" }),
  ],
  // Go is nearly always formatted already, so gofmt is given the harder case the other way round.
  [
    "gofmt, undone",
    /\.go$/,
    (text) =>
      command("gofmt")(text)
        ?.replace(/(?<=^\t*[\w.]+:?) {2,}/gm, " ")
        .replace(/^\t+(?=(if|for|return|\}) )/gm, " "),
  ],
  ["rustfmt, 70 wide", /\.rs$/, rustfmt("max_width=70")],
  ["rustfmt, 140 wide, tabs", /\.rs$/, rustfmt("max_width=140,hard_tabs=true,use_small_heuristics=Max")],
];

const wordsOf = (text) =>
  text
    .split("\n")
    .flatMap((line, index) => (line.match(/[a-z_]\w+/gi) ?? []).map((word) => ({ word, line: index + 1 })));

/** For each word of the old text, its line there and in the new text, by a plain diff of words. */
export function pairedWords(before, after) {
  const [old, fresh] = [wordsOf(before), wordsOf(after)];
  const pairs = [];
  let [atOld, atFresh] = [0, 0];
  for (const { added, removed, count } of diffArrays(...[old, fresh].map((words) => words.map(({ word }) => word)))) {
    for (let offset = 0; offset < count && !added && !removed; offset++)
      pairs.push({ was: old[atOld + offset].line, now: fresh[atFresh + offset].line });
    if (!added) atOld += count;
    if (!removed) atFresh += count;
  }
  return pairs;
}

/** The carried lines have all of the cited words, and no line that has only other words. */
export function areRightLines(pairs, place, carried) {
  const within = ({ start, end }, line) => start <= line && line <= end;
  const own = new Set(pairs.filter(({ was }) => within(place, was)).map(({ now }) => now));
  const taken = new Set(pairs.filter(({ now }) => within(carried, now)).map(({ now }) => now));
  return own.size === 0 || (own.size === taken.size && [...own].every((line) => taken.has(line)));
}
