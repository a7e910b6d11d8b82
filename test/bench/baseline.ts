// How audits are checked without Audit Lens, on a checkout at the pin: a file read for each citation, and a run of
// ripgrep for each search, in turn.   node baseline.js SCORECARD.json RG
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { split } from "shlex";

const [scorecard, ripgrep] = process.argv.slice(2);
let failures = 0;

function holds({ file, lines, contains = "", search, scope, hits }) {
  if (search) {
    const args = [...split(search).slice(1), ...split(scope)];
    const { stdout } = spawnSync(ripgrep, args, { encoding: "utf8", maxBuffer: 1 << 28 });
    return stdout.split("\n").filter(Boolean).length === hits;
  }
  const [start, end = start] = lines.split("-").map(Number);
  const text = readFileSync(file, "utf8").split("\n");
  const cited = text.slice(start - 1, end).join("\n");
  return end <= text.length && cited.includes(contains);
}

JSON.parse(readFileSync(scorecard, "utf8"), (_, value) => {
  if ((value?.file || value?.scope) && !holds(value)) failures++;
  return value;
});
console.log(`${failures} failures`);
process.exitCode = failures > 0 ? 1 : 0;
