import type { Place } from "../audit/model";
import { samePlace } from "../audit/values";
import { isInTest } from "../syntax/scopes";
import type { Syntax } from "../syntax/syntax";
import type { Extent } from "../syntax/token-stream";
import type { Reason } from "./context/site";
import { isProse, mayMove } from "./dead-files";
import { namesakes } from "./entries";
import { type Followed, follow, isIntact } from "./follow";
import { nearestLines } from "./nearest";
import { parseAlike, syntaxOf } from "./parsed";
import { type Reformatted, reformattedCode, reformattedProse } from "./reformatted";
import type { Repository, Tree } from "./repository";
import type { SourceText } from "./source-text";

export interface Located extends Omit<Followed, "now"> {
  now: Followed["now"] | "reformatted";
  /** The file that `location` is in. */
  file?: SourceText;
  /** The cited code within reformatted lines. */
  extent?: Extent;
  /** What a person should know beyond `now`. For lines that are the same code, any reason calls for review. */
  reasons: Reason[];
}

/** Whether the lines are the cited code, whatever is around them. */
export function isSameCode({ now }: { now: string }): boolean {
  return isIntact({ now }) || now === "reformatted";
}

export class Locator {
  constructor(
    readonly repository: Repository,
    readonly from: Tree,
    readonly to: Tree,
    readonly place: Place,
    readonly before: SourceText,
  ) {}

  private async textAt(path: string | undefined): Promise<SourceText | undefined> {
    const file = path === undefined ? undefined : await this.to.file(path);
    return file?.kind === "text" ? file : undefined;
  }

  /** None where either version has no grammar, or the later one no longer parses. */
  async syntaxes(path: string, after: SourceText): Promise<[Syntax, Syntax] | undefined> {
    const { repository, place, before } = this;
    const old = await syntaxOf(repository, place.path, before);
    const fresh =
      old && path === place.path && after.text === before.text ? old : await syntaxOf(repository, path, after);
    return old && fresh && parseAlike(old, fresh) ? [old, fresh] : undefined;
  }

  private found(path: string, file: SourceText, { lines, extent }: Reformatted): Located {
    const location = { path, ...lines };
    const sameLines = { ...location, start: location.start, end: location.start + this.place.end - this.place.start };
    const hasSameText = (each: Place): boolean =>
      file.slice(each).join("\n") === this.before.slice(this.place).join("\n");
    // The tokens say nothing of blank lines and brackets at the edges of unchanged text.
    const shifts = Array.from({ length: Math.max(0, sameLines.end - location.end) + 1 }, (_, by) => ({
      path,
      start: sameLines.start - by,
      end: sameLines.end - by,
    }));
    const same = shifts.find((each) => each.start >= 1 && each.end >= location.end && hasSameText(each));
    if (same) return { now: samePlace(same, this.place) ? "same" : "moved", location: same, path, file, reasons: [] };
    return { now: "reformatted", location, path, file, extent, reasons: [] };
  }

  private async reformattedIn(path: string, after: SourceText, needsNeighbours: boolean): Promise<Located | undefined> {
    const syntaxes = await this.syntaxes(path, after);
    const found = syntaxes
      ? reformattedCode(...syntaxes, this.place, needsNeighbours)
      : isProse(path) && reformattedProse(this.before, after, this.place, needsNeighbours);
    return found ? this.found(path, after, found) : undefined;
  }

  /** By its text, but not into a test, an example, a document or a backup. */
  private async followLive(): Promise<Located> {
    const { repository, from, to, place, before } = this;
    const anywhere = await follow(from, to, place, before);
    const places = [anywhere.location ?? [], anywhere.candidates ?? []].flat();
    const paths = [...places.map(({ path }) => path), anywhere.path ?? place.path];
    if (paths.every((path) => mayMove(place.path, path))) return { ...anywhere, reasons: [] };
    const syntax = await syntaxOf(repository, place.path, before);
    const [leaf] = syntax?.leavesOn(place) ?? [];
    const wasTest = syntax !== undefined && leaf !== undefined && isInTest(syntax, leaf);
    const mayEnter = (path: string): boolean => mayMove(place.path, path, wasTest);
    const live = await follow(from, to, place, before, mayEnter);
    const dead =
      isIntact(live) || !(isIntact(anywhere) || anywhere.candidates?.length)
        ? undefined
        : places.find(({ path }) => !mayEnter(path));
    const reasons = dead
      ? [{ message: `Its old text is in ${dead.path}, where it does not run`, path: dead.path, line: dead.start }]
      : [];
    return { ...live, reasons };
  }

  /** A file that was moved and formatted at once may have few of its lines left, but it keeps its name. */
  private async newNamesake(): Promise<string | undefined> {
    const [old, fresh] = await Promise.all([this.from.entries(), this.to.entries()]);
    const [only, second] = namesakes(fresh, this.place.path).filter(
      (path) => !old.has(path) && mayMove(this.place.path, path),
    );
    return second ? undefined : only;
  }

  /** Where the lines are now, whatever their context. */
  async locate(): Promise<Located> {
    const { place, before } = this;
    const inPlace = await this.textAt(place.path);
    if (inPlace?.text === before.text)
      return { now: "same", location: place, path: place.path, file: inPlace, reasons: [] };
    // After a formatter, lines are a poor guide and tokens a sure one.
    const [old, fresh] = (inPlace && (await this.syntaxes(place.path, inPlace))) || [];
    const isOnlyFormatted = inPlace && old && old.code.text === fresh?.code.text;
    const formatted = isOnlyFormatted && (await this.reformattedIn(place.path, inPlace, false));
    if (formatted) return formatted;

    const followed = await this.followLive();
    if (isIntact(followed)) return { ...followed, file: await this.textAt(followed.location?.path) };
    const path = followed.path ?? (await this.newNamesake());
    const after = await this.textAt(path);
    if (path === undefined || !after) return followed;
    const needsNeighbours = followed.path === undefined || (followed.candidates?.length ?? 0) > 0;
    return (
      (await this.reformattedIn(path, after, needsNeighbours)) ??
      (followed.path === undefined ? followed : this.edited(followed, path, after))
    );
  }

  private async edited(followed: Located, path: string, after: SourceText): Promise<Located> {
    const { place, before } = this;
    if ((followed.candidates?.length ?? 0) > 1) return followed;
    const [old, fresh] = (await this.syntaxes(path, after)) ?? [];
    const replacedAt = followed.location?.start ?? followed.replacedAt ?? place.start;
    const lines = nearestLines(
      { file: before, syntax: old },
      { file: after, syntax: fresh },
      place,
      followed.location,
      replacedAt,
    );
    const isCommentedOut =
      old?.code.extentOf(place) &&
      fresh &&
      followed.location &&
      !fresh.code.extentOf(followed.location) &&
      fresh.remarks.extentOf(followed.location);
    const reasons = [
      ...(isCommentedOut ? [{ message: "It is commented out", path, line: replacedAt }] : []),
      ...followed.reasons,
    ];
    if (!lines) return { ...followed, now: "gone", location: undefined, replacedAt, reasons };
    return { ...followed, now: "changed", location: { path, ...lines }, file: after, replacedAt: undefined, reasons };
  }
}
