// How long `check` takes as the code moves away from the pin.
import { spawnSync } from "node:child_process";
import { appendFileSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { git } from "../../scripts/demo-repository";
import { citationsOf } from "./context/citations";
import { dialectOf } from "./context/dialects";
import { FORMATTERS } from "./context/formatters";
import { median, milliseconds, report } from "./timing";
import { cloneInto, drawnWorkload } from "./workloads";

const USAGE = "npm run bench:drift -- REPOSITORY OLD_REVISION [--seed N] [--against OTHER/dist/cli.js] [--keep]";

const options = { seed: { type: "string", default: "1" }, against: { type: "string" }, keep: { type: "boolean" } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const builds = [join(__dirname, "../../dist/cli.js"), ...(values.against ? [resolve(values.against)] : [])];

async function time(what, root, runs) {
  const times = builds.map(() => []);
  for (let run = 0; run < runs; run++)
    for (const [index, build] of builds.entries())
      times[index].push(
        await milliseconds(() => spawnSync(process.execPath, [build, "check", "AUDIT.md"], { cwd: root })),
      );
  const [own, other] = times.map(median);
  report(what, own, other ? `the other build: ${other.toFixed(0)} ms` : "");
}

async function main(folder) {
  if (positionals.length !== 2) throw new Error(`Usage: ${USAGE}`);
  const source = resolve(positionals[0]);
  const root = cloneInto(folder, source, positionals[1]);
  const { audit, texts } = drawnWorkload(root, Number(values.seed));
  writeFileSync(join(root, "AUDIT.md"), texts["AUDIT.md"]);
  const paths = [...new Set(citationsOf(audit).map(({ path }) => path))];
  await time("at the pin", root, 11);

  appendFileSync(join(root, paths[0]), `${dialectOf(paths[0]).neighbour.join("\n")}\n`);
  await time("one cited file edited", root, 7);

  for (const path of paths) {
    const [, , format] = FORMATTERS.find(([, pattern]) => pattern.test(path));
    const text = readFileSync(join(root, path), "utf8");
    writeFileSync(join(root, path), (await format(text, path)) ?? text);
  }
  await time(`all ${paths.length} cited files formatted`, root, 3);

  const head = git(source, "rev-parse", "HEAD");
  const commits = git(root, "rev-list", "--count", `HEAD..${head}`);
  git(root, "checkout", "--quiet", "--force", head);
  await time(`${commits} commits later`, root, 3);
}

const folder = realpathSync(mkdtempSync(join(tmpdir(), "bench-")));
void main(folder).finally(() => (values.keep ? console.log(folder) : rmSync(folder, { recursive: true, force: true })));
