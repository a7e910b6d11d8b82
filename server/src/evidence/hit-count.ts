// Counts what a search prints in one tree.
import { VersionedCache } from "../audit/memoize";
import { messageOf } from "../audit/refusal";
import { isInScope, kindOf, sparseFiles } from "./entries";
import { type Hit, Interruption, isTree, type NoText, type Repository, type Tree } from "./repository";
import { planVariant, type SearchPlan } from "./search-command";
import { describeNoText } from "./wording";

export interface Counted {
  count: number;
  hits: Hit[];
  /** The paths of the scope that the tree lacks. The others are counted. */
  missingPaths: string[];
}

export type Count = Counted | { count?: undefined; failure: string; interrupted?: boolean };

/** Tells whether a file's text is an audit. Audits never count as hits. */
export type AuditTest = (path: string) => ((text: string) => boolean) | undefined;

export interface SearchContext {
  repository: Repository;
  auditTest: AuditTest;
  signal?: AbortSignal;
}

const auditVerdicts = new VersionedCache<AuditTest, object, boolean>();

async function withoutAudits(hits: Hit[], tree: Tree, auditTest: AuditTest): Promise<Hit[]> {
  const audits = new Set<string>();
  const visit = async (path: string): Promise<void> => {
    const test = auditTest(path);
    const file = test && (await tree.file(path));
    if (test && file?.kind === "text" && auditVerdicts.get({ first: auditTest, second: file }, () => test(file.text)))
      audits.add(path);
  };
  await Promise.all([...new Set(hits.map((hit) => hit.path))].map(visit));
  return audits.size > 0 ? hits.filter((hit) => !audits.has(hit.path)) : hits;
}

/** ripgrep prints `--` before each group of lines but the first. */
function separators(hits: Hit[], scope: string[]): number {
  const printed = new Set(hits.map(({ path, line }) => `${path}\0${line}`));
  const withLines = new Set(hits.flatMap(({ path, line }) => (line ? path : [])));
  // The notice that a file turned out to be binary joins that file's last group.
  const starts = hits.filter(({ path, line }) => (line ? !printed.has(`${path}\0${line - 1}`) : !withLines.has(path)));
  // `--vimgrep` and `-o` repeat a line within its group, and a file that is named twice repeats its groups.
  const groups = new Map(starts.map(({ path, line }) => [`${path}\0${line}`, path]));
  const times = (path: string): number => scope.filter((each) => isInScope(path, each)).length || 1;
  return Math.max(0, [...groups.values()].reduce((sum, path) => sum + times(path), 0) - 1);
}

async function surveyScope(plan: SearchPlan, tree: Tree): Promise<{ failure?: string; missingPaths: string[] }> {
  const missingPaths: string[] = [];
  for (const path of plan.paths) {
    // A folder of ignored files is in no listing, but it is there to search.
    const kind = tree.commit
      ? kindOf(await tree.entries(), path)
      : path === "."
        ? "folder"
        : (await tree.file(path)).kind;
    if (kind === "missing") missingPaths.push(path);
    if (kind === "link" || kind === "submodule" || kind === "outside" || missingPaths.length === plan.paths.length)
      return { failure: `its scope ${path} ${describeNoText(kind as NoText)}`, missingPaths };
  }
  return { missingPaths };
}

export function failed(error: unknown): Count {
  return { failure: messageOf(error), interrupted: error instanceof Interruption };
}

/** With `--heading`, a file's name comes before its lines, and no `--` comes between files. */
function headings(hits: Hit[]): number {
  return new Set(hits.flatMap(({ path, line }) => (line ? path : []))).size;
}

async function tally(
  printed: Hit[],
  plan: SearchPlan,
  tree: Tree,
  auditTest: AuditTest,
): Promise<Omit<Counted, "missingPaths">> {
  const isOneFile = plan.paths.length === 1 && plan.paths[0] === printed[0]?.path;
  const isShown = (when: SearchPlan["prefix"]): boolean => when === "always" || (when !== "never" && !isOneFile);
  const all = await withoutAudits(printed, tree, auditTest);
  const hits = isShown(plan.prefix) ? all : all.filter((hit) => hit.text !== "");
  const names = isShown(plan.headings) ? headings(all) : 0;
  const breaks = plan.separatesGroups ? separators(all, plan.paths) - Math.max(0, names - 1) : 0;
  return { count: hits.length + names + breaks, hits };
}

function listingOf(plan: SearchPlan, changes: Partial<SearchPlan>): SearchPlan {
  return planVariant(plan, { matching: [], output: ["--files"], hidesLineEnds: false, ...changes });
}

/** A file that the search would read, and a sparse checkout lacks. HEAD has it, so the filters are tried there. */
async function leftOutFile(
  plan: SearchPlan,
  tree: Tree,
  repository: Repository,
  signal: AbortSignal | undefined,
): Promise<string | undefined> {
  const inScope = sparseFiles(await tree.entries()).filter((path) =>
    plan.paths.some((scope) => isInScope(path, scope)),
  );
  const sha = inScope.length > 0 && plan.filtering.length > 0 ? await repository.resolve("HEAD") : undefined;
  const head = sha === undefined ? undefined : await repository.commit(sha);
  if (!isTree(head)) return inScope[0];
  // The ignore files on disk need not be HEAD's.
  const listed = await repository.search(listingOf(plan, { ignoreFiles: [] }), head, signal);
  const [passing, committed] = [new Set(listed.map(({ path }) => path)), await head.entries()];
  return inScope.find((path) => passing.has(path) || !committed.has(path));
}

const counts = new VersionedCache<Hit[], AuditTest, Promise<Count>>();

export async function countHits(
  plan: SearchPlan,
  tree: Tree,
  { repository, auditTest, signal }: SearchContext,
): Promise<Count> {
  try {
    const { failure, missingPaths } = await surveyScope(plan, tree);
    const printed = failure ? [] : await repository.search(plan, tree, signal);
    const unseen = await leftOutFile(plan, tree, repository, signal);
    if (unseen) return { failure: `${unseen}, in its scope, ${describeNoText("sparse")}` };
    if (failure) return { failure };
    const key = `${plan.prefix} ${plan.headings} ${plan.separatesGroups} ${missingPaths}`;
    return await counts.get({ first: printed, second: auditTest, key }, async () => ({
      ...(await tally(printed, plan, tree, auditTest)),
      missingPaths,
    }));
  } catch (error) {
    return failed(error);
  }
}

export const READS_NO_FILE = "it reads no file, so its lack of hits shows nothing. Check its types, globs and scope";

/** A listing of files is the one search whose point may be that there are none. */
export async function readsNoFile(
  plan: SearchPlan,
  tree: Tree,
  { repository, signal }: SearchContext,
): Promise<boolean> {
  if (plan.output.includes("--files")) return false;
  // Most scopes have a file at their top, which spares listing the rest.
  for (const depth of [["--max-depth=1"], []]) {
    // A file counts as read only if some text comes of it: not an empty or binary one, nor one in the wrong encoding.
    const withText = { matching: ["--regexp=[!-~]"], output: ["--files-with-matches"] };
    const listing = listingOf(plan, { ...withText, filtering: [...depth, ...plan.filtering] });
    if ((await repository.search(listing, tree, signal)).length > 0) return false;
  }
  return true;
}
