// Whether edits that undermine cited code are flagged, and harmless ones are not.
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { printPlace, samePlace } from "../../server/src/audit/values";
import { trace } from "../../server/src/evidence/trace";
import { readAudit } from "../../server/src/formats/read";
import { Clones } from "../../server/src/host/clones";
import { seeded } from "../support/random";
import { citationsOf, drawCitations } from "./context/citations";
import { dialectOf } from "./context/dialects";
import { editedTree } from "./context/edited-tree";
import { areRightLines, FORMATTERS, pairedWords } from "./context/formatters";
import { HARMLESS } from "./context/harmless";
import { replay } from "./context/history";
import { isProductCode, loadGrammars, parses, Scene, withTree } from "./context/source";
import { UNDERMINING } from "./context/undermining";

const USAGE = `npm run bench:context -- CLONE [--audit FILE] [--seed N] [--citations 150] [--each 12] [--commits 300]
  [--paths PATTERN] [--only edits,formatters,history] [--show kinds,misses,reasons,offers]`;

const option = (value) => ({ type: "string", default: value });
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    audit: option(""),
    seed: option("1"),
    citations: option("150"),
    each: option("12"),
    commits: option("300"),
    paths: option(""),
    only: option("edits,formatters,history"),
    show: option(""),
  },
});

class Bench {
  random = seeded(values.seed);
  tallies = { undermining: new Map(), harmless: new Map(), formatted: new Map() };

  constructor(clone) {
    this.clone = clone;
  }

  isChosen(path) {
    return RegExp(values.paths).test(path);
  }

  async judge(from, to, place) {
    const result = await trace(this.clone, from, to, place, await from.file(place.path));
    return { ...result, isFlagged: ["changed", "gone"].includes(result.now) || result.reasons.length > 0 };
  }

  /** With `before`, the lines themselves are printed too. */
  show(topic, heading, place, { now, location, reasons, file }, before) {
    if (!values.show.includes(topic)) return;
    const why = reasons.map(({ message }) => `\n    ${message}`).join("");
    console.log(
      `${heading}: ${printPlace(place)} is ${now} ${location ? `at ${location.start}-${location.end}` : ""}${why}`,
    );
    for (const line of before?.slice(place).slice(0, 8) ?? []) console.log(`    - ${line}`);
    for (const line of (before && location && file?.slice(location).slice(0, 8)) || []) console.log(`    + ${line}`);
  }

  async record(group, kind, pin, place, result, isMisplaced = false) {
    const tally = this.tallies[group].get(kind) ?? { made: 0, flagged: 0, misplaced: 0 };
    this.tallies[group].set(kind, tally);
    tally.made++;
    if (result.isFlagged) tally.flagged++;
    if (isMisplaced) tally.misplaced++;
    if (isMisplaced || result.isFlagged !== (group === "undermining"))
      this.show("misses", `${isMisplaced ? "WRONG LINES " : ""}${kind}`, place, result, await pin.file(place.path));
  }

  /** The first few citations, in a drawn order, that can take the edit and still parse. */
  *editsOf(make, places, files) {
    const left = places.filter(({ path }) => files.has(path));
    for (let made = 0; made < Number(values.each) && left.length > 0; ) {
      const [place] = left.splice(this.random(left.length), 1);
      const edit = withTree(place.path, files.get(place.path), (root) => {
        const scene = new Scene(root, place, files, this.random);
        return scene.statements.length > 0 && make(scene);
      });
      const written = Object.entries(edit?.writes ?? {});
      const isChange = written.some(([path, text]) => text !== files.get(path));
      if (!isChange || !written.every(([path, text]) => text === null || parses(path, text))) continue;
      made++;
      yield { place, ...edit };
    }
  }

  async edit(pin, places, files) {
    for (const [group, kinds] of Object.entries({ undermining: UNDERMINING, harmless: HARMLESS }))
      for (const [kind, make] of Object.entries(kinds))
        for (const { place, writes, unparsed, shift } of this.editsOf(make, places, files)) {
          const result = await this.judge(pin, await editedTree(pin, { ...writes, ...unparsed }), place);
          const isCarried = group === "harmless" && !result.isFlagged;
          const expected = { ...place, start: place.start + shift, end: place.end + shift };
          await this.record(group, kind, pin, place, result, isCarried && !samePlace(result.location, expected));
        }
  }

  /** All cited files at once, as a formatter is run. */
  async format(pin, places, files) {
    for (const [kind, pattern, run] of FORMATTERS) {
      const writes = {};
      const paths = new Set(places.map(({ path }) => path).filter((path) => pattern.test(path)));
      for (const path of paths) writes[path] = (await run(files.get(path), path)) ?? files.get(path);
      const tree = await editedTree(pin, writes);
      const changed = [...paths].filter((path) => writes[path] !== files.get(path));
      if (paths.size > 0 && changed.length === 0) console.log(`${kind} changed nothing. Is it installed?`);
      for (const path of changed) {
        const pairs = pairedWords(files.get(path), writes[path]);
        for (const place of places.filter((each) => each.path === path)) {
          const result = await this.judge(pin, tree, place);
          await this.record(
            "formatted",
            kind,
            pin,
            place,
            result,
            !result.isFlagged && !areRightLines(pairs, place, result.location),
          );
        }
      }
    }
  }
}

function describe({ made, flagged, misplaced }) {
  return `${flagged} of ${made} flagged (${((100 * flagged) / made).toFixed(1)}%), ${misplaced} carried to wrong lines`;
}

function report(tallies) {
  for (const [group, kinds] of Object.entries(tallies).filter(([, { size }]) => size > 0)) {
    const sum = (key) => [...kinds.values()].reduce((total, tally) => total + tally[key], 0);
    console.log(`${group}: ${describe({ made: sum("made"), flagged: sum("flagged"), misplaced: sum("misplaced") })}`);
    if (values.show.includes("kinds")) for (const [kind, tally] of kinds) console.log(`  ${kind}: ${describe(tally)}`);
    if ([...kinds.values()].some(({ misplaced }) => misplaced > 0)) process.exitCode = 1;
  }
}

async function sourcesOf(tree) {
  const paths = [...(await tree.entries()).keys()].filter(dialectOf);
  const files = await Promise.all(paths.map((path) => tree.file(path)));
  return new Map(files.flatMap((file, index) => (file.kind === "text" ? [[paths[index], file.text]] : [])));
}

async function main() {
  if (positionals.length !== 1) throw new Error(`Usage: ${USAGE}`);
  await loadGrammars();
  const bench = new Bench(new Clones().holding(positionals[0]));
  const { audit } =
    values.audit && readAudit(readFileSync(values.audit, "utf8"), /\.md$/.test(values.audit) ? "markdown" : "yaml");
  const revision = audit?.commit.value ?? "HEAD";
  const commit = await bench.clone.resolve(revision);
  if (!commit) throw new Error(`The clone lacks ${revision}. Without --audit, citations are drawn at HEAD.`);
  const pin = await bench.clone.commit(commit);
  const files = await sourcesOf(pin);
  const drawable = new Map([...files].filter(([path]) => isProductCode(path) && bench.isChosen(path)));
  const places = audit ? citationsOf(audit) : drawCitations(drawable, Number(values.citations), bench.random);

  if (values.only.includes("edits")) await bench.edit(pin, places, files);
  if (values.only.includes("formatters")) await bench.format(pin, places, files);
  report(bench.tallies);
  if (!values.only.includes("history")) return;
  const { commits, ...ways } = await replay(bench, Number(values.commits), 2 * Number(values.citations));
  for (const [way, { intact, flagged, byFunction }] of Object.entries(ways))
    console.log(
      `${commits} commits ${way === "atOnce" ? "at once" : "one by one"}: of ${intact} intact, ${flagged} flagged; ${byFunction} in a function that changed`,
    );
}

void main();
