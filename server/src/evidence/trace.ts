// What has become of cited lines: where they are, whether they are the same code, and whether their context holds.
import pLimit from "p-limit";
import { VersionedCache } from "../audit/memoize";
import type { Place } from "../audit/model";
import { printPlace } from "../audit/values";
import { languageOf } from "../syntax/language";
import { contextChanges } from "./context";
import { changedCode, mayAffect } from "./context/changed-code";
import { livenessChange } from "./context/liveness";
import { keyChanges, neighbourChanges } from "./context/neighbours";
import { Side } from "./context/side";
import { siteOf } from "./context/site";
import { isIntact } from "./follow";
import { isSameCode, type Located, Locator } from "./locate";
import type { Repository, Tree } from "./repository";
import type { SourceText } from "./source-text";

const judged = new VersionedCache<SourceText, SourceText, { last?: { side: Side; result: Located } }>();
const traces = new VersionedCache<SourceText, Tree, Promise<Located>>();
/** Each judgement holds its files' syntax trees in memory. */
const inTurn = pLimit(4);

/** Lines that are the cited code. */
type Found = Located & { location: Place; file: SourceText };

async function inContext(locator: Locator, found: Found, from: Side, to: Side): Promise<Located> {
  const { place, before } = locator;
  const { location, file } = found;
  const syntaxes = await locator.syntaxes(location.path, file);
  if (!syntaxes)
    return { ...found, reasons: [keyChanges, neighbourChanges].flatMap((each) => each(before, place, file, location)) };
  const [old, fresh] = syntaxes;
  const liveness = isIntact(found) && livenessChange(old, place, fresh, location);
  if (liveness) return { ...found, reasons: [liveness] };
  const [was, now] = [siteOf(place, old, undefined), siteOf(location, fresh, found.extent)];
  if (!was || !now) return found;
  const { reasons, isEnclosedAnew } = await contextChanges(was, from, now, to);
  return { ...found, now: found.now === "reformatted" && isEnclosedAnew ? "changed" : found.now, reasons };
}

/** A result holds until a file that it read has changed, so a keystroke in one file does not judge all others anew. */
async function remembered(locator: Locator, found: Found): Promise<Located> {
  const { repository, from, to, place, before } = locator;
  const [changed, old, fresh] = await Promise.all([changedCode(from, to), from.entries(), to.entries()]);
  const key = `${from.commit} ${to.commit} ${printPlace(place)} ${printPlace(found.location)}`;
  const memory = judged.get({ first: before, second: found.file, key }, () => ({}));
  const { last } = memory;
  if (last?.side.changed === changed) {
    const areSame = await Promise.all([...last.side.read].map(async ([path, file]) => (await to.file(path)) === file));
    if (!areSame.includes(false)) return last.result;
  }
  const side = new Side(repository, to, fresh, changed);
  const result = await inContext(locator, found, new Side(repository, from, old, changed), side);
  memory.last = { side, result };
  return result;
}

async function judge(locator: Locator): Promise<Located> {
  const { repository, from, to, place, before } = locator;
  const located = await locator.locate();
  const { location, file } = located;
  if (!isSameCode(located) || !location || !file) return located;
  const isUntouched = file.text === before.text && location.path === place.path;
  const isSafe =
    isUntouched && !(languageOf(place.path) && (await mayAffect(repository, from, to, place.path, file.text)));
  return isSafe ? located : inTurn(() => remembered(locator, { ...located, location, file }));
}

/** `before` is the file of `from` that holds the place. */
export function trace(
  repository: Repository,
  from: Tree,
  to: Tree,
  place: Place,
  before: SourceText,
): Promise<Located> {
  const version = `${from.commit} ${from.version} ${to.version}`;
  return traces.get({ first: before, second: to, version, key: printPlace(place) }, () =>
    judge(new Locator(repository, from, to, place, before)),
  );
}
