// New matches that a search does not print, in code that changed. They are in no count, but they need review.
import { VersionedCache } from "../audit/memoize";
import { hitChanges, unmatched } from "./hit-changes";
import type { SearchContext } from "./hit-count";
import type { Hit } from "./repository";
import { type BlindSpot, type BlindSpots, blindSpots, type Side } from "./search-blind-spots";
import { planVariant, type SearchPlan } from "./search-command";

export interface HiddenFile {
  path: string;
  /** Why the search does not read it. It follows the path in a sentence. */
  cause: string;
  /** Empty where the file cannot be searched. */
  hits: Hit[];
}

/** The auditor chose files by these. What the other filters leave out, an edit can bring about. */
const BY_NAME = /^--(i?glob|type|max-depth)/;
/** These can rule out a folder, whatever the names in it. */
const BY_FOLDER = /^--(i?glob=!|glob-case|max-depth)/;
const LISTS_FILES = /^--(files|files-without-match)$/;
const PRINTS_OTHER_LINES = /^--(passthru|include-zero|only-matching)$/;

/** The search with nothing in its way. */
function widened(plan: SearchPlan): SearchPlan {
  return planVariant(plan, {
    matching: plan.matching.filter((flag) => !PRINTS_OTHER_LINES.test(flag)),
    filtering: ["--hidden", "--text", ...plan.filtering.filter((flag) => BY_NAME.test(flag))],
    output: plan.output.filter((flag) => LISTS_FILES.test(flag)),
  });
}

/** Those that the search's filters would let through. ripgrep says which, given empty files of their names. */
async function unsearchable(
  spots: BlindSpot[],
  { plan, tree }: Side,
  { repository }: SearchContext,
): Promise<HiddenFile[]> {
  const lists = (["file", "folder"] as const).map(async (kind) => {
    const names = new Map(
      spots.flatMap((spot) =>
        spot.unsearchable === kind ? [[kind === "file" ? spot.name : `${spot.name}/file`, spot]] : [],
      ),
    );
    if (names.size === 0) return [];
    const filtering = [
      "--hidden",
      ...plan.filtering.filter((flag) => (kind === "file" ? BY_NAME : BY_FOLDER).test(flag)),
    ];
    const only = new Map([...names.keys()].map((name) => [name, undefined]));
    const listed = await repository.search({ ...plan, matching: [], filtering, output: ["--files"], only }, tree);
    return listed.flatMap(({ path }) => names.get(path) ?? []).map(({ path, cause }) => ({ path, cause, hits: [] }));
  });
  return (await Promise.all(lists)).flat();
}

async function matching(
  { spots, later, earlier }: BlindSpots,
  before: Side,
  after: Side,
  printed: Hit[],
  { repository }: SearchContext,
): Promise<HiddenFile[]> {
  const plan = widened(after.plan);
  const fresh = await repository.search({ ...plan, only: later }, after.tree);
  if (fresh.length === 0) return [];
  const seen = new Set(printed.map(({ path, line }) => `${path}\0${line}`));
  const byName = new Map(spots.map((spot) => [spot.name, spot]));
  const isUnseen = ({ path, line }: Hit): boolean => !seen.has(`${byName.get(path)?.path}\0${line}`);
  const names = new Set(fresh.filter(isUnseen).map(({ path }) => path));
  if (names.size === 0) return [];
  const old = await repository.search({ ...plan, only: earlier }, before.tree);
  const files = [...names].map(async (name): Promise<HiddenFile[]> => {
    const { path = name, was = path, cause = "" } = byName.get(name) ?? {};
    const hitsIn = (hits: Hit[], file: string): Hit[] =>
      hits.filter((hit) => hit.path === name).map((hit) => ({ ...hit, path: file }));
    const [had, has] = [hitsIn(old, was), hitsIn(fresh, path)];
    const { added } = await hitChanges(had, has, repository, before.tree, after.tree);
    // `hitChanges` doubts a move that it cannot read, as that of a binary file.
    const worded = new Set(unmatched(has, had, ({ text }) => text).map(({ text }) => text));
    const hits = added.filter((hit) => worded.has(hit.text) && isUnseen({ ...hit, path: name }));
    return hits.length > 0 ? [{ path, cause, hits }] : [];
  });
  return (await Promise.all(files)).flat();
}

const results = new VersionedCache<BlindSpots[], Hit[], Promise<HiddenFile[]>>();

/** `printed` is what the search prints in the later tree. Rejects if the files cannot be looked at. */
export async function hiddenFiles(
  before: Side,
  after: Side,
  printed: Hit[],
  context: SearchContext,
): Promise<HiddenFile[]> {
  const groups = await blindSpots(before, after, context);
  if (groups.length === 0) return [];
  return results.get({ first: groups, second: printed, key: after.plan.key }, async () => {
    // A renamed file goes by its old name, which is in the old scope.
    const paths = [...new Set([...before.plan.paths, ...after.plan.paths])];
    const later = { tree: after.tree, plan: planVariant(after.plan, { paths }) };
    const found = await Promise.all(
      groups.flatMap((group) => [
        matching(group, before, later, printed, context),
        unsearchable(group.spots, later, context),
      ]),
    );
    // A file may be hidden in several ways, and the first says enough.
    const byPath = new Map(
      found
        .flat()
        .reverse()
        .map((file) => [file.path, file]),
    );
    return [...byPath.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
  });
}

export function describeHidden({ path, cause, hits }: HiddenFile): string {
  const finding =
    hits.length === 0
      ? "cannot be searched"
      : `has ${hits.length === 1 ? "a new match" : "new matches"} that the search does not count`;
  return `${path} ${finding}: it ${cause}`;
}

/** A file that cannot be searched is listed by its name. */
export function hiddenHits(files: HiddenFile[] = []): Hit[] {
  return files.flatMap(({ path, cause, hits }) => (hits.length > 0 ? hits : { path, text: `${path} ${cause}` }));
}
