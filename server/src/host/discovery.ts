// Finds audit files. One that cannot be read is found too, so that it cannot drop out unnoticed.
import { closeSync, openSync, readSync, statSync } from "node:fs";
import { stat } from "node:fs/promises";
import nativePaths, { dirname, join, type PlatformPath, resolve } from "node:path";
import picomatch from "picomatch";
import { LIMITS, MEGABYTE } from "../audit/limits";
import { formatOf, isAudit } from "../formats/detect";
import { readAuditFile } from "./audit-files";
import { isLink } from "./disk";
import { cannot } from "./file-errors";
import { linkTarget, locate, pathWithin, realPath, withSlashes } from "./location";
import { type Listing, walk } from "./walk";

const EXTENSIONS = "{md,markdown,yaml,yml,json}";
const NAMES = [`{audit,scorecard}.${EXTENSIONS}`, `*.audit.${EXTENSIONS}`, "report.md", `audits/**/*.${EXTENSIONS}`];
const SNIFFED_BYTES = MEGABYTE;
/** Of UTF-8, UTF-16 and UTF-32, read as Latin-1 with the zero bytes left out. */
const BYTE_ORDER_MARK = /^(\xEF\xBB\xBF|\xFF\xFE|\xFE\xFF)/;

export type Unreadable =
  | { kind: "unreadable"; path: string; message: string }
  | { kind: "link"; path: string; message: string; target: string };
export type Found = { kind: "audit"; path: string } | Unreadable;
type NameTest = (path: string) => boolean;

/** The extra globs may match from any folder down, as the built-in names do. */
export function nameTest(moreGlobs: string[] = [], paths: PlatformPath = nativePaths): NameTest {
  const globs = [...NAMES, ...moreGlobs].filter(Boolean).map((glob) => `**/${glob.replace(/^\.?\//, "")}`);
  const matches = picomatch(globs, { nocase: true, dot: true, ignore: "**/node_modules/**" });
  return (path) => {
    const fromRoot = path.slice(paths.parse(path).root.length);
    return formatOf(path) !== undefined && matches(withSlashes(fromRoot, paths));
  };
}

/** The marks of an audit are ASCII, which every common encoding keeps, with or without zero bytes between. */
function startsLikeAudit(path: string, size: number): boolean {
  const start = Buffer.alloc(Math.min(size, SNIFFED_BYTES));
  const descriptor = openSync(path, "r");
  try {
    readSync(descriptor, start);
  } finally {
    closeSync(descriptor);
  }
  return isAudit(start.toString("latin1").replaceAll("\0", "").replace(BYTE_ORDER_MARK, ""), formatOf(path));
}

/**
 * For a file that could not be read as an audit:
 * - there is no file, or it is a pipe or a folder: no
 * - it is a link to nothing, or too large to be read through: yes if it has an audit's name
 * - its bytes can be had: as they say
 * - they cannot: yes, since nothing shows that it is not one
 */
function mayBeAudit(path: string, isNamed: NameTest): boolean {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return isLink(path) && isNamed(resolve(path));
    if (!stats.isFile()) return false;
    return (stats.size > LIMITS.auditBytes && isNamed(resolve(path))) || startsLikeAudit(path, stats.size);
  } catch {
    return true;
  }
}

const unreadable = (path: string, error: unknown): Unreadable => ({
  kind: "unreadable",
  path,
  message: cannot("read", path, error).message,
});

/** Nothing, for a file that is no audit. Behind a link, it looks only to see whether there is one. */
export function examine(path: string, isNamed: NameTest, isLinked = isLink(path)): Found | undefined {
  try {
    if (!isAudit(readAuditFile(path), formatOf(path))) return undefined;
  } catch (error) {
    return mayBeAudit(path, isNamed) ? unreadable(path, error) : undefined;
  }
  if (!isLinked) return { kind: "audit", path };
  const target = linkTarget(path);
  const message = `${path} is an audit behind a symbolic link, which is not followed. Use the real file, ${target}.`;
  return { kind: "link", path, target, message };
}

/** The links that have a fitting name, and such files directly in the folders that the others lead out to. */
async function behindLinks(folder: string, links: string[]): Promise<string[]> {
  const root = realPath(resolve(folder));
  const behind = links.map(async (link) => {
    if (!(await stat(link).catch(() => undefined))?.isDirectory()) return formatOf(link) ? [link] : [];
    return pathWithin(root, linkTarget(link)) === undefined ? (await walk(link, formatOf, 1)).files : [];
  });
  return (await Promise.all(behind)).flat();
}

async function auditsIn(folder: string, listing: Listing, isNamed: NameTest, isWanted: NameTest): Promise<Found[]> {
  const among = (paths: string[], isLinked: boolean): Found[] =>
    paths
      .filter(isWanted)
      .sort()
      .flatMap((path) => examine(path, isNamed, isLinked) ?? []);
  const closed = listing.closed.filter(({ path }) => isWanted(join(path, "any.md")));
  return [
    ...among(listing.files, false),
    ...among(await behindLinks(folder, listing.links), true),
    ...closed.map(({ path, error }) => unreadable(path, error)),
  ];
}

/** Whatever their names. A link to one that is found anyway is left out. */
export async function auditsByContent(folder: string): Promise<Found[]> {
  const found = await auditsIn(folder, await walk(folder, formatOf), nameTest(), () => true);
  const audits = new Set(found.flatMap(({ kind, path }) => (kind === "audit" ? linkTarget(path) : [])));
  return found.filter((each) => each.kind !== "link" || !audits.has(each.target));
}

/** Those that the editor finds by itself: below the folder, and beside it on the way up to its repository's root. */
export async function auditsByName(folder: string, moreGlobs: string[]): Promise<Found[]> {
  const start = realPath(folder);
  const { root } = locate(start);
  const isNamed = nameTest(moreGlobs);
  const search = async (top: string, depth?: number): Promise<Found[]> =>
    auditsIn(top, await walk(top, formatOf, depth), isNamed, isNamed);
  const searches = [search(start)];
  for (let above = start; above !== root; above = dirname(above)) searches.push(search(dirname(above), 2));
  return (await Promise.all(searches)).flat();
}
