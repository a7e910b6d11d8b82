// The hits that a person needs in order to judge a search.
import { shortSha } from "../audit/values";
import type { Count } from "../evidence/hit-count";
import type { Tree } from "../evidence/repository";
import { hiddenHits } from "../evidence/search-hidden-hits";
import type { Comparison, SearchVerdict } from "../evidence/searches";
import type { HitList } from "./model";
import { type Scene, whenOf } from "./scene";

interface Since {
  tree: Tree;
  changes: Comparison;
}

function listOf(
  { excerpts }: Scene,
  id: string,
  tree: Tree,
  count: Count | undefined,
  since?: Since,
  caption?: string,
): HitList[] {
  if (count?.count === undefined) return [];
  const { added = [], removed = [] } = since?.changes ?? {};
  // The changes may come from a second run, whose hits are other objects.
  const fresh = new Set(added.map(({ path, line }) => `${path}:${line}`));
  const others = count.hits.filter(({ path, line }) => !fresh.has(`${path}:${line}`));
  const change =
    since && added.length + removed.length > 0
      ? `Hits ${whenOf(tree)}: ${added.length} new and ${removed.length} gone since ${shortSha(since.tree.commit ?? "")}`
      : undefined;
  const groups = [
    { kind: "added", tree, hits: added },
    { kind: "removed", tree: since?.tree ?? tree, hits: removed },
    { kind: "context", tree, hits: others },
  ] as const;
  const hidden = hiddenHits(since?.changes.hidden);
  return [
    ...(hidden.length > 0
      ? [excerpts.hits(`${id}-hidden`, [{ kind: "added", tree, hits: hidden }], "Hidden from the search")]
      : []),
    excerpts.hits(id, [...groups], change ?? caption),
  ];
}

export function searchHits(scene: Scene, id: string, verdict: SearchVerdict, isStated: boolean): HitList[] {
  const { medium, checked, repository } = scene;
  const { pin } = checked.verdicts;
  const { atPin, now, hold, outcome } = verdict;
  if (!pin) {
    const caption = "Unchecked: these are the working tree's hits, which may not be the ones that were counted";
    return medium === "view" ? listOf(scene, id, repository.working, now, undefined, caption) : [];
  }
  const pinned = (): HitList[] =>
    listOf(
      scene,
      `${id}-pin`,
      pin,
      atPin,
      hold?.tree && { tree: hold.tree, changes: hold.toPin },
      medium === "view" ? `Hits ${whenOf(pin)}` : undefined,
    );
  const present = (): HitList[] => listOf(scene, id, repository.working, now, { tree: pin, changes: verdict });
  if (medium === "report" || now?.count === undefined) return pinned();
  if (isStated) return present();
  return outcome === "same" ? pinned() : [...pinned(), ...present()];
}
