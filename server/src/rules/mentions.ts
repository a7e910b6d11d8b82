import { type Problem, problem } from "../audit/problem";
import { clip, printPlace } from "../audit/values";
import { type Checked, oneOf } from "./rule";

const MOST_FILES_NAMED = 3;

export function* checkMentions({ verdicts }: Checked): Iterable<Problem> {
  for (const [{ span, place }, files] of verdicts.unresolved) {
    const more = files.length > MOST_FILES_NAMED ? ["another"] : [];
    const why =
      files.length > 0
        ? `could be in ${oneOf([...files.slice(0, MOST_FILES_NAMED), ...more])}, so it was not checked. Write more of the path`
        : "names no file at the pin, so it was not checked. Correct the path, or link to the project that has it";
    yield problem("mention-unresolved", span, `${clip(printPlace(place), 200)} ${why}.`);
  }
}
