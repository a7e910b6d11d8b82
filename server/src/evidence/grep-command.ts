// Says a grep search as the ripgrep search that means the same.
import { parseArgs } from "node:util";
import { quote, split } from "shlex";
import { SHELL_OPERATORS } from "./search-command";

/** By grep's long name: its short one, and ripgrep's flag where one is needed. A trailing `=` takes a value. */
const FLAGS: Record<string, [short: string, ripgrep?: string]> = {
  "ignore-case": ["i", "-i"],
  "word-regexp": ["w", "-w"],
  "line-regexp": ["x", "-x"],
  "invert-match": ["v", "-v"],
  "line-number": ["n", "-n"],
  "only-matching": ["o", "-o"],
  "files-with-matches": ["l", "-l"],
  "name-only": ["", "-l"],
  "files-without-match": ["L", "--files-without-match"],
  count: ["c", "-c"],
  "with-filename": ["H", "-H"],
  "no-filename": ["h", "-I"],
  text: ["a", "-a"],
  "max-count=": ["m", "-m"],
  "after-context=": ["A", "-A"],
  "before-context=": ["B", "-B"],
  "context=": ["C", "-C"],
  "fixed-strings": ["F", "-F"],
  "perl-regexp": ["P", "-P"],
  "extended-regexp": ["E"],
  "basic-regexp": ["G"],
  "regexp=": ["e"],
  "include=": [""],
  "exclude=": [""],
  "exclude-dir=": [""],
  "skip-binary": ["I"],
  recursive: ["r"],
  "dereference-recursive": ["R"],
  "no-messages": ["s"],
  color: [""],
  colour: [""],
};

const OPTIONS = Object.fromEntries(
  Object.entries(FLAGS).map(([spec, [short, ripgrep]]) => [
    spec.replace("=", ""),
    { type: spec.endsWith("=") ? ("string" as const) : ("boolean" as const), ...(short && { short }), ripgrep },
  ]),
);

const SYNTAXES = ["basic-regexp", "extended-regexp", "fixed-strings", "perl-regexp"];
const DEFAULT_SYNTAX = new Map([
  ["grep", "basic-regexp"],
  ["git grep", "basic-regexp"],
  ["egrep", "extended-regexp"],
  ["fgrep", "fixed-strings"],
]);

const NAMED_CLASS = String.raw`\[:[a-z]+:\]`;
/** `[^]a-z[:digit:]]`: a `]` that comes first is a member. */
const BRACKETS = String.raw`\[\^?\]?(?:${NAMED_CLASS}|[^\]])*\]`;
const BOUNDS = String.raw`(?:\d+,?\d*|,\d+)`;
const BASIC_TOKEN = new RegExp(String.raw`${BRACKETS}|\\\{${BOUNDS}\\\}|\\?.`, "gsu");
const EXTENDED_TOKEN = new RegExp(String.raw`${BRACKETS}|\{${BOUNDS}\}|\\?.`, "gsu");
const MEMBER = new RegExp(`${NAMED_CLASS}|.`, "gsu");

const literal = (character: string): string => character.replace(/[\\.+*?()|[\]{}^$]/, "\\$&");

/** In grep's brackets a backslash is itself, and there are no nested sets or set operators. */
function bracketsOf(token: string): string {
  return `[${token.slice(1, -1).replace(MEMBER, (member) => member.replace(/^[\\[\]&~]$/, "\\$&"))}]`;
}

/** A POSIX pattern with GNU's additions, in ripgrep's syntax. None where it has no such form, as with `\1`. */
function translatePattern(pattern: string, isBasic: boolean): string | undefined {
  const tokens = pattern.match(isBasic ? BASIC_TOKEN : EXTENDED_TOKEN) ?? [];
  const parts: string[] = [];
  for (const [index, token] of tokens.entries()) {
    const isEscaped = token.startsWith("\\");
    const bare = isEscaped ? token.slice(1) : token;
    const startsBranch = ["(", "|", undefined].includes(parts.at(-1));
    const endsBranch = ["\\)", "\\|", undefined].includes(tokens[index + 1]);
    if (token === "\\" || token === "[" || /^\[.*\[[.=]/.test(token)) return undefined;
    if (token.startsWith("[")) parts.push(bracketsOf(token));
    else if (/^\{./.test(bare)) parts.push(bare.replace("\\", "").replace("{,", "{0,"));
    // These are operators with a backslash in a basic pattern, and without one in an extended pattern.
    else if ("()|+?".includes(bare)) parts.push(isEscaped === isBasic ? bare : literal(bare));
    else if (/^\\[wWsSbB<>]$/.test(token)) parts.push(token);
    else if (/^\\[\w`']$/.test(token)) return undefined;
    else if (token === "^") parts.push(isBasic && !startsBranch ? "\\^" : token);
    else if (token === "$") parts.push(isBasic && !endsBranch ? "\\$" : token);
    else if (token === "*") parts.push(isBasic && (startsBranch || parts.at(-1) === "^") ? "\\*" : token);
    else parts.push(token === "." ? token : literal(bare));
    if (startsBranch && /^[*+?{]/.test(parts.at(-1) ?? "")) return undefined;
  }
  const count = (part: string): number => parts.filter((each) => each === part).length;
  return count("(") === count(")") ? parts.join("") : undefined;
}

interface GrepFlag {
  name: string;
  value?: string;
}

function globsOf(flags: GrepFlag[]): string[] | undefined {
  const files = flags.filter(({ name }) => name === "include" || name === "exclude");
  const folders = flags.filter(({ name }) => name === "exclude-dir");
  // After a leading --exclude, grep also reads the files that no --include names.
  if (files[0]?.name === "exclude" && files.some(({ name }) => name === "include")) return undefined;
  // grep matches names, where ripgrep would match a path or negate.
  if ([...files, ...folders].some(({ value = "" }) => /\/.|^!/.test(value))) return undefined;
  return [
    ...files.map(({ name, value }) => (name === "include" ? `${value}` : `!${value}`)),
    ...folders.map(({ value = "" }) => `!${value.replace(/\/?$/, "/")}`),
  ];
}

/** git's pathspecs are either all plain paths or all patterns for a name, such as `*.py`. */
function readPathspecs(pathspecs: string[]): { globs: string[]; paths: string[] } | undefined {
  if (pathspecs.every((each) => !/[*?[]|^:|^HEAD\b/.test(each))) return { globs: [], paths: pathspecs };
  return pathspecs.every((each) => /^\*[^/]*$/.test(each)) ? { globs: pathspecs, paths: [] } : undefined;
}

function wordsOf(command: string): string[] {
  try {
    return split(command);
  } catch {
    return [];
  }
}

export function isGrepCommand(text: string): boolean {
  const spaced = text.trimStart().replace(/\s+/g, " ");
  return [...DEFAULT_SYNTAX.keys()].some((program) => spaced.startsWith(`${program} `));
}

/** For `grep`, `egrep`, `fgrep` and `git grep`. Any paths stay at the end. None where ripgrep cannot say the same. */
export function fromGrep(command: string): string | undefined {
  const words = wordsOf(command);
  const isGit = words[0] === "git";
  const defaultSyntax = DEFAULT_SYNTAX.get(words.splice(0, isGit ? 2 : 1).join(" "));
  if (!defaultSyntax) return undefined;
  const { tokens } = parseArgs({ args: words, options: OPTIONS, strict: false, tokens: true, allowPositionals: true });
  const flags = tokens.filter((token) => token.kind === "option");
  const isKnown = ({ name, value }: GrepFlag): boolean =>
    Object.hasOwn(OPTIONS, name) && (OPTIONS[name]?.type === "boolean" || value !== undefined);
  if (!flags.every(isKnown)) return undefined;
  const has = (...names: string[]): boolean => flags.some(({ name }) => names.includes(name));

  const operands = tokens.filter((token) => token.kind === "positional");
  const written = has("regexp") ? flags.filter(({ name }) => name === "regexp") : operands.splice(0, 1);
  const syntax = flags.findLast(({ name }) => SYNTAXES.includes(name))?.name ?? defaultSyntax;
  const isPosix = syntax === "basic-regexp" || syntax === "extended-regexp";
  const patterns = written
    .flatMap(({ value = "" }) => value.split("\n"))
    .map((pattern) => (isPosix ? translatePattern(pattern, syntax === "basic-regexp") : pattern));

  const terminator = tokens.find((token) => token.kind === "option-terminator")?.index ?? 0;
  const namesRevision = isGit && operands.some(({ index }) => index < terminator);
  const paths = operands.map(({ value }) => value);
  const scope = isGit ? readPathspecs(paths) : { globs: [], paths };
  const globs = globsOf(flags);
  if (!scope || !globs || namesRevision || paths.some((path) => SHELL_OPERATORS.test(path))) return undefined;
  if (patterns.length === 0 || !patterns.every((pattern) => pattern !== undefined)) return undefined;

  const isListing = has("files-with-matches", "name-only", "files-without-match", "count");
  return [
    "rg",
    ...[...flags.filter(({ name }) => !SYNTAXES.includes(name)), { name: syntax, value: undefined }].flatMap(
      ({ name, value }) => {
        const flag = OPTIONS[name]?.ripgrep;
        return flag ? [flag, ...(value === undefined ? [] : [value])] : [];
      },
    ),
    // Both read hidden files, and grep reads ignored ones too.
    isGit ? "--hidden" : "-uu",
    ...(isListing && !has("text", "skip-binary") ? ["-a"] : []),
    ...(has("count") && !isGit ? ["--include-zero"] : []),
    ...[...scope.globs, ...globs].flatMap((glob) => ["-g", glob]),
    ...patterns.flatMap((pattern) => (patterns.length > 1 || pattern.startsWith("-") ? ["-e", pattern] : pattern)),
    ...scope.paths.map((path) => path.replace(/^-/, "./-")),
  ]
    .map(quote)
    .join(" ");
}
