// The audits that are timed, each in a temporary clone at its pin.
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { join as joinWords } from "shlex";
import { demoAudit, git, makeDemo } from "../../scripts/demo-repository";
import { reportOf } from "../../server/src/actions/export";
import { cached } from "../../server/src/audit/memoize";
import { pickQuote } from "../../server/src/evidence/quote";
import { readAudit } from "../../server/src/formats/read";
import { scorecardData } from "../../server/src/formats/scorecard/data";
import { renderScorecard } from "../../server/src/formats/scorecard/render";
import { ripgrepPath } from "../../server/src/host/ripgrep";
import { seeded } from "../support/random";

const CITATIONS = 130;
const CITED_FILES = 60;
const FILLER =
  " The code that is cited here was read in full, with each of its callers, and with the default settings in mind.";
const PATTERNS = [
  ["-i", "seccomp|landlock|setrlimit"],
  ["-S", "max_turns|max_steps|turn_limit"],
  ["-F", "redact("],
  ["-i", "trust_remote|pickle|importlib"],
  [String.raw`\beval\(|child_process`],
  ["-i", "sentry|posthog|wandb"],
  ["-w", "killpg|SIGKILL"],
  ["-i", "prompt.injection|jailbreak"],
  ["-S", "auto_approve|skip_confirm"],
  [String.raw`env_clear\(|setuid\(`],
];

/** Writes the audit in each format. The baseline reads the JSON, which stays outside the clone. */
function workload(name, root, reading) {
  const markdown = reportOf(reading);
  const scorecard = `${root}.${name.replace(/\W/g, "")}.json`;
  writeFileSync(scorecard, renderScorecard(reading.audit, "json"));
  const texts = { "AUDIT.md": markdown, "audit.yaml": renderScorecard(reading.audit, "yaml") };
  return { name, root, scorecard, texts, audit: readAudit(markdown, "markdown").audit };
}

export function cloneInto(folder, source, revision = "HEAD") {
  const root = join(folder, basename(source));
  const commit = git(source, "rev-parse", revision);
  git(folder, "clone", "--quiet", "--shared", "--no-checkout", source, root);
  git(root, "checkout", "--quiet", commit);
  // Git reads a file again for as long as it is no older than the index.
  execFileSync(process.execPath, ["-e", "setTimeout(() => {}, 1100)"]);
  git(root, "update-index", "--refresh");
  return root;
}

export function demoWorkload(folder) {
  const root = join(folder, "desk-agent");
  const pin = makeDemo(root);
  git(root, "checkout", "--quiet", pin);
  return workload("demo", root, readAudit(demoAudit("audit.yaml", pin), "yaml"));
}

export function publishedWorkload(folder, file, repository) {
  const reading = readAudit(readFileSync(file, "utf8"), "markdown");
  return workload(basename(file), cloneInto(folder, repository, reading.audit.commit.value), reading);
}

const counts = new Map();

function hitsOf(cwd, args) {
  const count = () => spawnSync(ripgrepPath(), args, { cwd, encoding: "utf8" }).stdout.split("\n").length - 1;
  return cached(counts, [cwd, ...args].join("\0"), count);
}

function largestFolder(paths, depth) {
  const groups = new Map();
  for (const parts of paths.map((path) => path.split("/")).filter((each) => each.length > depth)) {
    const folder = parts.slice(0, depth).join("/");
    groups.set(folder, (groups.get(folder) ?? 0) + 1);
  }
  return [...groups].sort((a, b) => b[1] - a[1])[0]?.[0] ?? ".";
}

/** 130 citations and 9 searches, times `scale`. Of the 6 distinct searches, 3 cover the whole source tree. */
export function drawnWorkload(root, seed, scale = 1) {
  const random = seeded(seed);
  const draw = (list) => list.splice(random(list.length), 1)[0];
  const all = git(root, "ls-files", "-z").split("\0");
  const sources = all.filter((path) => /^[\w/.-]+\.(rs|py|ts|go)$/.test(path));
  const patterns = [...PATTERNS];
  const scopes = [...Array(3).fill(largestFolder(all, 1)), largestFolder(sources, 2), largestFolder(sources, 3)];
  const distinct = [...scopes, sources[random(sources.length)]].map((scope) => {
    const words = ["-n", ...draw(patterns)];
    return { search: joinWords(["rg", ...words]), scope, hits: hitsOf(root, [...words, scope]) };
  });
  const searches = [...distinct, distinct[0], distinct[3], distinct[5]];

  const files = Array.from({ length: Math.min(sources.length, CITED_FILES * scale) }, () => draw(sources))
    .map((file) => ({ file, text: readFileSync(join(root, file), "utf8").trimEnd().split("\n") }))
    .filter(({ text }) => text.length > 5);
  const citations = Array.from({ length: CITATIONS * scale }, () => {
    const { file, text } = files[random(files.length)];
    const start = 1 + random(text.length - 4);
    const end = Math.min(text.length, start + 4 + random(15));
    return { file, lines: `${start}-${end}`, contains: pickQuote(text.slice(start - 1, end)) };
  });

  const data = scorecardData(readAudit(demoAudit("audit.yaml", git(root, "rev-parse", "HEAD")), "yaml").audit);
  const ratings = data.criteria
    .flatMap((each) => [each.parameters ?? {}, each.alt?.parameters ?? {}])
    .flatMap(Object.values);
  const absences = data.criteria.flatMap(({ absence_evidence }) => (absence_evidence ? [absence_evidence] : []));
  const claims = [...ratings.filter(({ level }) => level === "SA").map(({ evidence }) => evidence), ...absences];
  const lists = [...ratings, ...data.critical_findings].map(({ evidence }) => evidence);
  for (const list of [...lists, ...absences]) list.length = 0;
  for (const rating of ratings) rating.finding += FILLER.repeat(3 * scale);
  for (const [index, citation] of citations.entries()) lists[index % lists.length].push(citation);
  for (let index = 0; index < searches.length * scale; index++)
    (claims[index] ?? lists[index % ratings.length]).push(searches[index % searches.length]);
  const name = `${basename(root)}${scale > 1 ? ` ×${scale}` : ""}`;
  return workload(name, root, readAudit(JSON.stringify(data), "json"));
}
