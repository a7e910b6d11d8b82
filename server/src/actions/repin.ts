// Moves an audit to another commit. Only evidence that is unchanged goes along; the rest stays behind, as a queue in
// the file itself, until a person has looked at it.

import { searchDraftOf } from "../audit/drafts";
import type { Change, Edit, Reading, SearchDraft } from "../audit/editor";
import type { Audit, Citation, Evidence, Place, Search } from "../audit/model";
import { type Occurrence, type Owner, occurrencesOf } from "../audit/owners";
import { Refusal } from "../audit/refusal";
import { clip, pinOf, plural, printPlace, shortSha } from "../audit/values";
import { resolveMention } from "../evidence/entries";
import { withHoldMark, withoutHoldMark } from "../evidence/held-search";
import type { OpenLead } from "../evidence/leads/status";
import { type Entries, isTree, type Repository } from "../evidence/repository";
import type { SourceText } from "../evidence/source-text";
import { type EvidenceStatus, isUnchanged, statusOf } from "../evidence/status";
import { isMentionable } from "../formats/references";
import { draftAt } from "../rules/acceptance";
import type { Checked } from "../rules/rule";
import { applyChanges } from "./change";
import { check, searchContext } from "./check";
import { treeOf } from "./commits";
import { withMarksRenewed } from "./renew-marks";
import { planLeads } from "./repin-leads";
import { repinTarget, targetNotices } from "./repin-target";

export interface Held {
  item: Evidence;
  owner?: Owner;
  reason: string;
}

export interface Repin {
  commit: string;
  text: string;
  same: number;
  moved: number;
  reformatted: number;
  /** Each move to another file, once. */
  relocations: string[];
  held: Held[];
  /** The leads that the audit then holds. */
  leads: OpenLead[];
  /** What the auditor should know, or alone can bring up to date. */
  notices: string[];
}

function searchesOf(audit: Audit): Search[] {
  return occurrencesOf(audit).flatMap(({ item }) => (item.type === "search" ? item : []));
}

class Planner {
  readonly held: Held[] = [];
  same = 0;
  moved = 0;
  reformatted = 0;
  readonly relocations = new Set<string>();
  private readonly citationEdits: Edit[] = [];
  /** For each search, in file order, what becomes of it. */
  private readonly searchChanges: ((search: Search) => Partial<SearchDraft>)[] = [];
  /** What the last bare mention was written as, for a `:9` that follows it. */
  private lastPath: string | undefined;

  constructor(
    /** With the target as the present code. */
    private readonly checked: Checked,
    private readonly pin: string,
    private readonly target: string,
    private readonly targetEntries: Entries,
  ) {}

  private resolve(written: string): string | undefined {
    return resolveMention(this.targetEntries, written, this.checked.audit.subpath?.value);
  }

  /** A mention keeps a short name for as long as that still names only its file. */
  private writtenPath(citation: Citation, old: string, path: string): string {
    if (citation.form !== "bare" || citation.kind === "evidence" || citation.place.path === old) return path;
    const short = path.split("/").slice(-citation.place.path.split("/").length).join("/");
    return this.resolve(short) === path ? short : path;
  }

  private carry(citation: Citation, place: Place, file: SourceText | undefined): void {
    const draft = { ...draftAt(citation, place, this.target, file), continues: this.lastPath === place.path };
    this.citationEdits.push(...this.checked.editor.rewriteCitation(citation, draft));
    this.lastPath = place.path;
  }

  private hold({ item, owner }: Occurrence<Citation>, place: Place, commit: string, reason: string): void {
    this.lastPath = undefined;
    const awaitsReview = commit !== this.target;
    if (awaitsReview) this.held.push({ item, owner, reason });
    // A link names its commit already.
    if (item.link) return;
    const inFull = item.kind === "mention" && awaitsReview && isMentionable(place.path);
    const draft = {
      type: "citation",
      place: inFull ? place : item.place,
      commit,
      awaitsReview,
      asLink: inFull,
    } as const;
    this.citationEdits.push(...this.checked.editor.rewriteCitation(item, draft));
  }

  private citation(occurrence: Occurrence<Citation>, status: EvidenceStatus): void {
    const { item } = occurrence;
    const verdict = this.checked.verdicts.citations.get(item);
    if (!verdict) {
      // A reference that named no one file at the pin was never checked, and must not become valid by the move.
      if (!item.link && this.resolve(item.place.path)) this.hold(occurrence, item.place, this.pin, "unchecked");
      return;
    }
    const { place, location, file, now, reasons, fault, linkFault, faultIsUnconfirmed } = verdict;
    const commit = status.kind === "held" ? status.commit : this.pin;
    if (!isUnchanged(status) || !location) {
      this.hold(
        occurrence,
        place,
        commit,
        (fault || linkFault) && !faultIsUnconfirmed ? "invalid" : (reasons[0]?.message ?? now),
      );
      return;
    }
    const path = this.writtenPath(item, place.path, location.path);
    if (item.kind === "mention" && !item.link && !isMentionable(path)) {
      this.hold(occurrence, place, commit, "moved to a path that prose cannot name");
      return;
    }
    this[now === "reformatted" || now === "same" ? now : "moved"]++;
    if (location.path !== place.path) this.relocations.add(`${printPlace(place)} → ${printPlace(location)}`);
    this.carry(item, { ...location, path }, file);
  }

  private whyHeld(search: Search): string {
    const { atPin, now } = this.checked.verdicts.searches.get(search) ?? {};
    const stated = search.hits.value;
    if (now?.count === undefined) return "cannot be run";
    if (now.count !== stated) return `${plural(now.count, "hit")}, ${stated} stated`;
    return atPin?.count === stated ? "the same count on other lines" : "not reproduced at the old pin";
  }

  private search({ item, owner }: Occurrence<Search>, status: EvidenceStatus): void {
    if (isUnchanged(status)) {
      // A formatter may have split or joined the lines that match.
      const hits = this.checked.verdicts.searches.get(item)?.now?.count ?? item.hits.value;
      this.searchChanges.push(({ note }) => ({ hits, note: withoutHoldMark(note) }));
      return;
    }
    this.held.push({ item, owner, reason: this.whyHeld(item) });
    const needsMark = status.kind !== "held" && this.pin !== this.target;
    this.searchChanges.push(({ note }) => (needsMark ? { note: withHoldMark(note, this.pin) } : {}));
  }

  /** A note may hold a mention, so the notes are rewritten after the citations, as they then read. */
  plan(): Change[] {
    for (const { item, owner } of occurrencesOf(this.checked.audit)) {
      const status = statusOf(this.checked.verdicts, item);
      if (item.type === "search") this.search({ item, owner }, status);
      else this.citation({ item, owner }, status);
    }
    const renote: Change = ({ audit, editor }) =>
      searchesOf(audit).flatMap((search, index) => {
        const draft = { ...searchDraftOf(search), ...this.searchChanges[index]?.(search) };
        const isSame = (draft.note ?? "") === (search.note ?? "") && draft.hits === search.hits.value;
        return isSame ? [] : editor.rewriteSearch(search, draft);
      });
    return [() => this.citationEdits, renote];
  }
}

/** With no revision, to the last commit of HEAD that changes more than audits. */
export async function planRepin(
  reading: Reading,
  repository: Repository,
  revision: string | undefined,
  date: string,
): Promise<Repin> {
  const { audit } = reading;
  const pin = pinOf(audit) ?? "";
  const found = pin ? await repository.commit(pin) : undefined;
  // All evidence is unchecked then, and so is held.
  const isLost = found !== undefined && !isTree(found) && found.reason === "no-commit";
  if (!isLost) await treeOf(repository, pin);
  const target = await repinTarget(revision, pin, searchContext(audit, repository));
  // What cannot be read cannot be held back, and would pass as checked at the new pin once it is corrected.
  const unread = reading.problems.find(({ severity }) => severity === "error");
  if (unread) throw new Refusal(`A part of the audit cannot be read, so it cannot be re-pinned yet. ${unread.message}`);

  const commit = target.commit ?? "";
  const isMove = commit !== pin;
  const checked = await check(reading, repository, target);
  // Once the pin has moved, nothing is new any more.
  if (!checked.verdicts.leads && !isLost)
    throw new Refusal(
      `The code could not be searched for new leads, so the audit was not re-pinned. ${checked.verdicts.unavailable?.detail ?? ""}`,
    );
  const { leads, change: holdLeads } = planLeads(checked, commit);
  const planner = new Planner(checked, pin, commit, await target.entries());
  const repinned = applyChanges(reading, [
    ...planner.plan(),
    holdLeads,
    ({ editor }) => (isMove ? editor.setPin(commit, date) : []),
  ]);
  const { text } = await withMarksRenewed(checked, repinned, repository, target);
  const version = isMove && audit.version?.value;
  const lost = `Commit ${shortSha(pin)} is not in this clone, so all evidence is held, and new leads are not looked for. If it can still be fetched, undo this, and run first: git fetch origin ${pin}`;
  const notices = [
    ...(isLost ? [lost] : []),
    ...(await targetNotices(checked, target, repository)),
    ...(version ? [`The header keeps the version "${clip(version)}". Change it if that is out of date.`] : []),
  ];
  const { same, moved, reformatted, relocations, held } = planner;
  return { commit, text, same, moved, reformatted, relocations: [...relocations], held, leads, notices };
}

export function summarizeRepin({ commit, same, moved, reformatted, held, leads }: Repin): string {
  return `${shortSha(commit)}: ${plural(same, "citation")} unchanged, ${moved} moved, ${reformatted > 0 ? `${reformatted} reformatted, ` : ""}${plural(held.length, "item")}${leads.length > 0 ? ` and ${plural(leads.length, "new lead")}` : ""} to review`;
}
