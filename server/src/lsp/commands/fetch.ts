import { Refusal } from "../../audit/refusal";
import type { Target } from "../protocol";
import type { Session } from "../session";
import { uncheckedOf } from "../unchecked";
import { auditFor } from "./targets";

/** The user runs it: a fetch reaches the network, and obeys the clone's own configuration. */
export async function copyFetchCommand(session: Session, target: Target): Promise<void> {
  const { ui, isRichClient } = session;
  const audit = await auditFor(session, target);
  const unchecked = uncheckedOf(await audit.settled("citationsDone"));
  if (!unchecked?.fetch) throw new Refusal(unchecked?.detail ?? "This clone has all that the audit needs.");
  if (isRichClient) await ui.copy(unchecked.fetch);
  ui.tell(`${isRichClient ? "Copied. " : ""}Run this in ${(await audit.repository()).root}: ${unchecked.fetch}`);
}
