// What a change to the repository could mean for a cited file that it leaves alone, found without parsing that file.
import { VersionedCache } from "../../audit/memoize";
import { languageOf } from "../../syntax/language";
import { namesOf } from "../../syntax/names";
import type { Syntax } from "../../syntax/syntax";
import { differingFiles } from "../entries";
import { syntaxOf } from "../parsed";
import type { Entries, FileContent, Repository, Tree } from "../repository";
import { factOf, isLocal } from "./definitions";
import { hasWord } from "./side";
import { isLiveUse } from "./uses";

/** Beyond this many changed files, parsing the cited ones is less work. */
const MOST_FILES_SURVEYED = 30;

const listings = new VersionedCache<Entries, Entries, ReadonlySet<string>>();

/** The same object for as long as the same files may differ. */
export async function changedCode(from: Tree, to: Tree): Promise<ReadonlySet<string>> {
  const [old, fresh] = await Promise.all([from.entries(), to.entries()]);
  const unsaved = [...from.unsaved, ...to.unsaved];
  return listings.get(
    { first: old, second: fresh, version: unsaved.join("\0") },
    () => new Set([...differingFiles(old, fresh), ...differingFiles(fresh, old), ...unsaved].filter(languageOf)),
  );
}

/** What other files can see of one. */
interface Surface {
  /** The definitions of each name that is not local to a function. */
  defined: Map<string, string>;
  /** How often each name is used. */
  used: Map<string, number>;
}

function surfaceOf(path: string, syntax: Syntax | undefined): Surface {
  const surface: Surface = { defined: new Map(), used: new Map() };
  if (!syntax) return surface;
  const { bindings, references } = namesOf(syntax);
  for (const binding of [...bindings.values()].flat()) {
    if (isLocal(syntax, binding) && binding.outerHome !== syntax.root) continue;
    const definition = `${binding.path} ${factOf({ path, syntax }, binding, binding.home).keys[0]}`;
    const imported = binding.kind === "import" ? binding.source.members.slice(-1) : [];
    for (const name of [...binding.path, ...imported])
      if (!syntax.language.data.selfNames.includes(name))
        surface.defined.set(name, `${surface.defined.get(name) ?? ""} ${definition}`);
  }
  for (const [name, leaves] of references)
    surface.used.set(name, leaves.filter((leaf) => isLiveUse(syntax, leaf)).length);
  return surface;
}

const surveys = new VersionedCache<FileContent, FileContent, Promise<string[] | undefined>>();

/** The names whose definition in a file has changed, or that it uses less. None if it cannot be told. */
async function touchedNames(
  repository: Repository,
  path: string,
  before: FileContent,
  after: FileContent,
): Promise<string[] | undefined> {
  if (before.kind === "text" && after.kind === "text" && before.text === after.text) return [];
  const parsed = await Promise.all(
    [before, after].map((file) => (file.kind === "text" ? syntaxOf(repository, path, file) : undefined)),
  );
  if ([before, after].some(({ kind }, index) => kind !== "missing" && !parsed[index])) return undefined;
  const [old, fresh] = [surfaceOf(path, parsed[0]), surfaceOf(path, parsed[1])];
  const redefined = [...old.defined.keys(), ...fresh.defined.keys()].filter(
    (name) => old.defined.get(name) !== fresh.defined.get(name),
  );
  // A constant that is made of a changed one has changed too.
  const madeOf = (names: string[]): string[] =>
    [...fresh.defined].flatMap(([name, definition]) => (names.some((each) => hasWord(definition, each)) ? name : []));
  const unused = [...old.used].flatMap(([name, count]) => (count > (fresh.used.get(name) ?? 0) ? name : []));
  return [...new Set([...redefined, ...madeOf(madeOf(redefined)), ...unused])];
}

export async function mayAffect(
  repository: Repository,
  from: Tree,
  to: Tree,
  path: string,
  text: string,
): Promise<boolean> {
  const changed = [...(await changedCode(from, to))].filter((each) => languageOf(each) === languageOf(path));
  if (changed.length > MOST_FILES_SURVEYED) return true;
  const perFile = changed.map(async (each) => {
    const [before, after] = await Promise.all([from.file(each), to.file(each)]);
    const names = await surveys.get({ first: before, second: after, key: each }, () =>
      touchedNames(repository, each, before, after),
    );
    return names?.some((name) => hasWord(text, name)) ?? true;
  });
  return (await Promise.all(perFile)).includes(true);
}
