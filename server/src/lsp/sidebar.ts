// The rows of the sidebar, and the line in the status bar. The client only draws them.
import { basename } from "node:path";
import { capRule, criterionRule, parameterIds, parameterRule } from "../../../rubric";
import { bestSteps, capCost } from "../../../rubric/gains";
import { oneDecimal, printExact, printGain, printLevel, twoDecimals } from "../../../rubric/print";
import { type CriterionScore, type MechanismScore, POINT } from "../../../rubric/score";
import { criterionArithmetic, describeStep, gainAfterCaps, levelNeeds, totalArithmetic } from "../actions/explain";
import type { Criterion, Evidence, Span } from "../audit/model";
import { ownersOf } from "../audit/owners";
import { criterionOf, printProgress, printTotal, ratingOf, scoreInputs } from "../audit/score";
import { clip, isBlank, plural } from "../audit/values";
import { statedGain } from "../formats/markdown/print";
import { reviewLabel, reviewOf } from "../rules/review";
import type { Checked } from "../rules/rule";
import { nameOf, type State, stateOf } from "../rules/state";
import type { Summary, Target, TreeNode } from "./protocol";
import type { TrackedAudit } from "./tracked-audit";
import type { Uris } from "./uris";

const BAR_CELLS = 5;
const MOST_STEPS = 5;
const WARNING = "list.warningForeground";

/** Worst first. Each has its own shape, so none is told by colour alone. */
const TONES: Record<State["tone"], { icon: string; colour?: string }> = {
  bad: { icon: "error", colour: "list.errorForeground" },
  stale: { icon: "warning", colour: WARNING },
  unchecked: { icon: "question", colour: WARNING },
  pending: { icon: "ellipsis" },
  moved: { icon: "arrow-right", colour: "editorInfo.foreground" },
  good: { icon: "pass", colour: "testing.iconPassed" },
};

const NO_EVIDENCE = { icon: "circle-slash", colour: WARNING };

type Row = Omit<TreeNode, "range" | "target"> & { target?: Target };

function bar(thousandths: number): string {
  const filled = Math.round((thousandths * BAR_CELLS) / POINT);
  return "▰".repeat(filled) + "▱".repeat(BAR_CELLS - filled);
}

function auditName(audit: TrackedAudit, { audit: model }: Checked): string {
  return isBlank(model.name?.value) ? basename(audit.path) : clip(model.name?.value ?? "");
}

class Sidebar {
  constructor(
    private readonly audit: TrackedAudit,
    private readonly checked: Checked,
  ) {}

  private row(span: Span, row: Row): TreeNode {
    return { ...row, target: { audit: this.audit.uri, ...row.target }, range: this.audit.range(span) };
  }

  private group(id: string, row: Omit<Row, "id" | "children">, children: TreeNode[]): TreeNode[] {
    const range = children[0]?.range;
    return range ? [{ ...row, id, children, range, target: { audit: this.audit.uri } }] : [];
  }

  private worstTone(evidence: Evidence[]): { icon: string; colour?: string } | undefined {
    const tones = evidence.map((item) => stateOf(this.checked, item).tone);
    return Object.entries(TONES).find(([tone]) => tones.includes(tone as State["tone"]))?.[1];
  }

  private evidence(items: Evidence[], inReview = false): TreeNode[] {
    return items.map((item, index) => {
      const { tone, words } = stateOf(this.checked, item);
      const name = nameOf(item);
      const isSearch = item.type === "search";
      return this.row(item.span, {
        id: `${index} ${name}`,
        label: clip(isSearch ? name : basename(name), 50),
        description: words,
        tooltip: [
          clip(isSearch ? `${name} in ${item.scope.value}` : name, 400),
          words,
          item.note && clip(item.note, 400),
        ]
          .filter(Boolean)
          .join("\n"),
        ...TONES[tone],
        context: isSearch ? "search" : "citation",
        command: isSearch ? "showHits" : inReview ? "showChanges" : "openEvidence",
        target: { offset: item.span.start },
      });
    });
  }

  private review(): TreeNode[] {
    const { entries, summary } = reviewOf(this.checked);
    const rows = entries.map((entry) => {
      const { owner, items, points } = entry;
      return this.row(owner?.node.span ?? items[0]?.span ?? this.checked.audit.span, {
        id: owner?.key ?? "mentions",
        label: reviewLabel(entry),
        description: [points > 0 && printExact(points), clip(owner?.text ?? "")].filter(Boolean).join(" · "),
        ...this.worstTone(items),
        context: owner?.rating && "rating",
        target: {
          criterion: owner?.criterion?.id,
          mechanism: owner?.mechanism?.kind,
          parameter: owner?.rating?.parameter,
        },
        children: this.evidence(items, true),
      });
    });
    return this.group(
      "review",
      {
        label: "Needs review",
        description: summary,
        tooltip: summary,
        icon: "eye",
        colour: WARNING,
        expanded: true,
        context: "review",
      },
      rows,
    );
  }

  private caps(): TreeNode[] {
    const rows = this.checked.score.criteria.flatMap((score) => {
      const criterion = criterionOf(this.checked.audit, score.id);
      if (!criterion) return [];
      return score.mechanisms.flatMap((mechanism) =>
        mechanism.caps.flatMap((cap) => {
          const cost = capCost(score, mechanism, cap);
          if (mechanism !== score.counted && cost === 0) return [];
          const declared = criterion[mechanism.kind]?.caps.find(({ id }) => id.value === cap.id);
          const reason = isBlank(declared?.reason) ? capRule(cap.id)?.holdsWhen : declared?.reason;
          const effect = `costs ${printExact(cost)} · max ${twoDecimals(cap.ceiling)}`;
          return this.row(declared?.id.span ?? criterion.span, {
            id: `${score.id} ${mechanism.kind} ${cap.id}`,
            label: cap.criterion ? cap.id : `${cap.id} on ${score.id}${mechanism.kind === "alt" ? " alt" : ""}`,
            description: `${effect} · ${clip(reason ?? "", 120)}`,
            tooltip: `${cap.id}: ${effect}\n${clip(reason ?? "", 600)}`,
            icon: cost > 0 ? "lock" : "unlock",
            context: declared && "cap",
            target: { criterion: score.id, mechanism: mechanism.kind, cap: cap.id },
          });
        }),
      );
    });
    const none = this.row(this.checked.audit.span, {
      id: "caps",
      label: "Active caps",
      description: "none",
      icon: "lock",
    });
    return rows.length > 0
      ? this.group(
          "caps",
          { label: "Active caps", description: String(rows.length), icon: "lock", expanded: true },
          rows,
        )
      : [none];
  }

  private ratings(criterion: Criterion, { kind }: MechanismScore): TreeNode[] {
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
      return this.row(rating?.span ?? criterion.span, {
        id: parameter,
        label: `${parameter} ${printLevel(level)}`,
        description: [...remarks, clip(finding ?? parameterRule(parameter)?.name ?? "", 100)]
          .filter(Boolean)
          .join(" · "),
        tooltip: [
          parameterRule(parameter)?.name,
          level !== undefined && `${printLevel(level)}: ${levelNeeds(criterion.id, parameter, level)}`,
          finding && clip(finding, 600),
        ]
          .filter(Boolean)
          .join("\n"),
        ...(level === undefined ? { icon: "circle-large-outline" } : (this.worstTone(evidence) ?? NO_EVIDENCE)),
        context: "rating",
        target: { criterion: criterion.id, mechanism: kind, parameter },
        children: this.evidence(evidence),
      });
    });
  }

  private mechanisms(criterion: Criterion, score: CriterionScore): TreeNode[] {
    if (criterion.absence) return this.evidence(criterion.absence.evidence);
    if (!criterion.alt) return this.ratings(criterion, score.counted);
    return score.mechanisms.map((each) =>
      this.row(criterion[each.kind]?.span ?? criterion.span, {
        id: each.kind,
        label: each.kind === "alt" ? `Alt: ${clip(criterion.alt?.label ?? "", 40)}` : "Default",
        description: [twoDecimals(each.score), each.cap?.id, each === score.counted && "counted"]
          .filter(Boolean)
          .join(" · "),
        icon: each === score.counted ? "circle-filled" : "circle-outline",
        context: "mechanism",
        target: { criterion: criterion.id, mechanism: each.kind },
        children: this.ratings(criterion, each),
        expanded: each === score.counted,
      }),
    );
  }

  private criterion(score: CriterionScore): TreeNode {
    const { audit } = this.checked;
    const { id, counted, absent } = score;
    const criterion = criterionOf(audit, id);
    const lists = ownersOf(audit).flatMap((owner) =>
      criterion && owner.criterion === criterion ? [owner.node.evidence] : [],
    );
    const unrated = score.mechanisms.flatMap(({ levels }) =>
      parameterIds.filter((parameter) => levels[parameter] === undefined),
    ).length;
    const state = !criterion ? "missing" : absent ? "SA" : unrated > 0 ? `${unrated} unrated` : counted.confidence;
    const worst = this.worstTone(lists.flat());
    const tone = worst === TONES.good && lists.some((list) => list.length === 0) ? NO_EVIDENCE : worst;
    return this.row(criterion?.span ?? audit.span, {
      id,
      label: `${bar(counted.score)} ${twoDecimals(counted.score)} ${id}`,
      description: `${state} · ${criterionRule(id)?.name}`,
      tooltip: [`${id} ${criterionRule(id)?.name}`, ...criterionArithmetic(score)].join("\n"),
      ...(!criterion ? TONES.bad : unrated > 0 || !tone ? { icon: "circle-large-outline" } : tone),
      context: criterion && (absent ? "absent" : criterion.alt ? "criterionWithAlt" : "criterion"),
      target: { criterion: id },
      children: criterion && this.mechanisms(criterion, score),
    });
  }

  private gaps(): TreeNode[] {
    const rows = ownersOf(this.checked.audit)
      .filter(({ type }) => type === "gap")
      .map(({ key, label, text = "", node }) =>
        this.row(node.span, {
          id: key,
          label,
          description: clip(text, 100),
          tooltip: clip(text, 600),
          ...(this.worstTone(node.evidence) ?? NO_EVIDENCE),
          children: this.evidence(node.evidence),
        }),
      );
    return this.group("gaps", { label: "Critical gaps", description: String(rows.length), icon: "flame" }, rows);
  }

  private gains(): TreeNode[] {
    const { audit } = this.checked;
    const steps = bestSteps(scoreInputs(audit))
      .slice(0, MOST_STEPS)
      .map((step) => {
        const { title, needs } = describeStep(step);
        const span = criterionOf(audit, step.criterion)?.span ?? audit.span;
        return this.row(span, {
          id: step.criterion,
          label: `${printGain(step.gain)} ${title}`,
          description: needs,
          tooltip: needs,
          icon: "arrow-up",
        });
      });
    const stated = audit.improvements.map((change, index) =>
      this.row(change.span, {
        id: String(index),
        label: `${change.criterion} ${change.parameter} ${printLevel(change.from)}→${printLevel(change.to)}`,
        description: [gainAfterCaps(audit, change), `${statedGain(change)} before`].filter(Boolean).join(", "),
        tooltip: clip(change.text ?? "", 600),
        icon: "tools",
      }),
    );
    return [
      ...this.group("steps", { label: "Best next steps", icon: "rocket" }, steps),
      ...this.group("improvements", { label: "Stated improvements", icon: "checklist" }, stated),
    ];
  }

  root(): TreeNode {
    const { audit, score } = this.checked;
    const progress = printProgress(score);
    return this.row(audit.span, {
      id: this.audit.path,
      label: `${oneDecimal(score.total)} ${auditName(this.audit, this.checked)}`,
      description: [progress ? `${progress}, provisional` : score.band, basename(this.audit.path)].join(" · "),
      tooltip: totalArithmetic(score),
      icon: "shield",
      context: "audit",
      children: [
        ...this.review(),
        ...this.caps(),
        ...score.criteria.map((each) => this.criterion(each)),
        ...this.gaps(),
        ...this.gains(),
      ],
    });
  }
}

export function sidebarTree(audit: TrackedAudit): TreeNode {
  const { checked, shown } = audit;
  // While the code is checked again, the last verdicts on the same text are better than none.
  return new Sidebar(audit, shown?.checked.text === checked.text ? shown.checked : checked).root();
}

export function summaryOf(audit: TrackedAudit, uris: Uris): Summary | undefined {
  if (!audit.shown) return undefined;
  const { checked, problems } = audit.shown;
  const { score } = checked;
  const review = reviewOf(checked);
  const errors = problems.filter(({ severity }) => severity === "error").length;
  const name = auditName(audit, checked);
  return {
    uri: audit.uri,
    name,
    score: `${oneDecimal(score.total)} ${score.band}`,
    progress: printProgress(score),
    errors,
    toReview: review.entries.length,
    tooltip: [
      `${name}: ${printTotal(score)}`,
      errors > 0 && plural(errors, "error"),
      review.entries.length > 0 && review.summary,
    ]
      .filter(Boolean)
      .join("\n"),
    root: audit.clone && uris.uriOf(audit.clone.root),
  };
}
