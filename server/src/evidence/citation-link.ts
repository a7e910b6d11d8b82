// A citation's link against its label, and the ways to make them agree.
import { VersionedCache } from "../audit/memoize";
import type { Audit, Citation, Place } from "../audit/model";
import { parsePermalink, sameRepository } from "../audit/permalink";
import { clip, printLines, samePlace } from "../audit/values";
import { follow, isIntact } from "./follow";
import { inspect } from "./inspect";
import { isTree, type Repository, type Tree } from "./repository";

/** A citation that is valid, and shows the code that one half of the faulty one names. */
export interface LinkRepair {
  keeps: "label" | "link" | "code";
  place: Place;
  commit: string;
  lines: string[];
}

/** A link to the web that neither is into the audited repository nor names its pin, as one into a fork does. */
export function linksElsewhere({ link, commit }: Citation, { repoUrl, commit: pin }: Audit): boolean {
  if (!link || !/^https?:/i.test(link.value) || (commit !== undefined && commit === pin?.value)) return false;
  const base = repoUrl?.value ?? "";
  const target = parsePermalink(link.value);
  return target
    ? !sameRepository(target.repoUrl, base)
    : !link.value.toLowerCase().startsWith(`${base.toLowerCase()}/`);
}

export function linkFault({ link, place, form }: Citation, audit: Audit): string | undefined {
  if (!link) return undefined;
  const target = parsePermalink(link.value);
  const repoUrl = audit.repoUrl?.value ?? "";
  if (!target) return "The link is not a permalink to a file at a commit";
  if (!sameRepository(target.repoUrl, repoUrl))
    return `The link goes to ${clip(target.repoUrl)}, but the audit is of ${clip(repoUrl)}`;
  if (target.path.normalize() !== place.path.normalize())
    return `The link goes to ${clip(target.path, 120)}, but its label says ${clip(place.path, 120)}`;
  if (!target.lines) return `The link names no lines, but its label says ${printLines(place)}`;
  if (form === "link" && printLines(target.lines) !== printLines(place))
    return `The link goes to lines ${printLines(target.lines)}, but its label says ${printLines(place)}`;
  return undefined;
}

/** Each half that is valid at the link's own commit can be kept. Nothing tells which of two was meant. */
export async function repairsWithin(tree: Tree, citation: Citation, label: Place): Promise<LinkRepair[]> {
  const { path, lines } = parsePermalink(citation.link?.value ?? "") ?? {};
  const linked = path !== undefined && lines ? { path, ...lines } : undefined;
  const halves = [
    { keeps: "label", place: label } as const,
    ...(linked && !samePlace(linked, label) ? [{ keeps: "link", place: linked } as const] : []),
  ];
  const repairs = halves.map(async (half): Promise<LinkRepair[]> => {
    const { file } = await inspect(tree, half.place, undefined, "");
    return file ? [{ ...half, commit: tree.commit ?? "", lines: file.slice(half.place) }] : [];
  });
  return (await Promise.all(repairs)).flat();
}

const resolved = new VersionedCache<Repository, Tree, Promise<string | undefined>>();

/** For a link to a branch or tag: the lines of the pin that have the code which it shows in this clone. */
export async function repairsAtPin(
  repository: Repository,
  pin: Tree,
  ref: string,
  place: Place,
): Promise<LinkRepair[]> {
  const sha = await resolved.get(
    { first: repository, second: pin, version: String(await repository.resolve("HEAD")), key: ref },
    async () => (await repository.resolve(`origin/${ref}`)) ?? repository.resolve(ref),
  );
  const tree = sha === undefined ? undefined : await repository.commit(sha);
  const { file } = isTree(tree) ? await inspect(tree, place, undefined, "") : {};
  const followed = isTree(tree) && file ? await follow(tree, pin, place, file) : undefined;
  if (!file || !followed?.location || !isIntact(followed)) return [];
  return [{ keeps: "code", place: followed.location, commit: pin.commit ?? "", lines: file.slice(place) }];
}
