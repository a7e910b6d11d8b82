// Which files are watched for leads. A name may say that a file is no part of the product, but an import overrules it.
import { posix } from "node:path";
import { join } from "shlex";
import { rubric } from "../../../../rubric";
import { languageOf } from "../../syntax/language";
import { hasWord } from "../context/side";
import { deadParts } from "../dead-files";
import { baseName, isInScope } from "../entries";
import { type Entries, type Hit, Interruption, type Repository, type Tree } from "../repository";
import { planSearch } from "../search-command";
import { mayHoldLeads } from "./matches";

const BUILD_TOOLS =
  "webpack|rollup|rolldown|rspack|vite|vitest|esbuild|tsup|tsdown|babel|postcss|tailwind|eslint|jest|playwright|forge";
const CHORE_FOLDER = String.raw`(^|(^|/)(scripts?|ci|hack|packaging|\.github)/)`;

/** Never a folder alone: `scripts/` may hold the agent. */
const BUILD_SCRIPTS = [
  /(^|\/)((setup|noxfile|(hatch|pdm)_build)\.py|build\.rs|magefile\.go|(gulpfile|gruntfile|esbuild)\.[cm]?[jt]s)$/i,
  new RegExp(String.raw`(^|/)(${BUILD_TOOLS})(\.[\w-]+)*\.config(\.[\w-]+)*\.[cm]?[jt]s$`),
  // Elsewhere, publish.py may well be one of the agent's tools.
  new RegExp(String.raw`${CHORE_FOLDER}((pre|post)?(release|publish)|bump[_-]?version)([_-][\w-]+)?\.\w+$`),
];

/** Beside one of these, setup.py or build.rs is a module like any other. */
const PACKAGE_FILES = ["__init__.py", "mod.rs", "lib.rs", "main.rs"];

/** Each has `{}` where the imported name is. */
const IMPORT_LINES = [
  String.raw`^\s*(import|from|(pub )?use)\s[^#]*{}`,
  // The end of an import of several lines, or a re-export.
  String.raw`^\s*(\}|export\b).*\bfrom\s.*{}`,
  String.raw`\b(require|import)\([^)]*{}`,
  // An item in a list of imports, in Go and in Python.
  String.raw`^\s*(\w+ )?"[\w./-]+/{}[\w./-]*"\s*$`,
  String.raw`^\s*(\w+_{}|{}_\w+),\s*$`,
];

/** A folder or a file, by the name that an import of it has, and the word in it that says it does not run. */
interface Marker {
  name: string;
  word: string;
}

function markersOf(path: string, folder: string, entries: Entries): Marker[] {
  // To an audit of an example, that example is live.
  const within = folder === "." ? path : path.slice(folder.length + 1);
  const stem = baseName(path).replace(/\.\w+$/, "");
  const isInPackage = PACKAGE_FILES.some((name) => entries.has(posix.join(posix.dirname(path), name)));
  const isBuildScript = !isInPackage && BUILD_SCRIPTS.some((pattern) => pattern.test(within));
  // Go builds every file of a package but its tests, with no import.
  const isBuiltWithFolder = languageOf(path)?.data.modules.files.includes("{}/*") && !stem.endsWith("_test");
  const parts = deadParts(within).filter((part) => part.endsWith("/") || !isBuiltWithFolder);
  return [...parts, ...(isBuildScript ? [stem] : [])].map((part) => ({
    name: part.endsWith("/") ? part.replaceAll("/", "") : stem,
    word: /[a-z]+/i.exec(part)?.[0] ?? "",
  }));
}

/** None if the imports cannot be known. */
async function importsNaming(repository: Repository, tree: Tree, words: string[]): Promise<Hit[] | undefined> {
  const types = Object.keys(rubric.languages).flatMap((language) => ["-t", language]);
  const patterns = IMPORT_LINES.flatMap((line) => ["-e", line.replaceAll("{}", `(${words.join("|")})`)]);
  const plan = planSearch(join(["rg", "-n", ...types, ...patterns]), ".");
  if (typeof plan === "string") return undefined;
  try {
    return await repository.search(plan, tree);
  } catch (error) {
    if (error instanceof Interruption) throw error;
    return undefined;
  }
}

/**
 *   agent/tools/shell.py          watched
 *   tests/test_shell.py           not, nor setup.py or scripts/release.mjs
 *   agent/tools/run_tests.py      watched if live code imports run_tests
 *   agent/tools/docs/client.py    watched if live code imports docs
 *
 * `folder` is the audit's subpath, or `.`.
 */
export async function watchedAmong(
  repository: Repository,
  tree: Tree,
  paths: string[],
  folder: string,
): Promise<string[]> {
  const entries = await tree.entries();
  const isSource = (path: string): boolean => mayHoldLeads(path) && isInScope(path, folder);
  const markers = new Map(paths.filter(isSource).map((path) => [path, markersOf(path, folder, entries)]));
  const words = new Set([...markers.values()].flat().flatMap(({ word }) => word || []));
  const imports = words.size > 0 ? await importsNaming(repository, tree, [...words].sort()) : [];
  const live = imports?.filter(({ path }) => isSource(path) && markersOf(path, folder, entries).length === 0);
  const isImported = (path: string, { name }: Marker): boolean =>
    live?.some((hit) => languageOf(hit.path) === languageOf(path) && hasWord(hit.text, name)) ?? true;
  return [...markers].flatMap(([path, all]) => (all.every((marker) => isImported(path, marker)) ? path : []));
}
