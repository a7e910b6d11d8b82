import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { contributes } from "../../package.json";
import { CODES } from "../../server/src/audit/problem";

const root = join(__dirname, "..", "..");
const read = (path) => readFileSync(join(root, path), "utf8");
const pages = [".", "docs"].flatMap((folder) =>
  readdirSync(join(root, folder)).flatMap((name) => (name.endsWith(".md") ? join(folder, name) : [])),
);

test("each diagnostic code has the entry that its link goes to", () => {
  const entries = read("docs/diagnostics.md").match(/(?<=^### ).+/gm);
  expect(entries.sort()).toEqual(Object.keys(CODES).sort());
});

test("each setting is documented", () => {
  const names = Object.keys(contributes.configuration.properties);
  expect(names.filter((name) => !read("docs/settings.md").includes(name))).toEqual([]);
});

test.each(pages)("%s links only to files that exist", (page) => {
  const prose = read(page).replace(/```[\s\S]*?```|`[^`\n]*`/g, "");
  const targets = prose.match(/(?<=\]\()(?!\w+:)[^)#]+/g) ?? [];
  expect(targets.filter((target) => !existsSync(join(root, dirname(page), target)))).toEqual([]);
});
