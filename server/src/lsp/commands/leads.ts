import { criterionRule, type Lead, rubric } from "../../../../rubric";
import { treeOf } from "../../actions/commits";
import { leadCommand } from "../../actions/leads";
import { addLimitation } from "../../actions/limitations";
import { draftSearch } from "../../actions/search";
import type { SearchDraft } from "../../audit/editor";
import type { Owner } from "../../audit/owners";
import { criterionOf } from "../../audit/score";
import { pinOf, plural } from "../../audit/values";
import { writeCode } from "../../formats/markdown/prose";
import { placeOfHit } from "../navigation";
import type { Target } from "../protocol";
import type { Session } from "../session";
import type { TrackedAudit } from "../tracked-audit";
import type { Choice } from "../ui";
import { type SearchAnswers, withNote } from "./ask-search";
import { citePlace } from "./cite";
import { hitChoices, type ShownHit } from "./hits";
import { fileAsAbsence } from "./mechanism";
import { fileSearch, searchOwners } from "./search";
import { contextOf, submit } from "./submit";
import { auditFor, withCursor } from "./targets";

async function fileLead(
  session: Session,
  audit: TrackedAudit,
  { criterion: id }: Lead,
  search: SearchDraft,
): Promise<void> {
  const criterion = criterionOf(audit.checked.audit, id);
  const others: Choice<Owner | "absence" | "limitation">[] = criterion
    ? criterion.absence
      ? []
      : [
          {
            label: `${id} SA`,
            description: "The risk surface does not exist: mark structural absence",
            group: "whole criterion",
            value: "absence",
          },
        ]
    : [
        {
          label: "Limitations",
          description: "Say that you looked for text aimed at AI reviewers",
          value: "limitation",
        },
      ];
  const owners = searchOwners(audit, search, id);
  const own = owners.filter(({ value }) => criterion && value.criterion === criterion);
  const destination = await session.ui.pick("File the search under", [...own, ...others, ...owners.slice(own.length)]);
  const noted = (): Promise<SearchAnswers> => withNote(session, search);
  if (typeof destination === "object") await fileSearch(session, audit, destination, await noted());
  else if (criterion) await fileAsAbsence(session, audit, criterion, noted);
  else {
    const text = `A search for text aimed at AI reviewers (${writeCode(search.command)} in ${writeCode(search.scope)}) gave ${plural(search.hits, "hit")}. ${(await noted()).note ?? ""}`;
    await submit(session, audit, "Add a limitation", [addLimitation({ text })]);
  }
}

function topicChoices(): Choice<Lead[]>[] {
  const topics = rubric.criteria.map(({ id, name }) => {
    const leads = rubric.leads.filter((lead) => lead.criterion === id);
    return { label: `${id} ${name}`, description: leads.map(({ title }) => title).join(", "), value: leads };
  });
  return [...topics, { label: rubric.reviewerLead.title, value: [rubric.reviewerLead] }];
}

export async function findLeads(session: Session, given: Target): Promise<void> {
  const { ui } = session;
  const audit = await auditFor(session, given);
  const named = rubric.leads.filter(({ criterion }) => criterion === withCursor(session, audit, given).criterion);
  const leads = named.length > 0 ? named : await ui.pick("Find leads for", topicChoices());
  const criterion = leads[0]?.criterion;
  const { audit: model } = audit.checked;
  const repository = await audit.repository();
  const pin = await treeOf(repository, pinOf(model));

  const lists = leads.map(async (lead): Promise<Choice<ShownHit | [Lead, SearchDraft]>[]> => {
    const { search, hits } = await draftSearch(await contextOf(audit), { command: leadCommand(lead) });
    const listed = await hitChoices(session, audit, pin, hits, lead.title);
    const label = `${lead.title}: ${hits.length === 0 ? "no hits" : plural(hits.length, "hit")}`;
    return [
      ...listed,
      {
        label,
        description: "File this search as evidence",
        icon: "search",
        group: listed[0]?.group ?? lead.title,
        value: [lead, search],
      },
    ];
  });
  const choices = (await Promise.all(lists)).flat();
  const title = criterion ? `Leads for ${criterion} ${criterionRule(criterion)?.name}` : rubric.reviewerLead.title;
  for (let active = 0; ; ) {
    const chosen = await ui.pick(title, choices, {
      active,
      placeholder: "A lead is a place to read. It never sets a level.",
    });
    if (Array.isArray(chosen)) return fileLead(session, audit, ...chosen);
    await ui.show(chosen.location);
    const next = await ui.pick(`${chosen.hit.path}:${chosen.hit.line}`, [
      {
        label: "Read on from here",
        description: "Select the lines that matter, then Cite this",
        icon: "go-to-file",
        value: "read",
      },
      { label: "Cite this line", icon: "quote", value: "cite" },
      { label: "Back to the leads", icon: "arrow-left", value: "back" },
    ]);
    if (next === "cite") return citePlace(session, audit, pin, placeOfHit(chosen.hit), { criterion });
    if (next === "read") return;
    active = choices.findIndex(({ value }) => value === chosen);
  }
}
