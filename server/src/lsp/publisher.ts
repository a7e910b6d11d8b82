// Tells the client what a check found.
import type { Diagnostic } from "vscode-languageserver";
import type { Problem } from "../audit/problem";
import { shortPath } from "./audit-names";
import { fileDiagnostic, toDiagnostic } from "./diagnostics";
import { AuditChanged } from "./protocol";
import type { Session } from "./session";
import { summaryOf } from "./summary";
import type { TrackedAudit } from "./tracked-audit";

/** Lenses shift the text under them, so they wait for a pause in typing. */
const REFRESH_MILLISECONDS = 150;

/** Verdicts change when other files do, so pulling works only for a client that can be told to pull again. */
export function pullsDiagnostics({ client, isRichClient }: Session): boolean {
  return (
    !isRichClient &&
    client.textDocument?.diagnostic !== undefined &&
    client.workspace?.diagnostics?.refreshSupport === true
  );
}

function unreadableDiagnostics({ workspace }: Session, uri: string): Diagnostic[] {
  const message = workspace.unreadableFiles.get(uri);
  return message ? [fileDiagnostic("unreadable", message)] : [];
}

export function diagnosticsOf(session: Session, audit: TrackedAudit, problems: Problem[]): Diagnostic[] {
  return [
    ...unreadableDiagnostics(session, audit.uri),
    ...problems.map((each) => toDiagnostic(session.workspace.uris, audit, each)),
  ];
}

export class Publisher {
  private unreadable = new Map<string, string>();
  /** The short path that the client has for each audit, by URI. */
  private readonly listedAs = new Map<string, string | undefined>();
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly session: Session) {}

  published(audit: TrackedAudit): void {
    const { connection } = this.session;
    const { uri, document, isOpen, shown } = audit;
    if (!pullsDiagnostics(this.session)) {
      const diagnostics = diagnosticsOf(this.session, audit, shown?.problems ?? []);
      void connection.sendDiagnostics({ uri, version: isOpen ? document.version : undefined, diagnostics });
    }
    const isNew = !this.listedAs.has(uri);
    this.summarize(audit);
    if (isNew) this.renameOthers();
    this.refreshSoon();
  }

  removed(uri: string): void {
    const { connection, isRichClient } = this.session;
    void connection.sendDiagnostics({ uri, diagnostics: unreadableDiagnostics(this.session, uri) });
    if (isRichClient) void connection.sendNotification(AuditChanged, { uri });
    this.listedAs.delete(uri);
    // The workspace drops the audit once this returns.
    queueMicrotask(() => this.renameOthers());
    this.refreshSoon();
  }

  unreadableChanged(): void {
    const { connection, workspace } = this.session;
    const [before, now] = [this.unreadable, workspace.unreadableFiles];
    this.unreadable = now;
    for (const uri of new Set([...before.keys(), ...now.keys()])) {
      if (before.get(uri) === now.get(uri)) continue;
      const audit = workspace.audits.find((each) => each.uri === uri);
      if (audit) audit.recheck();
      else void connection.sendDiagnostics({ uri, diagnostics: unreadableDiagnostics(this.session, uri) });
    }
  }

  private summarize(audit: TrackedAudit): void {
    const { connection, workspace, isRichClient } = this.session;
    if (!isRichClient) return;
    const summary = summaryOf(audit, workspace);
    this.listedAs.set(audit.uri, summary?.file);
    void connection.sendNotification(AuditChanged, { uri: audit.uri, summary });
  }

  /** An audit that comes or goes changes how much of their paths the others need. */
  private renameOthers(): void {
    const { audits } = this.session.workspace;
    for (const audit of audits) {
      const listed = this.listedAs.get(audit.uri);
      if (listed && listed !== shortPath(audit, audits)) this.summarize(audit);
    }
  }

  private refreshSoon(): void {
    const { connection, client } = this.session;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      if (client.workspace?.codeLens?.refreshSupport)
        connection.sendRequest("workspace/codeLens/refresh").catch(() => undefined);
      if (pullsDiagnostics(this.session)) connection.sendRequest("workspace/diagnostic/refresh").catch(() => undefined);
    }, REFRESH_MILLISECONDS);
  }
}
