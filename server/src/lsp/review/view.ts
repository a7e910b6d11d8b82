// Answers the review view's question: what is there to see at this claim?
import { basename } from "node:path";
import { setTimeout as delay, setImmediate as nextTurn } from "node:timers/promises";
import { fingerprintOf } from "../../actions/review";
import { printTotal } from "../../audit/score";
import { clip, pinOf } from "../../audit/values";
import { describeUnavailable } from "../../evidence/wording";
import { claimCard } from "../../report/claim-card";
import { Excerpts } from "../../report/excerpts";
import { Highlighter } from "../../report/highlight";
import { claimHtml } from "../../report/html/claim";
import { actionsHtml, endHtml, type Overview, overviewHtml } from "../../report/html/view";
import { type Item, isOpen, itemsOf, queueOf } from "../../report/items";
import type { Scene } from "../../report/scene";
import { findProblems } from "../../rules";
import { obstacleToConfirming, progressOf } from "../../rules/marks";
import type { TrackedAudit } from "../tracked-audit";
import { END, type Page, type Query, type View } from "./messages";

/** A check that ends within this is waited for, so that verdicts do not flicker while the audit is edited. */
const PATIENCE_MILLISECONDS = 1500;
/** The next page is always sent afresh. Later ones are sent once, a few at a time, for a reader who outruns the edits. */
const PAGES_AT_ONCE = 6;
const MOST_PAGES_AHEAD = 60;

export async function sceneOf(audit: TrackedAudit, unfolded: Query["unfolded"]): Promise<Scene> {
  const [highlighter, repository] = await Promise.all([Highlighter.load(), audit.repository()]);
  await Promise.race([audit.settled("done"), delay(PATIENCE_MILLISECONDS, undefined, { ref: false })]);
  const { checked } = audit;
  const problems = findProblems(checked);
  return { medium: "view", checked, problems, repository, excerpts: new Excerpts(highlighter, unfolded) };
}

async function pageOf(scene: Scene, queue: Item[], item: Item, isSettled: boolean): Promise<Page> {
  const { checked } = scene;
  const { target, claim, mark, needsReview } = item;
  const [card, seen] = await Promise.all([
    claimCard(scene, item),
    isSettled ? fingerprintOf(checked, claim) : undefined,
  ]);
  const obstacle = isSettled ? obstacleToConfirming(checked, claim) : "The evidence is still being checked.";
  const index = queue.indexOf(item);
  const state = [card.mark.words, ...(needsReview ? ["Needs review"] : [])];
  return {
    target,
    announcement: [
      `${index + 1} of ${queue.length}`,
      `${card.title} ${card.level ?? ""}`,
      ...state,
      card.text ?? "",
    ].join(". "),
    html: claimHtml(card, "view").source,
    actions: actionsHtml(item, obstacle).source,
    seen,
    evidence: card.evidence.map(({ id }) => id).join(),
    obstacle,
    comment: mark?.mark.verdict === "disputed" ? mark.mark.comment : undefined,
    needsReview,
    previous: queue[index - 1]?.target,
    next: queue[index + 1]?.target ?? END,
  };
}

export async function reviewView(
  audit: TrackedAudit,
  { at, onlyNeedsReview, decided, known, unfolded }: Query,
): Promise<View> {
  const scene = await sceneOf(audit, unfolded);
  const { checked } = scene;
  const { settled, unavailable, pin } = checked.verdicts;
  const items = itemsOf(checked);
  const queue = queueOf(checked, items, onlyNeedsReview, at);
  const isWaiting = (item: Item): boolean => isOpen(item, onlyNeedsReview) && !decided.includes(item.target);
  const current = at === END ? undefined : (queue.find(({ target }) => target === at) ?? queue.find(isWaiting));
  const index = current ? queue.indexOf(current) : -1;
  const waiting = [...queue.slice(index + 1), ...queue.slice(0, Math.max(0, index))].filter(isWaiting);
  const overview: Overview = {
    name: clip(checked.audit.name?.value ?? basename(audit.path)),
    score: printTotal(checked.score),
    progress: progressOf(checked).summary,
    queue,
    at: current?.target,
    toReview: items.filter(({ needsReview }) => needsReview).length,
    onlyNeedsReview,
    unavailable: unavailable && !pin ? describeUnavailable(unavailable, pinOf(checked.audit) ?? "") : undefined,
  };
  const end: Page = {
    target: END,
    announcement: `The end of the review. ${overview.progress}`,
    html: endHtml(overview, waiting.length, settled).source,
    actions: actionsHtml(undefined, undefined).source,
    needsReview: false,
    previous: queue.at(-1)?.target,
  };
  const header = overviewHtml(overview).source;
  const wanted = settled
    ? waiting.slice(0, MOST_PAGES_AHEAD).filter(({ target }, place) => place === 0 || !known.includes(target))
    : [];
  const page = current ? await pageOf(scene, queue, current, settled) : end;
  const ahead: Page[] = [];
  for (const item of wanted.slice(0, PAGES_AT_ONCE)) {
    // Colouring a file takes a while, and typing must not wait for it.
    await nextTurn();
    ahead.push(await pageOf(scene, queue, item, settled));
  }
  return {
    title: `Review: ${basename(audit.path)}`,
    overview: header,
    page,
    waiting: waiting.map(({ target }) => target),
    ahead,
    hasMore: wanted.length > PAGES_AT_ONCE,
  };
}
