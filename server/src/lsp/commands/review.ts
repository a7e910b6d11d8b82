// Reading new leads, and accepting what a re-pin holds.
import { parameterIds } from "../../../../rubric";
import { accept } from "../../actions/accept";
import type { Request } from "../../actions/action";
import { markPresent } from "../../actions/mechanisms";
import { type Owner, targetOf } from "../../audit/owners";
import { Refusal } from "../../audit/refusal";
import { covers } from "../../audit/text";
import { clip, plural, printPlace } from "../../audit/values";
import { leadsToReview, type OpenLead, presentPlaceOfLead } from "../../evidence/leads/status";
import { absencesOf, challengesAbsence } from "../../rules/absence";
import type { Checked } from "../../rules/rule";
import { nameOf } from "../../rules/state";
import { evidenceAt, pinnedLocation } from "../navigation";
import type { Target } from "../protocol";
import type { Session } from "../session";
import type { TrackedAudit } from "../tracked-audit";
import { askRating } from "./ask-rating";
import { submit } from "./submit";
import { auditFor } from "./targets";

/** One lead by its name; or those at an offset in the audit, which is on a link, a title or a criterion's heading. */
function leadsAt(checked: Checked, { criterion: id, lead: name, offset = -1 }: Target): OpenLead[] {
  return leadsToReview(checked).filter((lead) => {
    const { criterion, place } = lead;
    if (name) return criterion.id === id && printPlace(place) === name;
    if (lead.kind === "new") return covers(criterion.span, offset);
    const group = criterion.leads.find(({ citations }) => citations.includes(lead.citation));
    return covers(lead.citation.span, offset) || (group !== undefined && covers(group.span, offset));
  });
}

export async function showLeads(session: Session, target: Target): Promise<void> {
  const audit = await auditFor(session, target);
  const checked = await audit.settled("leadsDone");
  const { root } = await audit.repository();
  const { pin } = checked.verdicts;
  const choices = leadsAt(checked, target).map((lead) => {
    const place = presentPlaceOfLead(lead);
    const location =
      !place && pin && session.isRichClient
        ? pinnedLocation(root, pin, lead.place)
        : session.workspace.uris.locationOf(root, place ?? lead.place);
    return { label: printPlace(place ?? lead.place), group: lead.title, preview: location, value: location };
  });
  if (choices.length === 0) throw new Refusal("No lead here needs review any more.");
  // Leads of two kinds may share a line.
  await session.ui.show(await session.ui.choose("New leads", target.lead ? choices.slice(0, 1) : choices));
}

async function rateAnew(session: Session, audit: TrackedAudit, criterion: string): Promise<void> {
  await submit(session, audit, "Remove structural absence", [markPresent({ target: criterion })]);
  for (const parameter of parameterIds) {
    const target = targetOf(criterion, "default", parameter);
    const requests = await askRating(session, audit, target, { otherwise: "leave the rest for later" });
    if (requests.length === 0) return;
    await submit(session, audit, "Rate", requests);
  }
}

/** Nothing is accepted until each absence is confirmed or has a level in its place. */
async function acceptUnder(
  session: Session,
  audit: TrackedAudit,
  absences: Owner[],
  what: string,
  accepting: Request[],
): Promise<void> {
  const ratings: Request[] = [];
  for (const { label, type, target, text } of absences) {
    const choices = [
      { label: "No: the surface exists", detail: "Rate it now.", icon: "edit", value: false },
      { label: "Yes: it is still absent", detail: `Accept ${what}, and keep SA.`, icon: "check", value: true },
    ];
    const footer = { heading: "the audit says", text: text && clip(text, 400) };
    if (await session.ui.pick(`Does ${label} still hold, given ${what}?`, choices, { footer })) continue;
    if (type === "absence") return rateAnew(session, audit, target);
    const requests = await askRating(session, audit, target, { otherwise: "accept nothing" });
    if (requests.length === 0) return;
    ratings.push(...requests);
  }
  await submit(session, audit, "Accept", [...accepting, ...ratings]);
}

export async function acceptCommand(session: Session, target: Target): Promise<void> {
  const audit = await auditFor(session, target);
  const { checked, item, owner } = await evidenceAt(audit, target.offset ?? -1);
  if (item) {
    const absences = owner && challengesAbsence(checked, { item, owner }) ? [owner] : [];
    const request = accept({ target: owner?.target, evidence: nameOf(item), absenceHolds: true });
    return acceptUnder(session, audit, absences, "these hits", [request]);
  }
  const leads = leadsAt(checked, target).filter(({ kind }) => kind === "held");
  const { criterion } = leads[0] ?? {};
  if (!criterion) throw new Refusal("Nothing here awaits review. A new lead can be accepted after a re-pin.");
  const request = accept({
    target: criterion.id,
    leads: leads.map(({ place }) => printPlace(place)),
    absenceHolds: true,
  });
  await acceptUnder(session, audit, absencesOf(checked.audit, criterion), plural(leads.length, "new lead"), [request]);
}
