// Between the paths of a repository, which always have `/`, and those of the machine. `flavour` is for tests of Windows.
import nodePath, { type PlatformPath } from "node:path";
import { leavesRepository, pathAndParents } from "../audit/values";

/** The same for names that a disk may take for one: macOS ignores letter case and Unicode form, and Windows case. */
export function folded(path: string): string {
  return path.toLowerCase().normalize();
}

/** On Windows, a separator, a drive or stream, a device, or an ending that the system drops. */
const MISREAD_ON_WINDOWS =
  /[\\:]|(^|\/)(con|prn|aux|nul|com\d|lpt\d)(\.[^/]*)?(\/|$)|[^./][. ]+(\/|$)|(^|\/)\.+ [. ]*(\/|$)/i;

/** Where a repository's path lies in a folder. None if it would lead elsewhere: an old tree may hold any name. */
export function placeIn(folder: string, path: string, flavour: PlatformPath = nodePath): string | undefined {
  const isMisread = flavour.sep === "\\" && MISREAD_ON_WINDOWS.test(path);
  return leavesRepository(path) || isMisread ? undefined : flavour.resolve(folder, path);
}

/** What it means for a path that the disk's own name for it is `real`. */
export function compareWithReal(full: string, real: string): "same" | "other-case" | "behind-link" {
  if (real.normalize() === full.normalize()) return "same";
  return folded(real) === folded(full) ? "other-case" : "behind-link";
}

/** The repository's paths that changes to these files and folders touch: `.` where one is the root, or holds it. */
export function pathsChangedIn(root: string, files: string[], flavour: PlatformPath = nodePath): string[] {
  return files.flatMap((file) => {
    const inner = flavour.relative(root, file);
    const names = inner.split(flavour.sep);
    if (names.every((name) => name === "" || name === "..")) return ".";
    return names[0] === ".." || flavour.isAbsolute(inner) || names.includes(".git") ? [] : names.join("/");
  });
}

/** Tells whether a path is one of these, or lies in one, however either is spelt. */
export function coveredBy(paths: string[]): (path: string) => boolean {
  const changed = new Set(paths.map(folded));
  return (path) => pathAndParents(folded(path)).some((each) => changed.has(each));
}

/** A path from a config file, where `~` is the home folder and others start at `base`. */
export function configuredPath(value: string, base: string, home: string, flavour: PlatformPath = nodePath): string {
  return /^~([/\\]|$)/.test(value) ? flavour.join(home, value.slice(1)) : flavour.resolve(base, value);
}
