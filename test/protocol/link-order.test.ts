import { expect, test } from "vitest";
import { FORMATS } from "../support/repository";
import { session } from "../support/session";

test.each(FORMATS)("the links of %s come in file order, which an editor needs to merge them", async (name) => {
  const { editor, audit } = await session(name);
  const links = await editor.about("documentLink", audit, {});
  const starts = links.map(({ range }) => editor.documents.get(audit).offsetAt(range.start));
  expect(starts.length).toBeGreaterThan(10);
  expect(starts).toEqual(starts.toSorted((a, b) => a - b));
});
