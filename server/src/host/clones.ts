// Which clone an audit is about.
import { dirname } from "node:path";
import { cached } from "../audit/memoize";
import type { Audit } from "../audit/model";
import { sameRepository } from "../audit/permalink";
import { pinOf } from "../audit/values";
import { isTree } from "../evidence/repository";
import { Clone } from "./clone";
import { clonesIn, locate } from "./location";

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
   * The one that holds the audit, if it has the pin. Otherwise the first that has it, or else the audit's URL as a
   * remote, among the folders and the clones directly in them.
   */
  async find(audit: Audit, auditPath: string, folders: string[]): Promise<Clone> {
    const own = this.holding(dirname(auditPath));
    const pin = pinOf(audit);
    const hasPin = async (clone: Clone): Promise<boolean> => pin !== undefined && isTree(await clone.commit(pin));
    const hasUrl = async (clone: Clone): Promise<boolean> =>
      (await clone.remotes().catch(() => [])).some((remote) => sameRepository(remote, audit.repoUrl?.value ?? ""));
    const near = own.location.git ? folders : [...folders, own.root];
    if (near.length === 0 || (await hasPin(own))) return own;

    const candidates = new Set([own, ...[...near, ...near.flatMap(clonesIn)].map((folder) => this.holding(folder))]);
    for (const fits of [hasPin, hasUrl]) for (const clone of candidates) if (await fits(clone)) return clone;
    return own;
  }
}
