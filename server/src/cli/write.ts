// The commands that write a file.
import { dirname, join, relative } from "node:path";
import { createPatch } from "diff";
import { withFiguresUpdated } from "../actions/change";
import { planRepin, summarizeRepin } from "../actions/repin";
import { repositoryUrl, skeleton } from "../actions/skeleton";
import { Refusal } from "../audit/refusal";
import { clip, plural, shortSha, today } from "../audit/values";
import { groupLeads } from "../evidence/leads/status";
import { formatOf } from "../formats/detect";
import { createFile, writeAtomically } from "../host/audit-files";
import { locate, realPath } from "../host/location";
import { wrongFigures } from "../rules/figures";
import { placesOf } from "../rules/leads";
import { nameOf } from "../rules/state";
import { cloneAt, cloneFor, openAudit, type RepoOption } from "./inputs";
import { complain, FAILED, say } from "./terminal";

export async function initCommand(file: string | undefined, { repo }: RepoOption): Promise<void> {
  const holder = locate(dirname(file ?? "."));
  const clone = cloneAt(repo ?? (holder.git ? holder.root : "."));
  const path = file ?? relative(realPath("."), join(clone.root, "AUDIT.md"));
  const format = formatOf(path);
  if (!format) throw new Refusal(`${path} must end in .md, .yaml, .yml or .json.`);
  const url = await repositoryUrl(clone);
  createFile(path, await skeleton(clone, format, today(), url));
  say(`Wrote ${path}. Open it with Audit Lens to rate and cite.`);
  if (!url) say("No remote of this clone gives a web address. Write the repository's into the header, to get links.");
}

export async function fixCommand(file: string, { repo }: RepoOption): Promise<void> {
  if (repo !== undefined) cloneAt(repo);
  const reading = openAudit(file);
  const updated = withFiguresUpdated(reading);
  const [wrong, left] = [wrongFigures(reading), wrongFigures(updated)];
  if (updated.text !== reading.text) await writeAtomically(file, updated.text, reading.text);
  if (reading.audit.format !== "markdown") say(`${file}: a scorecard stores no derived figures.`);
  else if (wrong.length === 0) say(`${file}: every derived figure is right.`);
  else say(`${file}: updated ${plural(wrong.length - left.length, "derived figure")}.`);
  for (const message of left) complain(`${file}: ${message}`);
  if (left.length > 0) process.exitCode = FAILED;
}

export async function repinCommand(
  file: string,
  options: RepoOption & { to?: string; dryRun?: boolean },
): Promise<void> {
  const reading = openAudit(file);
  const repin = await planRepin(reading, await cloneFor(file, reading, options), options.to, today());
  if (repin.text === reading.text) {
    say([`${file} is already pinned to ${shortSha(repin.commit)}.`, ...repin.notices].join("\n"));
    return;
  }
  if (options.dryRun)
    say(createPatch(file, reading.text, repin.text, undefined, undefined, { context: 0 }).replaceAll("\r\n", "\n"));
  else await writeAtomically(file, repin.text, reading.text);
  say(`${options.dryRun ? "Would re-pin" : "Re-pinned"} ${file} to ${summarizeRepin(repin)}.`);
  for (const { item, owner, reason } of repin.held)
    say(`  ${owner?.label ?? "mention"}: ${clip(nameOf(item), 80)} (${reason})`);
  for (const { criterion, title, leads } of groupLeads(repin.leads))
    say(`  ${criterion.id} ${title}: ${placesOf(leads)} (${plural(leads.length, "new lead")})`);
  if (repin.relocations.length > 0) say(["Moved to another file:", ...repin.relocations].join("\n  "));
  for (const notice of repin.notices) say(notice);
}
