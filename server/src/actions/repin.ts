// Moves an audit to another commit. Only evidence whose text is unchanged goes along; the rest stays behind, as a
// queue in the file itself, until a person has looked at it.
import { searchDraftOf } from "../audit/drafts";
import type { CitationDraft, Edit, Reading } from "../audit/editor";
import type { Citation, Evidence, Search } from "../audit/model";
import { type Owner, occurrencesOf } from "../audit/owners";
import { Refusal } from "../audit/refusal";
import { clip, pinOf, plural, samePlace, shortSha } from "../audit/values";
import { type CitationVerdict, checkCitation } from "../evidence/citations";
import { resolveMention } from "../evidence/entries";
import { follow, isIntact } from "../evidence/follow";
import type { Entries, Repository, Tree } from "../evidence/repository";
import { hitsDiffer, markForReview, replaySearch, reviewMark } from "../evidence/searches";
import { auditTest } from "../formats/detect";
import { isMentionable } from "../formats/references";
import { applyChanges } from "./change";
import { treeOf } from "./cite";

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
  held: Held[];
  /** What only the auditor can bring up to date. */
  reminder?: string;
}

/** A mention keeps a short name for as long as that still names only its file. */
function writtenPath(citation: Citation, old: string, path: string, entries: Entries): string {
  if (citation.form !== "bare" || citation.kind === "evidence" || citation.place.path === old) return path;
  const short = path.split("/").slice(-citation.place.path.split("/").length).join("/");
  return resolveMention(entries, short) === path ? short : path;
}

class Planner {
  readonly edits: Edit[] = [];
  readonly held: Held[] = [];
  same = 0;
  moved = 0;
  /** What the last bare mention was written as, for a `:9` that follows it. */
  private lastPath: string | undefined;

  constructor(
    private readonly reading: Reading,
    private readonly repository: Repository,
    private readonly pin: Tree,
    private readonly target: Tree,
  ) {}

  /** A reference that named no one file at the pin was never checked, and must not become valid by the move. */
  async newMention({ link, place }: Citation): Promise<CitationVerdict | undefined> {
    if (link || resolveMention(await this.target.entries(), place.path) === undefined) return undefined;
    return { atPin: "unchecked", now: "unchecked", place, faultIsUnconfirmed: true };
  }

  async draft(citation: Citation, verdict: CitationVerdict): Promise<CitationDraft | string> {
    const { source, place } = verdict;
    if (!source || verdict.fault || verdict.linkFault) return verdict.faultIsUnconfirmed ? "unchecked" : "invalid";
    const followed = await follow(source.tree, this.target, place, source.file);
    if (!isIntact(followed) || !followed.location) return followed.now;
    const path = writtenPath(citation, place.path, followed.location.path, await this.target.entries());
    if (citation.kind === "mention" && !citation.link && !isMentionable(path))
      return "moved to a path that prose cannot name";
    if (samePlace(place, followed.location)) this.same++;
    else this.moved++;
    return { type: "citation", place: { ...followed.location, path }, commit: this.target.commit ?? "" };
  }

  citation(
    citation: Citation,
    owner: Owner | undefined,
    verdict: CitationVerdict,
    draft: CitationDraft | string,
  ): void {
    const { editor } = this.reading;
    if (typeof draft !== "string") {
      this.edits.push(...editor.rewriteCitation(citation, { ...draft, continues: this.lastPath === draft.place.path }));
      this.lastPath = draft.place.path;
      return;
    }
    this.lastPath = undefined;
    const commit = verdict.awaiting?.commit ?? this.pin.commit ?? "";
    const awaitsReview = commit !== this.target.commit;
    if (awaitsReview) this.held.push({ item: citation, owner, reason: draft });
    // A link names its commit already.
    if (citation.link) return;
    const inFull = citation.kind === "mention" && awaitsReview && isMentionable(verdict.place.path);
    this.edits.push(
      ...editor.rewriteCitation(citation, {
        type: "citation",
        place: inFull ? verdict.place : citation.place,
        commit,
        awaitsReview,
        asLink: inFull,
      }),
    );
  }

  async search(search: Search, owner: Owner | undefined): Promise<void> {
    const { repository } = this;
    const mark = reviewMark(search);
    const reviewed = mark ? await treeOf(repository, mark.commit).catch(() => undefined) : this.pin;
    const verdict = await replaySearch(search, reviewed, this.target, { repository, auditTest });
    const count = verdict.now?.count;
    const stated = search.hits.value;
    const write = (note: string | undefined): unknown =>
      this.edits.push(...this.reading.editor.rewriteSearch(search, { ...searchDraftOf(search), note }));
    if (count !== stated) {
      this.held.push({
        item: search,
        owner,
        reason: count === undefined ? "cannot be run" : `${plural(count, "hit")}, ${stated} stated`,
      });
    } else if (verdict.atPin?.count === undefined || hitsDiffer(verdict)) {
      // Also where the count has come back to the stated one: nobody has seen these hits.
      const reason =
        verdict.atPin?.count === stated ? "the same count on other lines" : "not reproduced at the old pin";
      this.held.push({ item: search, owner, reason });
      if (!mark) write(markForReview(search.note, this.pin.commit ?? ""));
    } else if (mark) write(mark.noteWithout);
  }
}

export async function planRepin(
  reading: Reading,
  repository: Repository,
  revision: string,
  date: string,
): Promise<Repin> {
  const { audit, editor } = reading;
  const pin = await treeOf(repository, pinOf(audit));
  const commit = await repository.resolve(revision);
  if (!commit) throw new Refusal(`"${clip(revision)}" names no commit in this clone.`);
  // What cannot be read cannot be held back, and would pass as checked at the new pin once it is mended.
  const unread = reading.problems.find(({ severity }) => severity === "error");
  if (unread) throw new Refusal(`A part of the audit cannot be read, so it cannot be re-pinned yet. ${unread.message}`);

  const planner = new Planner(reading, repository, pin, await treeOf(repository, commit));
  const steps = await Promise.all(
    occurrencesOf(audit).map(async ({ item, owner }) => {
      if (item.type === "search") return planner.search(item, owner);
      const verdict = (await checkCitation(item, { audit, repository, pin })) ?? (await planner.newMention(item));
      return verdict && { item, owner, verdict, draft: await planner.draft(item, verdict) };
    }),
  );
  for (const step of steps) if (step) planner.citation(step.item, step.owner, step.verdict, step.draft);

  const { edits, same, moved, held } = planner;
  const header = commit === pin.commit ? [] : editor.setPin(commit, date);
  const { text } = applyChanges(reading, [() => [...header, ...edits]]);
  const version = commit !== pin.commit && audit.version?.value;
  const reminder = version
    ? `The header keeps the version "${clip(version)}". Change it if that is out of date.`
    : undefined;
  return { commit, text, same, moved, held: held.sort((a, b) => a.item.span.start - b.item.span.start), reminder };
}

export function summarizeRepin({ commit, same, moved, held }: Repin): string {
  return `${shortSha(commit)}: ${plural(same, "citation")} unchanged, ${moved} moved, ${plural(held.length, "item")} to review`;
}
