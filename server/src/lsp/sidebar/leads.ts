import { basename } from "node:path";
import { printPlace } from "../../audit/values";
import { groupLeads, type OpenLead } from "../../evidence/leads/status";
import { leadState } from "../../rules/state";
import type { TreeNode } from "../protocol";
import { type Rows, TONES } from "./rows";

/** More leads than this go under a row for each title. */
const MOST_UNGROUPED = 8;

export function leadTone(leads: OpenLead[]): { icon: string; colour?: string } {
  return { ...TONES[leads.some(({ kind }) => kind === "held") ? "bad" : "stale"], icon: "telescope" };
}

function leadRow(rows: Rows, lead: OpenLead, withTitle: boolean): TreeNode {
  const { criterion, title } = lead;
  const name = printPlace(lead.place);
  return rows.row(lead.kind === "held" ? lead.citation.span : criterion.span, {
    id: `${title} ${name}`,
    label: basename(name),
    description: withTitle ? title : name.slice(0, Math.max(0, name.lastIndexOf("/"))),
    tooltip: `${name}\n${title}: ${leadState(lead).words}`,
    ...TONES[leadState(lead).tone],
    context: lead.kind === "held" ? "heldLead" : "lead",
    command: "showLeads",
    target: { criterion: criterion.id, lead: name },
  });
}

export function leadRows(rows: Rows, leads: OpenLead[]): TreeNode[] {
  if (leads.length <= MOST_UNGROUPED) return leads.map((lead) => leadRow(rows, lead, true));
  return groupLeads(leads).flatMap(({ title, leads: alike }) =>
    rows.group(
      title,
      { label: title, description: String(alike.length), ...leadTone(alike) },
      alike.map((lead) => leadRow(rows, lead, false)),
    ),
  );
}
