// Seeded, so that a failure repeats. FUZZ_SEED and FUZZ_RUNS widen the search.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { applyChanges } from "../../server/src/actions/change";
import { exportAudit } from "../../server/src/actions/export";
import { editsBetween } from "../../server/src/actions/text-edits";
import { applyEdits } from "../../server/src/audit/text";
import { planSearch } from "../../server/src/evidence/search-command";
import { readAudit } from "../../server/src/formats/read";
import { findProblems } from "../../server/src/rules";
import { meaning, SAMPLES, SECOND_DIALECT, unchecked } from "../support/audit";
import { FUZZ } from "../support/random";

const MARKS = [
  ..."[]()`*_|\\<>#:;,.-—→\"'{}&!@ \t\n",
  "\r\n",
  "**",
  "```",
  "- ",
  " — ",
  "(verified)",
  "a.py:1",
  "L2",
  "😀",
];
const noise = fc
  .array(fc.constantFrom(...MARKS, "word", "Evidence: ", "searched ", "B L0:", "Cap: G2", "&#58;", "https://e.com/"), {
    maxLength: 10,
  })
  .map((parts) => parts.join(""));
const splices = fc.array(fc.tuple(fc.nat(), fc.nat(80), noise), { minLength: 1, maxLength: 8 });
const CASES = [...Object.entries(SAMPLES), ["markdown", SECOND_DIALECT]];

function damaged(text, damage) {
  return damage.reduce(
    (each, [at, cut, added]) => each.slice(0, at % each.length) + added + each.slice((at % each.length) + cut),
    text,
  );
}

function* spansIn(value) {
  for (const [key, inner] of Object.entries(value ?? {})) {
    if (/^(span|extent|\w+Span)$/.test(key) && inner) yield inner;
    else if (typeof inner === "object") yield* spansIn(inner);
  }
}

describe.each(CASES)("%s", (format, sample) => {
  test("damaged at random is read, ruled on and exported, with every span in the text", () => {
    fc.assert(
      fc.property(splices, (damage) => {
        const text = damaged(sample, damage);
        const reading = readAudit(text, format);
        const spans = [...spansIn([reading.audit, reading.figures, findProblems(unchecked(reading))])];
        expect(spans.filter(({ start, end }) => !(start >= 0 && start <= end && end <= text.length))).toEqual([]);
        if (reading.audit.criteria.length === 0) return;
        for (const to of ["markdown", "yaml", "svg"]) expect(exportAudit(unchecked(reading), to).text).not.toBe("");
      }),
      FUZZ,
    );
  });

  test("after an edit reads as the intended model", () => {
    // Markdown has no way to keep spaces around a line break, and both formats trim.
    const prose = noise.map((text) => `${text}x`.replace(/[ \t]*\r?\n[ \t]*/g, "\n").trim());
    const path = fc
      .array(fc.constantFrom(..."ab_/ ()[]#*é|`", "__x__"), { maxLength: 8 })
      .map((parts) => `d${parts.join("")}.py`);
    const target = fc.tuple(fc.constantFrom(0, 1, 3, 4, 8), fc.constantFrom("S", "C", "D", "B"));
    fc.assert(
      fc.property(target, fc.nat(4), prose, prose, path, ([index, parameter], level, finding, note, file) => {
        const mechanism = ({ audit }) => audit.criteria[index].default;
        const draft = {
          type: "citation",
          place: { path: file, start: 2, end: 9 },
          commit: meaning(sample, format).pinned_commit,
          note,
        };
        const { text } = applyChanges(readAudit(sample, format), [
          (reading) => reading.editor.setRating(mechanism(reading), parameter, { level, finding }),
          (reading) =>
            reading.editor.addEvidence(
              mechanism(reading).ratings.find((each) => each.parameter === parameter),
              draft,
            ),
        ]);
        const intended = meaning(sample, format);
        const rating = Object.assign(intended.criteria[index].parameters[parameter], { level, finding });
        rating.evidence.push({ file, lines: "2-9", note });
        expect(meaning(text, format).criteria).toEqual(intended.criteria);
      }),
      FUZZ,
    );
  });
});

test("the edits between two texts turn one into the other", () => {
  fc.assert(
    fc.property(splices, (damage) => {
      const after = damaged(SAMPLES.markdown, damage).replaceAll("\r\n", "\n").replaceAll("\r\n", "\n");
      expect(applyEdits(SAMPLES.markdown, editsBetween(SAMPLES.markdown, after))).toBe(after);
    }),
    FUZZ,
  );
});

test("any search command is refused, or gives only safe flags and paths inside the repository", () => {
  const words = [
    "-n",
    "-e",
    "-z",
    "-g",
    "--",
    "--pre",
    "--pre=x",
    "-f",
    "-iL",
    "-efoo",
    "..",
    "/etc",
    "a/../..",
    "src",
    ".",
    "'",
    '"',
    "\\",
    "--constructor",
  ];
  const line = fc
    .array(fc.oneof({ weight: 4, arbitrary: fc.constantFrom(...words) }, noise), { maxLength: 4 })
    .map((parts) => parts.join(" "));
  fc.assert(
    fc.property(line, line, (command, scope) => {
      const plan = planSearch(`rg ${command}`, scope);
      if (typeof plan === "string") return;
      for (const flag of [...plan.matching, ...plan.filtering, ...plan.output])
        expect(flag).toMatch(/^--(?!pre|file=|follow|search-zip)[a-z-]+(=|$)/);
      for (const path of plan.paths) expect(path).not.toMatch(/^\/|(^|\/)\.\.(\/|$)/);
    }),
    { ...FUZZ, numRuns: FUZZ.numRuns * 30 },
  );
});
