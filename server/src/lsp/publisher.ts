// Tells the client what a check found.
import type { Diagnostic } from "vscode-languageserver";
import type { Problem } from "../audit/problem";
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
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly session: Session) {}

  published(audit: TrackedAudit): void {
    const { connection, workspace, isRichClient } = this.session;
    const { uri, document, isOpen, shown } = audit;
    if (!pullsDiagnostics(this.session)) {
      const diagnostics = diagnosticsOf(this.session, audit, shown?.problems ?? []);
      void connection.sendDiagnostics({ uri, version: isOpen ? document.version : undefined, diagnostics });
    }
    if (isRichClient)
      void connection.sendNotification(AuditChanged, { uri, summary: summaryOf(audit, workspace.uris) });
    this.refreshSoon();
  }

  removed(uri: string): void {
    const { connection, isRichClient } = this.session;
    void connection.sendDiagnostics({ uri, diagnostics: unreadableDiagnostics(this.session, uri) });
    if (isRichClient) void connection.sendNotification(AuditChanged, { uri });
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
