// Turns selected lines into a citation of the pin.
import type { CitationDraft } from "../audit/editor";
import type { Audit, Place } from "../audit/model";
import { type Owner, ownersOf } from "../audit/owners";
import { Refusal } from "../audit/refusal";
import { pinOf, printPlace, samePlace, shortSha } from "../audit/values";
import { inspect } from "../evidence/citations";
import { kindOf } from "../evidence/entries";
import { follow, isIntact } from "../evidence/follow";
import { pickQuote } from "../evidence/quote";
import { isTree, type Repository, type Tree } from "../evidence/repository";
import type { SourceText } from "../evidence/source-text";
import { describeNoText, describeUnavailable } from "../evidence/wording";

/** The selected lines are newer than the commit. */
export class NotInCommit extends Refusal {}

export async function treeOf(repository: Repository, commit: string | undefined): Promise<Tree> {
  if (!commit) throw new Refusal("The audit has no full SHA as its pin. Mend its header first.");
  const tree = await repository.commit(commit);
  if (!isTree(tree)) throw new Refusal(`The pinned code cannot be read: ${describeUnavailable(tree, commit)}`);
  return tree;
}

/** Where lines of one tree stand in a commit. Never other text than they have. */
export async function placeInCommit(
  from: Tree,
  commit: Tree,
  selected: Place,
): Promise<{ place: Place; file: SourceText }> {
  const kinds = await Promise.all([commit, from].map(async (tree) => kindOf(await tree.entries(), selected.path)));
  if (kinds.includes("submodule"))
    throw new Refusal(`${selected.path} ${describeNoText("submodule")}. Audit that repository on its own.`);
  const { file: source, fault } = await inspect(from, selected, undefined, "as it stands");
  if (!source) throw new Refusal(fault?.message);

  const followed = await follow(from, commit, selected, source);
  const file = followed.location && (await commit.file(followed.location.path));
  if (isIntact(followed) && followed.location && file?.kind === "text") return { place: followed.location, file };
  if ((await commit.file(selected.path)).kind === "unreadable")
    throw new Refusal(`This partial clone lacks ${selected.path} at the pin, so the lines cannot be compared.`);
  const why = followed.candidates?.length
    ? "cannot be told from other copies of the same text in"
    : followed.now === "changed"
      ? "was edited since"
      : followed.path
        ? "was added since"
        : "is in a file that is not in";
  throw new NotInCommit(
    `${printPlace(selected)} ${why} commit ${shortSha(commit.commit ?? "")}, so a link to that commit would show other code.`,
  );
}

/** `selectedText` makes the quote where it is a part of one line. */
export async function draftCitation(
  audit: Audit,
  repository: Repository,
  from: Tree,
  selected: Place,
  selectedText = "",
): Promise<CitationDraft> {
  const pin = await treeOf(repository, pinOf(audit));
  const { place, file } = await placeInCommit(from, pin, selected);
  const isPhrase = !selectedText.includes("\n") && selectedText.trim().length > 2 && file.holds(place, selectedText);
  return {
    type: "citation",
    place,
    commit: pin.commit ?? "",
    quote: pickQuote(isPhrase ? [selectedText] : file.slice(place)),
  };
}

/** The last used first, then those with no evidence, each group in file order. A lead's criterion goes before all. */
export function rankOwners(audit: Audit, lastUsed: string | undefined, criterion?: string): Owner[] {
  const rank = (owner: Owner): number =>
    (criterion && owner.criterion?.id !== criterion ? 3 : 0) +
    (owner.key === lastUsed ? 0 : owner.node.evidence.length === 0 ? 1 : 2);
  return ownersOf(audit).toSorted((a, b) => rank(a) - rank(b));
}

export function alreadyCites(owner: Owner, draft: CitationDraft): boolean {
  return owner.node.evidence.some(
    (item) =>
      item.type === "citation" && samePlace(item.place, draft.place) && (item.commit ?? draft.commit) === draft.commit,
  );
}
