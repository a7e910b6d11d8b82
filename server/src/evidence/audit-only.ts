// Commits that differ only in audits hold the same code.
import { differingFiles } from "./entries";
import type { SearchContext } from "./hit-count";
import type { Tree } from "./repository";

export async function onlyAuditsDiffer(pin: Tree, head: Tree, { auditTest }: SearchContext): Promise<boolean> {
  const [old, fresh] = await Promise.all([pin.entries(), head.entries()]);
  const changes = [
    ...differingFiles(old, fresh).map((path) => ({ path, tree: head })),
    ...differingFiles(fresh, old)
      .filter((path) => !fresh.has(path))
      .map((path) => ({ path, tree: pin })),
  ];
  if (!changes.every(({ path }) => auditTest(path))) return false;
  const files = await Promise.all(changes.map(({ path, tree }) => tree.file(path)));
  return files.every((file, index) => file.kind === "text" && auditTest(changes[index]?.path ?? "")?.(file.text));
}
