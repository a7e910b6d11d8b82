import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { printPlace } from "../../server/src/audit/values";
import { follow, isIntact } from "../../server/src/evidence/follow";
import { Clones } from "../../server/src/host/clones";
import { CASES, parseTree } from "../support/follow-cases";
import { FUZZ } from "../support/random";
import { numbered, repository } from "../support/repository";
import { LAYOUTS, pinnedFiles, play, print as printFiles, twinEdits } from "../support/twin-edits";

const BLOCK = "def launch(command):\n    return subprocess.run(command, shell=True)\n";
const [ABOVE, BELOW, OTHER] = [numbered(8, "above"), numbered(8, "below"), numbered(20, "other")];
const FILE = ABOVE + BLOCK + BELOW;

async function trees(files) {
  const repo = repository(files);
  const clone = new Clones().holding(repo.root);
  return { repo, clone, pin: await clone.commit(repo.pin) };
}

test.each([
  ["untouched", {}, "same a.py:9-10"],
  ["with CRLF", { "a.py": FILE.replaceAll("\n", "\r\n") }, "same a.py:9-10"],
  ["under new lines", { "a.py": `import os\n\n${FILE}` }, "moved a.py:11-12"],
  ["moved within its file", { "a.py": ABOVE + BELOW + BLOCK }, "moved a.py:17-18"],
  ["in a renamed file", { "a.py": null, "lib/c.py": FILE }, "moved lib/c.py:9-10"],
  ["moved to another file", { "a.py": ABOVE + BELOW, "b.py": OTHER + BLOCK }, "moved b.py:21-22"],
  ["copied above itself", { "a.py": BLOCK + FILE }, "moved a.py:11-12"],
  ["edited", { "a.py": FILE.replace("True", "False") }, "changed a.py:9-10"],
  ["indented", { "a.py": ABOVE + BLOCK.replace(/^(?=.)/gm, "  ") + BELOW }, "changed a.py:9-10"],
  [
    "edited, with the old text kept elsewhere",
    { "a.py": FILE.replace("True", "False"), "old.py": BLOCK },
    "changed a.py:9-10",
  ],
  ["rewritten beside a backup", { "a.py": `${ABOVE}pass\n${BELOW}`, "a.py.orig": FILE }, "changed a.py:9"],
  ["deleted beside a backup", { "a.py": ABOVE + BELOW, "a.py.orig": FILE }, "gone"],
  ["deleted", { "a.py": ABOVE + BELOW }, "gone"],
  ["deleted with its file", { "a.py": null }, "gone"],
  ["in two new places", { "a.py": ABOVE + BELOW, "x.py": BLOCK, "y.py": BLOCK }, "gone x.py:1-2 y.py:1-2"],
])("a block %s", async (_, changes, expected) => {
  const { repo, clone, pin } = await trees({ "a.py": FILE, "b.py": OTHER });
  repo.write(changes);
  const {
    now,
    location = [],
    candidates = [],
  } = await follow(pin, clone.working, { path: "a.py", start: 9, end: 10 }, await pin.file("a.py"));
  expect([now, ...[location, candidates].flat().map(printPlace)].join(" ")).toBe(expected);
});

test("a deleted block is not taken for its twin, which was there all along", async () => {
  const { repo, clone, pin } = await trees({ "a.py": FILE + BLOCK + OTHER, "b.py": BLOCK });
  repo.write({ "a.py": ABOVE + BELOW + BLOCK + OTHER });
  expect((await follow(pin, clone.working, { path: "a.py", start: 9, end: 10 }, await pin.file("a.py"))).now).toBe(
    "gone",
  );
});

test("a trivial line never jumps to another file", async () => {
  const { repo, clone, pin } = await trees({ "a.c": `${ABOVE}}\n${BELOW}` });
  repo.write({ "a.c": ABOVE + BELOW, "new.c": "}\n" });
  expect((await follow(pin, clone.working, { path: "a.c", start: 9, end: 9 }, await pin.file("a.c"))).now).toBe("gone");
});

async function followCase(before, after) {
  const [old, fresh] = [parseTree(before), parseTree(after)];
  const { repo, clone, pin } = await trees(old.files);
  repo.write({ ...Object.fromEntries(Object.keys(old.files).map((path) => [path, null])), ...fresh.files });
  return { result: await follow(pin, clone.working, old.place, await pin.file(old.place.path)), place: fresh.place };
}

describe.each(Object.entries(CASES))("cited lines %s", (_, cases) => {
  test.each(cases)("%s", async (_, before, after) => {
    const { result, place } = await followCase(before, after);
    expect(isIntact(result) ? result.location : undefined).toEqual(place);
  });
});

test.each([
  ["an edit", "a [X] b", "a X' b", "changed x.py:2-3"],
  ["other code", "a [X] b", "a c b", "changed x.py:2"],
  ["an edit under a copy", "a [X] b", "X a X' b", "changed x.py:4-5"],
  ["a brace that the diff kept", "a [X }] b", "a } b", "gone"],
])("in the place of the cited lines is %s", async (_, before, after, expected) => {
  const { now, location = [] } = (await followCase(before, after)).result;
  expect([now, ...[location].flat().map(printPlace)].join(" ")).toBe(expected);
});

test("a twin in the renamed file is not offered as a candidate", async () => {
  const { result } = await followCase("a [X] b g h X c d i", "y.py: a b g e X f d i");
  expect(result).toMatchObject({ now: "gone", path: "y.py", candidates: [] });
});

test("lines between edited neighbours are followed without reading the other pinned files", async () => {
  const { repo, clone, pin } = await trees({ "a.py": FILE, "b.py": OTHER });
  repo.write({ "a.py": FILE.replace("above(8)", "above(0)").replace("below(1)", "below(0)") });
  const fingerprints = vi.spyOn(pin, "fingerprints");
  const { now } = await follow(pin, clone.working, { path: "a.py", start: 9, end: 10 }, await pin.file("a.py"));
  expect(now).toBe("same");
  expect(fingerprints).not.toHaveBeenCalled();
});

test("random edits among twins and copies never give a false same or moved", async () => {
  const pins = await Promise.all(LAYOUTS.map((layout) => trees(printFiles(pinnedFiles(layout)))));
  const { repo, clone } = await trees({ "x.py": "" });
  // Git lists the folder once for each set of file names, and the texts are unsaved buffers.
  const names = (files) => Object.keys(files).sort().join();
  const runs = fc
    .sample(twinEdits, { ...FUZZ, numRuns: FUZZ.numRuns * 30 })
    .map((script) => ({ ...play(script), pin: pins[script.layout].pin }))
    .sort((a, b) => names(a.files).localeCompare(names(b.files)));
  let onDisk: Record<string, string> = { "x.py": "" };
  let intact = 0;
  const falseMoves = [];
  for (const { pin, place, files, isFalse, notation } of runs) {
    if (names(files) !== names(onDisk)) {
      for (const path of Object.keys(onDisk)) {
        clone.working.setBuffer(path, undefined);
        repo.write({ [path]: null });
      }
      repo.write(files);
      onDisk = files;
      clone.working.changedOnDisk();
    }
    for (const path of Object.keys(files)) clone.working.setBuffer(path, files[path]);
    const result = await follow(pin, clone.working, place, await pin.file(place.path));
    if (!isIntact(result)) continue;
    intact++;
    if (isFalse(result.location)) falseMoves.push(`${notation}: ${printPlace(place)} → ${printPlace(result.location)}`);
  }
  expect(falseMoves).toEqual([]);
  expect(intact).toBeGreaterThan(FUZZ.numRuns * 10);
});

test("random edits never give a false same or moved", async () => {
  // Each line keeps its old number through the edits, which is the truth to compare with.
  const original = Array.from({ length: 60 }, (_, at) => ({
    was: at + 1,
    text: ["}", "", "    return None"][at % 9] ?? `value_${at} = transform_record(${at})`,
  }));
  const print = (lines) => lines.map(({ text }) => `${text}\n`).join("");
  const { clone, pin } = await trees({ "a.py": print(original), "b.py": OTHER });
  const before = await pin.file("a.py");
  const edit = fc.tuple(
    fc.constantFrom("insert", "delete", "alter", "move", "export"),
    fc.nat(59),
    fc.nat(8),
    fc.nat(59),
  );
  let intact = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(edit, { maxLength: 6 }), fc.nat(54), fc.nat(5), async (edits, first, more) => {
      const files = {
        "a.py": [...original],
        "b.py": OTHER.trimEnd()
          .split("\n")
          .map((text) => ({ text })),
      };
      const lines = files["a.py"];
      for (const [kind, at, count, to] of edits) {
        const taken = kind === "insert" ? [] : lines.splice(at, count);
        if (kind === "insert") lines.splice(at, 0, { text: `fresh_${to}()` }, { text: "}" });
        if (kind === "alter") lines.splice(at, 0, ...taken.map(({ text }) => ({ text: `${text} # new` })));
        if (kind === "move") lines.splice(to, 0, ...taken);
        if (kind === "export") files["b.py"].splice(to, 0, ...taken);
      }
      for (const [path, each] of Object.entries(files)) clone.working.setBuffer(path, print(each));
      const cited = original.slice(first, first + more + 1);
      const result = await follow(
        pin,
        clone.working,
        { path: "a.py", start: first + 1, end: first + more + 1 },
        before,
      );
      if (!isIntact(result)) return;
      intact++;
      const found = files[result.location.path].slice(result.location.start - 1, result.location.end);
      expect(print(found)).toBe(print(cited));
      const identities = (some) => some.flatMap(({ was, text }) => (text.startsWith("value") ? was : []));
      expect(identities(found)).toEqual(identities(cited));
    }),
    { ...FUZZ, numRuns: FUZZ.numRuns * 10 },
  );
  expect(intact).toBeGreaterThan(FUZZ.numRuns * 5);
});
