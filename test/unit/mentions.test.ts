import { expect, test } from "vitest";
import { Linker } from "../../server/src/audit/permalink";
import { applyEdits, replace } from "../../server/src/audit/text";
import { printPlace } from "../../server/src/audit/values";
import { findMentions, reprintMention } from "../../server/src/formats/references";

const OLD = "a".repeat(40);
const URL = `https://github.com/o/r/blob/${OLD}/a.py`;
const places = (prose) =>
  findMentions(prose, 0)
    .map(({ place }) => printPlace(place))
    .join(" ");

test.each([
  ["(a.py:4-6, 20-22)", "a.py:4-6 a.py:20-22"],
  ["(a.py:9, checked at :16)", "a.py:9 a.py:16"],
  ["a.py:4,9 do", "a.py:4 a.py:9"],
  ["a.py:4; 9 and 12.", "a.py:4 a.py:9 a.py:12"],
  ["a.py:4, 9, and 20-22 check it", "a.py:4 a.py:9 a.py:20-22"],
  ["`a.py:4` and `:9`", "a.py:4 a.py:9"],
  ["a.py:9 (read on line 16)", "a.py:9 a.py:16"],
  ["a.py:9 calls os.system (:16); b.py:1, 3", "a.py:9 a.py:16 b.py:1 b.py:3"],
  [`[a.py:4](${URL}#L4), 20-22`, "a.py:4 a.py:20-22"],
  [`See ${URL}#L4-L6, or (${URL}#L9).`, "a.py:4-6 a.py:9"],
])("%s names more lines", (prose, expected) => {
  expect(places(prose)).toBe(expected);
});

test.each([
  "a.py:4, 20 retries",
  "a.py:4, 2-3 times",
  "a.py:4, 20,000 tokens",
  "a.py:4, 2.5 s",
  "a.py:4, 50%",
  "(a.py:4, 2026-10-05)",
  "(a.py:4, L2)",
  "(a.py:4, port :9090)",
  "a.py:4 listens on :80",
  "a.py:4 opens a server on :8080",
  "a.py:4. See :16",
  "a.py:4, and b.py at :16",
  "a.py:4 reads line 2 of the input",
  "a.py:4 at 10:30",
])("%s names no more", (prose) => {
  expect(places(prose)).toBe("a.py:4");
});

test.each([
  ["together", ["b.py", "b.py", "b.py"], "(b.py:5-7, 21-23, checked at :31)"],
  ["apart", ["a.py", "b.py", "a.py"], "(a.py:5-7, b.py:21-23, checked at a.py:31)"],
  ["but for one that is held", ["a.py", undefined, "a.py"], `(a.py:5-7, a.py:20-22@${OLD}, checked at a.py:31)`],
])("ranges that move %s read back", (_, paths, expected) => {
  const prose = "(a.py:4-6, 20-22, checked at :30)";
  const drafts = findMentions(prose, 0).map(({ place }, index) => ({
    type: "citation",
    commit: OLD,
    place: paths[index] ? { path: paths[index], start: place.start + 1, end: place.end + 1 } : place,
    awaitsReview: !paths[index],
    continues: paths[index] !== undefined && paths[index] === paths[index - 1],
  }));
  const edits = findMentions(prose, 0).map((old, index) =>
    replace(old.span, reprintMention(prose, old, drafts[index], new Linker(undefined))),
  );
  expect(applyEdits(prose, edits)).toBe(expected);
  expect(findMentions(expected, 0).map(({ place }) => place)).toEqual(drafts.map(({ place }) => place));
});
