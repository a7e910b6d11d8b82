// Finds a commit's files, and lines in them, or says why not.
import type { Place } from "../audit/model";
import { Refusal } from "../audit/refusal";
import { printPlace, shortSha } from "../audit/values";
import { kindOf } from "../evidence/entries";
import { follow, isIntact } from "../evidence/follow";
import { inspect } from "../evidence/inspect";
import { isTree, isUnknowable, type Repository, type Tree } from "../evidence/repository";
import type { SourceText } from "../evidence/source-text";
import { describeNoText, describeUnavailable } from "../evidence/wording";

/** The selected lines are newer than the commit. */
export class NotInCommit extends Refusal {}

export async function treeOf(repository: Repository, commit: string | undefined): Promise<Tree> {
  if (!commit) throw new Refusal("The audit has no full SHA as its pin. Correct its header first.");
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
  const { kind } = await commit.file(selected.path);
  if (isUnknowable(kind)) throw new Refusal(`${selected.path} ${describeNoText(kind)}, so its lines cannot be cited.`);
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
