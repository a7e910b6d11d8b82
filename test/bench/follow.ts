// Draws random ranges from an old commit of a real repository, and follows them to HEAD.
//   npm run bench:follow -- REPOSITORY OLD_REVISION [--seed N] [--ranges N] [--misses]
import { parseArgs } from "node:util";
import { printPlace, samePlace } from "../../server/src/audit/values";
import { pairedLines } from "../../server/src/evidence/alignment";
import { follow, isIntact } from "../../server/src/evidence/follow";
import { Clones } from "../../server/src/host/clones";
import { seeded } from "../support/random";

const LONGEST_RANGE = 20;

async function textFiles(tree) {
  const files = new Map();
  const paths = [...(await tree.entries()).keys()];
  const contents = await Promise.all(paths.map((path) => tree.file(path)));
  contents.forEach((file, index) => {
    if (file.kind === "text" && file.lineCount > 0) files.set(paths[index], file);
  });
  return files;
}

/** The truth, by plain comparison: the first two places of each block. */
function placesOf(blocks, files) {
  const byFirstLine = new Map();
  for (const block of blocks) byFirstLine.set(block[0], [...(byFirstLine.get(block[0]) ?? []), block]);
  const places = new Map(blocks.map((block) => [block, []]));
  for (const [path, { lines }] of files) {
    lines.forEach((line, at) => {
      for (const block of byFirstLine.get(line) ?? []) {
        const found = places.get(block);
        if (found.length < 2 && block.every((each, offset) => lines[at + offset] === each))
          found.push({ path, start: at + 1, end: at + block.length });
      }
    });
  }
  return places;
}

async function main() {
  const options = {
    seed: { type: "string", default: "1" },
    ranges: { type: "string", default: "2000" },
    misses: { type: "boolean" },
  };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  if (positionals.length !== 2)
    throw new Error("Usage: npm run bench:follow -- REPOSITORY OLD_REVISION [--seed N] [--ranges N] [--misses]");
  const clone = new Clones().holding(positionals[0]);
  const [old, head] = await Promise.all(
    [positionals[1], "HEAD"].map(async (revision) => clone.commit(await clone.resolve(revision))),
  );
  const [before, after] = [await textFiles(old), await textFiles(head)];

  const random = seeded(Number(values.seed));
  // Every line is as likely as any other, so large files, which change the most, weigh the most.
  const paths = [...before].flatMap(([path, file]) => Array(file.lineCount).fill(path));
  const samples = Array.from({ length: Number(values.ranges) }, () => {
    const path = paths[random(paths.length)];
    const file = before.get(path);
    const start = 1 + random(file.lineCount);
    const place = { path, start, end: Math.min(file.lineCount, start + random(LONGEST_RANGE)) };
    return { place, file, block: file.slice(place) };
  });
  const [inOld, inHead] = [before, after].map((files) =>
    placesOf(
      samples.map(({ block }) => block),
      files,
    ),
  );

  const started = performance.now();
  const results = await Promise.all(samples.map(({ place, file }) => follow(old, head, place, file)));
  const seconds = (performance.now() - started) / 1000;

  const tally = {
    unique: 0,
    fixed: 0,
    diff: 0,
    followed: 0,
    wrongPlace: 0,
    falselyIntact: 0,
    same: 0,
    moved: 0,
    changed: 0,
    gone: 0,
  };
  samples.forEach(({ place, file, block }, index) => {
    const result = results[index];
    tally[result.now]++;
    if (isIntact(result) && after.get(result.location.path).slice(result.location).join("\n") !== block.join("\n"))
      tally.falselyIntact++;
    if (inOld.get(block).length !== 1 || inHead.get(block).length !== 1) return;
    const [truth] = inHead.get(block);
    tally.unique++;
    if (samePlace(truth, place)) tally.fixed++;
    if (
      truth.path === place.path &&
      pairedLines(file, after.get(place.path), { start: place.start - 1, end: place.end }, truth.start - 1).length ===
        block.length
    )
      tally.diff++;
    if (isIntact(result)) tally[samePlace(result.location, truth) ? "followed" : "wrongPlace"]++;
    else if (values.misses)
      console.log(
        `${printPlace(place)} is at ${printPlace(truth)}, called ${result.now}:\n${block.slice(0, 3).join("\n")}\n`,
      );
  });

  const share = (count) => `${((100 * count) / tally.unique).toFixed(2)}% (${count})`;
  console.log(
    `${samples.length} ranges in ${seconds.toFixed(1)} s: ${tally.same} same, ${tally.moved} moved, ${tally.changed} changed, ${tally.gone} gone`,
  );
  console.log(`Of the ${tally.unique} whose text stands once in each tree, the right place is found by`);
  console.log(
    `  fixed line numbers  ${share(tally.fixed)}\n  a per-file diff     ${share(tally.diff)}\n  Audit Lens          ${share(tally.followed)}`,
  );
  console.log(`Put in a wrong place: ${tally.wrongPlace}. Changed text called same or moved: ${tally.falselyIntact}.`);
  process.exitCode = tally.falselyIntact + tally.wrongPlace > 0 ? 1 : 0;
}

void main();
