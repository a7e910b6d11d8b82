// The review view's script. It turns keys and clicks into intents, and judges nothing.
import { END, type FromPage, type Intent, type Page, type ToPage } from "../../../../server/src/lsp/review/messages";
import type { Press } from "../attention";
import { actionOf, type KeyAction } from "../keys";
import { Review, type Saved } from "./review";
import {
  announce,
  clearNotice,
  clearRefusal,
  element,
  select,
  selectedCard,
  selectNeighbour,
  showNotice,
  showRefusal,
} from "./screen";

declare function acquireVsCodeApi(): {
  postMessage(message: FromPage): void;
  getState(): Saved | undefined;
  setState(state: Saved): void;
};

type Action = KeyAction | "go" | "sendDispute" | "cancel" | "export";
/** `button` is what was clicked. A key goes by the selected evidence. */
type Handler = (page: Page, button: HTMLElement | undefined) => void;

const ROWS_PER_UNFOLD = 15;
/** These record a person's word, so they count only for what that person has had before them. */
const VERDICTS: Action[] = ["confirm", "sendDispute", "accept", "remove"];
const TOO_EARLY = "Nothing was recorded: the claim had only just appeared or changed. Read it, then try again.";
const REPEATABLE: Action[] = ["next", "previous", "nextEvidence", "previousEvidence", "unfold"];

const host = acquireVsCodeApi();
const comment = element<HTMLTextAreaElement>("comment");
const review = new Review(host, (isAnother) => {
  if (isAnother) drawDispute();
  if (review.page?.target === resolving && review.saved.onlyNeedsReview && !review.page?.needsReview) review.moveOn();
  if (review.page?.target !== resolving) resolving = undefined;
});
/** The claim whose evidence was last accepted or removed. In the queue of a re-audit, it is left once that is all done. */
let resolving: string | undefined;

function drawDispute(): void {
  const { page, saved } = review;
  const hadFocus = element("dispute").contains(document.activeElement);
  element("dispute").hidden = !saved.isDisputing;
  element("actions").hidden = saved.isDisputing === true;
  comment.value = saved.comments[page?.target ?? ""] ?? page?.comment ?? "";
  if (saved.isDisputing) comment.focus();
  else if (hadFocus) element("page").focus();
}

function setDisputing(isDisputing: boolean): void {
  review.saved.isDisputing = isDisputing;
  review.save();
  drawDispute();
}

function controls(action: Action, button: HTMLElement | undefined): DOMStringMap[] {
  const found = button?.closest(".evidence")
    ? [button]
    : selectedCard()?.querySelectorAll<HTMLElement>(`[data-do="${action}"]`);
  return [...(found ?? [])].map(({ dataset }) => dataset);
}

function go(at: string | undefined): void {
  if (at) review.goTo({ ...review.saved, at });
}

function resolve(intent: Intent): void {
  resolving = intent.target;
  void review
    .send(intent)
    .then(({ kind }) => kind === "done" && announce(intent.type === "accept" ? "Accepted." : "Removed."));
}

const HANDLERS: Record<Action, Handler> = {
  confirm({ target, seen, obstacle }) {
    if (obstacle) return announce(obstacle);
    if (!seen) return;
    void review.send({ type: "confirm", target, seen });
    review.moveOn();
  },
  dispute: ({ seen }) => seen && setDisputing(true),
  sendDispute({ target, seen }) {
    if (!seen || !comment.value.trim()) return announce("Say what is wrong first.");
    review.saved.comments[target] = comment.value;
    void review.send({ type: "dispute", target, seen, comment: comment.value }).then(({ kind }) => {
      if (kind === "done") delete review.saved.comments[target];
    });
    setDisputing(false);
    review.moveOn();
  },
  cancel() {
    element("legend").hidden = true;
    clearRefusal();
    setDisputing(false);
  },
  accept({ target }, button) {
    const [{ evidence, choice } = {}, other] = controls("accept", button);
    if (other) showRefusal(target, "The lines may be at several places. Choose one with its button.");
    else if (evidence) resolve({ type: "accept", target, evidence, choice: Number(choice) });
  },
  remove({ target }, button) {
    const [{ evidence } = {}] = controls("remove", button);
    if (evidence) resolve({ type: "remove", target, evidence });
  },
  open({ target }, button) {
    const [{ spot } = {}] = controls("open", button);
    if (spot) void review.send({ type: "open", target, spot, unfolded: review.saved.unfolded });
  },
  unfold(_, button) {
    const { unfolded } = review.saved;
    for (const { fold = "" } of controls("unfold", button))
      unfolded[fold] = (unfolded[fold] ?? 0) * 2 + ROWS_PER_UNFOLD;
    review.ask();
  },
  level: ({ target }) => element("do-level") && review.send({ type: "level", target }),
  unmark: ({ target }) => element("do-unmark") && review.send({ type: "unmark", target }),
  reveal: ({ target }) => element("do-open") && review.send({ type: "reveal", target }),
  export: ({ target }) => review.send({ type: "export", target }),
  go: (_, button) => go(button?.dataset.target),
  next: ({ next }) => go(next),
  previous: ({ previous }) => go(previous),
  nextOpen: () => review.moveOn(),
  filter({ target, needsReview }) {
    const onlyNeedsReview = !review.saved.onlyNeedsReview;
    review.goTo({ onlyNeedsReview, at: target === END || (onlyNeedsReview && !needsReview) ? undefined : target });
  },
  nextEvidence: () => selectNeighbour(1),
  previousEvidence: () => selectNeighbour(-1),
  keys: () => element("legend").toggleAttribute("hidden"),
};

function act(action: Action, press: Press, button?: HTMLElement): void {
  if (press.repeat && !REPEATABLE.includes(action)) return;
  const isVerdict = VERDICTS.includes(action);
  if (isVerdict) clearNotice();
  if (isVerdict && !review.attention.allows(press)) showNotice(TOO_EARLY);
  else if (review.page) HANDLERS[action](review.page, button);
}

function actionInComment({ key, shiftKey, isComposing }: KeyboardEvent): Action | undefined {
  return key === "Enter" && !shiftKey && !isComposing ? "sendDispute" : undefined;
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  // Enter clicks a focused button again and again while it is held.
  if (event.repeat && event.key === "Enter") return event.preventDefault();
  const action =
    event.key === "Escape" && !event.isComposing
      ? "cancel"
      : event.target === comment
        ? actionInComment(event)
        : review.saved.isDisputing
          ? undefined
          : actionOf(event);
  if (!action) return;
  event.preventDefault();
  act(action, event);
});

document.addEventListener("click", (event) => {
  const button = (event.target as Element).closest<HTMLElement>("[data-do]");
  // The second half of a double click would land on the next claim.
  const press = { timeStamp: event.timeStamp, repeat: event.detail > 1 };
  if (button) act(button.dataset.do as Action, press, button);
});

document.addEventListener("focusin", ({ target }) => {
  const card = (target as Element).closest(".evidence");
  if (card) select(card);
});

window.addEventListener("focus", () => {
  if (document.activeElement === document.body) element("page").focus({ preventScroll: true });
});

comment.addEventListener("input", () => {
  review.saved.comments[review.page?.target ?? ""] = comment.value;
  review.save();
});

window.addEventListener("message", ({ data }: MessageEvent<ToPage>) => {
  if (data.type === "view") review.receiveView(data.view);
  else if (data.type === "outcome") review.receiveOutcome(data.id, data.outcome);
  else if (data.type === "changed") review.ask();
  else if (data.type === "start") {
    review.saved.uri = data.uri;
    if (data.start) review.goTo(data.start);
    else review.ask();
  }
});

host.postMessage({ type: "ready" });
