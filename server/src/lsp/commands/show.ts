// The commands that take the auditor somewhere.

import { basename } from "node:path";
import { MessageType } from "vscode-languageserver";
import type { Evidence, Place, Search } from "../../audit/model";
import { Refusal } from "../../audit/refusal";
import { clip, printPlace, shortSha } from "../../audit/values";
import type { CitationVerdict } from "../../evidence/citations";
import type { Line } from "../../evidence/context/site";
import type { Count } from "../../evidence/hit-count";
import { isSameCode, type Located } from "../../evidence/locate";
import type { Tree } from "../../evidence/repository";
import { hiddenHits } from "../../evidence/search-hidden-hits";
import type { Comparison } from "../../evidence/searches";
import { statusOf } from "../../evidence/status";
import type { Checked } from "../../rules/rule";
import { stateOf } from "../../rules/state";
import { citedRanges } from "../cited-ranges";
import { citedLocations, evidenceAt, pinnedLocation } from "../navigation";
import { ShowDiff, type Target } from "../protocol";
import type { Session } from "../session";
import type { TrackedAudit } from "../tracked-audit";
import { permalinkOf, whyUnchecked } from "../unchecked-citation";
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

/** Two sides of a search. Where its hits at the pin await a person, the later side is the pin, since that is accepted. */
function sidesOf(
  { verdicts }: Checked,
  search: Search,
  working: Tree,
): { earlier?: Tree; later?: Tree; count?: Count; changes?: Comparison; since: string; rest: string } {
  const verdict = verdicts.searches.get(search);
  const { pin } = verdicts;
  const status = statusOf(verdicts, search);
  if (pin && (status.kind === "held" || status.kind === "miscounted")) {
    const { tree: earlier, toPin: changes } = verdict?.hold ?? {};
    const since = shortSha(earlier?.commit ?? "");
    return { earlier, later: pin, count: verdict?.atPin, changes, since, rest: "at the pin" };
  }
  const rest = verdict?.atPin ? "at the pin and now" : "in the working tree";
  return { earlier: pin, later: working, count: verdict?.now, changes: verdict, since: "the pin", rest };
}

export async function showHits(session: Session, target: Target): Promise<void> {
  const { audit, checked, item } = await evidenceFor(session, target);
  if (item.type !== "search") return openEvidence(session, target);
  const { earlier, later, count, changes, since, rest } = sidesOf(checked, item, (await audit.repository()).working);
  const { added = [], removed = [] } = changes ?? {};
  const fresh = new Set(added);
  const others = count?.count ? count.hits.filter((hit) => !fresh.has(hit)) : [];
  const lists = await Promise.all([
    later ? hitChoices(session, audit, later, added, `new since ${since}`) : [],
    later ? hitChoices(session, audit, later, hiddenHits(changes?.hidden), "hidden from the search") : [],
    earlier ? hitChoices(session, audit, earlier, removed, `gone since ${since}`) : [],
    later ? hitChoices(session, audit, later, others, rest) : [],
  ]);
  const title = `${clip(item.command.value)}: ${stateOf(checked, item).words}`;
  if (lists.flat().length > 0) return session.ui.show((await session.ui.pick(title, lists.flat())).location);
  await session.ui.show({ uri: audit.uri, range: audit.range(item.span) });
}

async function explainNoPlace({ ui }: Session, checked: Checked, verdict: CitationVerdict): Promise<void> {
  const why = whyUnchecked(checked, verdict);
  const message = [verdict.fault?.message, why && `${printPlace(verdict.place)} is unchecked: ${why}`]
    .filter(Boolean)
    .join(" ");
  const url = why && permalinkOf(checked, verdict);
  if (url && (await ui.ask(message, ["Open the permalink"], MessageType.Warning))) await ui.browse(url);
  if (!url && message) ui.tell(message, MessageType.Warning);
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
  // Not awaited: a notification may stay open for as long as it likes.
  if (verdict) void explainNoPlace(session, checked, verdict);
}

export async function openPermalink(session: Session, target: Target): Promise<void> {
  const { checked, item } = await evidenceFor(session, target);
  const verdict = item.type === "citation" ? checked.verdicts.citations.get(item) : undefined;
  const url = verdict && permalinkOf(checked, verdict);
  if (!url) throw new Refusal("This evidence has no permalink.");
  await session.ui.browse(url);
}

/** The cited lines; or, where those are the same code, the cause of the review, which may be in another file. */
async function sidesToCompare(
  cited: Place,
  { now, location, path, replacedAt = cited.start, reasons: [cause] }: Omit<Located, "now"> & { now: string },
  earlier: Tree,
): Promise<{ old?: Place; present?: Place }> {
  const at = ({ path, line }: Line): Place => ({ path, start: line, end: line });
  if (!cause || !isSameCode({ now }))
    return { old: cited, present: location ?? (path ? at({ path, line: replacedAt }) : undefined) };
  if (cause.path === location?.path)
    return { old: cause.was?.path === cited.path ? at(cause.was) : cited, present: at(cause) };
  const wasThere = (await earlier.file(cause.path)).kind === "text";
  return { old: wasThere ? at(cause.was?.path === cause.path ? cause.was : cause) : undefined, present: at(cause) };
}

export async function showChanges(session: Session, target: Target): Promise<void> {
  const { audit, checked, item } = await evidenceFor(session, target);
  const verdict = item.type === "citation" ? checked.verdicts.citations.get(item) : undefined;
  if (!verdict?.source) return openEvidence(session, target);
  session.ui.requireRichClient("a diff view");
  const { root } = await audit.repository();
  const { place, source, awaiting } = verdict;
  // Accepting a held citation records lines of the pin, so those are the ones to show, wherever HEAD is.
  const pin = awaiting?.atPin && checked.verdicts.pin;
  const { old, present } = await sidesToCompare(place, awaiting?.atPin ?? verdict, source.tree);
  // The lines are in the address, so that two diffs of one file are two editors, each with its own title.
  const marked = [old?.path === place.path && old !== place ? place : [], old ?? present ?? []]
    .flat()
    .map(({ start, end }) => ({ start, end }));
  const left = old && pinnedLocation(root, source.tree, old, marked);
  const right =
    present &&
    (pin
      ? pinnedLocation(root, pin, present, [{ start: present.start, end: present.end }])
      : session.workspace.uris.locationOf(root, present));
  const laterName = !right ? "deleted" : pin ? `the pin ${shortSha(pin.commit ?? "")}` : "now";
  await session.connection.sendRequest(ShowDiff, {
    title: `${basename(printPlace(old ?? present ?? place))} (${shortSha(source.tree.commit ?? "")} ↔ ${laterName})`,
    left: left?.uri ?? virtualUri(place.path, { draft: 0, marked }),
    right: right?.uri ?? virtualUri(place.path, { draft: 0 }),
    range: right?.range,
    leftRange: left?.range,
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
    .map(({ audit, citation, owner, note }) => ({
      label: owner?.label ?? "Mentioned in prose",
      description: [printPlace(citation.place), note, basename(audit.path)].filter(Boolean).join(" · "),
      detail: owner?.text && clip(owner.text, 140),
      value: { uri: audit.uri, range: audit.range(citation.span) },
    }));
  await session.ui.show(await session.ui.choose("What rests on these lines", choices));
}
