// Read-only documents: a file as a commit has it, and the audit as a re-pin would leave it.
import { treeOf } from "../actions/commits";
import { Refusal } from "../audit/refusal";
import { describeNoText } from "../evidence/wording";
import { parseVirtual, virtualUri } from "./uris";
import type { Workspace } from "./workspace";

const drafts = new Map<number, string>();
let count = 0;

export function holdDraft(name: string, text: string): { uri: string; release: () => void } {
  const draft = ++count;
  drafts.set(draft, text);
  return { uri: virtualUri(name, { draft }), release: () => drafts.delete(draft) };
}

export async function virtualContent(workspace: Workspace, uri: string): Promise<string> {
  const source = parseVirtual(uri);
  if (!source || "draft" in source) return drafts.get(source?.draft ?? 0) ?? "";
  await workspace.ready();
  const clone = workspace.cloneWithRoot(source.root);
  if (!clone) throw new Refusal("No open audit is about that repository.");
  const file = await (await treeOf(clone, source.commit)).file(source.path);
  if (file.kind !== "text") throw new Refusal(`${source.path} ${describeNoText(file.kind)}.`);
  return file.text;
}
