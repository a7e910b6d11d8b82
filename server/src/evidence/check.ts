// Checks all the evidence of an audit.

import { cached } from "../audit/memoize";
import type { Audit, Citation, Search } from "../audit/model";
import { occurrencesOf } from "../audit/owners";
import { messageOf } from "../audit/refusal";
import { pinOf } from "../audit/values";
import { type CitationVerdict, checkCitation } from "./citations";
import { differingFiles } from "./entries";
import { isTree, type Tree, type Unavailable } from "./repository";
import { replaySearch, type SearchContext, type SearchVerdict } from "./searches";

/** Filled in as answers arrive, so that the editor can show what is known without waiting for the rest. */
export interface Verdicts {
  pin?: Tree;
  /** Why something could not be checked. */
  unavailable?: Unavailable;
  /** Where HEAD is not the pin, and differs from it in more than audits. */
  head?: string;
  /** A reference in prose that is no mention gets no verdict. */
  citations: Map<Citation, CitationVerdict>;
  searches: Map<Search, SearchVerdict>;
  settled: boolean;
  /** Neither ever rejects. The citations do not wait for ripgrep. */
  citationsDone: Promise<void>;
  done: Promise<void>;
}

async function onlyAuditsDiffer(pin: Tree, head: Tree, { auditTest }: SearchContext): Promise<boolean> {
  const [old, fresh] = await Promise.all([pin.entries(), head.entries()]);
  const changes = [
    ...differingFiles(old, fresh).map((path) => ({ path, tree: head })),
    ...differingFiles(fresh, old)
      .filter((path) => !fresh.has(path))
      .map((path) => ({ path, tree: pin })),
  ];
  if (!changes.every(({ path }) => auditTest(path))) return false;
  const files = await Promise.all(changes.map(({ path, tree }) => tree.file(path)));
  return files.every((file, index) => file.kind === "text" && auditTest(changes[index]?.path ?? "")?.(file.text));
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
  context: SearchContext,
): Promise<{ citations: Promise<void>[]; others: Promise<void>[] }> {
  const { repository } = context;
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
    const key = `${search.command.value}\0${search.scope.value}`;
    verdicts.searches.set(
      search,
      await cached(replays, key, () => replaySearch(search, pinned, repository.working, context)),
    );
  };
  // ripgrep takes the longest, so it starts first.
  const searches = items.filter((item) => item.type === "search").map(replay);
  const pin = await pinned;
  const check = async (citation: Citation): Promise<void> => {
    const verdict = await checkCitation(citation, { audit, repository, pin }).catch(
      (error: unknown): CitationVerdict => {
        failed(error);
        return { atPin: "unchecked", now: "unchecked", place: citation.place };
      },
    );
    if (verdict) verdicts.citations.set(citation, verdict);
  };
  const compareHead = async (): Promise<void> => {
    verdicts.head = pin && (await headAwayFrom(pin, await head, context).catch(failed));
  };
  const citations = items.filter((item) => item.type === "citation").map(check);
  return { citations, others: [...searches, compareHead()] };
}

export function checkEvidence(audit: Audit, context: Promise<SearchContext>): Verdicts {
  const started = context.then((known) => start(verdicts, audit, known));
  const citationsDone = started.then(async ({ citations }) => {
    await Promise.all(citations);
  });
  const done = started.then(async ({ others }) => {
    await Promise.all([citationsDone, ...others]);
    verdicts.settled = true;
  });
  const verdicts: Verdicts = { citations: new Map(), searches: new Map(), settled: false, citationsDone, done };
  return verdicts;
}

/** Whether a killed process, and not the input, is why something has no answer. */
export function wasInterrupted({ unavailable, searches }: Verdicts): boolean {
  const counts = [...searches.values()].flatMap(({ atPin, now }) => [atPin, now]);
  return (
    unavailable?.reason === "failed" || counts.some((count) => count && count.count === undefined && count.interrupted)
  );
}
