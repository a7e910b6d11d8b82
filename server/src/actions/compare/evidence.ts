// Which evidence of a claim is new, gone or edited. A citation that only followed its code is no difference.
import { otherCommit } from "../../audit/drafts";
import type { Audit, Citation, Evidence, Place } from "../../audit/model";
import { pinOf, plural, printPlace, samePlace } from "../../audit/values";
import { withoutHoldMark } from "../../evidence/held-search";
import { isSameCode } from "../../evidence/locate";
import { isTree, type Repository } from "../../evidence/repository";
import { trace } from "../../evidence/trace";
import { nameOf } from "../../rules/state";
import { paired } from "./change";

export interface Versions {
  old: Audit;
  fresh: Audit;
  repository: Repository;
  /** A text as the two are compared. */
  plain(text: string): string;
}

const commitOf = (audit: Audit, citation: Citation): string => otherCommit(audit, citation) ?? pinOf(audit) ?? "";

/** Where the cited code is at another commit. `unknown` where the clone lacks either. */
async function placeAt(
  citation: Citation,
  commit: string,
  { old, repository }: Versions,
): Promise<Place | "unknown" | undefined> {
  if (commit === commitOf(old, citation)) return citation.place;
  const [from, to] = await Promise.all([commitOf(old, citation), commit].map((each) => repository.commit(each)));
  const file = isTree(from) && (await from.file(citation.place.path));
  if (!isTree(from) || !isTree(to) || !file || file.kind !== "text") return "unknown";
  const traced = await trace(repository, from, to, citation.place, file);
  return isSameCode(traced) ? traced.location : undefined;
}

function describe(item: Evidence): string {
  const note = withoutHoldMark(item.note);
  const what =
    item.type === "search" ? `${nameOf(item)} in ${item.scope.value}: ${plural(item.hits.value, "hit")}` : nameOf(item);
  return note ? `${what} (${note})` : what;
}

export async function evidenceChanges(
  olds: Evidence[],
  news: Evidence[],
  versions: Versions,
): Promise<{ from: string | null; to: string | null }[]> {
  const commits = new Set(news.flatMap((item) => (item.type === "citation" ? commitOf(versions.fresh, item) : [])));
  const places = new Map<string, Place | "unknown" | undefined>();
  const keyOf = (citation: Citation, commit: string): string => `${citation.span.start} ${commit}`;
  for (const item of olds.filter((each) => each.type === "citation"))
    for (const commit of commits) places.set(keyOf(item, commit), await placeAt(item, commit, versions));

  const isSame = (old: Evidence, fresh: Evidence): boolean => {
    if (old.type === "search" && fresh.type === "search")
      return old.command.value === fresh.command.value && old.scope.value === fresh.scope.value;
    if (old.type === "search" || fresh.type === "search") return false;
    const place = places.get(keyOf(old, commitOf(versions.fresh, fresh)));
    // With no code to follow, as many lines of the same file are taken for the same ones.
    const shape = ({ path, start, end }: Place): string => printPlace({ path, start: 0, end: end - start });
    return place === "unknown"
      ? shape(old.place) === shape(fresh.place)
      : place !== undefined && samePlace(place, fresh.place);
  };
  const rest = (item: Evidence): string =>
    `${item.type === "search" && item.hits.value} ${versions.plain(withoutHoldMark(item.note) ?? "")}`;
  const isNearby = (old: Evidence, fresh: Evidence): boolean =>
    old.type === "citation" && fresh.type === "citation" && old.place.path === fresh.place.path;
  return paired(olds, news, isSame, isNearby).flatMap(({ old, fresh }) => {
    if (old && fresh && isSame(old, fresh) && rest(old) === rest(fresh)) return [];
    const [from = null, to = null] = [old, fresh].map((item) => item && describe(item));
    return { from, to: from === to ? `${to}, with other code` : to };
  });
}
