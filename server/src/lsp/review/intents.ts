// Carries out what a person asks for in the review view. Nothing that the page sends is taken on trust.
import * as z from "zod";
import { acceptEverywhere, removeHere } from "../../actions/accept-everywhere";
import type { Request } from "../../actions/action";
import { NameNeeded, removeMark, review } from "../../actions/review";
import type { Evidence, Span } from "../../audit/model";
import { Refusal } from "../../audit/refusal";
import { today } from "../../audit/values";
import { Interruption } from "../../evidence/repository";
import { needsReview, statusOf } from "../../evidence/status";
import { claimCard } from "../../report/claim-card";
import { evidenceId } from "../../report/evidence-card";
import { type Item, itemsOf } from "../../report/items";
import { leadId } from "../../report/lead-card";
import { challengesAbsence } from "../../rules/absence";
import type { Checked } from "../../rules/rule";
import { submit } from "../commands/submit";
import { pinnedLocation } from "../navigation";
import type { Session } from "../session";
import type { TrackedAudit } from "../tracked-audit";
import { Cancelled } from "../ui";
import type { Intent, Outcome } from "./messages";
import { sceneOf } from "./view";

const [target, seen, evidence] = [z.string(), z.string().min(1), z.string()];
const intentSchema: z.ZodType<Intent> = z.discriminatedUnion("type", [
  z.object({ type: z.literal("confirm"), target, seen }),
  z.object({ type: z.literal("dispute"), target, seen, comment: z.string() }),
  z.object({ type: z.literal("accept"), target, evidence, choice: z.int().min(0) }),
  z.object({ type: z.literal("remove"), target, evidence }),
  z.object({ type: z.literal("open"), target, spot: z.string(), unfolded: z.record(z.string(), z.int().min(0)) }),
  z.object({ type: z.enum(["unmark", "level", "reveal", "export"]), target }),
]);

const DONE: Outcome = { kind: "done" };

function hasChanged(): Refusal {
  return new Refusal("That has changed since it was shown, so nothing was done. Read it again.");
}

function itemAt(checked: Checked, at: string): Item {
  const item = itemsOf(checked).find((each) => each.target === at);
  if (!item) throw hasChanged();
  return item;
}

function dueEvidence(checked: Checked, item: Item, id: string): Evidence {
  const found = item.evidence.find((each) => evidenceId(checked, each) === id);
  if (!found || !needsReview(statusOf(checked.verdicts, found))) throw hasChanged();
  return found;
}

/** Only lines that the claim's page shows can be opened. */
async function open(
  { workspace }: Session,
  audit: TrackedAudit,
  intent: Extract<Intent, { type: "open" }>,
): Promise<Outcome> {
  const scene = await sceneOf(audit, intent.unfolded);
  await claimCard(scene, itemAt(scene.checked, intent.target));
  const spot = scene.excerpts.spots.get(intent.spot);
  if (!spot) throw hasChanged();
  const { tree, place } = spot;
  const { root } = scene.repository;
  const { uri } = tree.commit ? pinnedLocation(root, tree, place) : workspace.uris.locationOf(root, place);
  return { kind: "show", uri, lines: { start: place.start, end: place.end } };
}

async function accept(
  session: Session,
  audit: TrackedAudit,
  intent: Extract<Intent, { type: "accept" }>,
): Promise<void> {
  const checked = await audit.settled("done");
  const item = itemAt(checked, intent.target);
  // The command asks whether a structural absence still holds.
  const byCommand = ({ start }: Span): Promise<void> => session.run("accept", { audit: audit.uri, offset: start });
  const lead = item.leads.find((each) => leadId(checked, each) === intent.evidence);
  if (lead?.kind === "held") return byCommand(lead.citation.span);
  const found = dueEvidence(checked, item, intent.evidence);
  if (challengesAbsence(checked, { item: found, owner: item.claim.owner })) return byCommand(found.span);
  await submit(session, audit, "Accept", [acceptEverywhere(checked, found, intent.choice)]);
}

async function carryOut(
  session: Session,
  audit: TrackedAudit,
  intent: Intent,
  by: string | undefined,
): Promise<Outcome> {
  const edit = (label: string, request: Request): Promise<Outcome> =>
    submit(session, audit, label, [request]).then(() => DONE);
  const mark = { target: intent.target, by, date: today() };
  switch (intent.type) {
    case "confirm":
      return edit("Confirm", review({ ...mark, verdict: "confirmed", seen: intent.seen }));
    case "dispute":
      return edit("Dispute", review({ ...mark, verdict: "disputed", seen: intent.seen, comment: intent.comment }));
    case "unmark":
      return edit("Remove the mark", removeMark({ target: intent.target }));
    case "accept":
      return accept(session, audit, intent).then(() => DONE);
    case "remove": {
      const checked = await audit.settled("done");
      return edit(
        "Remove evidence",
        removeHere(checked, dueEvidence(checked, itemAt(checked, intent.target), intent.evidence)),
      );
    }
    case "level": {
      const { criterion, owner } = itemAt(audit.checked, intent.target).claim;
      const rated = {
        criterion: criterion?.id,
        mechanism: owner?.mechanism?.kind,
        parameter: owner?.rating?.parameter,
      };
      return session.run("rate", { audit: audit.uri, ...rated }).then(() => DONE);
    }
    case "export":
      return session.run("export", { audit: audit.uri }).then(() => DONE);
    case "reveal": {
      const line = audit.range(itemAt(audit.checked, intent.target).claim.span).start.line + 1;
      return { kind: "show", uri: audit.uri, lines: { start: line, end: line } };
    }
    case "open":
      return open(session, audit, intent);
  }
}

export async function answerIntent(
  session: Session,
  uri: string,
  given: unknown,
  by: string | undefined,
): Promise<Outcome> {
  const audit = session.workspace.auditAt(uri);
  const { data: intent } = intentSchema.safeParse(given);
  if (!audit) return { kind: "refused", message: "This file is no longer an audit." };
  if (!intent)
    return { kind: "refused", message: "The review view asked for something that it cannot do. Open it again." };
  try {
    return await carryOut(session, audit, intent, by);
  } catch (error) {
    if (error instanceof NameNeeded) return { kind: "name-needed" };
    if (error instanceof Cancelled) return { kind: "cancelled" };
    if (error instanceof Refusal || error instanceof Interruption) return { kind: "refused", message: error.message };
    throw error;
  }
}
