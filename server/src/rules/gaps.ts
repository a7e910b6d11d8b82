import { criterionRule, owaspRisks } from "../../../rubric";
import type { CriterionScore } from "../../../rubric/score";
import { draftOf } from "../audit/drafts";
import type { Criterion, Evidence, Span } from "../audit/model";
import { type Fix, type Problem, problem } from "../audit/problem";
import { criterionOf, ratingOf } from "../audit/score";
import { clip, isBlank, PLACEHOLDER } from "../audit/values";
import { unknownCriterion } from "./criteria";
import type { Checked } from "./rule";

interface Cause {
  why: string;
  span: Span;
  summary?: string;
  evidence: Evidence[];
}

function criticalCause(criterion: Criterion, { mechanisms: [main], counted }: CriterionScore): Cause | undefined {
  const cap = main?.caps.find(({ critical }) => critical === "always" || (critical === "counted" && main === counted));
  const declared = criterion.default.caps.find((each) => each.id.value === cap?.id);
  const worst = ratingOf(criterion.default, criterionRule(criterion.id)?.criticalAtZero ?? "");
  if (worst?.level === 0)
    return {
      why: `its ${worst.parameter} is at L0`,
      span: worst.span,
      summary: worst.finding,
      evidence: worst.evidence,
    };
  return (
    cap && {
      why: `it has the cap ${cap.id}`,
      span: declared?.id.span ?? criterion.span,
      summary: declared?.reason,
      evidence: [],
    }
  );
}

export function* checkGaps({ audit, score }: Checked): Iterable<Problem> {
  for (const gap of audit.gaps) {
    yield* unknownCriterion(gap.criterion, gap.span);
    if (isBlank(gap.summary))
      yield problem("summary-missing", gap.span, "A critical gap needs a summary: one sentence on what can go wrong.");
    for (const id of gap.owasp.filter(({ value }) => !owaspRisks.some((risk) => risk.id === value))) {
      const usual = criterionRule(gap.criterion?.value ?? "")?.owasp;
      yield problem(
        "owasp-unknown",
        id.span,
        `${clip(id.value, 20)} is not an OWASP id.${usual ? ` This criterion's are ${usual.join(", ")}.` : ""}`,
      );
    }
  }
  for (const each of score.criteria) {
    const criterion = criterionOf(audit, each.id);
    const cause = criterion && !each.absent && criticalCause(criterion, each);
    if (!cause || audit.gaps.some((gap) => gap.criterion?.value === each.id)) continue;
    const add: Fix = {
      title: `Add a critical gap for ${each.id}`,
      change: ({ editor }) =>
        editor.addGap({
          summary: cause.summary || PLACEHOLDER,
          criterion: each.id,
          owasp: criterionRule(each.id)?.owasp.slice(0, 1) ?? [],
          evidence: cause.evidence.map((item) => draftOf(audit, item)),
        }),
    };
    yield problem(
      "critical-gap-missing",
      cause.span,
      `${each.id} belongs among the critical gaps, since ${cause.why}.`,
      { fixes: [add] },
    );
  }
}
