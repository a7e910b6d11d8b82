// The changed files that a search may have passed over, whatever its pattern. Searches of one scope share them.
import { posix } from "node:path";
import { VersionedCache } from "../audit/memoize";
import { BINARY_NAME } from "./binary-formats";
import { isProse } from "./dead-files";
import { isInScope, kindOf, pathsWhere } from "./entries";
import type { SearchContext } from "./hit-count";
import { destinationIn } from "./links";
import { type Entries, isUnknowable, type Tree } from "./repository";
import { changedPaths, formerNames } from "./search-changes";
import { planVariant, type SearchPlan, type Selection } from "./search-command";
import { isAuditorsFile } from "./search-own-files";
import { describeNoText } from "./wording";

const MOST_LINKS = 8;
const FILES_BETWEEN_BREAKS = 200;
const HIDDEN_NAME = /(^|\/)\./;
/** Beside `BINARY_NAME`: documents, and what editors and file managers leave about. */
const NOT_CODE = /\.(pdf|sw[op]|DS_Store)$/i;
const BY_PLACE = /^--(i?glob|type-add|max-depth)=/;
const SIZE_FLAG = /^--max-filesize=(\d+)([KMG]?)$/;

export interface BlindSpot {
  /** The name by which the search's filters would take the file or leave it. */
  name: string;
  path: string;
  /** Where the earlier tree has the hits that are not new. */
  was?: string;
  /** Follows the path in a sentence. */
  cause: string;
  /** Of one that cannot be searched: whether its name is a file's, or any files may be under it. */
  unsearchable?: "file" | "folder";
}

/** No two spots of a group have the same name, so they can be searched together. */
export interface BlindSpots {
  spots: BlindSpot[];
  later: Selection;
  earlier: Selection;
}

export interface Side {
  plan: SearchPlan;
  tree: Tree;
}

interface Survey {
  before: Side;
  after: Side;
  old: Entries;
  fresh: Entries;
  changed: string[];
  context: SearchContext;
}

const isUnder = ({ paths }: SearchPlan, path: string): boolean => paths.some((scope) => isInScope(path, scope));
const mayBeCode = (path: string): boolean => !BINARY_NAME.test(path) && !NOT_CODE.test(path);

function sizeLimit({ filtering }: SearchPlan): number {
  const [, digits, unit = ""] = filtering.map((flag) => SIZE_FLAG.exec(flag)).find(Boolean) ?? [];
  return digits ? Number(digits) * 1024 ** ["", "K", "M", "G"].indexOf(unit) : Number.POSITIVE_INFINITY;
}

/** The files of the scope that no ignore rule covers. None if the search heeds no such rules. */
async function notIgnored({ plan, tree }: Side, { repository }: SearchContext): Promise<Set<string> | undefined> {
  if (plan.ignoreFiles.length === 0) return undefined;
  const listing = planVariant(plan, {
    matching: [],
    filtering: ["--hidden"],
    output: ["--files"],
    hidesLineEnds: false,
  });
  const key = JSON.stringify(["not ignored", plan.paths, plan.ignoreFiles, plan.skipsParentIgnores]);
  return new Set((await repository.search({ ...listing, key }, tree)).map(({ path }) => path));
}

/** Why a search may pass over a file, but for ignore rules. `excused` where nothing in it needs review. */
async function obstacleIn(
  path: string,
  { before, after, fresh, context }: Survey,
): Promise<Pick<BlindSpot, "cause" | "unsearchable"> | "excused" | undefined> {
  const file = await after.tree.file(path);
  if (file.kind === "text" && context.auditTest(path)?.(file.text)) {
    const isOwn = await isAuditorsFile(path, file.text, after.tree, context.auditTest);
    return isOwn ? "excused" : { cause: "looks like an audit or a summary, which searches leave out" };
  }
  if (isUnknowable(file.kind)) {
    // With no filter to run, git cannot tell such a file that was edited from one that was touched.
    const isDoubtful = fresh.get(path)?.id === undefined && isUnknowable((await before.tree.file(path)).kind);
    return isDoubtful ? "excused" : { cause: describeNoText(file.kind), unsearchable: "file" };
  }
  if (file.kind === "binary" || (file.kind === "text" && file.text.includes("\0")))
    return { cause: "has a NUL byte or is UTF-16, so ripgrep takes it for binary" };
  const limit = sizeLimit(after.plan);
  // On disk, each line may end in a CR too.
  if (file.kind === "text" && Number.isFinite(limit) && Buffer.byteLength(file.text) + file.lineCount + 3 > limit)
    return { cause: "is larger than --max-filesize" };
  if (file.kind === "too-large") return { cause: "is too large for --max-filesize, or has a NUL byte" };
  return undefined;
}

async function inPlace(survey: Survey, origins: Map<string, string>): Promise<BlindSpot[]> {
  const { after, fresh, changed, context } = survey;
  const paths = changed.filter(
    (path) => fresh.get(path)?.kind === "file" && isUnder(after.plan, path) && mayBeCode(path),
  );
  const spots: BlindSpot[] = [];
  let listing: Promise<Set<string> | undefined> | undefined;
  const visit = async (path: string): Promise<void> => {
    const obstacle = await obstacleIn(path, survey);
    if (obstacle === "excused") return;
    const spot = { name: path, path, was: origins.get(path) ?? path };
    if (obstacle) spots.push({ ...spot, ...obstacle });
    else {
      listing ??= notIgnored(after, context);
      if ((await listing)?.has(path) === false) spots.push({ ...spot, cause: "is covered by an ignore rule" });
      else if (HIDDEN_NAME.test(path)) spots.push({ ...spot, cause: "is hidden, or in a hidden folder" });
    }
  };
  for (let at = 0; at < paths.length; at += FILES_BETWEEN_BREAKS) {
    await Promise.all(paths.slice(at, at + FILES_BETWEEN_BREAKS).map(visit));
    await new Promise(setImmediate);
  }
  return spots;
}

const filtersByPlace = ({ filtering }: SearchPlan): boolean => filtering.some((flag) => BY_PLACE.test(flag));

/** Whether the filters must take both names alike. Most renames are such, and need no second look. */
function staysInView(was: string, path: string, plan: SearchPlan): boolean {
  const typeOf = (name: string): string => posix.extname(name) || posix.basename(name);
  return isUnder(plan, path) && typeOf(was) === typeOf(path) && !filtersByPlace(plan);
}

/** Each goes by its old name, so that the filters say whether the search would have read it there. */
async function renamed(survey: Survey, origins: Map<string, string>): Promise<BlindSpot[]> {
  const { before, after, old, fresh } = survey;
  const spots = [...origins].map(async ([path, was]): Promise<BlindSpot[]> => {
    if (!isUnder(before.plan, was) || !mayBeCode(was) || old.get(was)?.id === fresh.get(path)?.id) return [];
    if (staysInView(was, path, after.plan)) return [];
    const obstacle = await obstacleIn(path, survey);
    if (obstacle === "excused") return [];
    const cause = `was ${was}, and ${obstacle?.unsearchable ? obstacle.cause : "has left the search's scope or filters"}`;
    return [{ name: was, path, was, cause, unsearchable: obstacle?.unsearchable }];
  });
  return (await Promise.all(spots)).flat();
}

/** Behind a link that is new or leads elsewhere, all files are new to the scope. Behind another, the changed ones. */
async function behindLink(link: string, name: string, survey: Survey, passed: string[] = []): Promise<BlindSpot[]> {
  const { before, after, old, fresh, changed } = survey;
  const wasLink = old.get(link)?.kind === "link";
  const [target, former] = await Promise.all([
    destinationIn(after.tree, link),
    wasLink ? destinationIn(before.tree, link) : undefined,
  ]);
  const isSameLink = wasLink && (await before.tree.linkTarget?.(link)) === (await after.tree.linkTarget?.(link));
  const isNew = !isSameLink || target !== former || passed.length > 0;
  const kind = target === undefined ? "outside" : kindOf(fresh, target);
  if (target === undefined || (kind !== "file" && kind !== "folder")) {
    const hasMoved = kind === "submodule" && changed.some((path) => isInScope(target ?? "", path));
    const cause = "is a symbolic link to something that the repository does not hold";
    return (isNew || hasMoved) && mayBeCode(link)
      ? [{ name, path: link, cause, unsearchable: isProse(link) ? "file" : "folder" }]
      : [];
  }
  const isBehind = (path: string): boolean => isInScope(path, target) && mayBeCode(path);
  const paths = isNew ? pathsWhere(fresh, (_, path) => isBehind(path)) : changed.filter(isBehind);
  const spots = paths.map(async (path): Promise<BlindSpot[]> => {
    const inner = posix.join(name, posix.relative(`/${target}`, `/${path}`));
    const behind = `lies behind the symbolic link ${link}`;
    const { kind } = fresh.get(path) ?? {};
    if (kind === "link") {
      const isLoop = isUnder(after.plan, path) || [link, ...passed].includes(path) || passed.length >= MOST_LINKS;
      return isLoop ? [] : behindLink(path, inner, survey, [link, ...passed]);
    }
    if (kind !== "file") return [{ name: inner, path, cause: behind, unsearchable: "folder" }];
    const obstacle = await obstacleIn(path, survey);
    if (obstacle === "excused") return [];
    return [{ name: inner, path, was: isNew ? undefined : path, cause: behind, unsearchable: obstacle?.unsearchable }];
  });
  return (await Promise.all(spots)).flat();
}

function submodules({ after, old, fresh, changed }: Survey): BlindSpot[] {
  return changed
    .filter((path) => fresh.get(path)?.kind === "submodule" && isUnder(after.plan, path))
    .map((path) => {
      const cause =
        old.get(path)?.kind === "submodule" ? "is a submodule that is at another commit" : "is a new submodule";
      return { name: path, path, cause, unsearchable: "folder" };
    });
}

function grouped(spots: BlindSpot[], old: Entries): BlindSpots[] {
  const groups: Map<string, BlindSpot>[] = [];
  for (const spot of spots) {
    const group = groups.find((each) => !each.has(spot.name));
    if (group) group.set(spot.name, spot);
    else groups.push(new Map([[spot.name, spot]]));
  }
  return groups.map((group) => {
    const members = [...group.values()];
    const readable = members.filter(({ unsearchable }) => !unsearchable);
    return {
      spots: members,
      later: new Map(readable.map(({ name, path }) => [name, path])),
      earlier: new Map(
        readable.flatMap(({ name, was }) => (was && old.get(was)?.kind === "file" ? [[name, was]] : [])),
      ),
    };
  });
}

const surveys = new VersionedCache<Entries, Entries, Promise<BlindSpots[]>>();

export async function blindSpots(before: Side, after: Side, context: SearchContext): Promise<BlindSpots[]> {
  const [old, fresh] = await Promise.all([before.tree.entries(), after.tree.entries()]);
  const changed = changedPaths(old, fresh);
  if (changed.length === 0) return [];
  const { plan } = after;
  const key = JSON.stringify([
    before.plan.paths,
    plan.paths,
    plan.ignoreFiles,
    plan.skipsParentIgnores,
    sizeLimit(plan),
    filtersByPlace(plan),
  ]);
  return surveys.get({ first: old, second: fresh, key }, async () => {
    const survey = { before, after, old, fresh, changed, context };
    const origins = await formerNames(before.tree, after.tree);
    const links = pathsWhere(fresh, ({ kind }, path) => kind === "link" && isUnder(plan, path));
    const kinds = await Promise.all([
      inPlace(survey, origins),
      renamed(survey, origins),
      Promise.all(links.map((link) => behindLink(link, link, survey))).then((spots) => spots.flat()),
      submodules(survey),
    ]);
    return kinds.flatMap((spots) => grouped(spots, old));
  });
}
