// Real commits: of the citations whose text is intact, how many we flag, and how many are in a function that changed.
import { git } from "../../../scripts/demo-repository";
import { drawCitations } from "./citations";
import { dialectOf } from "./dialects";
import { functionsAround, isProductCode, withTree } from "./source";

/** Where the file has the cited lines, if it has them just once. */
function intactPlace(before, after, place) {
  const block = `\n${before.slice(place).join("\n")}\n`;
  const [old, fresh] = [before, after].map(({ text }) => `\n${text}\n`.split(block));
  if (old.length !== 2 || fresh.length !== 2) return undefined;
  const start = fresh[0].split("\n").length;
  return { ...place, start, end: start + place.end - place.start };
}

const enclosingText = (file, place) =>
  withTree(place.path, file.text, (root) =>
    functionsAround(root, place)
      .map((node) => node?.text)
      .join(),
  );

async function compare(bench, from, to, places, tally) {
  for (const place of places) {
    const [before, after] = [await from.file(place.path), await to.file(place.path)];
    const intact = before.kind === "text" && after.kind === "text" && intactPlace(before, after, place);
    const result = await bench.judge(from, to, place);
    const heading = `${from.commit.slice(0, 9)}..${to.commit.slice(0, 9)}`;
    if (!intact) {
      if (result.now === "changed") bench.show("offers", heading, place, result, before);
      continue;
    }
    const isChanged = dialectOf(place.path) && enclosingText(before, place) !== enclosingText(after, intact);
    tally.intact++;
    if (isChanged) tally.byFunction++;
    if (result.isFlagged) tally.flagged++;
    if (result.isFlagged) bench.show("reasons", `${heading}${isChanged ? "" : " (same function)"}`, place, result);
  }
}

async function drawFrom(bench, tree, paths, count) {
  const files = new Map();
  for (let tries = 0; tries < count && paths.length > 0; tries++) {
    const path = paths[bench.random(paths.length)];
    const file = await tree.file(path);
    if (file.kind === "text") files.set(path, file.text);
  }
  return drawCitations(files, count, bench.random);
}

/** Once from the first commit to the last, as a re-audit does, and once a commit at a time, as CI does. */
export async function replay(bench, commitCount, citationCount) {
  const { clone } = bench;
  const commits = git(clone.root, "rev-list", "--first-parent", `--max-count=${commitCount + 1}`, "HEAD")
    .split("\n")
    .toReversed();
  const [atOnce, inSteps] = [0, 1].map(() => ({ intact: 0, flagged: 0, byFunction: 0 }));
  const [first, last] = [await clone.commit(commits[0]), await clone.commit(commits.at(-1))];
  const isDrawn = (path) => isProductCode(path) && bench.isChosen(path);
  await compare(
    bench,
    first,
    last,
    await drawFrom(bench, first, [...(await first.entries()).keys()].filter(isDrawn), citationCount),
    atOnce,
  );
  for (let step = 1; step < commits.length; step++) {
    const pair = commits.slice(step - 1, step + 1);
    const paths = git(clone.root, "diff-tree", "-r", "-z", "--name-only", "--diff-filter=M", ...pair)
      .split("\0")
      .filter(isDrawn);
    if (paths.length === 0) continue;
    const [from, to] = [await clone.commit(pair[0]), await clone.commit(pair[1])];
    await compare(bench, from, to, await drawFrom(bench, from, paths.slice(0, 20), 3), inSteps);
  }
  return { commits: commits.length - 1, atOnce, inSteps };
}
