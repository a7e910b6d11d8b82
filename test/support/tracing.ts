// Cites lines of a real repository, edits it, and says what has become of them.
import { expect } from "vitest";
import { printPlace } from "../../server/src/audit/values";
import { codePrint } from "../../server/src/evidence/context/print";
import { isSameCode } from "../../server/src/evidence/locate";
import { trace } from "../../server/src/evidence/trace";
import { Clones } from "../../server/src/host/clones";
import { repository } from "./repository";

/** The lines from the first that holds `first` to the next that holds `last`. */
export function placeOf(files, path, first, last = first) {
  const lines = files[path].split("\n");
  const start = lines.findIndex((line) => line.includes(first));
  const end = lines.findIndex((line, index) => index >= start && line.includes(last));
  if (start < 0 || end < 0) throw new Error(`${path} lacks ${first} … ${last}`);
  return { path, start: start + 1, end: end + 1 };
}

/** Each edit is `[old, new]` in the cited file, `[path, old, new]`, or files to write. */
export async function traced(files, place, ...edits) {
  const repo = repository(files);
  for (const edit of edits) {
    if (!Array.isArray(edit)) repo.write(edit);
    else repo.edit(...(edit.length === 2 ? [place.path, ...edit] : edit));
  }
  const clone = new Clones().holding(repo.root);
  const pin = await clone.commit(repo.pin);
  const result = await trace(clone, pin, clone.working, place, await pin.file(place.path));
  if (isSameCode(result) && result.location.path === place.path) {
    const was = await codePrint(clone, pin, place, await pin.file(place.path));
    const now = await codePrint(clone, clone.working, result.location, result.file);
    // A review mark must notice all that a check does.
    if (result.reasons.length > 0) expect(now).not.toEqual(was);
  }
  return {
    ...result,
    where: [result.now, result.location && printPlace(result.location)].filter(Boolean).join(" "),
    why: result.reasons.map(({ message }) => message).join(" | "),
    lines: result.location && result.file.slice(result.location).map((line) => line.trim()),
  };
}
