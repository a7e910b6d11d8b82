// Published audits are others' work, and are not kept here. PUBLISHED_AUDITS names a folder of them.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { auditlens, checkJson } from "../support/cli";
import { folderAt, tempFolder } from "../support/repository";

if (!process.env.PUBLISHED_AUDITS) throw new Error("Set PUBLISHED_AUDITS to a folder of published Markdown audits.");
const folder = resolve(process.env.PUBLISHED_AUDITS);
const names = readdirSync(folder).filter((name) => name.endsWith(".md"));

test("there are audits to check", () => {
  expect(names).not.toEqual([]);
});

describe.each(names)("%s", (name) => {
  const path = join(folder, name);
  const text = readFileSync(path, "utf8");

  test("gives its printed total, band and table", () => {
    const { score, problems } = checkJson(tempFolder(), [path, "--repo", "."]);
    expect(text).toContain(`## Score: ${score.total.toFixed(1)} / 10.0 (${score.band})`);
    for (const { id, score: exact } of score.criteria) {
      const printed = new RegExp(String.raw`^\| ${id} \|.*\*\*([\d.]+)\*\*`, "m").exec(text)[1];
      expect(Math.abs(exact - printed)).toBeLessThan(0.0051);
    }
    // A report's own "Controls where" sum may be wrong, and that is no figure of its table.
    const errors = problems.filter(
      ({ severity, line }) => severity === "error" && !text.split("\n")[line - 1].startsWith("Controls where"),
    );
    expect(errors.map(({ code }) => code)).toEqual(["pin-unavailable"]);
  });

  test.runIf(!/Defense-in-depth score|\. Evidence: |before caps[;)]/.test(text))("comes back from YAML", () => {
    const scratch = folderAt(tempFolder());
    auditlens(scratch.root, ["export", path, "--to", "yaml", "-o", "a.yaml"]);
    expect(auditlens(scratch.root, ["export", "a.yaml", "--to", "markdown"]).stdout.trimEnd()).toBe(text.trimEnd());
  });

  const summary = path.replace(/md$/, "summary.txt");
  test.runIf(existsSync(summary))("gives its published summary", () => {
    expect(auditlens(folder, ["export", path, "--to", "summary"]).stdout).toBe(readFileSync(summary, "utf8"));
  });
});
