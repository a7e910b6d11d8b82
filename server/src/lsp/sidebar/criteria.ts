import { criterionRule, parameterIds, parameterRule, rubric } from "../../../../rubric";
import { printLevel, twoDecimals } from "../../../../rubric/print";
import { bandOfCriterion, type CriterionScore, type MechanismScore } from "../../../../rubric/score";
import { criterionArithmetic, levelNeeds } from "../../actions/explain";
import type { Criterion } from "../../audit/model";
import { ownersOf } from "../../audit/owners";
import { criterionOf, ratingOf } from "../../audit/score";
import { clip, isBlank } from "../../audit/values";
import type { TreeNode } from "../protocol";
import { countMarks, markOf } from "./marks";
import { isTrouble, type Look, type Rows, TONES, UNRATED, worst } from "./rows";

/** From the best band to the worst. */
const BAND_COLOURS = ["charts.green", "charts.green", "charts.yellow", "charts.red"];

/** A criterion with nothing wrong shows how it scores, which a tick would hide. */
function scoreLook(score: CriterionScore): Look {
  const band = rubric.bands.findIndex(({ name }) => name === bandOfCriterion(score));
  return { icon: "dashboard", colour: score.absent ? "descriptionForeground" : BAND_COLOURS[band] };
}

function ratingRows(rows: Rows, criterion: Criterion, { kind }: MechanismScore): TreeNode[] {
  return parameterIds.map((parameter) => {
    const rating = ratingOf(criterion[kind], parameter);
    const level = rating?.level;
    const evidence = rating?.evidence ?? [];
    const mark = markOf(rows, rating);
    const remarks = [
      mark?.word,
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
        mark?.tooltip,
      ]
        .filter(Boolean)
        .join("\n"),
      ...(level === undefined ? UNRATED : rows.claimLook(evidence, mark?.look)),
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
  const owners = ownersOf(audit).filter((owner) => criterion && owner.criterion === criterion);
  const unrated = score.mechanisms.flatMap(({ levels }) =>
    parameterIds.filter((parameter) => levels[parameter] === undefined),
  ).length;
  const own = markOf(rows, criterion);
  const marks = owners.filter(({ rating }) => rating).map(({ node }) => markOf(rows, node));
  const tones = owners.map(({ node }) => rows.worstTone(node.evidence));
  const unsupported = tones.filter((each) => !each).length;
  const tone = worst([...tones, ...[own, ...marks].map((mark) => mark?.look)]);
  const remarks = [
    !criterion ? "missing" : absent ? "SA" : unrated > 0 && `${unrated} unrated`,
    tones.includes(TONES.unchecked) && "unchecked",
    own?.word,
    ...countMarks(marks),
    unrated === 0 && unsupported > 0 && `${unsupported} without evidence`,
    counted.confidence !== rubric.confidence.at(-1)?.name && `${counted.confidence} confidence`,
  ];
  const rule = criterionRule(id);
  return rows.row(criterion?.span ?? audit.span, {
    id,
    label: `${id} ${rule?.shortName} ${twoDecimals(counted.score)}`,
    description: remarks.filter(Boolean).join(" · "),
    tooltip: [`${id} ${rule?.name}`, ...criterionArithmetic(score), countMarks(marks).join(", "), own?.tooltip]
      .filter(Boolean)
      .join("\n"),
    ...(!criterion ? TONES.bad : unrated > 0 ? UNRATED : isTrouble(tone) ? tone : scoreLook(score)),
    context: criterion && (absent ? "absent" : criterion.alt ? "criterionWithAlt" : "criterion"),
    command: absent ? "review" : undefined,
    target: { criterion: id },
    children: criterion && mechanismRows(rows, criterion, score),
  });
}
