// A recorded search is data. It is parsed, held to the flags below and built anew; the text itself is never run.
import { posix } from "node:path";
import { parseArgs } from "node:util";
import { split } from "shlex";
import { messageOf } from "../audit/refusal";
import { clip, leavesRepository, normalizePath } from "../audit/values";

/** `name` or `name:short`; a trailing `=` takes a value. */
const FLAGS = {
  /** Which lines match. */
  matching:
    "regexp:e= ignore-case:i smart-case:S case-sensitive:s fixed-strings:F word-regexp:w line-regexp:x invert-match:v multiline:U multiline-dotall pcre2:P no-unicode max-count:m= only-matching:o crlf",
  /** Which files are read. */
  filtering:
    "glob:g= iglob= glob-case-insensitive type:t= type-not:T= type-add= hidden:. text:a binary max-depth:d= max-filesize= encoding:E=",
  ignoring: "no-ignore no-ignore-vcs no-ignore-dot unrestricted:u",
  listing: "files files-with-matches:l files-without-match count:c count-matches",
  context: "after-context:A= before-context:B= context:C=",
  /** These change how lines look or are ordered, but not how many there are. */
  cosmetic:
    "line-number:n no-line-number:N with-filename:H no-filename:I no-heading column trim color= sort= max-columns:M= max-columns-preview threads:j= no-messages no-config no-ignore-global no-ignore-exclude no-require-git",
};

type Role = keyof typeof FLAGS;

const OPTIONS = Object.fromEntries(
  Object.entries(FLAGS).flatMap(([role, flags]) =>
    flags.split(" ").map((flag) => {
      const [name = "", short] = flag.replace("=", "").split(":");
      return [
        name,
        {
          type: flag.endsWith("=") ? ("string" as const) : ("boolean" as const),
          ...(short && { short }),
          role: role as Role,
        },
      ];
    }),
  ),
);

const LONGEST_COMMAND = 16_000;
const SHELL_OPERATORS = /^(\|\|?|&&?|;|\d?[<>].*)$/;

export interface SearchPlan {
  /** The same for searches that must give the same lines. */
  key: string;
  /** Flags in their long form, each with its value after `=`. */
  matching: string[];
  filtering: string[];
  output: string[];
  /** The names of the repository's ignore files that apply, weakest first. */
  ignoreFiles: string[];
  /** From the root, and `.` for the root itself. One that is named twice is searched twice. */
  paths: string[];
  /** Whether a CRLF could change what matches without showing in a printed line. */
  hidesLineEnds: boolean;
  /** Whether ripgrep would print `--` between groups of lines. */
  separatesGroups: boolean;
  /** Whether each printed line starts with something, so that an empty matching line is still a hit. */
  prefix: "always" | "never" | "unless-one-file";
}

interface Flag {
  name: string;
  role: Role;
  value?: string;
}

function readWords(words: string[]): { flags: Flag[]; positionals: string[] } | string {
  const flags: Flag[] = [];
  const { tokens, positionals } = parseArgs({
    args: words,
    options: OPTIONS,
    strict: false,
    tokens: true,
    allowPositionals: true,
  });
  for (const token of tokens) {
    if (token.kind !== "option") continue;
    const option = Object.hasOwn(OPTIONS, token.name) ? OPTIONS[token.name] : undefined;
    if (!option) return `${clip(token.rawName, 30)} is not one of the ripgrep flags that are safe to replay`;
    if ((option.type === "string") !== (token.value !== undefined))
      return `${token.rawName} ${option.type === "string" ? "needs a" : "takes no"} value`;
    // ripgrep reads `-t=py` as `-t py`.
    const isJoinedShort = token.inlineValue && !token.rawName.startsWith("--");
    flags.push({
      name: token.name,
      role: option.role,
      value: isJoinedShort ? token.value?.replace(/^=/, "") : token.value,
    });
  }
  return { flags, positionals };
}

function checkPath(written: string): string | undefined {
  if (SHELL_OPERATORS.test(written))
    return `"${clip(written, 20)}" needs a shell, and a search is one ripgrep command with no pipe or redirection`;
  if (written === "") return "an empty word is not a path";
  return leavesRepository(normalizePath(written)) ? `${clip(written)} is outside the repository's files` : undefined;
}

function buildPlan(flags: Flag[], paths: string[]): SearchPlan {
  const has = (name: string): boolean => flags.some((flag) => flag.name === name);
  const spelled = (...roles: Role[]): string[] =>
    flags
      .filter((flag) => roles.includes(flag.role))
      .map(({ name, value }) => (value === undefined ? `--${name}` : `--${name}=${value}`));
  const unrestricted = flags.filter((flag) => flag.name === "unrestricted").length;
  const ignores = !has("no-ignore") && unrestricted === 0;
  const patterns = flags.flatMap((flag) => (flag.name === "regexp" ? (flag.value ?? "") : []));
  const isListing = flags.some((flag) => flag.role === "listing");
  const parts = {
    matching: spelled("matching"),
    filtering: [...spelled("filtering"), ...["--hidden", "--binary"].slice(0, Math.max(0, unrestricted - 1))],
    output: spelled("listing", "context"),
    ignoreFiles: [
      ...(ignores && !has("no-ignore-vcs") ? [".gitignore"] : []),
      ...(ignores && !has("no-ignore-dot") ? [".ignore", ".rgignore"] : []),
    ],
    paths: paths.map((path) => posix.normalize(normalizePath(path) || ".").replace(/\/$/, "")),
  };
  const isNumbered =
    flags.findLast((flag) => flag.name.endsWith("line-number"))?.name === "line-number" || has("column");
  const last = (name: string): string | undefined => flags.findLast((flag) => flag.name === name)?.value;
  const context = (side: string): number => Number(last(side) ?? last("context") ?? 0);
  return {
    ...parts,
    key: JSON.stringify(parts),
    hidesLineEnds:
      ["line-regexp", "multiline", "invert-match", "only-matching"].some(has) ||
      (!has("fixed-strings") &&
        patterns.some((pattern) => (isListing ? /[$\\.[]/ : /\$|\\[zB]/).test(pattern.replace(/\\[$.([]/g, "")))),
    separatesGroups: !isListing && context("after-context") + context("before-context") > 0,
    prefix:
      isListing || isNumbered || has("with-filename") ? "always" : has("no-filename") ? "never" : "unless-one-file",
  };
}

/** The plan, or why the search is refused. */
export function planSearch(command: string, scope: string): SearchPlan | string {
  if (command.length + scope.length > LONGEST_COMMAND) return `it is longer than ${LONGEST_COMMAND} characters`;
  let words: string[];
  try {
    words = [...split(command), ...split(scope)];
  } catch (error) {
    return `it cannot be split into words (${messageOf(error).replace("Got EOF while in", "it ends inside")})`;
  }
  if (words[0] !== "rg") return "only rg commands are replayed";
  if (words.some((word) => word.includes("\0"))) return "it holds a NUL character";
  const read = readWords(words.slice(1));
  if (typeof read === "string") return read;

  const { flags, positionals } = read;
  if (!flags.some((flag) => flag.name === "regexp" || flag.name === "files")) {
    const pattern = positionals.shift();
    if (pattern === undefined) return "it has no pattern";
    flags.push({ name: "regexp", role: "matching", value: pattern });
  }
  if (positionals.length === 0) return "it needs both a pattern and a scope (the whole repository is .)";
  return positionals.map(checkPath).find(Boolean) ?? buildPlan(flags, positionals);
}
