// Which clone an audit is about.
import { dirname } from "node:path";
import pLimit from "p-limit";
import { cached } from "../audit/memoize";
import type { Audit } from "../audit/model";
import { sameRepository } from "../audit/permalink";
import { pinOf } from "../audit/values";
import { isTree } from "../evidence/repository";
import { Clone } from "./clone";
import { clonesIn, locate } from "./location";

const inTurn = pLimit(8);

/** How far back from a clone's HEAD the pin is looked for. */
const MOST_COMMITS = 1000;

/** Whether the audit lies in the clone, so that nobody need be told which one is in use. */
export function isOwnClone(clone: Clone, auditPath: string): boolean {
  return locate(dirname(auditPath)).root === clone.root;
}

/** The one at the pin. Otherwise the one that has moved on the least, so that a pull does not change the choice. */
async function nearestTo(pin: string, clones: Clone[]): Promise<Clone | undefined> {
  if (clones.length <= 1) return clones[0];
  const distanceOf = async (clone: Clone): Promise<number> => {
    const [head, commit] = await Promise.all([clone.resolve("HEAD"), clone.resolve(pin)]);
    if (!head || !commit) return Infinity;
    const steps = head === commit ? 0 : (await clone.ancestry(head, MOST_COMMITS)).indexOf(commit);
    return steps < 0 ? Infinity : steps;
  };
  const distances = await Promise.all(clones.map((clone) => distanceOf(clone).catch(() => Infinity)));
  return clones[distances.indexOf(Math.min(...distances))];
}

export class Clones {
  private readonly byRoot = new Map<string, Clone>();

  /** The clone that holds a folder. */
  holding(folder: string): Clone {
    const location = locate(folder);
    return cached(this.byRoot, `${location.root}\0${location.git?.dir}`, () => new Clone(location));
  }

  all(): Clone[] {
    return [...this.byRoot.values()];
  }

  /**
   * The one that holds the audit, if it has the pin. Otherwise the nearest to the pin of those that have it, or else
   * the first with the audit's URL as a remote, among the folders and the clones directly in them. `compared` is told of
   * each clone in which a checkout could change the choice.
   */
  async find(audit: Audit, auditPath: string, folders: string[], compared?: (clone: Clone) => void): Promise<Clone> {
    const own = this.holding(dirname(auditPath));
    const pin = pinOf(audit);
    const hasPin = async (clone: Clone): Promise<boolean> => pin !== undefined && isTree(await clone.commit(pin));
    const hasUrl = async (clone: Clone): Promise<boolean> =>
      (await clone.remotes().catch(() => [])).some((remote) => sameRepository(remote, audit.repoUrl?.value ?? ""));
    const near = own.location.git ? folders : [...folders, own.root];
    if (near.length === 0 || (await hasPin(own))) return own;

    const others = [...near, ...near.flatMap(clonesIn)].map((folder) => this.holding(folder));
    const candidates = [...new Set([own, ...others])];
    const fits = await inTurn.map(candidates, hasPin);
    const withPin = candidates.filter((_, index) => fits[index]);
    for (const clone of withPin) compared?.(clone);
    const nearest = pin && (await nearestTo(pin, withPin));
    if (nearest) return nearest;
    for (const clone of candidates) if (await hasUrl(clone)) return clone;
    return own;
  }
}
