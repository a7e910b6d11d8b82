// Follows cited lines from one tree to another. "Same" and "moved" let a re-pin approve evidence without a person,
// so they are given only for identical text that is also the cited copy of that text.

import { cached, memoize } from "../audit/memoize";
import type { Place } from "../audit/model";
import { printPlace, samePlace } from "../audit/values";
import { pairedLines, type Run, surroundings } from "./alignment";
import {
  type Copy,
  copiesIn,
  FIRM_CONTEXT,
  hasLine,
  likeness,
  mostAlike,
  sharedContext,
  sharedLines,
  weight,
} from "./blocks";
import { filesHolding, renamedTo } from "./relocation";
import type { Tree } from "./repository";
import type { SourceText } from "./source-text";

export interface Followed {
  now: "same" | "moved" | "changed" | "gone";
  /** The present place, or the nearest range of changed lines. */
  location?: Place;
  /** The places where the text stands, when nothing tells which is meant. */
  candidates?: Place[];
  /** The file's present name, where it still exists. */
  path?: string;
  /** For lines that are gone from their file, the line that stands where they were. */
  replacedAt?: number;
}

/** Below this weight a block such as `}` or `return None` is known only by its surroundings. */
const DISTINCT_WEIGHT = 16;
const EDITED_LIKENESS = 0.5;
/** More than the few imports that two files have in common. */
const DUPLICATE_CONTEXT = 200;
/** Comparing copies is quadratic; beyond this many pairs only the diff decides. */
const MOST_PAIRS = 40_000;
const MOST_CANDIDATES = 10;

class Trail {
  private readonly block: string[];
  private readonly run: Run;
  private readonly cited: Copy;
  private readonly weight: number;

  constructor(
    private readonly from: Tree,
    private readonly to: Tree,
    private readonly place: Place,
    private readonly before: SourceText,
  ) {
    this.block = before.slice(place);
    this.run = { start: place.start - 1, end: place.end };
    this.cited = { path: place.path, file: before, start: this.run.start };
    this.weight = weight(this.block);
  }

  private placeOf({ path, start }: Copy): Place {
    return { path, start: start + 1, end: start + this.block.length };
  }

  private context(old: Copy, fresh: Copy): number {
    return sharedContext(old, fresh, this.block.length);
  }

  /** By most of what the block says: a diff may pair its braces and blank lines with any others. */
  private isAligned(old: Copy, fresh: Copy): boolean {
    const paired = pairedLines(
      old.file,
      fresh.file,
      { start: old.start, end: old.start + this.block.length },
      fresh.start,
    );
    return paired.length === this.block.length || weight(paired) > this.weight / 2;
  }

  /** The copies that no other old copy of the text has a better claim to. */
  private unclaimed(copies: Copy[], rivals: Copy[]): Copy[] {
    if (copies.length * rivals.length > MOST_PAIRS) return copies.filter((copy) => this.isAligned(this.cited, copy));
    return copies.filter((copy) => {
      const own = this.context(this.cited, copy);
      return !rivals.some((rival) => {
        const other = this.context(rival, copy);
        return other > own || (other === own && this.isAligned(rival, copy));
      });
    });
  }

  /** The copies with the most context in common with the cited one. */
  private best(copies: Copy[]): { copies: Copy[]; context: number } {
    const contexts = copies.map((copy) => this.context(this.cited, copy));
    const context = contexts.reduce((most, each) => Math.max(most, each), 0);
    return { copies: copies.filter((_, index) => contexts[index] === context), context };
  }

  /** What stands in the cited lines' place, if anything does. */
  private replacement(path: string, after: SourceText): { place: Place; isEdit: boolean } | undefined {
    const { old, fresh } = surroundings(this.before, after, this.run);
    if (fresh.end <= fresh.start) return undefined;
    const isWhole =
      old.start === this.run.start && old.end === this.run.end && fresh.end - fresh.start <= 2 * this.block.length + 5;
    const run = isWhole ? fresh : mostAlike(after, fresh, this.block, fresh.start + this.run.start - old.start);
    const lines = after.lines.slice(run.start, run.end);
    const alike =
      likeness(this.block, lines) >= EDITED_LIKENESS || lines.join("").trim() === this.block.join("").trim();
    // All that is left of a deleted block may be a brace or a blank line that the diff kept.
    if (!alike && this.weight > 0 && weight(lines) === 0 && lines.every((line) => hasLine(this.before, line)))
      return undefined;

    const isNew = lines.some((line) => !hasLine(this.before, line)) || lines.length < this.block.length;
    const staysPut = old.end - old.start <= this.block.length + 4;
    return { place: { path, start: run.start + 1, end: run.end }, isEdit: alike && isNew && staysPut };
  }

  /** One copy if the file decides it, or else those that it might be. */
  private withinFile(path: string, after: SourceText, isEdited: () => boolean): Copy | Copy[] {
    const copies = copiesIn(path, after, this.block);
    if (copies.length === 0) return [];
    const rivals = copiesIn(this.place.path, this.before, this.block).filter((copy) => copy.start !== this.cited.start);
    const open = this.unclaimed(copies, rivals);
    const { copies: best, context } = this.best(open);
    const aligned = best.find((copy) => this.isAligned(this.cited, copy));
    const noneVanished = copies.length > rivals.length;
    const isDistinct = this.weight >= DISTINCT_WEIGHT;

    if (aligned) {
      const isOnlyMatch = rivals.length === 0 && copies.length === 1 && this.weight > 0;
      const isTied = rivals.some((rival) => this.context(rival, aligned) === context);
      if (
        isOnlyMatch ||
        (noneVanished && (isDistinct || context > 0 || aligned.start === this.cited.start)) ||
        (context > 0 && !isTied)
      )
        return aligned;
    }
    if (isEdited()) return [];
    const [only] = best;
    const isOwnContext =
      only && context >= FIRM_CONTEXT && rivals.every((rival) => this.context(rival, only) < context);
    if (
      only &&
      best.length === 1 &&
      (isOwnContext || (noneVanished && isDistinct && (open.length === 1 || context > 0)))
    )
      return only;
    return isDistinct || context > 0 ? open : [];
  }

  /** The copies in other files that were not there before. */
  private async arrivals(home: string | undefined): Promise<Copy[]> {
    const paths = (await filesHolding(this.from, this.to, this.block)).filter((path) => path !== home);
    const perFile = await Promise.all(
      paths.map(async (path) => {
        const [old, fresh] = await Promise.all([this.from.file(path), this.to.file(path)]);
        const copies = fresh.kind === "text" ? copiesIn(path, fresh, this.block) : [];
        const rivals = old.kind === "text" ? copiesIn(path, old, this.block) : [];
        // With the old file unreadable, nobody can say that its copy is new.
        if (copies.length <= rivals.length || (old.kind !== "text" && old.kind !== "missing")) return [];
        return this.unclaimed(copies, rivals);
      }),
    );
    return perFile.flat();
  }

  /** Code that moves takes its surroundings along. Where they have stayed behind too, this is a backup or a fork. */
  private isDuplicate(copy: Copy, after: SourceText): boolean {
    const around = sharedLines(this.cited, copy, this.block.length);
    const stayed = weight(around.filter((line) => hasLine(after, line)));
    if (copy.file.text === this.before.text && weight(around) < FIRM_CONTEXT) return true;
    return stayed >= Math.min(DUPLICATE_CONTEXT, weight(this.before.lines) / 3) && stayed > weight(around) / 2;
  }

  private async elsewhere(home: string | undefined, after: SourceText | undefined): Promise<Copy | Copy[]> {
    if (this.weight < DISTINCT_WEIGHT) return [];
    const copies = (await this.arrivals(home)).filter((copy) => !(after && this.isDuplicate(copy, after)));
    const { copies: best, context } = this.best(copies);
    const [only] = best;
    if (!only || best.length > 1 || (copies.length > 1 && context < FIRM_CONTEXT)) return copies;
    return (await this.hasOtherOrigin(only, context)) ? copies : only;
  }

  /** Whether the copy may just as well have come from another place that has lost the same text. */
  private async hasOtherOrigin(copy: Copy, context: number): Promise<boolean> {
    const paths = new Set([this.place.path, ...(await filesHolding(this.to, this.from, this.block))]);
    for (const path of paths) {
      const [old, fresh] = await Promise.all([this.from.file(path), this.to.file(path)]);
      if (old.kind !== "text") continue;
      const isHome = path === this.place.path;
      const rivals = copiesIn(path, old, this.block).filter((each) => !isHome || each.start !== this.cited.start);
      const left = fresh.kind === "text" ? copiesIn(path, fresh, this.block).length : 0;
      if (left < rivals.length && rivals.some((rival) => this.context(rival, copy) >= context)) return true;
    }
    return false;
  }

  async follow(path: string | undefined, after: SourceText | undefined): Promise<Followed> {
    const replacement = once(() => (path && after ? this.replacement(path, after) : undefined));
    const isEdited = (): boolean => replacement()?.isEdit ?? false;
    let found = path && after ? this.withinFile(path, after, isEdited) : [];
    if (Array.isArray(found) && found.length === 0 && !isEdited()) found = await this.elsewhere(path, after);

    if (!Array.isArray(found)) {
      const location = this.placeOf(found);
      return { now: samePlace(location, this.place) ? "same" : "moved", location, path };
    }
    const candidates = found.slice(0, MOST_CANDIDATES).map((copy) => this.placeOf(copy));
    const location = found.length > 1 ? undefined : replacement()?.place;
    const replacedAt = after && !location ? surroundings(this.before, after, this.run).fresh.start + 1 : undefined;
    return { now: location ? "changed" : "gone", location, candidates, path, replacedAt };
  }
}

function once<T>(compute: () => T): () => T {
  const results: T[] = [];
  return () => {
    if (results.length === 0) results.push(compute());
    return results[0] as T;
  };
}

async function trace(from: Tree, to: Tree, place: Place, before: SourceText): Promise<Followed> {
  const here = await to.file(place.path);
  if (here.kind === "text" && here.text === before.text) return { now: "same", location: place, path: place.path };
  const path = here.kind === "text" ? place.path : await renamedTo(from, to, place.path, before);
  const after = path === undefined ? undefined : await to.file(path);
  return new Trail(from, to, place, before).follow(path, after?.kind === "text" ? after : undefined);
}

const trails = memoize((_before: SourceText) =>
  memoize((_to: Tree) => ({ version: "", results: new Map<string, Promise<Followed>>() })),
);

/** `before` is the file of `from` that holds the place. */
export function follow(from: Tree, to: Tree, place: Place, before: SourceText): Promise<Followed> {
  const known = trails(before)(to);
  const version = `${from.commit} ${from.version} ${to.version}`;
  if (known.version !== version) Object.assign(known, { version, results: new Map() });
  const key = printPlace(place);
  return cached(known.results, key, () =>
    trace(from, to, place, before).catch((error: unknown) => {
      known.results.delete(key);
      throw error;
    }),
  );
}

export function isIntact({ now }: { now: string }): boolean {
  return now === "same" || now === "moved";
}
