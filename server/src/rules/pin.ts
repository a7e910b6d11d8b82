import { type Problem, problem } from "../audit/problem";
import { pinOf, plural, shortSha } from "../audit/values";
import { hitsDiffer } from "../evidence/searches";
import { describeUnavailable } from "../evidence/wording";
import type { Checked } from "./rule";

export function* checkPin({ audit, verdicts }: Checked): Iterable<Problem> {
  const pin = pinOf(audit);
  if (!pin || !audit.commit) return;
  const { span } = audit.commit;
  const citations = [...verdicts.citations.values()];
  const unchecked = citations.filter((verdict) => verdict.atPin === "unchecked").length;
  if (verdicts.unavailable) {
    yield problem(
      "pin-unavailable",
      span,
      `The evidence could not be checked at the pin: ${describeUnavailable(verdicts.unavailable, pin)}`,
    );
  } else if (unchecked > 0) {
    yield problem(
      "pin-unavailable",
      span,
      `${plural(unchecked, "citation")} could not be checked at the pin: this partial clone lacks the files. Get them with: git fetch --refetch --no-filter origin ${pin}`,
    );
  }

  if (!verdicts.head) return;
  const differing =
    citations.filter(({ now, awaiting }) => !awaiting && (now === "changed" || now === "gone")).length +
    [...verdicts.searches.values()].filter(hitsDiffer).length;
  const isAllCompared =
    verdicts.settled &&
    citations.every(({ now }) => now !== "unchecked") &&
    [...verdicts.searches.values()].every(({ atPin, now }) => atPin?.count !== undefined && now?.count !== undefined);
  const evidence = differing > 0 ? `${plural(differing, "piece")} of evidence changed` : "no evidence changed";
  yield problem(
    "head-differs",
    span,
    `HEAD is at ${shortSha(verdicts.head)}, not at the pin ${shortSha(pin)}${isAllCompared || differing > 0 ? `, and ${evidence}` : ""}. Re-pin to audit the present code.`,
    {
      severity: differing > 0 ? "warning" : "information",
      fixes: [{ title: "Re-pin to HEAD…", action: "repin", at: span }],
    },
  );
}
