// Checks all the evidence of an audit.

import { claimsOf, type Reviewable } from "../audit/claims";
import { cached } from "../audit/memoize";
import type { Audit, Citation, Evidence, Markable, Search } from "../audit/model";
import { occurrencesOf } from "../audit/owners";
import { messageOf } from "../audit/refusal";
import { pinOf } from "../audit/values";
import { onlyAuditsDiffer } from "./audit-only";
import { type CitationVerdict, checkCitation } from "./citations";
import { heldSince } from "./held-search";
import type { SearchContext } from "./hit-count";
import { checkLeads, type LeadVerdicts } from "./leads";
import { isValidConfirmation, judgeMark, type MarkVerdict } from "./marks";
import { filesMeantBy } from "./mentions";
import { isTree, type Tree, type Unavailable } from "./repository";
import { replaySearch, type SearchVerdict } from "./searches";

/** Filled in as answers arrive, so that the editor can show what is known without waiting for the rest. */
export interface Verdicts {
  pin?: Tree;
  /** Why something could not be checked. */
  unavailable?: Unavailable;
  /** Where HEAD is not the pin, and differs from it in more than audits. */
  head?: string;
  /** A reference in prose that is no mention gets no verdict. */
  citations: Map<Citation, CitationVerdict>;
  /** Of those, the ones that read like a mention, each with the files that it could mean: none, or several. */
  unresolved: Map<Citation, string[]>;
  searches: Map<Search, SearchVerdict>;
  /** None for a mark that could not be judged. */
  marks: Map<Reviewable, MarkVerdict>;
  /** Each claim that has a valid confirmation, and its evidence. */
  confirmed: Set<Markable | Evidence>;
  context: Promise<CheckContext>;
  /** Set once the citations have their verdicts, since those say which leads are covered. */
  leads?: LeadVerdicts;
  settled: boolean;
  /** None ever rejects. The citations and leads do not wait for ripgrep. */
  citationsDone: Promise<void>;
  leadsDone: Promise<void>;
  done: Promise<void>;
}

export interface CheckContext extends SearchContext {
  /** The code that the pin is compared with. */
  present: Tree;
}

const headVerdicts = new WeakMap<Tree, Map<string, boolean>>();

async function headAwayFrom(pin: Tree, sha: string | undefined, context: SearchContext): Promise<string | undefined> {
  if (sha === undefined || sha === pin.commit) return undefined;
  const known = cached(headVerdicts, pin, () => new Map<string, boolean>());
  if (!known.has(sha)) {
    const head = await context.repository.commit(sha);
    known.set(sha, isTree(head) && (await onlyAuditsDiffer(pin, head, context)));
  }
  return known.get(sha) ? undefined : sha;
}

async function start(
  verdicts: Verdicts,
  audit: Audit,
  context: CheckContext,
): Promise<{ citations: Promise<void>[]; leads: Promise<void>; others: Promise<void>[] }> {
  const { repository, present } = context;
  const sha = pinOf(audit);
  const failed = (error: unknown): undefined => {
    verdicts.unavailable = { reason: "failed", detail: messageOf(error) };
  };
  const items = occurrencesOf(audit).map(({ item }) => item);
  const pinned = Promise.resolve(sha === undefined ? undefined : repository.commit(sha)).then((result) => {
    if (isTree(result)) verdicts.pin = result;
    else verdicts.unavailable = result;
    return verdicts.pin;
  });
  const head = repository.resolve("HEAD").catch(failed);

  const replays = new Map<string, Promise<SearchVerdict>>();
  const replay = async (search: Search): Promise<void> => {
    const key = `${search.command.value}\0${search.scope.value}\0${heldSince(search)?.concat(String(search.hits.value))}`;
    verdicts.searches.set(search, await cached(replays, key, () => replaySearch(search, pinned, present, context)));
  };
  // ripgrep takes the longest, so it starts first.
  const searches = items.filter((item) => item.type === "search").map(replay);
  const pin = await pinned;
  const check = async (citation: Citation): Promise<void> => {
    const verdict = await checkCitation(citation, { audit, repository, pin, present }).catch(
      (error: unknown): CitationVerdict => {
        failed(error);
        return { atPin: "unchecked", now: "unchecked", place: citation.place, reasons: [] };
      },
    );
    if (verdict) verdicts.citations.set(citation, verdict);
    const files = !verdict && pin && filesMeantBy(citation, await pin.entries());
    if (files) verdicts.unresolved.set(citation, files);
  };
  const compareHead = async (): Promise<void> => {
    verdicts.head = pin && (await headAwayFrom(pin, await head, context).catch(failed));
  };
  const citations = items.filter((item) => item.type === "citation").map(check);
  const findLeads = async (): Promise<void> => {
    await Promise.all(citations);
    verdicts.leads = pin && (await checkLeads(audit, { repository, pin, present }).catch(failed));
  };
  return { citations, leads: findLeads(), others: [...searches, compareHead()] };
}

async function judgeMarks(verdicts: Verdicts, audit: Audit, context: CheckContext): Promise<void> {
  const judge = async (claim: Reviewable): Promise<void> => {
    const verdict = await judgeMark(audit, verdicts, claim, context).catch(() => undefined);
    if (verdict) verdicts.marks.set(claim, verdict);
    if (isValidConfirmation(verdicts, claim))
      for (const each of [claim.node, ...claim.evidence]) verdicts.confirmed.add(each);
  };
  await Promise.all(claimsOf(audit).flatMap((claim) => (claim.mark ? judge(claim) : [])));
}

export function checkEvidence(audit: Audit, context: Promise<CheckContext>): Verdicts {
  const started = context.then((known) => start(verdicts, audit, known));
  const citationsDone = started.then(async ({ citations }) => {
    await Promise.all(citations);
  });
  const leadsDone = started.then(({ leads }) => leads);
  const done = started.then(async ({ others }) => {
    await Promise.all([citationsDone, leadsDone, ...others]);
    await judgeMarks(verdicts, audit, await context);
    verdicts.settled = true;
  });
  const verdicts: Verdicts = {
    citations: new Map(),
    unresolved: new Map(),
    searches: new Map(),
    marks: new Map(),
    confirmed: new Set(),
    context,
    settled: false,
    citationsDone,
    leadsDone,
    done,
  };
  return verdicts;
}

/** Whether a killed process, and not the input, is why something has no answer. */
export function wasInterrupted({ unavailable, searches }: Verdicts): boolean {
  const counts = [...searches.values()].flatMap(({ atPin, now }) => [atPin, now]);
  return (
    unavailable?.reason === "failed" || counts.some((count) => count && count.count === undefined && count.interrupted)
  );
}
