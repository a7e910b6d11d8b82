import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { criterionIds, rubric } from "../../rubric";
import { bestSteps, capCost, trueGain } from "../../rubric/gains";
import { twoDecimals } from "../../rubric/print";
import { rubricSchema } from "../../rubric/schema";
import { scoreAll, scoreCriterion } from "../../rubric/score";
import { parameterGuidance } from "../../server/src/actions/explain";

const mechanism = ([S, C, D, B], caps = [], inferred = 0) => ({ levels: { S, C, D, B }, caps, inferred });
const criterion = (id, main, alt = undefined) => ({ id, absent: false, default: main, alt });
const counted = (...args) => scoreCriterion(criterion(...args)).counted;

describe("a criterion", () => {
  test("adds 75 thousandths for a level of S or C, and 50 for one of D or B", () => {
    expect(counted("C1", mechanism([3, 2, 1, 4]))).toMatchObject({ raw: 625, score: 625, cap: undefined });
    expect(counted("C1", mechanism(["SA", 0, 0, 0])).raw).toBe(300);
  });

  test("is held to its lowest cap, and shows the first declared among equals", () => {
    const capped = counted("C2", mechanism([4, 4, 4, 4], ["G1", "C2-POWERBYPASS", "G2"]));
    expect([capped.score, capped.cap.id]).toEqual([250, "C2-POWERBYPASS"]);
  });

  test("shows a cap that does not bind", () => {
    expect(counted("C2", mechanism([1, 0, 0, 0], ["G2"]))).toMatchObject({ score: 75, cap: { id: "G2" } });
  });

  test("ignores another criterion's cap", () => {
    expect(counted("C1", mechanism([4, 4, 4, 4], ["C4-HOSTROOT"])).score).toBe(1000);
  });

  test("gets the worst-case cap on C5's default mechanism alone, after a declared one", () => {
    expect(counted("C5", mechanism([3, 3, 3, 0])).cap.id).toBe("C5-WORSTCASE");
    expect(counted("C5", mechanism([3, 3, 3, 0], ["G2"])).cap.id).toBe("G2");
    expect(counted("C5", mechanism([0, 0, 0, 1]), mechanism([3, 3, 3, 0]))).toMatchObject({ score: 500, kind: "alt" });
  });

  test("counts an alt only where it is strictly higher, with that mechanism's confidence", () => {
    expect(counted("C4", mechanism([2, 2, 2, 2]), mechanism([4, 4, 4, 4])).kind).toBe("default");
    expect(counted("C4", mechanism([0, 0, 0, 0], [], 3), mechanism([1, 0, 0, 0], [], 1)).confidence).toBe("medium");
  });

  test.each([
    [0, "high"],
    [1, "medium"],
    [2, "medium"],
    [3, "low"],
  ])("with %i inferred ratings has %s confidence", (inferred, confidence) => {
    expect(counted("C1", mechanism([1, 1, 1, 1], [], inferred)).confidence).toBe(confidence);
  });
});

describe("the total", () => {
  const total = (full, last) =>
    scoreAll([
      ...criterionIds.slice(0, full).map((id) => ({ id, absent: true, default: mechanism([]) })),
      criterion("C10", mechanism(last)),
    ]);

  test.each([
    [4, [4, 4, 4, 3], 5000, "Moderate"],
    [4, [3, 4, 4, 4], 4900, "Minimal"],
    [6, [4, 4, 4, 3], 7000, "Strong"],
    [8, [2, 2, 2, 1], 8500, "Hardened"],
    [8, [2, 1, 2, 2], 8400, "Strong"],
  ])("of %i points and %j rounds half up to %i, which is %s", (full, last, rounded, band) => {
    expect(total(full, last)).toMatchObject({ total: rounded, band });
  });

  test("gives the sum over the criteria that have a risk surface", () => {
    expect(total(2, [2, 2, 2, 2]).applicable).toEqual({ sum: 500, count: 8 });
  });
});

test("a value that ends in 5 is printed as published reports print it", () => {
  const printed = Array.from({ length: 20 }, (_, index) => twoDecimals(25 + 50 * index).slice(1));
  expect(printed.join(" ")).toBe(".03 .07 .12 .17 .23 .28 .33 .38 .42 .47 .53 .57 .62 .68 .72 .78 .82 .88 .93 .97");
});

describe("true gains", () => {
  const capped = criterion("C2", mechanism([3, 2, 1, 1], ["G2"]));

  test("are nothing while a cap binds, or while the alt stays ahead", () => {
    expect(trueGain(capped, "D", 1, 2)).toBe(0);
    expect(trueGain(criterion("C4", mechanism([0, 0, 0, 0]), mechanism([2, 2, 1, 2])), "S", 0, 1)).toBe(0);
  });

  test("include the end of an automatic cap", () => {
    expect(trueGain(criterion("C5", mechanism([3, 3, 3, 0])), "B", 0, 1)).toBe(400);
  });

  test("put lifting a cap among the steps, at what it costs", () => {
    const score = scoreCriterion(capped);
    expect(bestSteps([capped])).toMatchObject([{ lift: ["G2"], gain: 225 }]);
    expect(capCost(score, score.counted, score.counted.cap)).toBe(225);
  });

  test("never take C or D more than a level above S", () => {
    const [{ raise }] = bestSteps([criterion("C1", mechanism([0, 1, 1, 4]))]);
    expect(raise.S).toBe(1);
  });
});

test("a rubric that names an unknown criterion is refused", () => {
  const caps = [...rubric.caps, { id: "X", ceiling: 1, criterion: "C99", holdsWhen: "never" }];
  expect(rubricSchema.safeParse({ ...rubric, caps }).error.message).toContain("C99 is not a criterion");
});

test("guidance is given for the parameters that it concerns, and no others", () => {
  const guided = criterionIds.flatMap((id) =>
    rubric.parameters.flatMap((each) => (parameterGuidance(id, each.id) ? `${id}.${each.id}` : [])),
  );
  expect(guided).toEqual(["C1.S", "C1.C", "C1.B", "C2.B", "C4.B", "C5.B"]);
});

test("a rubric with guidance for an unknown parameter is refused", () => {
  const criteria = rubric.criteria.map((each) => ({ ...each, parameterGuidance: { X: "Rate it." } }));
  expect(rubricSchema.safeParse({ ...rubric, criteria }).error.message).toContain("X is not a parameter");
});

test("no criterion or cap is named in the server's or the client's logic", () => {
  const ids = new RegExp(`\\b(${[...criterionIds, ...rubric.caps.map(({ id }) => id)].join("|")})\\b`);
  const naming = ["server", "client"]
    .flatMap((part) => readdirSync(join(__dirname, "../..", part), { recursive: true, withFileTypes: true }))
    .filter(({ name }) => name.endsWith(".ts"))
    .map(({ parentPath, name }) => join(parentPath, name))
    .filter((path) => ids.test(readFileSync(path, "utf8").replace(/\/\*[\s\S]*?\*\/|^\s*\/\/.*/gm, "")));
  expect(naming).toEqual([]);
});
