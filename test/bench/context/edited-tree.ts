// A commit with some files rewritten, held in memory, so that a thousand edits need no checkout.
import { fingerprint, SourceText } from "../../../server/src/evidence/source-text";

/** `writes` has the new text of each path, or null for a file that is deleted. */
export async function editedTree(commit, writes) {
  const entries = new Map(await commit.entries());
  const files = new Map();
  for (const [path, text] of Object.entries(writes)) {
    files.set(path, text === null ? { kind: "missing" } : new SourceText(text));
    if (text === null) entries.delete(path);
    else entries.set(path, { kind: "file" });
  }
  return {
    version: 0,
    unsaved: [],
    entries: async () => entries,
    file: async (path) => files.get(path) ?? commit.file(path),
    fingerprints: async (paths) =>
      new Map([
        ...(await commit.fingerprints(paths.filter((path) => !files.has(path)))),
        ...paths.filter((path) => writes[path]).map((path) => [path, fingerprint(files.get(path).text)]),
      ]),
  };
}
