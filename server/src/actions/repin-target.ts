// Which commit a re-pin moves to, and what the auditor should know about it.
import { Refusal } from "../audit/refusal";
import { clip, plural, shortSha } from "../audit/values";
import { onlyAuditsDiffer } from "../evidence/audit-only";
import { differingFiles } from "../evidence/entries";
import { follow, isIntact } from "../evidence/follow";
import type { SearchContext } from "../evidence/hit-count";
import { isTree, type Repository, type Tree } from "../evidence/repository";
import type { Checked } from "../rules/rule";
import { treeOf } from "./commits";

const MOST_COMMITS_PASSED = 200;

/** A merge of upstream into the auditor's branch has the code of its second parent. */
async function parentWithSameCode(tree: Tree, context: SearchContext): Promise<Tree | undefined> {
  const { repository } = context;
  for (const nth of [1, 2]) {
    const sha = await repository.resolve(`${tree.commit}^${nth}`);
    const parent = sha === undefined ? undefined : await repository.commit(sha);
    if (isTree(parent) && (await onlyAuditsDiffer(parent, tree, context))) return parent;
  }
  return undefined;
}

/** With no revision, HEAD less the commits that change only audits: those are often local, and links to them dead. */
export async function repinTarget(revision: string | undefined, pin: string, context: SearchContext): Promise<Tree> {
  const commit = await context.repository.resolve(revision ?? "HEAD");
  if (!commit) throw new Refusal(`"${clip(revision ?? "HEAD")}" names no commit in this clone.`);
  let tree = await treeOf(context.repository, commit);
  for (let passed = 0; revision === undefined && tree.commit !== pin && passed < MOST_COMMITS_PASSED; passed++) {
    const parent = await parentWithSameCode(tree, context);
    if (!parent) break;
    tree = parent;
  }
  return tree;
}

/** Those that may differ from HEAD's. The target need not be HEAD, so a difference from it is no edit. */
async function uncommittedFiles(repository: Repository): Promise<Set<string>> {
  const sha = await repository.resolve("HEAD");
  const head = sha === undefined ? undefined : await repository.commit(sha);
  if (!isTree(head)) return new Set();
  return new Set(differingFiles(await repository.working.entries(), await head.entries()));
}

async function editedFiles({ verdicts }: Checked, target: Tree, repository: Repository): Promise<string[]> {
  const { working } = repository;
  const uncommitted = await uncommittedFiles(repository);
  const edited = new Set<string>();
  for (const { location } of verdicts.citations.values()) {
    const file = location && uncommitted.has(location.path) ? await target.file(location.path) : undefined;
    if (location && file?.kind === "text" && !isIntact(await follow(target, working, location, file)))
      edited.add(location.path);
  }
  return [...edited];
}

/** `checked` compares the old pin with the target. */
export async function targetNotices(checked: Checked, target: Tree, repository: Repository): Promise<string[]> {
  const commit = target.commit ?? "";
  const [isPushed, edited] = await Promise.all([repository.isPushed(commit), editedFiles(checked, target, repository)]);
  const unpushed = `Commit ${shortSha(commit)} is on no remote branch, so links to it are dead until it is pushed.`;
  const uncommitted = `Cited code in ${plural(edited.length, "file")} (${clip(edited.join(", "), 120)}) has edits that are not in ${shortSha(commit)}. A re-pin leaves uncommitted edits out.`;
  return [...(isPushed ? [] : [unpushed]), ...(edited.length > 0 ? [uncommitted] : [])];
}
