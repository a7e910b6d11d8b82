// npm run bench -- [--large REPOSITORY] [--audit PUBLISHED.md --repo REPOSITORY] [--seed N] [--scales 10,100]
//   [--only cli|server]
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { timeCommandLine, timeLongLines, timeManyAudits } from "./command-line";
import { timeServer } from "./language-server";
import { cloneInto, demoWorkload, drawnWorkload, publishedWorkload } from "./workloads";

const text = { type: "string" };
const { values } = parseArgs({
  options: { large: text, audit: text, repo: text, seed: text, only: text, scales: text },
});
const seed = Number(values.seed ?? 1);

async function time(workload, { runs, ...options }) {
  console.log(`\n${workload.name}: ${Math.round(workload.texts["AUDIT.md"].length / 1000)} KB`);
  const baseline = await timeCommandLine(workload, values.only === "server" ? 1 : runs);
  if (values.only === "cli") return;
  for (const name of Object.keys(workload.texts)) {
    console.log(` the server, with ${name}`);
    await timeServer(workload, name, baseline, options);
  }
}

async function main(folder) {
  console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}. Medians, unless it says otherwise.`);
  const usual = { runs: 21, rounds: 100 };
  await time(demoWorkload(folder), usual);
  await timeLongLines(demoWorkload(join(folder, "long")));
  if (values.audit) await time(publishedWorkload(folder, values.audit, resolve(values.repo)), usual);
  if (!values.large) return;
  const root = cloneInto(folder, resolve(values.large));
  await time(drawnWorkload(root, seed), { ...usual, edits: 10_000 });
  for (const scale of (values.scales ?? "10,100").split(",").filter(Boolean))
    await time(drawnWorkload(root, seed, Number(scale)), { runs: 3, rounds: 10 });
  if (values.only === "server") return;
  console.log("\nmany audits, each with citations of its own");
  await timeManyAudits(
    Array.from({ length: 256 }, (_, index) => drawnWorkload(root, seed + index)),
    [16, 64, 256],
  );
}

const folder = realpathSync(mkdtempSync(join(tmpdir(), "bench-")));
void main(folder).finally(() => rmSync(folder, { recursive: true, force: true }));
