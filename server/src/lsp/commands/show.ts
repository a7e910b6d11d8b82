// The commands that take the auditor somewhere.
import { basename } from "node:path";
import type { Evidence } from "../../audit/model";
import { Refusal } from "../../audit/refusal";
import { clip, printPlace, shortSha } from "../../audit/values";
import type { Checked } from "../../rules/rule";
import { stateOf } from "../../rules/state";
import { citedRanges } from "../cited-ranges";
import { citedLocations, evidenceAt, pinnedLocation } from "../navigation";
import { ShowDiff, type Target } from "../protocol";
import type { Session } from "../session";
import type { TrackedAudit } from "../tracked-audit";
import { linesOf, virtualUri } from "../uris";
import { hitChoices } from "./hits";
import { auditFor, cursorIn } from "./targets";

async function evidenceFor(
  session: Session,
  target: Target,
): Promise<{ audit: TrackedAudit; checked: Checked; item: Evidence }> {
  const audit = await auditFor(session, target);
  const { checked, item } = await evidenceAt(audit, target.offset ?? cursorIn(audit, session, target) ?? -1);
  if (!item) throw new Refusal("Put the cursor on a citation or a search in the audit first.");
  return { audit, checked, item };
}

export async function showHits(session: Session, target: Target): Promise<void> {
  const { audit, checked, item } = await evidenceFor(session, target);
  if (item.type !== "search") return openEvidence(session, target);
  const { added = [], removed = [], atPin, now } = checked.verdicts.searches.get(item) ?? {};
  const { pin } = checked.verdicts;
  const { working } = await audit.repository();
  const fresh = new Set(added);
  const lists = await Promise.all([
    hitChoices(session, audit, working, added, "new since the pin"),
    pin ? hitChoices(session, audit, pin, removed, "gone since the pin") : [],
    now?.count
      ? hitChoices(
          session,
          audit,
          working,
          now.hits.filter((hit) => !fresh.has(hit)),
          atPin ? "at the pin and now" : "in the working tree",
        )
      : [],
  ]);
  const title = `${clip(item.command.value)}: ${stateOf(checked, item).words}`;
  if (lists.flat().length > 0) return session.ui.show((await session.ui.pick(title, lists.flat())).location);
  await session.ui.show({ uri: audit.uri, range: audit.range(item.span) });
}

export async function openEvidence(session: Session, target: Target): Promise<void> {
  const { audit, checked, item } = await evidenceFor(session, target);
  if (item.type === "search") return showHits(session, target);
  const verdict = checked.verdicts.citations.get(item);
  const locations = verdict ? citedLocations(session, audit, verdict) : [];
  const choices = locations.map((location, index) => ({
    label: printPlace(verdict?.candidates?.[index] ?? item.place),
    preview: location,
    value: location,
  }));
  if (choices.length > 0)
    return session.ui.show(await session.ui.choose("The same text stands in several places", choices));
  await session.ui.show({ uri: audit.uri, range: audit.range(item.span) });
  if (verdict?.fault) session.ui.tell(verdict.fault.message);
}

export async function showChanges(session: Session, target: Target): Promise<void> {
  const { audit, checked, item } = await evidenceFor(session, target);
  const verdict = item.type === "citation" ? checked.verdicts.citations.get(item) : undefined;
  if (!verdict?.source) return openEvidence(session, target);
  session.ui.requireRichClient("a diff view");
  const { root } = await audit.repository();
  const { place, source, location, path, replacedAt } = verdict;
  const pinned = pinnedLocation(root, source.tree, place);
  const present =
    location ??
    (path === undefined ? undefined : { path, start: replacedAt ?? place.start, end: replacedAt ?? place.start });
  const right = present && session.workspace.uris.locationOf(root, present);
  await session.connection.sendRequest(ShowDiff, {
    title: `${basename(printPlace(place))} (${shortSha(source.tree.commit ?? "")} ↔ ${right ? "now" : "deleted"})`,
    left: pinned.uri,
    right: right?.uri ?? virtualUri(place.path, { draft: 0 }),
    range: right?.range,
    leftRange: pinned.range,
  });
}

export async function showRatings(session: Session, { uri, range }: Target): Promise<void> {
  const line = range ? linesOf(range).start : 0;
  const covering = (await citedRanges(session.workspace, uri ?? "")).filter(
    ({ place }) => place.start <= line && line <= place.end,
  );
  if (covering.length === 0) throw new Refusal("No rating rests on this line.");
  const choices = covering
    .toSorted((a, b) => b.place.start - a.place.start)
    .map(({ audit, citation, owner }) => ({
      label: owner?.label ?? "Mentioned in prose",
      description: `${printPlace(citation.place)} · ${basename(audit.path)}`,
      detail: owner?.text && clip(owner.text, 140),
      value: { uri: audit.uri, range: audit.range(citation.span) },
    }));
  await session.ui.show(await session.ui.choose("What rests on these lines", choices));
}
