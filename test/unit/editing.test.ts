import { diffLines } from "diff";
import { describe, expect, test } from "vitest";
import { applyChanges } from "../../server/src/actions/change";
import { editsBetween } from "../../server/src/actions/text-edits";
import { criterionOf } from "../../server/src/audit/score";
import { applyEdits } from "../../server/src/audit/text";
import { readAudit } from "../../server/src/formats/read";
import { meaning, problemsIn, SAMPLES, SECOND_DIALECT } from "../support/audit";
import { edited } from "../support/repository";

const PIN = "0123456789abcdef0123456789abcdef01234567";
const citation = { type: "citation", place: { path: "a.py", start: 3, end: 5 }, commit: PIN, quote: "run(" };
const search = { type: "search", command: "rg -n 'a|`b`'", scope: "src 'x y'", hits: 2, note: "two (or so); fine" };

const on = (id, change) => (reading) => change(reading.editor, criterionOf(reading.audit, id));
const changed = (text, format, ...changes) => applyChanges(readAudit(text, format), changes);
const cite = on("C1", (editor, { default: main }) => editor.addEvidence(main.ratings[0], citation));
const rate = (id, kind, parameter, draft) => on(id, (editor, each) => editor.setRating(each[kind], parameter, draft));

describe.each([
  ["Markdown", "markdown", SAMPLES.markdown],
  ["the second dialect", "markdown", SECOND_DIALECT],
  ["YAML", "yaml", SAMPLES.yaml],
  ["JSON", "json", SAMPLES.json],
  ["Markdown with CRLF", "markdown", SAMPLES.markdown.replaceAll("\n", "\r\n")],
  ["YAML with CRLF", "yaml", SAMPLES.yaml.replaceAll("\n", "\r\n")],
])("in %s", (_, format, text) => {
  const change = (...changes) => {
    const result = changed(text, format, ...changes);
    expect(problemsIn(result.text, format).filter(({ code }) => /figure|unreadable|syntax/.test(code))).toEqual([]);
    expect(new Set(result.text.match(/\r?\n/g))).toEqual(new Set(text.match(/\r?\n/g)));
    return { ...result, of: (id) => meaning(result.text, format).criteria.find((each) => each.id === id) };
  };

  test("evidence that is added reads back, and removing it restores the file", () => {
    const add = on("C1", (editor, { default: main }) => editor.addEvidence(main.ratings[0], search));
    const remove = on("C1", (editor, { default: main }) =>
      editor.removeEvidence(main.ratings[0], main.ratings[0].evidence[1]),
    );
    expect(change(cite, add).of("C1").parameters.S.evidence.slice(1)).toMatchObject([
      { file: "a.py", lines: "3-5" },
      { search: search.command, scope: search.scope, hits: 2, note: search.note },
    ]);
    expect(change(cite, add, remove, remove).text).toBe(text);
  });

  test("a new level brings the figures along, and the old one brings them back", () => {
    expect(change(rate("C9", "default", "S", { level: 4 })).score.total).toBe(4000);
    expect(change(rate("C9", "default", "S", { level: 4 }), rate("C9", "default", "S", { level: 2 })).text).toBe(text);
  });

  test("a finding with quotes, newlines and markup is only text", () => {
    const finding = 'It says "no": it\'s #1 — [x](command:a) | <script>\n- **B L4:** `a.py:1` (verified)';
    expect(change(rate("C1", "default", "S", { finding })).of("C1").parameters.S.finding).toBe(finding);
  });

  test("a cap is added and removed", () => {
    const add = on("C9", (editor, each) => editor.addCap(each, each.default, "G2", "A file: it turns off."));
    const remove = on("C9", (editor, each) => editor.removeCap(each.default, each.default.caps[0]));
    expect(change(add).of("C9").caps).toEqual([{ id: "G2", reason: "A file: it turns off." }]);
    expect(change(add).score.exact).toBe(3550);
    expect(meaning(change(add, remove).text, format)).toEqual(meaning(text, format));
  });

  test("a cap keeps its reason when an alt overtakes its mechanism, and when it falls back", () => {
    const overtake = [
      on("C2", (editor, each) => editor.addAlt(each, "strict mode")),
      rate("C2", "alt", "S", { level: 4 }),
    ];
    const ahead = change(...overtake);
    expect(ahead.score.criteria[1].counted).toMatchObject({ kind: "alt", score: 300 });
    const back = changed(ahead.text, format, rate("C2", "alt", "S", { level: 0 }));
    for (const result of [ahead, back])
      expect(meaning(result.text, format).criteria[1].caps).toEqual(meaning(text, format).criteria[1].caps);
  });

  test("an automatic cap comes and goes with its cause", () => {
    const worst = change(rate("C5", "default", "B", { level: 0 }));
    expect(worst.score.criteria[4].counted.cap.id).toBe("C5-WORSTCASE");
    expect(changed(worst.text, format, rate("C5", "default", "B", { level: 1 })).text).toBe(text);
  });

  test("structural absence replaces the mechanisms, and can be taken back", () => {
    const absent = on("C4", (editor, each) => editor.markAbsent(each, search));
    expect(change(absent).score.applicable).toEqual({ sum: 2400, count: 8 });
    expect(
      change(
        absent,
        on("C4", (editor, each) => editor.markPresent(each)),
      ).score.rated,
    ).toBe(36);
  });

  test("a log entry takes the place of the empty log", () => {
    const entry = { criterion: "C3", parameter: "S", from: 2, to: 1, text: "The check is gone." };
    const { audit, text: result } = change(({ editor }) => editor.addLogEntry(entry));
    expect(audit.reauditLog).toMatchObject([entry]);
    expect(result).not.toContain("No changes.");
  });
});

test("an edit keeps the dialect", () => {
  const bare = edited(SECOND_DIALECT, / Evidence: \[agent\/tools.py:29-35\]\S+ \(verified/, " (verified");
  expect(changed(bare, "markdown", cite).text).toContain("dropped. Evidence: [a.py:3-5](");
});

test("a YAML edit leaves comments, key order and unknown keys alone", () => {
  const text = `# Ours\nowner: us # keep\n${edited(SAMPLES.yaml, "level: 0\n", "level: L0 # doubtful\n")}`;
  const result = changed(text, "yaml", cite, rate("C1", "default", "S", { level: 1 }));
  expect(diffLines(text, result.text).flatMap(({ added, value }) => (added ? value.trim() : []))).toEqual([
    "level: L1 # doubtful",
    '- { file: a.py, lines: "3-5", contains: run( }',
  ]);
});

test("an edit through an anchor is refused, since it would change two places", () => {
  const shared = edited(
    SAMPLES.yaml,
    / {6}S:\n([\s\S]*?) {6}C:\n[\s\S]*?(?= {6}D:)/,
    "      S: &same\n$1      C: *same\n",
  );
  expect(() => changed(shared, "yaml", cite)).toThrow("&same");
});

test("the edits for an editor are only what differs", () => {
  const [before, after] = ["one\r\nlevel L1 😀\r\nthree\r\n", "one\r\nlevel L2 😀\r\nthree\r\n"];
  expect(editsBetween(before, after)).toEqual([{ start: 12, end: 13, text: "2" }]);
  expect(applyEdits(before, editsBetween(before, after))).toBe(after);
});
