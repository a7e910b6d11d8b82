// The server's side of the review view.
import { targetOf } from "../../audit/owners";
import { criterionOf } from "../../audit/score";
import { auditFor, withCursor } from "../commands/targets";
import { GetReview, SendIntent, ShowReview, type Target } from "../protocol";
import type { Session } from "../session";
import { answerIntent } from "./intents";
import { reviewView } from "./view";

export async function reviewCommand(session: Session, given: Target): Promise<void> {
  session.ui.requireRichClient("the review view");
  const audit = await auditFor(session, given);
  const { claim, criterion, mechanism, parameter, onlyNeedsReview = false } = withCursor(session, audit, given);
  const isAbsent = criterionOf(audit.checked.audit, criterion)?.absence !== undefined;
  const rated = criterion && parameter ? targetOf(criterion, mechanism, parameter) : undefined;
  const at = claim ?? (isAbsent ? criterion : rated);
  await session.connection.sendRequest(ShowReview, { uri: audit.uri, at, onlyNeedsReview });
}

export function answerReviewView(session: Session): void {
  const { connection, workspace } = session;
  connection.onRequest(GetReview, async ({ uri, query }) => {
    await workspace.ready();
    const audit = workspace.auditAt(uri);
    return audit ? reviewView(audit, query) : null;
  });
  connection.onRequest(SendIntent, ({ uri, intent, by }) => answerIntent(session, uri, intent, by));
}
