// One audit's review view: passes the page's questions and intents to the server, and saves the marks.
import { ConfigurationTarget, Range, Uri, type WebviewPanel, window, workspace } from "vscode";
import { GetReview, SendIntent } from "../../../server/src/lsp/protocol";
import type { FromPage, Intent, Outcome, Query, Start, ToPage } from "../../../server/src/lsp/review/messages";
import type { Audits } from "../audits";
import { showInItsGroup } from "../editor-groups";
import type { Server } from "../server";
import { shell } from "./shell";

const EDITS: Intent["type"][] = ["confirm", "dispute", "unmark", "accept", "remove", "level"];

export class ReviewPanel {
  private isReady = false;
  /** Edits are made one after another, in the order of the keys. */
  private edits: Promise<unknown> = Promise.resolve();
  private waitingEdits = 0;
  /** The audit's version after the last edit from here, if it has no other unsaved changes. */
  private ownVersion: number | undefined;
  private isDisposed = false;

  constructor(
    readonly panel: WebviewPanel,
    private readonly uri: string,
    private readonly server: Server,
    private readonly audits: Audits,
    home: Uri,
    private start?: Start,
  ) {
    const { webview } = panel;
    const dist = Uri.joinPath(home, "dist");
    webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [dist] };
    webview.onDidReceiveMessage((message: FromPage) => this.receive(message));
    webview.html = shell(webview.asWebviewUri(Uri.joinPath(dist, "review.js")).toString());
    panel.onDidChangeViewState(() => this.changed());
    panel.onDidDispose(() => {
      this.isDisposed = true;
    });
  }

  goTo(start: Start): void {
    this.panel.reveal();
    if (this.isReady) this.post({ type: "start", uri: this.uri, start });
    else this.start = start;
  }

  changed(): void {
    if (this.isReady && this.panel.visible) this.post({ type: "changed" });
  }

  private post(message: ToPage): void {
    if (!this.isDisposed) void this.panel.webview.postMessage(message);
  }

  private async receive(message: FromPage): Promise<void> {
    if (message.type === "query") return this.answer(message.query);
    if (message.type === "intent") {
      const { id, intent } = message;
      const outcome = await (EDITS.includes(intent.type) ? this.edit(intent) : this.send(intent)).catch(
        (error: Error): Outcome => ({ kind: "refused", message: error.message }),
      );
      return this.post({ type: "outcome", id, outcome });
    }
    this.isReady = true;
    this.post({ type: "start", uri: this.uri, start: this.start });
    this.start = undefined;
  }

  private async answer(query: Query): Promise<void> {
    const view = await this.server
      .client()
      .then((client) => client.sendRequest(GetReview, { uri: this.uri, query }))
      .catch(() => null);
    if (view && !this.isDisposed) this.panel.title = view.title;
    this.post({ type: "view", view });
  }

  /** A mark is saved at once, unless that would also save something that the user has typed. */
  private edit(intent: Intent): Promise<Outcome> {
    this.waitingEdits++;
    const made = this.edits.then(async () => {
      this.waitingEdits--;
      const document = await workspace.openTextDocument(Uri.parse(this.uri));
      const isOwn = !document.isDirty || document.version === this.ownVersion;
      const outcome = await this.send(intent);
      this.ownVersion = isOwn ? document.version : undefined;
      if (isOwn && document.isDirty && this.waitingEdits === 0) await document.save();
      return outcome;
    });
    this.edits = made.catch(() => undefined);
    return made;
  }

  private async send(intent: Intent): Promise<Outcome> {
    const settings = workspace.getConfiguration("auditlens");
    const by = settings.get<string>("reviewer")?.trim() || undefined;
    const outcome = await (await this.server.client()).sendRequest(SendIntent, { uri: this.uri, intent, by });
    if (outcome.kind === "show") await this.showBeside(outcome);
    if (outcome.kind !== "name-needed") return outcome;
    const prompt = "Your name, as the audit's review marks will give it. It is kept in the setting auditlens.reviewer.";
    const name = (await window.showInputBox({ title: "Who is reviewing?", prompt, ignoreFocusOut: true }))?.trim();
    if (!name) return { kind: "refused", message: "A mark names its reviewer, so nothing was marked." };
    await settings.update("reviewer", name, ConfigurationTarget.Global);
    return this.send(intent);
  }

  /** The keys stay with the view, where one that is pressed by habit cannot edit the code. */
  private async showBeside({ uri, lines }: Extract<Outcome, { kind: "show" }>): Promise<void> {
    const selection = new Range(lines.start - 1, 0, lines.end - 1, Number.MAX_SAFE_INTEGER);
    await showInItsGroup(this.audits, Uri.parse(uri), { selection, preserveFocus: true }, this.panel.viewColumn);
  }
}
