// The parts of an audit that a person can confirm or dispute.
import { printLevel } from "../../../rubric/print";
import { memoize } from "./memoize";
import type { Audit, Citation, Criterion, Evidence, Markable, ReviewMark, Span } from "./model";
import { type Owner, ownersOf } from "./owners";
import { mechanismsOf } from "./score";
import { covers } from "./text";

/** The target of the mentions that lie in no other claim, such as those of the headline. */
export const PROSE = "prose";

export interface Reviewable {
  target: string;
  label: string;
  type: Owner["type"] | "criterion" | "prose";
  /** Where a problem with the whole is shown. */
  span: Span;
  /** What its mark is written under. */
  node: Markable;
  owner?: Owner;
  criterion?: Criterion;
  /** Its own, then the references in its prose. A criterion has none of its ratings' evidence. */
  evidence: Evidence[];
  mark?: ReviewMark;
}

function mentionsIn(mentions: Citation[], extent: Span | undefined): Citation[] {
  return extent ? mentions.filter(({ span }) => covers(extent, span.start)) : [];
}

function ownerClaim(owner: Owner, { mentions }: Audit): Reviewable {
  const { target, label, type, node, criterion } = owner;
  const evidence = [...node.evidence, ...mentionsIn(mentions, node.extent)];
  return { target, label, type, span: node.span, node, owner, criterion, evidence, mark: node.review };
}

/** A structural absence is its criterion's one claim. */
function criterionClaim(criterion: Criterion, audit: Audit, ratings: Reviewable[]): Reviewable {
  const { id, span, absence, extent, review } = criterion;
  const owner = ownersOf(audit).find(({ node }) => node === absence);
  const mentions = mentionsIn(audit.mentions, extent).filter((each) =>
    ratings.every(({ evidence }) => !evidence.includes(each)),
  );
  return {
    target: id,
    label: owner?.label ?? id,
    type: owner?.type ?? "criterion",
    span,
    node: criterion,
    owner,
    criterion,
    evidence: [...(absence?.evidence ?? []), ...mentions],
    mark: review,
  };
}

function proseClaim(audit: Audit, others: Reviewable[]): Reviewable {
  const claimed = new Set(others.flatMap(({ evidence }) => evidence));
  const evidence = audit.mentions.filter((each) => !claimed.has(each));
  const span = evidence[0]?.span ?? audit.span;
  return { target: PROSE, label: "Mentions in prose", type: PROSE, span, node: audit, evidence, mark: audit.review };
}

/** Each criterion before its ratings, then the gaps, the steps and the rest of the prose. */
export const claimsOf = memoize((audit: Audit): Reviewable[] => {
  const owned = ownersOf(audit).flatMap((owner) => (owner.type === "absence" ? [] : ownerClaim(owner, audit)));
  const claims = [
    ...audit.criteria.flatMap((criterion) => {
      const ratings = owned.filter((each) => each.criterion === criterion);
      return [criterionClaim(criterion, audit, ratings), ...ratings];
    }),
    ...owned.filter(({ criterion }) => !criterion),
  ];
  return [...claims, proseClaim(audit, claims)];
});

/** One for a rating, all of a criterion's, and none for a gap or a step. */
export function levelsClaimed({ owner, criterion }: Reviewable): string {
  if (owner?.rating) return printLevel(owner.rating.level);
  if (!criterion) return "";
  if (criterion.absence) return printLevel("SA");
  return mechanismsOf(criterion)
    .flatMap(({ ratings }) => ratings.map(({ level }) => printLevel(level)))
    .join("");
}

const oneLine = (text = ""): string => text.replace(/\s+/g, " ").trim();

function textsOf({ type, node, owner, criterion }: Reviewable, audit: Audit): (string | undefined)[] {
  const { rating } = owner ?? {};
  if (rating) return [rating.finding, rating.status?.value, rating.gap];
  if (criterion) return [criterion.summary, criterion.notes];
  if (type === PROSE) {
    const { configuration, headline, ruleOfTwo } = audit;
    return [
      configuration?.value,
      headline?.value,
      ruleOfTwo?.untrustedInput,
      ruleOfTwo?.sensitiveData,
      ruleOfTwo?.stateChange,
    ];
  }
  const gap = audit.gaps.find((each) => each === node);
  const step = audit.safeSetup?.steps.find((each) => each === node);
  return [
    owner?.text,
    (gap ?? step)?.criterion?.value,
    step?.how,
    step?.givesYou,
    gap?.owasp.map(({ value }) => value).join(", "),
  ];
}

/** Its own words, in a form that is the same in a report and in a scorecard. */
export function wordsClaimed(claim: Reviewable, audit: Audit): string[] {
  return textsOf(claim, audit).map(oneLine);
}

/** The words of the parts that come and go: a criterion's caps, and the label that says what an alt's ratings speak of. */
export function termsClaimed({ node, owner, criterion }: Reviewable): Map<string, string> {
  const isWhole = node === criterion;
  const alt = isWhole || owner?.mechanism?.kind === "alt" ? criterion?.alt : undefined;
  const caps = (isWhole ? mechanismsOf(criterion) : []).flatMap(({ kind, caps }) =>
    caps.map(({ id, reason }) => [`${kind} ${id.value}`, oneLine(reason)] as const),
  );
  const terms = [...caps, ...(alt ? [["alt", oneLine(alt.label)] as const] : [])];
  return new Map(terms.sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** The sentence that it is known by. */
export function claimText({ owner, criterion }: Reviewable): string | undefined {
  return owner ? owner.text : criterion?.summary;
}
