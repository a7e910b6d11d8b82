// A recorded search is data. It is parsed, held to the safe flags and built anew; the text itself is never run.
import { posix } from "node:path";
import { split } from "shlex";
import { messageOf } from "../audit/refusal";
import { clip, leavesRepository, normalizePath } from "../audit/values";
import { type Flag, type Role, readArguments } from "./search-flags";

const LONGEST_COMMAND = 16_000;
export const SHELL_OPERATORS = /^(\|\|?|&&?|;|\d?[<>].*)$/;

/** Files of a tree, each by the name that it is searched under. A name with no file is an empty one. */
export type Selection = ReadonlyMap<string, string | undefined>;

export interface SearchPlan {
  /** The same for searches that must give the same lines. */
  key: string;
  /** Flags in their long form, each with its value after `=`. */
  matching: string[];
  filtering: string[];
  output: string[];
  /** The names of the repository's ignore files that apply, weakest first. */
  ignoreFiles: string[];
  /** `--no-ignore-parent`: the ignore files in the folders above a path do not apply to it. */
  skipsParentIgnores: boolean;
  /** From the root, and `.` for the root itself. One that is named twice is searched twice. */
  paths: string[];
  /** Whether a CRLF could change what matches without showing in a printed line. */
  hidesLineEnds: boolean;
  /** Whether ripgrep would print `--` between groups of lines. */
  separatesGroups: boolean;
  /** Whether each printed line starts with something, so that an empty matching line is still a hit. */
  prefix: "always" | "never" | "unless-one-file";
  /** Whether each file's name is printed on a line of its own. */
  headings: SearchPlan["prefix"];
  /** Read only these files, as text and under no ignore rule. `key` says nothing of them. */
  only?: Selection;
}

function checkPath(written: string): string | undefined {
  if (SHELL_OPERATORS.test(written))
    return `"${clip(written, 20)}" needs a shell, and a search is one ripgrep command with no pipe or redirection`;
  if (written === "") return "an empty word is not a path";
  return leavesRepository(normalizePath(written)) ? `${clip(written)} is outside the repository's files` : undefined;
}

const PATH_LISTS = ["files", "files-with-matches", "files-without-match"];
const COUNTS = ["count", "count-matches"];
const SEPARATORS = ["context-separator", "field-context-separator", "field-match-separator"];
/** `$1`, `$name` or `${name}` in a replacement. */
const GROUP_REFERENCE = /\$(\w+|\{\w+\})/g;

const hasAny = (flags: Flag[], ...names: string[]): boolean => flags.some((flag) => names.includes(flag.name));

/** Hits are the lines printed, so a flag is refused where it makes those lines something else. */
function checkLayout(flags: Flag[]): string | undefined {
  const distorts = ({ name, value = "" }: Flag): boolean =>
    ["json", "stats", "quiet"].includes(name) ||
    (name === "max-count" && Number(value) === 0) ||
    (name === "null" && hasAny(flags, ...PATH_LISTS)) ||
    (name === "replace" && value.includes("\n")) ||
    (SEPARATORS.includes(name) && /\n|\\n|\\x0a/i.test(value));
  const flag = flags.find(distorts);
  return flag && `with --${flag.name}, ripgrep does not print one line for each hit, so leave it out`;
}

function headingsOf(flags: Flag[]): SearchPlan["headings"] {
  const isListing = flags.some((flag) => flag.role === "listing");
  if (!hasAny(flags, "heading") || isListing || hasAny(flags, "no-filename", "vimgrep")) return "never";
  return hasAny(flags, "with-filename") ? "always" : "unless-one-file";
}

function prefixOf(flags: Flag[]): SearchPlan["prefix"] {
  const has = (...names: string[]): boolean => hasAny(flags, ...names);
  const hasColumn = has("column") || (has("vimgrep") && !has("no-column"));
  const isNumbered = has("line-number", "byte-offset") || hasColumn || (has("vimgrep") && !has("no-line-number"));
  if (isNumbered || flags.some((flag) => flag.role === "listing")) return "always";
  if (has("no-filename") || headingsOf(flags) !== "never") return "never";
  return has("with-filename", "vimgrep") ? "always" : "unless-one-file";
}

export function scopePath(written: string): string {
  return posix.normalize(normalizePath(written) || ".").replace(/\/$/, "");
}

export function planVariant(plan: SearchPlan, changes: Partial<SearchPlan>): SearchPlan {
  return { ...plan, ...changes, key: plan.key + JSON.stringify(changes) };
}

function buildPlan(flags: Flag[], paths: string[]): SearchPlan {
  const has = (...names: string[]): boolean => hasAny(flags, ...names);
  const value = (name: string): string | undefined => flags.find((flag) => flag.name === name)?.value;
  const spelled = (role: Role): string[] =>
    flags
      .filter((flag) => flag.role === role && !flag.isNegation)
      .map((flag) => (flag.value === undefined ? `--${flag.name}` : `--${flag.name}=${flag.value}`));
  const when = (condition: boolean, ...items: string[]): string[] => (condition ? items : []);
  const patterns = flags.flatMap((flag) => (flag.name === "regexp" ? (flag.value ?? "") : []));
  const isListing = flags.some((flag) => flag.role === "listing");
  const prefix = prefixOf(flags);
  // Lines are compared as they are in the file, so they are rewritten only where that could join or empty them.
  const mayBeBare = prefix === "never" || (prefix === "unless-one-file" && paths.length === 1);
  const replacement = value("replace");
  const mayEmpty = mayBeBare && replacement?.replace(GROUP_REFERENCE, "").trim() === "";
  const parts = {
    matching: [
      ...spelled("matching"),
      // With these, a file with no match is printed too.
      ...when(has("passthru") && !isListing, "--passthru"),
      ...when(has("include-zero") && has(...COUNTS), "--include-zero"),
    ],
    filtering: spelled("filtering"),
    output: isListing
      ? spelled("listing")
      : [
          ...spelled("context"),
          ...when(has("vimgrep"), "--vimgrep", "--no-column"),
          ...when(has("replace") && (mayEmpty || has("multiline")), `--replace=${replacement}`),
          ...when(has("trim") && mayBeBare, "--trim"),
        ],
    ignoreFiles: [...when(!has("no-ignore-vcs"), ".gitignore"), ...when(!has("no-ignore-dot"), ".ignore", ".rgignore")],
    skipsParentIgnores: has("no-ignore-parent"),
    paths: paths.map(scopePath),
  };
  const context = (side: string): number => Number(value(side) ?? value("context") ?? 0);
  const hasSeparator = !has("no-context-separator") && value("context-separator") !== "";
  return {
    ...parts,
    key: JSON.stringify(parts),
    hidesLineEnds:
      has("line-regexp", "multiline", "invert-match", "only-matching") ||
      (!has("fixed-strings") &&
        patterns.some((pattern) => (isListing ? /[$\\.[]/ : /\$|\\[zB]/).test(pattern.replace(/\\[$.([]/g, "")))),
    separatesGroups: !isListing && hasSeparator && context("after-context") + context("before-context") > 0,
    prefix,
    headings: headingsOf(flags),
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
  const args = words.slice(1);
  const read = readArguments(args);
  if (typeof read === "string") return read;

  const paths = read.pathIndexes.map((index) => args[index] ?? "");
  if (paths.length === 0) return "it needs both a pattern and a scope (the whole repository is .)";
  return paths.map(checkPath).find(Boolean) ?? checkLayout(read.flags) ?? buildPlan(read.flags, paths);
}

/** Each shell word, and its text as typed with the space before it. None where a quote is left open. */
function typedWords(command: string): { word: string; typed: string }[] | undefined {
  const words: { word: string; typed: string }[] = [];
  let typed = "";
  for (const [piece] of command.matchAll(/[ \t\r\n]*[^ \t\r\n]+/g)) {
    typed += piece;
    try {
      words.push(...split(typed).map((word) => ({ word, typed })));
      typed = "";
    } catch {
      // The space after this piece is quoted or escaped, so the word goes on.
    }
  }
  return typed ? undefined : words;
}

/** Takes the paths, unquoted, out of a typed command. One that cannot be read is left whole, for `planSearch` to refuse. */
export function splitScope(command: string): { command: string; paths: string[] } {
  const whole = { command, paths: [] };
  const [program, ...args] = (command.length <= LONGEST_COMMAND && typedWords(command)) || [];
  const read = program?.word === "rg" && readArguments(args.map(({ word }) => word));
  if (!read || typeof read === "string") return whole;
  const paths = read.pathIndexes.map((index) => args[index]?.word ?? "");
  if (paths.length === 0 || paths.some((path) => SHELL_OPERATORS.test(path))) return whole;
  const kept = [program, ...args.filter((_, index) => !read.pathIndexes.includes(index))];
  return { command: kept.map(({ typed }) => typed).join(""), paths };
}
