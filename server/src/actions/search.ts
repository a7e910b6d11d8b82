// Records a search with its true count.
import { join, quote, split } from "shlex";
import type { SearchDraft } from "../audit/editor";
import type { Audit } from "../audit/model";
import type { Owner } from "../audit/owners";
import { Refusal } from "../audit/refusal";
import { pinOf } from "../audit/values";
import { fromGrep, isGrepCommand } from "../evidence/grep-command";
import { countHits, READS_NO_FILE, readsNoFile } from "../evidence/hit-count";
import type { Hit } from "../evidence/repository";
import { planSearch, scopePath, splitScope } from "../evidence/search-command";
import { type ActionContext, defineAction, prose } from "./action";
import { searchContext } from "./check";
import { treeOf } from "./commits";
import { ownerAt, target } from "./targets";

export const searchInput = {
  command: prose("A ripgrep command, such as: rg -n -i 'sandbox|seccomp'"),
  scope: prose("The files or folders to search, from the repository's root, with spaces between them.").optional(),
  note: prose("What the hits are, or what it means that there are none.").optional(),
};

export interface Found {
  search: SearchDraft;
  hits: Hit[];
}

/** What was typed is either a whole command or a pattern, which ignores case unless it has a capital. */
export function searchCommand(typed: string): string {
  if (/^\s*rg\s/.test(typed)) return typed.trim();
  // As a pattern it would have no hits, and pass for proof of absence. One that has no translation is refused later.
  if (isGrepCommand(typed)) return fromGrep(typed) ?? typed.trim();
  return `rg -n -S ${typed.startsWith("-") ? "-e " : ""}${quote(typed)}`;
}

/** The paths in the command, or else all that the audit is about. */
export function defaultScope(audit: Audit, command = ""): string {
  const { paths } = splitScope(command);
  return join(paths.length > 0 ? paths : [audit.subpath?.value || "."]);
}

/** ripgrep would search a path of the command and then the scope, and so count its hits twice. */
function withOneScope(
  audit: Audit,
  typed: string,
  scope = defaultScope(audit, typed),
): { command: string; scope: string } {
  const { command, paths } = splitScope(typed);
  if (paths.length === 0 || typeof planSearch(typed, scope) === "string") return { command: typed, scope };
  const more = split(scope).filter((path) => ![".", defaultScope(audit)].includes(quote(path)));
  return { command, scope: join([...new Map([...paths, ...more].map((path) => [scopePath(path), path])).values()]) };
}

/** Runs a search at the pin. */
export async function draftSearch(
  { reading: { audit }, repository }: ActionContext,
  input: { command: string; scope?: string; note?: string },
): Promise<Found> {
  const { command, scope } = withOneScope(audit, input.command, input.scope);
  const plan = planSearch(command, scope);
  if (typeof plan === "string") throw new Refusal(`This search cannot be recorded: ${plan}.`);
  const pin = await treeOf(repository, pinOf(audit));
  const context = searchContext(audit, repository);
  const result = await countHits(plan, pin, context);
  if (result.count === undefined) throw new Refusal(`This search has no count at the pin: ${result.failure}.`);
  const [missing] = result.missingPaths;
  if (missing) throw new Refusal(`This search cannot be recorded: its scope ${missing} does not exist at the pin.`);
  if (result.count === 0 && (await readsNoFile(plan, pin, context)))
    throw new Refusal(`This search cannot be recorded: ${READS_NO_FILE}.`);
  return { search: { type: "search", command, scope, hits: result.count, note: input.note }, hits: result.hits };
}

export function hasRecorded(owner: Owner, { command, scope }: SearchDraft): boolean {
  return owner.node.evidence.some(
    (item) => item.type === "search" && item.command.value === command && item.scope.value === scope,
  );
}

export const recordSearch = defineAction({ target, ...searchInput }, async (input, context) => {
  const { search } = await draftSearch(context, input);
  return [
    ({ audit, editor }) => {
      const owner = ownerAt(audit, input.target);
      if (owner.type === "step") throw new Refusal("A setup step takes citations only.");
      if (hasRecorded(owner, search)) throw new Refusal(`${owner.label} already has this search.`);
      return editor.addEvidence(owner.node, search);
    },
  ];
});
