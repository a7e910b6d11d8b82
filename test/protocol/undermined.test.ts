import { describe, expect, test } from "vitest";
import { uriOf } from "../support/language-client";
import { FORMATS } from "../support/repository";
import { session } from "../support/session";

describe.each(FORMATS)("in %s", (name) => {
  test("typing in an uncited place undermines a citation, whose hover, problem and diff lead to the cause", async () => {
    const { repo, editor, audit } = await session(name);
    const loop = editor.open(repo.path("agent/loop.py"));
    editor.type(loop, "from .tools import TOOLS", "from .tools import TOOLS\n\nconfig.MAX_STEPS = 0");
    const { range, relatedInformation } = await editor.diagnostic(audit, "citation-undermined");
    const cause = { uri: loop, range: { start: { line: 8 } } };
    expect(relatedInformation).toMatchObject([{ location: cause, message: expect.stringContaining("MAX_STEPS") }]);
    const hover = await editor.about("hover", audit, { position: range.start });
    expect(hover.contents.value).toContain(`[Go to the cause](<${loop}#L9>)`);
    await editor.run("showChanges", { audit, offset: editor.documents.get(audit).offsetAt(range.start) });
    expect(editor.shown.pop()).toMatchObject({ right: loop, range: cause.range });
    editor.type(loop, "\n\nconfig.MAX_STEPS = 0", "");
    await editor.settlesOn(audit, []);
  });

  test("the diff of a cause in another file shows that file, and an edited citation's hover its diff", async () => {
    const { repo, editor, audit } = await session(name);
    editor.type(editor.open(repo.path("agent/config.py")), "MAX_STEPS = 25", "MAX_STEPS = 0");
    const { range } = await editor.diagnostic(audit, "citation-undermined");
    await editor.run("showChanges", { audit, offset: editor.documents.get(audit).offsetAt(range.start) });
    const { left, ...diff } = editor.shown.pop();
    expect(diff).toMatchObject({ right: uriOf(repo.path("agent/config.py")), range: { start: { line: 17 } } });
    expect(await editor.request("auditlens/content", { uri: left })).toContain("MAX_STEPS = 25");
    const { contents } = await editor.at("hover", audit, "18-19");
    expect(contents.value).toContain("```diff\n- MAX_STEPS = 25\n+ MAX_STEPS = 0\n  COMMAND_SECONDS = 60");
  });
});
