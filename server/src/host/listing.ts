// The files of the working tree as git would store them, which is the same on every machine, and how the disk differs.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { pathAndParents } from "../audit/values";
import { baseName, foldersOf } from "../evidence/entries";
import type { Entries, Entry } from "../evidence/repository";
import { probe, readText, spellingsOnDisk } from "./disk";
import type { Git } from "./git";
import type { GitConfig } from "./git-config";
import { IGNORE_FILES } from "./ignore-rules";
import { folded } from "./paths";
import { NotInstalled } from "./process";
import { listFiles } from "./ripgrep";

export const ATTRIBUTES_FILE = ".gitattributes";
const SETS_CONVERSION = /\s(filter=|working-tree-encoding=|ident(\s|$))/;
const HAS_RULE = /^[^#\s]/m;

export interface Listing {
  entries: Map<string, Entry>;
  /** The disk's name for each file that it spells in another letter case or Unicode form. */
  diskNames: ReadonlyMap<string, string>;
  /** The files that ripgrep would misread on disk, because they are converted or have another name there. */
  misread: ReadonlySet<string>;
  /** Names on disk that are none of the repository's: those other spellings, and what only this machine ignores. */
  foreign: ReadonlySet<string>;
  /** The blob that the index has for each file that may have been edited. */
  staged: ReadonlyMap<string, string | undefined>;
}

/** Looks at the paths that git cannot vouch for. */
export function lookAt(
  root: string,
  { entries, diskNames }: Pick<Listing, "entries" | "diskNames">,
  paths: string[],
): void {
  for (const listed of paths) {
    const path = listed.replace(/\/$/, "");
    const { kind } = probe(root, diskNames.get(path) ?? path);
    // Git lists a folder only where it is another repository.
    if (kind === "file" || kind === "link" || listed.endsWith("/"))
      entries.set(path, { kind: kind === "file" || kind === "link" ? kind : "submodule" });
    else if (entries.get(path)?.kind !== "sparse") entries.delete(path);
  }
}

/** Git finds such a file under its tracked name, and lists the disk's name for it as untracked. */
function findDiskNames(root: string, tracked: string[], untracked: string[], config: GitConfig): Map<string, string> {
  const names = new Map<string, string>();
  if (untracked.length === 0) return names;
  const strangers = new Set(untracked.map(folded));
  const spellingOf = spellingsOnDisk(root);
  for (const path of tracked.filter((each) => strangers.has(folded(each)))) {
    const onDisk = spellingOf(path);
    // On a disk that tells the two names apart, the file has been renamed.
    if (onDisk && onDisk !== path && (config.ignoresCase || existsSync(join(root, path)))) names.set(path, onDisk);
  }
  return names;
}

/** A new file in such a folder goes by git's name for the folder, as its neighbours do. Gives git's names for the files. */
function adoptNewFiles(diskNames: Map<string, string>, untracked: string[], tracked: Entries): string[] {
  const folders = new Map<string, string>();
  for (const [path, onDisk] of diskNames) {
    const steps = pathAndParents(path);
    for (const [index, step] of pathAndParents(onDisk).slice(0, -1).entries())
      if (!foldersOf(tracked).has(step)) folders.set(step, steps[index] ?? step);
  }
  if (folders.size === 0) return untracked;
  return untracked.map((onDisk) => {
    const folder = pathAndParents(onDisk).findLast((step) => folders.has(step));
    const path = folder && !onDisk.endsWith("/") ? folders.get(folder) + onDisk.slice(folder.length) : onDisk;
    if (path !== onDisk) diskNames.set(path, onDisk);
    return path;
  });
}

async function markConversions(
  root: string,
  git: Git,
  config: GitConfig,
  listing: Pick<Listing, "entries" | "diskNames">,
): Promise<string[]> {
  const { entries, diskNames } = listing;
  const paths = [...entries.keys()];
  const attributeFiles = paths.filter((path) => path.endsWith(ATTRIBUTES_FILE) && baseName(path) === ATTRIBUTES_FILE);
  const local = config.localAttributes;
  const texts = [local.user, local.clone, ...attributeFiles.map((path) => readText(root, diskNames.get(path) ?? path))];
  if (!texts.some((text) => SETS_CONVERSION.test(text))) return [];
  const conversions = await git.conversions(
    paths.filter((path) => entries.get(path)?.kind === "file"),
    local,
  );
  for (const [path, conversion] of conversions) entries.set(path, { ...entries.get(path), kind: "file", conversion });
  return [...conversions.keys()];
}

async function listWithGit(root: string, git: Git): Promise<Listing | undefined> {
  const [listed, config] = await Promise.all([git.workingFiles(IGNORE_FILES), git.config()]);
  if (!listed) return undefined;
  const { entries, unsure, untracked } = listed;
  const diskNames = findDiskNames(root, [...entries.keys(), ...unsure], untracked, config);
  const foreign = new Set(diskNames.values());
  const excludes = untracked.length > 0 ? config.localExcludes : "";
  if (HAS_RULE.test(excludes)) {
    const kept = new Set(await git.untrackedFiles(IGNORE_FILES, excludes));
    // Another repository stays listed, since its entry is what keeps its files from being hits.
    for (const path of untracked) if (!kept.has(path) && !path.endsWith("/")) foreign.add(path);
  }
  const ours = untracked.filter((path) => !foreign.has(path));
  // A copy, since the folders of a listing are remembered and this one is not complete yet.
  const added = diskNames.size > 0 ? adoptNewFiles(diskNames, ours, new Map(entries)) : ours;
  for (const name of diskNames.values()) foreign.add(name);
  const staged = new Map(unsure.map((path) => [path, entries.get(path)?.id]));
  lookAt(root, { entries, diskNames }, [...unsure, ...added]);
  const converted = await markConversions(root, git, config, { entries, diskNames });
  const respelt = [...diskNames.keys()].filter((path) => entries.get(path)?.kind === "file");
  return { entries, diskNames, foreign, staged, misread: new Set([...converted, ...respelt]) };
}

export async function listWorkingTree(root: string, git: Git | undefined): Promise<Listing> {
  const listing =
    git &&
    (await listWithGit(root, git).catch((error: unknown) => {
      if (!(error instanceof NotInstalled)) throw error;
    }));
  if (listing) return listing;
  const files = existsSync(root) ? await listFiles(root) : [];
  const entries = new Map<string, Entry>(files.map((path) => [path, { kind: "file" }]));
  return { entries, diskNames: new Map(), misread: new Set(), foreign: new Set(), staged: new Map() };
}
