// Finds audit files. Links are not followed.
import { dirname, join, resolve, sep } from "node:path";
import picomatch from "picomatch";
import { formatOf, isAudit } from "../formats/detect";
import { readAuditFile } from "./audit-files";
import { locate, realPath } from "./location";
import { listFiles } from "./ripgrep";

const EXTENSIONS = "{md,markdown,yaml,yml,json}";
const NAMES = [`{audit,scorecard}.${EXTENSIONS}`, `*.audit.${EXTENSIONS}`, "report.md", `audits/**/*.${EXTENSIONS}`];

/** The extra globs may match from any folder down, as the built-in names do. */
export function nameTest(moreGlobs: string[] = []): (path: string) => boolean {
  const globs = [...NAMES, ...moreGlobs].filter(Boolean).map((glob) => `**/${glob.replace(/^\.?\//, "")}`);
  const matches = picomatch(globs, { nocase: true, dot: true, ignore: "**/node_modules/**" });
  return (path) => formatOf(path) !== undefined && matches(path.split(sep).join("/"));
}

export function holdsAudit(path: string, ifUnreadable = false): boolean {
  try {
    return isAudit(readAuditFile(path), formatOf(path));
  } catch {
    return ifUnreadable;
  }
}

async function candidates(folder: string, flags: string[] = []): Promise<string[]> {
  return (await listFiles(folder, [`--iglob=*.${EXTENSIONS}`, ...flags])).sort().map((path) => join(folder, path));
}

/** Whatever their names. One with an audit's name that cannot be read is kept, so that it cannot drop out unnoticed. */
export async function auditsByContent(folder: string): Promise<string[]> {
  const isNamed = nameTest();
  return (await candidates(folder)).filter((path) => holdsAudit(path, isNamed(resolve(path))));
}

/** Those that the editor finds by itself: below the folder, and beside it on the way up to its repository's root. */
export async function auditsByName(folder: string, moreGlobs: string[]): Promise<string[]> {
  const start = realPath(folder);
  const { root } = locate(start);
  const listings = [candidates(start)];
  for (let above = start; above !== root; above = dirname(above))
    listings.push(candidates(dirname(above), ["--max-depth=2"]));
  const paths = new Set((await Promise.all(listings.map((listing) => listing.catch(() => [])))).flat());
  const isNamed = nameTest(moreGlobs);
  return [...paths].filter((path) => isNamed(path) && holdsAudit(path));
}
