import type { Hover, HoverParams } from "vscode-languageserver";
import { criterionRule, owaspRisks, parameterRule } from "../../../rubric";
import { printLevel, twoDecimals } from "../../../rubric/print";
import { LEVELS } from "../../../rubric/score";
import {
  capMeaning,
  criterionArithmetic,
  gainAfterCaps,
  levelNeeds,
  parameterGuidance,
  totalArithmetic,
} from "../actions/explain";
import { claimsOf } from "../audit/claims";
import type { Citation, Search, Span } from "../audit/model";
import { ownersOf } from "../audit/owners";
import { mechanismsOf, printTotal } from "../audit/score";
import { covers } from "../audit/text";
import { capitalize, clip, printPlace, shortSha } from "../audit/values";
import type { Line } from "../evidence/context/site";
import { statusOf } from "../evidence/status";
import { statedGain } from "../formats/markdown/print";
import { markStateOf } from "../rules/marks";
import { citedDiff, underReview } from "../rules/reasons";
import type { Checked } from "../rules/rule";
import { stateOf } from "../rules/state";
import { codeBlock, plainText } from "./markup";
import { evidenceAt } from "./navigation";
import type { Session } from "./session";
import { citedCommit, permalinkOf, whyUnchecked } from "./unchecked-citation";

const MOST_HITS = 10;

type Explanation = { span: Span; parts: (string | undefined)[] } | undefined;

async function explainCitation(
  checked: Checked,
  citation: Citation,
  workingLines: () => Promise<string[] | undefined>,
  linkTo: (cause: Line) => string | undefined,
): Promise<Explanation> {
  const verdict = checked.verdicts.citations.get(citation);
  if (!verdict) return undefined;
  const { place, source } = verdict;
  const commit = citedCommit(checked, verdict);
  const lines = source ? source.file.slice(place) : await workingLines();
  const url = permalinkOf(checked, verdict);
  const why = whyUnchecked(checked, verdict);
  const isConfirmed = statusOf(checked.verdicts, citation).kind === "confirmed";
  const origin = source ? `at ${shortSha(commit)}` : lines?.length ? "as it is in the working tree" : undefined;
  const located = underReview(checked.verdicts, citation);
  const reasons = (located?.reasons ?? []).map((reason) => {
    const link = linkTo(reason);
    return `- ${plainText(reason.message)}${link ? ` · [Go to the cause](<${link}>)` : ""}`;
  });
  const heading = [
    `**${plainText(printPlace(place))}**`,
    origin,
    reasons.length > 0 && !isConfirmed ? "needs review" : plainText(stateOf(checked, citation).words),
    url && `[Open the permalink](${url})`,
  ];
  const doubt =
    why && plainText(`${source ? "Not compared with the working tree" : "These may not be the cited lines"}: ${why}`);
  const diff = citedDiff(checked.verdicts, citation);
  const code = diff ? codeBlock(diff, "diff") : lines?.length ? codeBlock(lines, place.path) : undefined;
  return { span: citation.span, parts: [heading.filter(Boolean).join(" · "), doubt, reasons.join("\n"), code] };
}

function explainSearch(checked: Checked, search: Search): Explanation {
  const verdict = checked.verdicts.searches.get(search);
  const counted = verdict?.atPin ?? verdict?.now;
  const changes = verdict?.hold?.toPin ?? verdict;
  const added = new Set(changes?.added);
  const hits = [
    ...[...added].map((hit) => ({ hit, sign: "+" })),
    ...(changes?.removed ?? []).map((hit) => ({ hit, sign: "-" })),
    ...(counted?.count ? counted.hits : [])
      .filter((hit) => !added.has(hit) && !changes?.removed.includes(hit))
      .slice(0, MOST_HITS)
      .map((hit) => ({ hit, sign: " " })),
  ];
  const lines = hits
    .slice(0, MOST_HITS)
    .map(({ hit, sign }) => `${sign} ${hit.path}${hit.line ? `:${hit.line}: ${clip(hit.text, 100)}` : ""}`);
  return {
    span: search.span,
    parts: [
      `**Search** · ${plainText(stateOf(checked, search).words)}`,
      lines.length > 0 ? codeBlock(lines, "diff") : undefined,
    ],
  };
}

function explainLevel({ audit }: Checked, offset: number): Explanation {
  const { rating, criterion } =
    ownersOf(audit).find(
      (owner) => owner.rating && (covers(owner.rating.span, offset) || covers(owner.rating.levelSpan, offset)),
    ) ?? {};
  const rule = parameterRule(rating?.parameter ?? "");
  if (!rating || !criterion || !rule) return undefined;
  const ladder = [...LEVELS, ...(rating.level === "SA" ? (["SA"] as const) : [])].map((level) => {
    const line = `${printLevel(level)}: ${levelNeeds(criterion.id, rule.id, level)}`;
    return level === rating.level ? `- **${line}** ←` : `- ${line}`;
  });
  return {
    span: covers(rating.span, offset) ? rating.span : rating.levelSpan,
    parts: [
      `**${rule.name}** · ${rule.question} Each level is worth ${rule.perLevel / 1000}.`,
      ladder.join("\n"),
      parameterGuidance(criterion.id, rule.id),
    ],
  };
}

const MARK_DOUBTS = { unchecked: "It could not be checked.", pending: "It is being checked…" };

/** The review mark of the claim whose heading, level or mark this is. */
function explainMark(checked: Checked, offset: number): Explanation {
  for (const claim of claimsOf(checked.audit)) {
    const span = [claim.span, claim.owner?.rating?.levelSpan, claim.mark?.span].find(
      (each) => each && covers(each, offset),
    );
    const found = span && markStateOf(checked, claim);
    if (!span || !found) continue;
    const { state, mark, changes } = found;
    const signed = plainText(`by ${mark.by} on ${mark.date}`);
    const comment = mark.comment && `> ${plainText(mark.comment)}`;
    if (state === "confirmed" || state === "disputed")
      return { span, parts: [`**${capitalize(state)}** ${signed}`, comment] };
    const doubt = state === "expired" ? `Since then, ${plainText(changes.join("; "))}.` : MARK_DOUBTS[state];
    return { span, parts: [`**Review ${state}** · ${mark.verdict} ${signed}. ${doubt}`, comment] };
  }
  return undefined;
}

function explainWord({ text }: Checked, offset: number): Explanation {
  const start = offset - (/[\w-]*$/.exec(text.slice(Math.max(0, offset - 30), offset))?.[0].length ?? 0);
  const word = /^[\w-]*/.exec(text.slice(start, start + 30))?.[0] ?? "";
  const risk = owaspRisks.find(({ id }) => id === word);
  const meaning = risk ? `${risk.title} (${risk.list})` : capMeaning(word);
  return meaning ? { span: { start, end: start + word.length }, parts: [`**${word}** · ${meaning}`] } : undefined;
}

function explainGain({ audit }: Checked, offset: number): Explanation {
  const change = audit.improvements.find(({ span }) => covers(span, offset));
  return (
    change && {
      span: change.span,
      parts: [
        `${statedGain(change)} before caps, ${gainAfterCaps(audit, change) ?? "from a level that the audit does not have"}`,
      ],
    }
  );
}

function explainScore({ audit, score, figures }: Checked, offset: number): Explanation {
  const mechanism = audit.criteria.find((each) =>
    [each, ...mechanismsOf(each)].some(({ span }) => covers(span, offset)),
  );
  const figure = figures.find(({ span }) => covers(span, offset));
  const span =
    figure?.span ??
    [mechanism?.span, mechanism?.default.span, mechanism?.alt?.span, audit.span].find(
      (each) => each && covers(each, offset),
    );
  if (!span) return undefined;
  const criterion = score.criteria.find(({ id }) => id === (figure?.criterion ?? mechanism?.id));
  if (!criterion) return { span, parts: [`**${printTotal(score)}**`, totalArithmetic(score)] };
  const rule = criterionRule(criterion.id);
  return {
    span,
    parts: [
      `**${criterion.id} ${rule?.name}: ${twoDecimals(criterion.counted.score)}**`,
      ...criterionArithmetic(criterion),
      rule?.guidance,
    ],
  };
}

export async function hover({ workspace }: Session, { textDocument, position }: HoverParams): Promise<Hover | null> {
  const audit = workspace.auditAt(textDocument.uri);
  if (!audit) return null;
  const offset = audit.document.offsetAt(position);
  const { checked, item } = await evidenceAt(audit, offset);
  const workingLines = async (): Promise<string[] | undefined> => {
    const verdict = item?.type === "citation" ? checked.verdicts.citations.get(item) : undefined;
    const file =
      verdict?.faultIsUnconfirmed && !verdict.fault ? await audit.clone?.working.file(verdict.place.path) : undefined;
    return verdict && file?.kind === "text" ? file.slice(verdict.place) : undefined;
  };
  const linkTo = ({ path, line }: Line): string | undefined =>
    audit.clone && `${workspace.uris.locationOf(audit.clone.root, { path, start: line, end: line }).uri}#L${line}`;
  const found =
    (item &&
      (item.type === "search"
        ? explainSearch(checked, item)
        : await explainCitation(checked, item, workingLines, linkTo))) ??
    explainLevel(checked, offset) ??
    explainWord(checked, offset) ??
    explainGain(checked, offset) ??
    explainScore(checked, offset);
  const mark = item ? undefined : explainMark(checked, offset);
  const span = (found ?? mark)?.span;
  const value = [mark, found].flatMap((each) => each?.parts.filter(Boolean) ?? []).join("\n\n");
  return span ? { range: audit.range(span), contents: { kind: "markdown", value } } : null;
}
