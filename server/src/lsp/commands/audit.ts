// The commands on an audit as a whole.
import { basename, join } from "node:path";
import { withFiguresUpdated } from "../../actions/change";
import { repositoryUrl, skeleton } from "../../actions/skeleton";
import { Refusal } from "../../audit/refusal";
import { leavesRepository, today } from "../../audit/values";
import { formatOf } from "../../formats/detect";
import { createFile } from "../../host/audit-files";
import { probe } from "../../host/disk";
import { clonesIn } from "../../host/location";
import { wrongFigures } from "../../rules/figures";
import { loadInEditor, writeText } from "../edits";
import type { Target } from "../protocol";
import type { Session } from "../session";
import { rangeOf } from "../uris";
import { auditFor } from "./targets";

export async function newAudit({ ui, workspace }: Session): Promise<void> {
  const folders = workspace.uris.folders.flatMap((folder) =>
    workspace.cloneHolding(folder).location.git ? folder : clonesIn(folder),
  );
  const clones = [...new Set(folders.map((folder) => workspace.cloneHolding(folder)))];
  if (clones.length === 0)
    throw new Refusal("Open a clone of the agent's git repository first: an audit is pinned to one of its commits.");
  const clone = await ui.choose(
    "Audit which repository?",
    clones.map((each) => ({ label: basename(each.root), description: each.root, value: each })),
  );
  let name = await ui.pick("New audit", [
    {
      label: "Markdown",
      description: "AUDIT.md",
      detail: "The report itself. Its figures are kept up to date for you.",
      value: "AUDIT.md",
    },
    {
      label: "YAML",
      description: "audit.yaml",
      detail: "A scorecard that stores no figures, and keeps a quote with each citation.",
      value: "audit.yaml",
    },
  ]);
  if (probe(clone.root, name).kind !== "missing") {
    name = await ui.input({
      title: "New audit",
      prompt: `${name} already exists, and stays as it is. Name the new audit:`,
      value: `second.${name.toLowerCase()}`,
      ifEmpty: "The new audit needs a file name.",
    });
    name = name.trim();
  }
  const format = formatOf(name);
  if (!format || leavesRepository(name))
    throw new Refusal("An audit's name must be a path in the repository that ends in .md, .yaml or .json.");
  const path = join(clone.root, name);
  const url =
    (await repositoryUrl(clone)) ??
    (await ui.optionalInput({
      title: "New audit",
      prompt:
        "No remote of this clone gives a web address. Where is the repository, such as https://github.com/owner/name?",
    }));
  createFile(path, await skeleton(clone, format, today(), url));
  workspace.remember(path);
  workspace.changedOnDisk([path]);
  const { start } = rangeOf({ start: 1, end: 1 });
  await ui.show({ uri: workspace.uris.uriOf(path), range: { start, end: start } });
}

export async function forget(session: Session, target: Target): Promise<void> {
  const { path } = await auditFor(session, target);
  const name = basename(path);
  if (!session.workspace.forget(path))
    throw new Refusal(
      `${name} is listed because of its name. Rename or move it, or see the setting auditlens.include.`,
    );
}

export async function fix(session: Session, target: Target): Promise<void> {
  const audit = await auditFor(session, target);
  await loadInEditor(session, audit);
  const { text } = withFiguresUpdated(audit.checked);
  if (text === audit.checked.text) session.ui.tell(wrongFigures(audit.checked)[0] ?? "Every derived figure is right.");
  await writeText(session, audit, "Update derived figures", text);
}

export async function recheck({ workspace }: Session): Promise<void> {
  workspace.discover();
  workspace.refresh();
  await Promise.all(workspace.audits.map((audit) => audit.settled("done")));
}
