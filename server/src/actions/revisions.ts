// An audit as a commit has it.
import type { Reading } from "../audit/editor";
import { Refusal } from "../audit/refusal";
import { clip } from "../audit/values";
import { isTree, type Repository, type Tree } from "../evidence/repository";
import { describeNoText, describeUnavailable } from "../evidence/wording";
import { formatOf, isAudit } from "../formats/detect";
import { readAudit } from "../formats/read";

export async function treeAt(repository: Repository, revision: string): Promise<Tree> {
  const commit = await repository.resolve(revision);
  if (!commit) throw new Refusal(`"${clip(revision)}" names no commit in this clone.`);
  const tree = await repository.commit(commit);
  if (!isTree(tree)) throw new Refusal(describeUnavailable(tree, commit));
  return tree;
}

/** None where the commit has no audit there. */
export async function auditIn(tree: Tree, path: string): Promise<Reading | undefined> {
  const [file, format] = [await tree.file(path), formatOf(path)];
  if (file.kind === "missing" || !format) return undefined;
  if (file.kind !== "text") throw new Refusal(`In commit ${tree.commit}, ${path} ${describeNoText(file.kind)}.`);
  return isAudit(file.text, format) ? readAudit(file.text, format) : undefined;
}

export async function auditAtRevision(repository: Repository, revision: string, path: string): Promise<Reading> {
  const reading = await auditIn(await treeAt(repository, revision), path);
  if (!reading) throw new Refusal(`${clip(revision)} has no audit at ${path}.`);
  return reading;
}
