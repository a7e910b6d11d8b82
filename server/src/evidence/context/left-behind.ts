// Code that is found in another file may be a copy that nothing reaches, while its old home does the work.
import { posix } from "node:path";
import { namedScopes, namePathOf, scopesAround } from "../../syntax/scopes";
import { isAsLiveAs } from "../dead-files";
import { syntaxOf } from "../parsed";
import { hasWord, type Side } from "./side";
import { lineOf, type Reason, type Site, startOf } from "./site";

async function stillDefined(was: Site, now: Site, to: Side): Promise<Reason | undefined> {
  const { language } = was.syntax;
  const file = await to.file(was.path);
  const syntax = file.kind === "text" ? await syntaxOf(to.repository, was.path, file) : undefined;
  const scope = [was.first, was.last]
    .flatMap((end) => scopesAround(was.syntax, end))
    .findLast((node) => language.is("functions", node));
  const name = scope && namePathOf(was.syntax, scope).join(".");
  const same = name && syntax && namedScopes(syntax).find((each) => namePathOf(syntax, each).join(".") === name);
  if (!same || !syntax) return undefined;
  const at = lineOf({ path: was.path, syntax }, same);
  return {
    message: `This is now in ${now.path}, but ${was.path} still defines ${name} without it`,
    ...at,
    was: startOf(was),
  };
}

async function notImported(was: Site, from: Side, now: Site, to: Side): Promise<Reason | undefined> {
  const { files, implicit } = now.syntax.language.data.modules;
  const { dir, name, base } = posix.parse(now.path);
  const isFolder = files.some((pattern) => pattern === "{}/*" || pattern === `{}/${base}`);
  if (from.entries.has(now.path) || (implicit && dir === posix.dirname(was.path).replace(/^\.$/, ""))) return undefined;
  const module = isFolder ? posix.basename(dir) : name;
  const others = to.changedLike(now.path).filter((path) => path !== now.path && isAsLiveAs(path, was.path));
  const texts = await Promise.all(others.map((path) => to.file(path)));
  if (texts.some((file) => file.kind === "text" && hasWord(file.text, module))) return undefined;
  return { message: `This is now in ${now.path}, which nothing imports`, ...startOf(now), was: startOf(was) };
}

/** A renamed file has left nothing behind. */
export async function leftBehind(was: Site, from: Side, now: Site, to: Side): Promise<Reason[]> {
  if (was.path === now.path || !to.entries.has(was.path)) return [];
  const reason = (await stillDefined(was, now, to)) ?? (await notImported(was, from, now, to));
  return reason ? [reason] : [];
}
