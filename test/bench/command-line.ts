// Cold runs of the command, taken in turns with the baseline so that both meet the same load on the machine.
import { spawnSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { ripgrepPath } from "../../server/src/host/ripgrep";
import { CLI } from "../support/cli";
import { against, median, milliseconds, repeated, report } from "./timing";

/** A run that fails has not done the work, so its time must not count. */
function node(cwd, args) {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd, encoding: "utf8", maxBuffer: 1 << 30 });
  if (status !== 0) throw new Error(`${args.join(" ")} failed:\n${stdout.slice(-2000)}${stderr}`);
}

/** Returns the baseline's time. */
export async function timeCommandLine({ root, scorecard, texts }, rounds) {
  const baseline = `${root}.baseline.js`;
  buildSync({ entryPoints: [join(__dirname, "baseline.ts")], outfile: baseline, bundle: true, platform: "node" });
  const folder = `${root}.audits`;
  mkdirSync(folder, { recursive: true });
  for (const [name, text] of Object.entries(texts)) writeFileSync(join(folder, name), text);
  const [markdown, yaml] = Object.keys(texts).map((name) => join(folder, name));

  const runs = {
    baseline: [baseline, scorecard, ripgrepPath()],
    "Node alone": ["-e", ""],
    "Node and one scan of the repository": [
      "-e",
      `child_process.spawnSync(process.argv[1], ["-i", "no.such.text", "."])`,
      ripgrepPath(),
    ],
    "check, Markdown": [CLI, "check", markdown, "--repo", root],
    "check, YAML": [CLI, "check", yaml, "--repo", root],
    "repin --dry-run": [CLI, "repin", markdown, "--repo", root, "--dry-run"],
    "export --to yaml": [CLI, "export", markdown, "--to", "yaml"],
    fix: [CLI, "fix", markdown],
  };
  // A published audit may have a wrong figure.
  node(root, runs.fix);
  const times = Object.fromEntries(Object.keys(runs).map((name) => [name, []]));
  for (let round = 0; round < rounds; round++)
    for (const [name, args] of Object.entries(runs)) times[name].push(await milliseconds(() => node(root, args)));
  for (const [name, each] of Object.entries(times))
    report(name, median(each), name.startsWith("check") ? against(median(times.baseline), median(each)) : "");
  rmSync(folder, { recursive: true });
  return median(times.baseline);
}

export async function timeLongLines({ root, texts }) {
  console.log("\nthe demo, with one very long finding");
  const words = "It calls (and [then] `forgets`) a_tool - see *this*; ";
  for (const [name, text] of Object.entries(texts)) {
    for (const kilobytes of [50, 500, 5000]) {
      const filler = words.repeat((kilobytes * 1000) / words.length);
      writeFileSync(join(root, name), text.replace("Commands start as", `${filler}$&`));
      report(`check, ${name}, ${kilobytes} KB`, median(await repeated(3, () => node(root, [CLI, "check", name]))));
    }
  }
}

export async function timeManyAudits(workloads, counts) {
  const [{ root }] = workloads;
  for (const count of counts) {
    const folder = `${root}.many`;
    mkdirSync(folder);
    for (let index = 0; index < count; index++)
      writeFileSync(join(folder, `${index}.md`), workloads[index % workloads.length].texts["AUDIT.md"]);
    const time = median(await repeated(3, () => node(root, [CLI, "check", folder, "--repo", root])));
    report(`check, ${count} audits in one run`, time, `${(time / count).toFixed(1)} ms each`);
    rmSync(folder, { recursive: true });
  }
}
