import { dirname } from "node:path";
import { MessageType } from "vscode-languageserver";
import type { Request } from "../../actions/action";
import { alreadyCites, cite, draftCitation } from "../../actions/cite";
import { NotInCommit, placeInCommit, treeOf } from "../../actions/commits";
import { repositoryUrl } from "../../actions/skeleton";
import type { Place } from "../../audit/model";
import { linkerOf, type Owner, occurrencesOf } from "../../audit/owners";
import { Linker } from "../../audit/permalink";
import { Refusal } from "../../audit/refusal";
import { pinOf, printPlace, samePlace, shortSha } from "../../audit/values";
import type { Tree } from "../../evidence/repository";
import { statusOf } from "../../evidence/status";
import type { Clone } from "../../host/clone";
import { pathWithin } from "../../host/location";
import { shortPath } from "../audit-names";
import type { Target } from "../protocol";
import type { Session } from "../session";
import type { TrackedAudit } from "../tracked-audit";
import type { Choice } from "../ui";
import { linesOf, parseVirtual } from "../uris";
import { askRating, awaitsRating } from "./ask-rating";
import { contextOf, rehearse, submit } from "./submit";
import { chooseAudit, ownerChoices, targetAgain } from "./targets";

interface Selection {
  clone: Clone;
  tree: Tree;
  place: Place;
  text?: string;
  audits: TrackedAudit[];
}

async function selectionOf({ workspace }: Session, { uri, range }: Target): Promise<Selection> {
  const virtual = parseVirtual(uri ?? "");
  const pinned = virtual && "root" in virtual ? virtual : undefined;
  const file = workspace.uris.pathOf(uri ?? "");
  const clone = pinned
    ? workspace.cloneWithRoot(pinned.root)
    : file && (workspace.auditsOver(uri ?? "")[0]?.audit.clone ?? workspace.cloneHolding(dirname(file)));
  const path = pinned?.path ?? (clone && file && pathWithin(clone.root, file));
  if (!uri || !range || !clone || !path) throw new Refusal("Select some lines in a file of the repository first.");
  const tree = pinned ? await treeOf(clone, pinned.commit) : clone.working;
  const lines = linesOf(range);
  const content = await tree.file(path);
  // "Select all" reaches the empty line after the last line end.
  const end =
    content.kind === "text" && lines.start <= content.lineCount ? Math.min(lines.end, content.lineCount) : lines.end;
  const audits = workspace.audits.filter((audit) => audit.clone === clone);
  return {
    clone,
    tree,
    place: { path, start: lines.start, end },
    text: workspace.documentAt(uri)?.getText(range),
    audits,
  };
}

type Destination = { owner: Owner; replaces?: Place };

/** A citation that awaits review can be given the selected lines in place of its own. */
function replacementChoices(audit: TrackedAudit): Choice<Destination>[] {
  const { audit: model, verdicts } = audit.checked;
  return occurrencesOf(model).flatMap(({ item, owner }) =>
    owner && item.type === "citation" && statusOf(verdicts, item).kind === "held"
      ? {
          label: owner.label,
          description: `in place of ${printPlace(item.place)}`,
          group: "awaiting review",
          icon: "replace",
          value: { owner, replaces: item.place },
        }
      : [],
  );
}

export async function citePlace(
  session: Session,
  audit: TrackedAudit,
  tree: Tree,
  place: Place,
  options: { text?: string; criterion?: string },
): Promise<void> {
  const { ui } = session;
  const draft = await draftCitation(await contextOf(audit), tree, place, options.text);
  await audit.settled("citationsDone");
  const owners = ownerChoices(audit, options.criterion).map((choice) => ({
    ...choice,
    value: { owner: choice.value },
  }));
  const asCited = samePlace(draft.place, place) ? "" : `, as ${printPlace(draft.place)} at the pin`;
  const { owner, replaces } = await ui.pick<Destination>(
    `Cite ${printPlace(place)}${asCited}${asCited && ","} in ${shortPath(audit, session.workspace.audits)}`,
    [...owners.slice(0, 1), ...replacementChoices(audit), ...owners.slice(1)],
    {
      placeholder: "Which rating or critical gap does this support?",
    },
  );
  audit.lastCited = owner.key;
  const isRatedNow = awaitsRating(session, owner);
  // Citing the same lines again is a natural way back to a rating that was skipped.
  const citing = (): Request[] =>
    isRatedNow && alreadyCites(owner, draft)
      ? []
      : [
          cite({
            target: targetAgain(audit, owner),
            place: printPlace(draft.place),
            commit: draft.commit,
            phrase: options.text,
            replaces: replaces && printPlace(replaces),
          }),
        ];
  if (isRatedNow) await rehearse(audit, ...citing());
  const rated = isRatedNow ? await askRating(session, audit, owner.target, { otherwise: "only cite" }) : [];
  await submit(session, audit, `Cite ${printPlace(draft.place)}`, [...citing(), ...rated]);
}

export async function citeCommand(session: Session, target: Target): Promise<void> {
  const { audits, tree, place, text, clone } = await selectionOf(session, target);
  const named = session.workspace.auditAt(target.audit);
  const audit = named && audits.includes(named) ? named : await chooseAudit(session, audits);
  try {
    await citePlace(session, audit, tree, place, { text, criterion: target.criterion });
  } catch (error) {
    if (!(error instanceof NotInCommit)) throw error;
    const isCommitted = await treeOf(clone, await clone.resolve("HEAD"))
      .then((head) => placeInCommit(tree, head, place))
      .catch(() => undefined);
    const advice = isCommitted ? "Re-pin the audit to cite it." : "Commit it, then re-pin the audit.";
    // Not awaited: a notification may stay open for as long as it likes.
    void session.ui
      .ask(`${error.message} ${advice}`, ["Re-pin…"], MessageType.Warning)
      .then((answer) => (answer ? session.run("repin", { audit: audit.uri }) : undefined));
  }
}

/** At the audit's pin where the lines are there, and otherwise at HEAD. */
export async function copyPermalink(session: Session, target: Target): Promise<void> {
  const { audits, tree, place, clone } = await selectionOf(session, target);
  const model = audits[0]?.checked.audit;
  const at = async (commit: string | undefined): Promise<{ commit: string; place: Place }> => {
    if (!commit) throw new Refusal("This file is in no git repository with a commit, so it has no permalink.");
    return { commit, place: (await placeInCommit(tree, await treeOf(clone, commit), place)).place };
  };
  const found = await at(tree.commit ?? (model && pinOf(model))).catch(async () => at(await clone.resolve("HEAD")));
  const linker = model?.repoUrl ? linkerOf(model) : new Linker(await repositoryUrl(clone));
  const text = linker.link(found.commit, found.place);
  if (!text) throw new Refusal("This repository's address is not of a host whose permalinks are known.");
  if (session.isRichClient) await session.ui.copy(text);
  session.ui.tell(
    session.isRichClient ? `Copied a permalink to ${printPlace(found.place)} at ${shortSha(found.commit)}.` : text,
  );
}
