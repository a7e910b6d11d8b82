// Searches of one scope share a pass over its files, which lists those that any of them may match. Each search is
// then run as it was written, on those files alone.
import { cached } from "../audit/memoize";
import type { Hit } from "../evidence/repository";
import type { SearchPlan } from "../evidence/search-command";
import { withCopiesOf } from "./copies";
import { probe } from "./disk";
import { scan } from "./ripgrep";

const CASE_FLAGS = ["--ignore-case", "--smart-case"];
/** With these, a file that has a hit also matches the bare pattern with case ignored. */
const NARROWING = [...CASE_FLAGS, "--case-sensitive", "--word-regexp", "--fixed-strings"];
/** Ignoring case takes more out of a negated class, and a pattern may set flags of its own. */
const MAY_NOT_WIDEN = /\[:?\^|\\[Pp]|--|~~|&&|\(\?/;
const PATTERN = "--regexp=";

/** None for a search that cannot share. */
function barePatterns({ matching, output }: SearchPlan): string[] | undefined {
  const patterns = matching.filter((flag) => flag.startsWith(PATTERN)).map((flag) => flag.slice(PATTERN.length));
  const isPlain = matching.every((flag) => flag.startsWith(PATTERN) || NARROWING.includes(flag));
  if (!isPlain || output.includes("--files") || output.includes("--files-without-match")) return undefined;
  if (matching.includes("--fixed-strings")) return patterns.map((each) => each.replace(/[\\.+*?()|[\]{}^$]/g, "\\$&"));
  return patterns.some((each) => MAY_NOT_WIDEN.test(each)) ? undefined : patterns;
}

interface Member {
  plan: SearchPlan;
  patterns: string[];
  signal: AbortSignal;
}

export class SharedScans {
  private readonly gathering = new Map<string, { members: Member[]; results: Promise<Hit[][] | undefined> }>();

  constructor(private readonly root: string) {}

  /** None where the search has to be run by itself. */
  async hits(plan: SearchPlan, rules: string, paths: string[], signal: AbortSignal): Promise<Hit[] | undefined> {
    const patterns = barePatterns(plan);
    if (!patterns || !paths.some((path) => probe(this.root, path).kind === "folder")) return undefined;
    const key = JSON.stringify([plan.filtering, paths, rules]);
    const pass = cached(this.gathering, key, () => {
      const members: Member[] = [];
      const gathered = new Promise(setImmediate).then(() => this.gathering.delete(key));
      return { members, results: gathered.then(() => this.run(members, plan.filtering, rules, paths)) };
    });
    const index = pass.members.push({ plan, patterns, signal }) - 1;
    return (await pass.results)?.[index];
  }

  private async run(
    members: Member[],
    filtering: string[],
    rules: string,
    paths: string[],
  ): Promise<Hit[][] | undefined> {
    // A shared pass is slower than a plain one, so two searches gain little from it.
    if (members.length < 3) return undefined;
    const controller = new AbortController();
    const leave = (): unknown => members.every(({ signal }) => signal.aborted) && controller.abort();
    for (const { signal } of members) signal.addEventListener("abort", leave, { once: true });

    const ignoresCase = members.some(({ plan }) => plan.matching.some((flag) => CASE_FLAGS.includes(flag)));
    const matching = members.flatMap(({ patterns }) => patterns.map((each) => PATTERN + each));
    const query = {
      matching: ignoresCase ? [...matching, "--ignore-case"] : matching,
      filtering,
      output: ["--files-with-matches"],
    };
    const listed = await scan(this.root, query, rules, paths, controller.signal).catch(() => undefined);
    const files = listed?.map(({ path }) => path);
    // A name that is not UTF-8 cannot be opened from its text.
    if (!files || files.some((path) => path.includes("\uFFFD"))) return undefined;
    return withCopiesOf(this.root, files, (copies) =>
      // A broken pattern can swallow the others when they are joined, so the list holds only if each runs by itself.
      Promise.all(members.map(({ plan, signal }) => copies.scan(plan, rules, signal))).catch(() => undefined),
    );
  }
}
