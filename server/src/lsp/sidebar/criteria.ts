import { criterionRule, parameterIds, parameterRule } from "../../../../rubric";
import { printLevel, twoDecimals } from "../../../../rubric/print";
import { type CriterionScore, type MechanismScore, POINT } from "../../../../rubric/score";
import { criterionArithmetic, levelNeeds } from "../../actions/explain";
import type { Criterion } from "../../audit/model";
import { ownersOf } from "../../audit/owners";
import { criterionOf, ratingOf } from "../../audit/score";
import { clip, isBlank } from "../../audit/values";
import type { TreeNode } from "../protocol";
import { NO_EVIDENCE, type Rows, TONES } from "./rows";

const BAR_CELLS = 5;

function bar(thousandths: number): string {
  const filled = Math.round((thousandths * BAR_CELLS) / POINT);
  return "▰".repeat(filled) + "▱".repeat(BAR_CELLS - filled);
}

function ratingRows(rows: Rows, criterion: Criterion, { kind }: MechanismScore): TreeNode[] {
  return parameterIds.map((parameter) => {
    const rating = ratingOf(criterion[kind], parameter);
    const level = rating?.level;
    const evidence = rating?.evidence ?? [];
    const remarks = [
      level === undefined && "unrated",
      rating?.status?.value === "inferred" && "inferred",
      level !== undefined && evidence.length === 0 && "no evidence",
    ];
    const finding = isBlank(rating?.finding) ? undefined : rating?.finding;
    return rows.row(rating?.span ?? criterion.span, {
      id: parameter,
      label: `${parameter} ${printLevel(level)}`,
      description: [...remarks, clip(finding ?? parameterRule(parameter)?.name ?? "", 100)].filter(Boolean).join(" · "),
      tooltip: [
        parameterRule(parameter)?.name,
        level !== undefined && `${printLevel(level)}: ${levelNeeds(criterion.id, parameter, level)}`,
        finding && clip(finding, 600),
      ]
        .filter(Boolean)
        .join("\n"),
      ...(level === undefined ? { icon: "circle-large-outline" } : (rows.worstTone(evidence) ?? NO_EVIDENCE)),
      context: "rating",
      // A rating with no level is still to be written, which is done in the audit.
      command: level === undefined ? undefined : "review",
      target: { criterion: criterion.id, mechanism: kind, parameter },
      children: rows.evidence(evidence),
    });
  });
}

function mechanismRows(rows: Rows, criterion: Criterion, score: CriterionScore): TreeNode[] {
  if (criterion.absence) return rows.evidence(criterion.absence.evidence);
  if (!criterion.alt) return ratingRows(rows, criterion, score.counted);
  return score.mechanisms.map((each) =>
    rows.row(criterion[each.kind]?.span ?? criterion.span, {
      id: each.kind,
      label: each.kind === "alt" ? `Alt: ${clip(criterion.alt?.label ?? "", 40)}` : "Default",
      description: [twoDecimals(each.score), each.cap?.id, each === score.counted && "counted"]
        .filter(Boolean)
        .join(" · "),
      icon: each === score.counted ? "circle-filled" : "circle-outline",
      context: "mechanism",
      target: { criterion: criterion.id, mechanism: each.kind },
      children: ratingRows(rows, criterion, each),
      expanded: each === score.counted,
    }),
  );
}

export function criterionRow(rows: Rows, score: CriterionScore): TreeNode {
  const { audit } = rows.checked;
  const { id, counted, absent } = score;
  const criterion = criterionOf(audit, id);
  const lists = ownersOf(audit).flatMap((owner) =>
    criterion && owner.criterion === criterion ? [owner.node.evidence] : [],
  );
  const unrated = score.mechanisms.flatMap(({ levels }) =>
    parameterIds.filter((parameter) => levels[parameter] === undefined),
  ).length;
  const state = !criterion ? "missing" : absent ? "SA" : unrated > 0 ? `${unrated} unrated` : counted.confidence;
  const worst = rows.worstTone(lists.flat());
  const tone = worst === TONES.good && lists.some((list) => list.length === 0) ? NO_EVIDENCE : worst;
  return rows.row(criterion?.span ?? audit.span, {
    id,
    label: `${bar(counted.score)} ${twoDecimals(counted.score)} ${id}`,
    description: `${state} · ${criterionRule(id)?.name}`,
    tooltip: [`${id} ${criterionRule(id)?.name}`, ...criterionArithmetic(score)].join("\n"),
    ...(!criterion ? TONES.bad : unrated > 0 || !tone ? { icon: "circle-large-outline" } : tone),
    context: criterion && (absent ? "absent" : criterion.alt ? "criterionWithAlt" : "criterion"),
    command: absent ? "review" : undefined,
    target: { criterion: id },
    children: criterion && mechanismRows(rows, criterion, score),
  });
}
