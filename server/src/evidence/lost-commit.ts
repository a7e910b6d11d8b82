// Held evidence whose commit is gone cannot be followed. A person is shown the best that the pin has to judge by.
import type { Citation, Place } from "../audit/model";
import { shortSha } from "../audit/values";
import type { Located } from "./locate";
import type { Tree } from "./repository";

const MOST_QUOTES_TRIED = 50;

/** The lines around the nearest occurrence of its quote, or else those at its old place. */
export async function likelyLines(
  pin: Tree,
  commit: string,
  place: Place,
  { quote }: Citation,
): Promise<Located | undefined> {
  const file = await pin.file(place.path);
  if (file.kind !== "text") return undefined;
  const distance = ({ start }: Omit<Place, "path">): number => Math.abs(start - place.start);
  const isInPlace = !quote || file.holds(place, quote.value);
  const [found] = isInPlace ? [] : file.find(quote.value, MOST_QUOTES_TRIED).sort((a, b) => distance(a) - distance(b));
  const { start, end } = found
    ? { start: found.start, end: Math.max(found.end, found.start + place.end - place.start) }
    : place;
  if (start < 1 || start > Math.min(end, file.lineCount)) return undefined;

  const location = { path: place.path, start, end: Math.min(end, file.lineCount) };
  const what = found
    ? "Its quote is in these lines"
    : isInPlace
      ? "These lines are at its place"
      : "These lines are at its place, but lack its quote";
  const message = `Commit ${shortSha(commit)} is not in this clone, so nothing was compared. ${what}`;
  return { now: "changed", location, path: place.path, file, reasons: [{ message, path: place.path, line: start }] };
}
