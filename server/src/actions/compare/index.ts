// What differs between two audits, in either format: two versions of one, or two auditors' views of one agent.
import { claimsOf, type Reviewable, termsClaimed, wordsClaimed } from "../../audit/claims";
import type { Audit, ReviewMark } from "../../audit/model";
import { pinOf, printPlace } from "../../audit/values";
import { baseName } from "../../evidence/entries";
import type { Repository } from "../../evidence/repository";
import { findMentions } from "../../formats/references";
import { type AuditChange, type ClaimPair, paired } from "./change";
import { evidenceChanges, type Versions } from "./evidence";
import { scoringChanges } from "./scoring";

type Difference = Pick<AuditChange, "from" | "to">;

/** Gaps and steps are numbered by their order, so they are known by their words, or else by their criterion. */
export function claimPairs(old: Audit, fresh: Audit): ClaimPair[] {
  const isNumbered = ({ type }: Reviewable): boolean => type === "gap" || type === "step";
  return paired(
    claimsOf(old),
    claimsOf(fresh),
    (a, b) => (isNumbered(a) ? a.type === b.type && a.owner?.text === b.owner?.text : a.target === b.target),
    (a, b) => isNumbered(a) && a.label === b.label,
  );
}

/** A re-pin renumbers the references in prose. */
function withoutLineNumbers(text: string): string {
  return findMentions(text, 0).reduceRight(
    (rest, { span, place }) => rest.slice(0, span.start) + baseName(place.path) + rest.slice(span.end),
    text,
  );
}

function wordChanges({ old, fresh }: ClaimPair, versions: Versions): Difference[] {
  // The entry for a new or lost alt, or for an absence, speaks for its ratings.
  if (!old || !fresh)
    return (old ?? fresh)?.criterion ? [] : [{ from: old?.owner?.text ?? null, to: fresh?.owner?.text ?? null }];
  const [was, now] = [wordsClaimed(old, versions.old), wordsClaimed(fresh, versions.fresh)];
  const terms = fresh.type === "criterion" ? termsClaimed(fresh) : new Map<string, string>();
  const pairs = [
    ...was.map((from, index) => [from, now[index]]),
    ...[...termsClaimed(old)].flatMap(([name, from]) => (from && terms.get(name) ? [[from, terms.get(name)]] : [])),
  ];
  return pairs.flatMap(([from = "", to = ""]) =>
    versions.plain(from) === versions.plain(to) ? [] : { from: from || null, to: to || null },
  );
}

export function printMark(mark: ReviewMark | undefined): string | null {
  return mark ? `${mark.verdict} by ${mark.by} on ${mark.date}${mark.comment ? `: ${mark.comment}` : ""}` : null;
}

/** Under one pin, another fingerprint is another review, even by one person on one day. */
function markChanges({ old, fresh }: ClaimPair, isRepinned: boolean): Difference[] {
  const [from, to] = [printMark(old?.mark), printMark(fresh?.mark)];
  return from === to && (isRepinned || old?.mark?.fingerprint === fresh?.mark?.fingerprint) ? [] : [{ from, to }];
}

function leadChanges({ old, fresh }: ClaimPair, { plain }: Versions): Difference[] {
  const leadsOf = (claim: Reviewable | undefined): { name: string }[] =>
    (claim?.node === claim?.criterion ? (claim?.criterion?.leads ?? []) : []).flatMap(({ title, citations }) =>
      citations.map(({ place }) => ({ name: `${title} at ${printPlace(place)}` })),
    );
  return paired(leadsOf(old), leadsOf(fresh), (a, b) => plain(a.name) === plain(b.name)).flatMap(({ old, fresh }) =>
    old && fresh ? [] : { from: old?.name ?? null, to: fresh?.name ?? null },
  );
}

export async function compareAudits(old: Audit, fresh: Audit, repository: Repository): Promise<AuditChange[]> {
  const isRepinned = pinOf(old) !== pinOf(fresh);
  const versions = { old, fresh, repository, plain: isRepinned ? withoutLineNumbers : (text: string) => text };
  const pairs = claimPairs(old, fresh);
  const perClaim = pairs.map(async (pair): Promise<AuditChange[]> => {
    const target = (pair.fresh ?? pair.old)?.target ?? "";
    const of = (kind: AuditChange["kind"], differences: Difference[]): AuditChange[] =>
      differences.map((each) => ({ target, kind, ...each, effect: 0 }));
    const [olds = [], news = []] = [pair.old, pair.fresh].map((claim) => claim?.owner?.node.evidence);
    return [
      ...of("claim", wordChanges(pair, versions)),
      ...of("evidence", await evidenceChanges(olds, news, versions)),
      ...of("lead", leadChanges(pair, versions)),
      ...of("mark", markChanges(pair, isRepinned)),
    ];
  });
  const targets = pairs.map((pair) => (pair.fresh ?? pair.old)?.target);
  const order = ({ target }: AuditChange): number => targets.indexOf(target.replace(/\.alt$/, ""));
  return [...scoringChanges(old, fresh), ...(await Promise.all(perClaim)).flat()].sort((a, b) => order(a) - order(b));
}
