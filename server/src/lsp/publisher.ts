// Tells the client what a check found.
import { toDiagnostic } from "./diagnostics";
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

export class Publisher {
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly session: Session) {}

  published(audit: TrackedAudit): void {
    const { connection, workspace, isRichClient } = this.session;
    const { uri, document, isOpen, shown } = audit;
    if (!pullsDiagnostics(this.session)) {
      const diagnostics = shown?.problems.map((each) => toDiagnostic(workspace.uris, audit, each)) ?? [];
      void connection.sendDiagnostics({ uri, version: isOpen ? document.version : undefined, diagnostics });
    }
    if (isRichClient)
      void connection.sendNotification(AuditChanged, { uri, summary: summaryOf(audit, workspace.uris) });
    this.refreshSoon();
  }

  removed(uri: string): void {
    const { connection, isRichClient } = this.session;
    void connection.sendDiagnostics({ uri, diagnostics: [] });
    if (isRichClient) void connection.sendNotification(AuditChanged, { uri });
    this.refreshSoon();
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
