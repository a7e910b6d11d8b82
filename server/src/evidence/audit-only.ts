// Commits that differ only in audits hold the same code.
import type { SearchContext } from "./hit-count";
import type { Tree } from "./repository";
import { changedPaths } from "./search-changes";
import { isAuditorsFile } from "./search-own-files";

export async function onlyAuditsDiffer(pin: Tree, head: Tree, { auditTest }: SearchContext): Promise<boolean> {
  const [old, fresh] = await Promise.all([pin.entries(), head.entries()]);
  const changes = [
    ...changedPaths(old, fresh).map((path) => ({ path, tree: head })),
    ...changedPaths(fresh, old)
      .filter((path) => !fresh.has(path))
      .map((path) => ({ path, tree: pin })),
  ];
  if (!changes.every(({ path }) => auditTest(path))) return false;
  const verdicts = changes.map(async ({ path, tree }) => {
    const file = await tree.file(path);
    return file.kind === "text" && auditTest(path)?.(file.text) && isAuditorsFile(path, file.text, tree, auditTest);
  });
  return (await Promise.all(verdicts)).every(Boolean);
}
