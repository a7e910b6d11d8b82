// One audit in the workspace: its text, what it reads as, and its latest check.
import { setMaxListeners } from "node:events";
import { setTimeout as delay, setImmediate as nextTurn } from "node:timers/promises";
import type { Range } from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import { startCheck } from "../actions/check";
import type { Audit, Format, Span } from "../audit/model";
import type { Problem } from "../audit/problem";
import { wasInterrupted } from "../evidence/check";
import { readAudit } from "../formats/read";
import type { Clone } from "../host/clone";
import { findProblems } from "../rules";
import { reviewOf } from "../rules/review";
import type { Checked } from "../rules/rule";

/** After a change elsewhere, the old verdicts stay up this long rather than flicker away. */
const PATIENCE_MILLISECONDS = 300;
const RETRY_MILLISECONDS = 2000;
const MOST_RETRIES = 3;

export interface Home {
  findClone(audit: Audit, path: string): Promise<Clone>;
  publish(audit: TrackedAudit): void;
}

export class TrackedAudit {
  /** The clone, once it has been found. */
  clone: Clone | undefined;
  /** The check and problems that were last published. */
  shown: { checked: Checked; problems: Problem[] } | undefined;
  /** As it was when evidence first needed review: all that there is to compare with until it is committed. */
  beforeReview: Audit | undefined;
  lastCited: string | undefined;

  private latest: Checked | undefined;
  private isStale = true;
  private finding: { key: string; clone: Promise<Clone> } | undefined;
  private running = new AbortController();
  private retries = 0;
  private isClosed = false;

  constructor(
    private readonly home: Home,
    readonly path: string,
    private readonly format: Format,
    public document: TextDocument,
    /** False for an audit that is known only from the disk. */
    public isOpen: boolean,
  ) {
    this.recheck();
  }

  get uri(): string {
    return this.document.uri;
  }

  /** Of the present text. Its verdicts may still be filling in. */
  get checked(): Checked {
    if (!this.latest || this.isStale) this.latest = this.start();
    return this.latest;
  }

  async settled(stage: "citationsDone" | "leadsDone" | "done"): Promise<Checked> {
    for (;;) {
      const { checked } = this;
      await checked.verdicts[stage];
      if (checked === this.checked) return checked;
    }
  }

  repository(): Promise<Clone> {
    return this.cloneFor(this.checked.audit);
  }

  range({ start, end }: Span): Range {
    return { start: this.document.positionAt(start), end: this.document.positionAt(end) };
  }

  setDocument(document: TextDocument, isOpen: boolean): void {
    this.document = document;
    this.isOpen = isOpen;
    this.recheck();
  }

  /** Changes that arrive together share one check. */
  recheck(findCloneAgain = false): void {
    if (findCloneAgain) this.finding = undefined;
    this.isStale = true;
    setImmediate(() => this.isClosed || this.checked);
  }

  close(): void {
    this.isClosed = true;
    this.running.abort();
  }

  private cloneFor(audit: Audit): Promise<Clone> {
    const key = `${audit.commit?.value} ${audit.repoUrl?.value}`;
    if (this.finding?.key !== key) this.finding = { key, clone: this.home.findClone(audit, this.path) };
    return this.finding.clone;
  }

  private start(): Checked {
    this.isStale = false;
    const text = this.document.getText();
    const unedited = this.latest?.text === text ? this.latest : undefined;
    const reading = unedited ?? readAudit(text, this.format);
    this.running.abort();
    this.running = new AbortController();
    const { signal } = this.running;
    setMaxListeners(0, signal);
    const clone = this.cloneFor(reading.audit).then((found) => {
      if (!signal.aborted) this.clone = found;
      return found;
    });
    const checked = startCheck(reading, clone, signal);
    void this.publishInStages(checked, signal, unedited !== undefined && this.shown?.checked.text === text);
    return checked;
  }

  /** Typing never waits for git or ripgrep: what is known is shown at once, and the rest as it comes. */
  private async publishInStages(checked: Checked, signal: AbortSignal, isPatient: boolean): Promise<void> {
    const { verdicts } = checked;
    const stages = [isPatient ? delay(PATIENCE_MILLISECONDS) : nextTurn(), verdicts.citationsDone, verdicts.done];
    for (const stage of stages) {
      await Promise.race([verdicts.done, stage]);
      if (signal.aborted || this.isClosed) return;
      this.shown = { checked, problems: findProblems(checked) };
      if (!this.beforeReview && reviewOf(checked).entries.length > 0) this.beforeReview = checked.audit;
      this.home.publish(this);
      if (verdicts.settled) break;
    }
    this.retries = wasInterrupted(verdicts) ? this.retries + 1 : 0;
    if (this.retries === 0 || this.retries > MOST_RETRIES) return;
    await delay(RETRY_MILLISECONDS);
    if (!signal.aborted) this.recheck(true);
  }
}

export function documentFromDisk(uri: string, text: string): TextDocument {
  // An editor does not count a BOM as text.
  return TextDocument.create(uri, "", 0, text.replace(/^\uFEFF/, ""));
}
