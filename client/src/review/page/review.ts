// Where the reader is in the review, and what has been asked of the server.
import {
  END,
  type FromPage,
  type Intent,
  type Outcome,
  type Page,
  type Query,
  type Start,
  type View,
} from "../../../../server/src/lsp/review/messages";
import { Attention } from "../attention";
import { announce, clearRefusal, drawNothing, drawOverview, drawPage, showRefusal } from "./screen";

/** What outlives a reload of the window. */
export interface Saved extends Omit<Query, "decided" | "known"> {
  uri?: string;
  /** Half-typed comments, by target. */
  comments: Record<string, string>;
  isDisputing?: boolean;
}

interface Host {
  postMessage(message: FromPage): void;
  getState(): Saved | undefined;
  setState(state: Saved): void;
}

export class Review {
  readonly saved: Saved;
  /** None while the page that was asked for has not come. */
  page: Page | undefined;
  readonly attention = new Attention((callback) =>
    requestAnimationFrame(() => setTimeout(() => callback(performance.now()))),
  );
  /** The claims that are not reviewed, from the present one on. None while that is not known. */
  private waiting: string[] | undefined;
  /** One that has gone out of date is replaced once it is shown, and until then the server refuses a mark for it. */
  private readonly ahead = new Map<string, Page>();
  private readonly sent = new Map<number, { intent: Intent; settle: (outcome: Outcome) => void }>();
  private count = 0;
  /** One question is out at a time. Its answer is outdated if the reader has moved since. */
  private question: { query: Query; isOutdated: boolean; isFollowed: boolean } | undefined;
  /** The reader is to go on from `saved.at` as soon as the server says where to. */
  private isMovingOn = false;

  constructor(
    private readonly host: Host,
    private readonly onPage: (isAnother: boolean) => void,
  ) {
    this.saved = host.getState() ?? { onlyNeedsReview: false, unfolded: {}, comments: {} };
  }

  save(): void {
    this.host.setState(this.saved);
  }

  ask(hasMoved = false): void {
    this.save();
    if (this.question) {
      this.question.isFollowed = true;
      this.question.isOutdated ||= hasMoved;
      return;
    }
    const { at, onlyNeedsReview, unfolded } = this.saved;
    const query = { at, onlyNeedsReview, unfolded, decided: this.decided(), known: [...this.ahead.keys()] };
    this.question = { query, isOutdated: false, isFollowed: false };
    this.host.postMessage({ type: "query", query });
  }

  goTo({ at, onlyNeedsReview }: Start): void {
    if (onlyNeedsReview !== this.saved.onlyNeedsReview) this.ahead.clear();
    const page = this.ahead.get(at ?? "");
    this.waiting = page && this.waiting?.[0] === at ? this.waiting?.slice(1) : undefined;
    Object.assign(this.saved, { at, onlyNeedsReview, isDisputing: false });
    this.isMovingOn = false;
    this.leave();
    if (page) this.show(page);
    this.ask(true);
  }

  /** To the next claim that is not reviewed. */
  moveOn(): void {
    if (this.waiting) this.goTo({ ...this.saved, at: this.waiting[0] ?? END });
    else {
      this.isMovingOn = true;
      this.leave();
      this.ask();
    }
  }

  send(intent: Intent): Promise<Outcome> {
    const id = ++this.count;
    clearRefusal(intent.target);
    this.host.postMessage({ type: "intent", id, intent });
    return new Promise((settle) => this.sent.set(id, { intent, settle }));
  }

  receiveOutcome(id: number, outcome: Outcome): void {
    const { intent, settle } = this.sent.get(id) ?? {};
    this.sent.delete(id);
    if (intent && outcome.kind === "refused") showRefusal(intent.target, outcome.message);
    settle?.(outcome);
    this.ask();
  }

  receiveView(view: View | null): void {
    const { query, isOutdated, isFollowed } = this.question ?? {};
    this.question = undefined;
    if (!view) {
      this.leave();
      this.ahead.clear();
      drawNothing("This file is not an audit that is open here. The view comes back when it is.");
    } else if (query?.onlyNeedsReview === this.saved.onlyNeedsReview) this.take(view, isOutdated === true);
    if ((isFollowed || view?.hasMore) && !this.question) this.ask();
  }

  private decided(): string[] {
    return [...this.sent.values()].flatMap(({ intent }) =>
      intent.type === "confirm" || intent.type === "dispute" ? intent.target : [],
    );
  }

  private take({ overview, page, waiting, ahead }: View, isOutdated: boolean): void {
    for (const each of ahead) this.ahead.set(each.target, each);
    drawOverview(overview, isOutdated ? this.saved.at : page.target);
    if (isOutdated) return;
    const decided = this.decided();
    this.waiting = waiting.filter((target) => !decided.includes(target));
    if (this.isMovingOn) this.moveOn();
    else this.show(page);
  }

  private leave(): void {
    this.page = undefined;
    this.attention.lose();
  }

  private show(page: Page): void {
    const before = this.page;
    const isAnother = before?.target !== page.target;
    this.page = page;
    this.ahead.delete(page.target);
    // The end is no place to stay at while the check may yet find something to review.
    if (this.saved.at !== undefined || page.target !== END) this.saved.at = page.target;
    this.save();
    drawPage(page, isAnother);
    if (isAnother) {
      this.attention.show();
      announce(page.announcement);
    } else if (before?.seen !== page.seen || before?.evidence !== page.evidence) {
      this.attention.show(before?.seen ? "changed" : "anew");
      announce(`Updated. ${page.announcement}`);
    }
    this.onPage(isAnother);
  }
}
