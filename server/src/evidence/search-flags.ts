// The ripgrep flags that a recorded search may use. None of them runs a program or reads outside the repository.
import { parseArgs } from "node:util";
import { clip } from "../audit/values";

/** `name` or `name:short`. Then `=` takes a value, `+` may be repeated, and `!` has a negation such as `--no-name`. */
const FLAGS = {
  /** Which lines match. */
  matching: `regexp:e=+ ignore-case:i smart-case:S case-sensitive:s fixed-strings:F! word-regexp:w line-regexp:x
    invert-match:v! multiline:U! multiline-dotall! pcre2:P! engine= auto-hybrid-regex! no-unicode! no-pcre2-unicode!
    max-count:m= only-matching:o crlf! stop-on-nonmatch`,
  /** Which files are read. */
  filtering: `glob:g=+ iglob=+ glob-case-insensitive! type:t=+ type-not:T=+ type-add=+ type-clear=+ hidden:.! text:a!
    binary! max-depth:d= maxdepth= max-filesize= encoding:E=!`,
  ignoring: "no-ignore! no-ignore-vcs! no-ignore-dot! no-ignore-parent! unrestricted:u",
  listing: "files files-with-matches:l files-without-match count:c count-matches",
  context: "after-context:A= before-context:B= context:C=",
  /** These change how many lines are printed, at least beside some other flag. */
  layout: `line-number:n no-line-number:N with-filename:H no-filename:I column! byte-offset:b! vimgrep replace:r= trim!
    passthru passthrough include-zero! context-separator=! field-context-separator= field-match-separator= null:0
    heading! pretty:p json! stats! quiet:q`,
  /** These change how lines look, their order or the speed, or nothing at all in a clean checkout. */
  cosmetic: `color= colors= hyperlink-format= path-separator= sort= sortr= sort-files! max-columns:M= max-columns-preview!
    threads:j= mmap! line-buffered! block-buffered! dfa-size-limit= regex-size-limit= debug trace no-messages! no-config
    no-ignore-messages! no-ignore-global! no-ignore-exclude! no-ignore-files! no-require-git! one-file-system!
    no-follow no-pre pre-glob= no-search-zip no-ignore-file-case-insensitive`,
};

export type Role = keyof typeof FLAGS;

/** Flags that are short for others. */
const ALIASES: Record<string, string[]> = {
  maxdepth: ["max-depth"],
  passthrough: ["passthru"],
  pretty: ["heading", "line-number"],
  "no-ignore": ["no-ignore-vcs", "no-ignore-dot", "no-ignore-parent"],
  ignore: ["ignore-vcs", "ignore-dot", "ignore-parent"],
};

/** What the first, second and third `-u` are short for. */
const UNRESTRICTED = ["no-ignore", "hidden", "binary"];

/** Of each of these sets, the last flag given is the one in force. */
const RIVALS = [
  ["ignore-case", "smart-case", "case-sensitive"],
  ["word-regexp", "line-regexp"],
  ["pcre2", "engine", "auto-hybrid-regex"],
  ["no-unicode", "no-pcre2-unicode"],
  ["text", "binary"],
  ["line-number", "no-line-number"],
  ["with-filename", "no-filename"],
  ["files-with-matches", "files-without-match", "count", "count-matches"],
  ["passthru", "after-context"],
  ["passthru", "before-context"],
  ["passthru", "context"],
];

interface Option {
  type: "string" | "boolean";
  short?: string;
  role: Role;
  isRepeatable?: boolean;
  negates?: string;
}

function optionsOf(spec: string, role: Role): [string, Option][] {
  const [name = "", short] = spec.replace(/[=+!]/g, "").split(":");
  const type = spec.includes("=") ? "string" : "boolean";
  const option: Option = { type, ...(short && { short }), role, isRepeatable: spec.includes("+") };
  if (!spec.includes("!")) return [[name, option]];
  const negation = name.startsWith("no-") ? name.slice("no-".length) : `no-${name}`;
  return [
    [name, option],
    [negation, { type: "boolean", role, negates: name }],
  ];
}

const OPTIONS: Record<string, Option> = Object.fromEntries(
  Object.entries(FLAGS).flatMap(([role, specs]) => specs.split(/\s+/).flatMap((spec) => optionsOf(spec, role as Role))),
);

export interface Flag {
  name: string;
  role: Role;
  value?: string;
  isNegation: boolean;
}

export interface Arguments {
  /** Those in force, by their long names. The pattern is among them however it was given. */
  flags: Flag[];
  /** Where the paths are among the words. */
  pathIndexes: number[];
}

function withFlag(earlier: Flag[], name: string, value?: string): Flag[] {
  const meanings = ALIASES[name];
  if (meanings) return meanings.reduce((flags, meaning) => withFlag(flags, meaning, value), earlier);
  const { role, negates, isRepeatable } = OPTIONS[name] as Option;
  const setting = negates ?? name;
  const overridden = isRepeatable ? [] : [setting, ...RIVALS.filter((set) => set.includes(setting)).flat()];
  return [
    ...earlier.filter((flag) => !overridden.includes(OPTIONS[flag.name]?.negates ?? flag.name)),
    { name, role, value, isNegation: negates !== undefined },
  ];
}

/** Reads the words after `rg`, or says why they are refused. */
export function readArguments(words: string[]): Arguments | string {
  const { tokens } = parseArgs({ args: words, options: OPTIONS, strict: false, tokens: true, allowPositionals: true });
  const unrestricted = [...UNRESTRICTED];
  let flags: Flag[] = [];
  for (const token of tokens) {
    if (token.kind !== "option") continue;
    const option = Object.hasOwn(OPTIONS, token.name) ? OPTIONS[token.name] : undefined;
    if (!option) return `${clip(token.rawName, 30)} is not one of the ripgrep flags that are safe to replay`;
    if ((option.type === "string") !== (token.value !== undefined))
      return `${token.rawName} ${option.type === "string" ? "needs a" : "takes no"} value`;
    const name = token.name === "unrestricted" ? unrestricted.shift() : token.name;
    if (!name) return "ripgrep takes -u three times at most";
    // ripgrep reads `-t=py` as `-t py`.
    const isJoinedShort = token.inlineValue && !token.rawName.startsWith("--");
    flags = withFlag(flags, name, isJoinedShort ? token.value?.replace(/^=/, "") : token.value);
  }

  const positionals = tokens.filter((token) => token.kind === "positional");
  if (!flags.some(({ name }) => name === "regexp" || name === "files")) {
    const pattern = positionals.shift();
    if (!pattern) return "it has no pattern";
    flags = withFlag(flags, "regexp", pattern.value);
  }
  return { flags, pathIndexes: positionals.map(({ index }) => index) };
}
