// Random edits to files in which one block occurs several times. Each piece keeps its identity through the edits.
import fc from "fast-check";
import { spell } from "./follow-cases";

const PATHS = ["x.py", "y.py", "z.py"];
const layouts = [
  ["a b X c d e f", "g h i"],
  ["a b X c d X e f", "g h i"],
  ["a b X c d e f", "g h X i j"],
  ["a X b c X d e", "f X g h X i"],
  ["a b X c d e", "a b X c d f"],
];

const position = fc.record({ path: fc.constantFrom(...PATHS), at: fc.nat(8) });
const edit = fc.record({
  kind: fc.constantFrom(
    "insert",
    "delete",
    "delete",
    "alter",
    "move",
    "move",
    "copy",
    "rename",
    "back up",
    "delete file",
  ),
  /** An edit starts near one of the blocks, since others seldom matter. */
  block: fc.nat(3),
  extent: fc.oneof(
    fc.constant({ above: 0, count: 1 }),
    fc.record({ above: fc.nat(2), count: fc.integer({ min: 1, max: 4 }) }),
  ),
  to: position,
});
export const twinEdits = fc.record({
  layout: fc.nat(layouts.length - 1),
  cited: fc.nat(3),
  edits: fc.array(edit, { minLength: 2, maxLength: 3 }),
});

export function pinnedFiles(layout) {
  const pieces = (words) => words.split(" ").map((word, at, all) => ({ word, neighbours: [all[at - 1], all[at + 1]] }));
  return Object.fromEntries(layouts[layout].map((words, at) => [PATHS[at], pieces(words)]));
}

export const LAYOUTS = layouts.map((_, at) => at);

export function print(files) {
  const text = (pieces) => pieces.flatMap(({ word }) => spell(word).map((line) => `${line}\n`)).join("");
  return Object.fromEntries(Object.entries(files).map(([path, pieces]) => [path, text(pieces)]));
}

/** Every piece with its place and its present neighbours. */
function placed(files) {
  return Object.keys(files).flatMap((path) => {
    let end = 0;
    return files[path].map((piece, at, all) => {
      const start = end + 1;
      end += spell(piece.word).length;
      return { piece, at, place: { path, start, end }, beside: [all[at - 1]?.word, all[at + 1]?.word] };
    });
  });
}

const blocksOf = (files) => placed(files).filter(({ piece }) => piece.word === "X");

function apply(files, { kind, block, extent: { above, count }, to }, step) {
  const blocks = blocksOf(files);
  if (blocks.length === 0) return;
  const { piece, place, at } = blocks[block % blocks.length];
  const source = files[place.path];
  const first = Math.max(0, at - above);
  const copies = (pieces) => pieces.map((each) => ({ ...each }));
  const put = (pieces) => {
    files[to.path] ??= [];
    files[to.path].splice(to.at, 0, ...pieces);
  };
  if (kind === "insert") put([{ word: `new${step}` }]);
  if (kind === "delete") source.splice(first, count);
  if (kind === "alter") piece.word = "X'";
  if (kind === "move") put(source.splice(first, count));
  if (kind === "copy") put(copies(source.slice(first, first + count)));
  if (kind === "back up") files[`backup${step}.py`] = copies(source);
  if (kind === "rename") files[`renamed${step}.py`] = source;
  if (kind === "rename" || kind === "delete file") delete files[place.path];
}

export function play({ layout, cited: index, edits }) {
  const files = pinnedFiles(layout);
  const blocks = blocksOf(files);
  const { piece: cited, place } = blocks[index % blocks.length];
  edits.forEach((each, step) => {
    apply(files, each, step);
  });
  const [before, after] = [print(pinnedFiles(layout)), print(files)];
  const original = placed(files).find(({ piece }) => piece === cited);
  const twins = blocks.map(({ piece }) => piece).filter((piece) => piece !== cited);
  const hasLookAlike = twins.some(({ neighbours }) => `${neighbours}` === `${cited.neighbours}`);
  const nothingCopied = !edits.some(({ kind }) => kind === "copy" || kind === "back up");
  const kept = ({ beside }, { neighbours }) => beside.filter((word, side) => word === neighbours[side]).length;

  // A copy whose original is then deleted is the same as a move, and no text can show the difference.
  // So another block than the cited one counts as false only where the files show it.
  const isFalse = ({ path, start }) => {
    const found = blocksOf(files).find((each) => each.place.path === path && each.place.start === start);
    if (!found) return true;
    if (found.piece === cited || after[path] === before[place.path]) return false;
    const isTwin = twins.includes(found.piece);
    // A twin in its untouched file, whatever that is called now.
    if (isTwin && Object.values(before).includes(after[path])) return true;
    if (kept(found, cited) > 0) return false;
    // The cited block was deleted, and there is one block fewer to show for it.
    if (isTwin && !original && nothingCopied) return true;
    if (hasLookAlike) return false;
    // A twin, or a copy of one, beside that twin's neighbour.
    if (found.piece.neighbours !== cited.neighbours && kept(found, found.piece) > 0) return true;
    // The cited block is still between its neighbours, or was edited between them in its own file.
    return !!original && kept(original, cited) === 2 && (cited.word === "X" || original.place.path === place.path);
  };
  const notation = Object.keys(files).map((path) => `${path}: ${files[path].map(({ word }) => word).join(" ")}`);
  return { place, files: after, isFalse, notation: `${layouts[layout].join(" | ")} → ${notation.join(" | ")}` };
}
