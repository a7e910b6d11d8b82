// The host that an SSH alias is for, read from the config files. ssh is never run, so `Match exec` never applies.
import { readdirSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import { readSmall } from "./location";
import { configuredPath } from "./paths";

const MOST_NESTED_INCLUDES = 4;

/** ssh's patterns know only `*` and `?`. */
function matches(pattern: string, name: string): boolean {
  const source = pattern
    .replace(/[\\^$.+()[\]{}|]/g, "\\$&")
    .replace(/\*+/g, ".*")
    .replaceAll("?", ".");
  return new RegExp(`^${source}$`, "i").test(name);
}

function matchesList(patterns: string[], name: string): boolean {
  const isExcepted = patterns.some((pattern) => pattern.startsWith("!") && matches(pattern.slice(1), name));
  return !isExcepted && patterns.some((pattern) => matches(pattern, name));
}

/** Only `Match all` and `Match host a,b` can be judged from the name. */
function matchApplies([criterion = "", patterns = "", ...more]: string[], alias: string): boolean {
  if (/^all$/i.test(criterion)) return true;
  return /^(original)?host$/i.test(criterion) && more.length === 0 && matchesList(patterns.split(","), alias);
}

function filesLike(pattern: string): string[] {
  try {
    const names = readdirSync(dirname(pattern)).filter((name) => matches(basename(pattern), name));
    return names.sort().map((name) => join(dirname(pattern), name));
  } catch {
    return [];
  }
}

/** The first value wins. */
function hostNameIn(file: string, alias: string, base: string, depth = 0): string | undefined {
  let applies = true;
  for (const line of readSmall(file).split("\n")) {
    const [, keyword = "", rest = ""] = /^\s*(\w+)[\s=]+(.*)/.exec(line.replace(/\s#.*/, "")) ?? [];
    const words = (rest.match(/"[^"]*"|\S+/g) ?? []).map((word) => word.replaceAll('"', ""));
    const key = keyword.toLowerCase();
    if (key === "host") applies = matchesList(words, alias);
    else if (key === "match") applies = matchApplies(words, alias);
    else if (applies && key === "hostname") return words[0]?.replaceAll("%h", alias);
    else if (applies && key === "include" && depth < MOST_NESTED_INCLUDES) {
      const included = words.flatMap((word) => filesLike(configuredPath(word, base, homedir())));
      const found = included.map((each) => hostNameIn(each, alias, base, depth + 1)).find(Boolean);
      if (found) return found;
    }
  }
  return undefined;
}

export function sshHostName(alias: string): string | undefined {
  const files = [join(homedir(), ".ssh", "config"), "/etc/ssh/ssh_config"];
  return files.map((file) => hostNameIn(file, alias, dirname(file))).find(Boolean);
}
