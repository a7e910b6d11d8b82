import { expect, test } from "vitest";
import { uriOf } from "../support/language-client";
import { demo, FORMATS, withEvidence } from "../support/repository";
import { session } from "../support/session";

test.each(FORMATS)(
  "in %s, a hidden hit is shown with the search's hits, also once the search is held",
  async (name) => {
    const search = { search: "rg -n launch", scope: "src", hits: 0 };
    const repo = withEvidence(demo(name, { "src/app.py": "pass\n" }), search);
    repo.commit({ "src/.tools/run.py": "import os\nlaunch(anything)\n" });
    const { editor, audit } = await session(name, { repo });
    const showsHit = async (words) => {
      const [review] = (await editor.request("auditlens/tree", { uri: audit })).children;
      const [row] = review.children[0].children;
      expect(row.description).toContain(words);
      await editor.run("showHits", row.target, /launch\(anything\)/);
      expect(editor.shown.pop()).toMatchObject({
        uri: uriOf(repo.path("src/.tools/run.py")),
        selection: { start: { line: 1 } },
      });
    };
    await editor.settlesOn(audit, ["head-differs", "search-changed"]);
    await showsHit("does not read src/.tools/run.py");
    await editor.run("repin", { audit }, /^Re-pin/);
    await editor.settlesOn(audit, ["search-awaiting-review"]);
    await showsHit("awaits review");
  },
);
