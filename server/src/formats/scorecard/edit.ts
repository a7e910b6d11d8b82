import { isMap, isScalar } from "yaml";
import type {
  CitationDraft,
  Edit,
  Editor,
  EvidenceDraft,
  GapDraft,
  LeadsDraft,
  MarkDraft,
  RatingDraft,
  SearchDraft,
} from "../../audit/editor";
import type {
  Audit,
  Cap,
  Citation,
  Criterion,
  Evidence,
  LevelChange,
  Markable,
  Mechanism,
  Search,
  Supported,
} from "../../audit/model";
import { linkerOf } from "../../audit/owners";
import { Refusal } from "../../audit/refusal";
import { ratingOf } from "../../audit/score";
import { replace } from "../../audit/text";
import { isBlank, printLines } from "../../audit/values";
import { reprintMention } from "../references";
import type { Cursor } from "./cursor";
import { evidenceData, leadsData, levelChangeData, ratingData, unratedParameters } from "./data";
import { markData } from "./marks";
import type { Data } from "./print";
import { Splicer } from "./splice";

export class ScorecardEditor implements Editor {
  private readonly splicer: Splicer;

  constructor(
    private readonly root: Cursor,
    private readonly places: Map<object, Cursor>,
    private readonly audit: Audit,
  ) {
    this.splicer = new Splicer(root.source.text, audit.format === "json");
  }

  private at(part: object): Cursor {
    const at = part === this.audit ? this.root : this.places.get(part);
    const broken = this.root.source.problems.find((each) => each.code === "syntax-error");
    if (!at || broken)
      throw new Refusal(`The scorecard cannot be edited while it has a syntax error. ${broken?.message ?? ""}`);
    return at;
  }

  /** A change made through an anchor would also change the other places that use it. */
  private unshared(at: Cursor): Cursor {
    if (at.sharedBy === undefined) return at;
    throw new Refusal(
      `This part is shared with another through the anchor &${at.sharedBy}. Write it out in full, then try again.`,
    );
  }

  /** Sets each key whose value differs. `undefined` leaves a key alone, and `null` removes it. */
  private update(at: Cursor, values: Record<string, Data>): Edit[] {
    return Object.entries(values).flatMap(([key, value]) => {
      const field = at.get(key);
      if (value === undefined || (isScalar(field.node) && field.text()?.value === String(value))) return [];
      if (value === null && !at.has(key)) return [];
      // An alias of a whole item wants the same change. One of a single value, or a merge, may not.
      const isInherited = isMap(at.node) && at.has(key) && !at.node.items.some((pair) => pair === field.pair);
      if (field.written?.anchor || (isInherited && value === null)) this.unshared(field);
      if (at.node && at.source.merged.has(at.node)) this.unshared(at);
      return value === null ? this.splicer.remove(field) : this.splicer.set(at, key, value);
    });
  }

  private append(at: Cursor, key: string, value: Data): Edit[] {
    this.unshared(at.get(key));
    return this.splicer.append(at, key, value);
  }

  setPin(commit: string, date: string): Edit[] {
    return this.update(this.at(this.audit), { pinned_commit: commit, scored_date: date });
  }

  addEvidence(owner: Supported, draft: EvidenceDraft): Edit[] {
    const isAbsence = this.audit.criteria.some((criterion) => criterion.absence === owner);
    return this.append(this.at(owner), isAbsence ? "absence_evidence" : "evidence", evidenceData(draft));
  }

  removeEvidence(_: Supported, item: Evidence): Edit[] {
    return this.removeItem(this.at(item));
  }

  private removeItem(at: Cursor): Edit[] {
    this.unshared(at.written === at.node ? at : (at.parent ?? at));
    return this.splicer.remove(at);
  }

  rewriteCitation(citation: Citation, draft: CitationDraft): Edit[] {
    const scalar = this.root.source.scalars.get(citation);
    if (scalar) {
      const text = reprintMention(this.root.source.text, citation, draft, linkerOf(this.audit));
      return [replace(citation.span, text)];
    }
    const { place } = draft;
    const moved = place.start !== citation.place.start || place.end !== citation.place.end;
    return this.update(this.at(citation), {
      file: place.path === citation.place.path ? undefined : place.path,
      lines: moved ? printLines(place) : undefined,
      contains: draft.quote === "" ? null : draft.quote,
      commit: draft.awaitsReview ? draft.commit : null,
    });
  }

  rewriteSearch(search: Search, { command, scope, hits, note }: Omit<SearchDraft, "type">): Edit[] {
    const at = this.at(search);
    const field = at.get("note");
    const tail = note && note !== search.note && !field.sharedBy ? this.splicer.setTail(field, note) : undefined;
    const values = { search: command, scope, hits, note: tail || note === search.note ? undefined : note || null };
    return [...this.update(at, values), ...(tail ? [tail] : [])];
  }

  setRating(mechanism: Mechanism, parameter: string, draft: RatingDraft): Edit[] {
    const rating = ratingOf(mechanism, parameter);
    if (!rating) {
      const at = this.unshared(this.at(mechanism));
      const parameters = this.unshared(at.get("parameters"));
      return parameters.isEmpty
        ? this.splicer.set(at, "parameters", { [parameter]: ratingData(draft) })
        : this.splicer.set(parameters, parameter, ratingData(draft));
    }
    const at = this.unshared(this.at(rating));
    const prefixed = typeof draft.level === "number" && /^L\d/i.test(at.get("level").text()?.value ?? "");
    const values = {
      ...draft,
      gap: draft.gap === "" ? null : draft.gap,
      level: prefixed ? `L${draft.level}` : draft.level,
    };
    return this.update(at, { ...values, structural_absence: draft.level === undefined ? undefined : null });
  }

  addCap(_: Criterion, mechanism: Mechanism, id: string, reason: string): Edit[] {
    return this.append(this.at(mechanism), "caps", { id, reason });
  }

  removeCap(_: Mechanism, cap: Cap): Edit[] {
    return this.removeItem(this.at(cap));
  }

  addAlt(criterion: Criterion, label: string): Edit[] {
    return this.splicer.set(this.unshared(this.at(criterion)), "alt", {
      label,
      parameters: unratedParameters(),
      caps: [],
    });
  }

  markAbsent(criterion: Criterion, search: SearchDraft): Edit[] {
    const absence = { structural_absence: true, absence_evidence: [evidenceData(search)] };
    return this.update(this.unshared(this.at(criterion)), { parameters: null, caps: null, alt: null, ...absence });
  }

  markPresent(criterion: Criterion): Edit[] {
    const unrated = criterion.default.ratings.length > 0 ? {} : { parameters: unratedParameters(), caps: [] };
    return this.update(this.unshared(this.at(criterion)), {
      structural_absence: null,
      absence_evidence: null,
      ...unrated,
    });
  }

  setLeads(criterion: Criterion, drafts: LeadsDraft[]): Edit[] {
    return this.update(this.unshared(this.at(criterion)), { new_leads: leadsData(drafts) ?? null });
  }

  setMark(node: Markable, draft: MarkDraft | undefined): Edit[] {
    if (this.audit.format === "json" && !node.review)
      throw new Refusal("SafetyCard's JSON has no place for review marks. Export the audit as YAML, and review that.");
    const at = this.unshared(this.at(node));
    if (!node.review && !at.get("review").isEmpty)
      throw new Refusal("This has a review key that is no mark, and would be lost. Rename or remove that key first.");
    // At its end, the mark of a whole would meet that of its last part, and git could not merge the two.
    if (draft && !("evidence" in node) && !at.has("review"))
      return this.splicer.setSecond(at, "review", markData(draft));
    return this.update(at, { review: markData(draft) ?? null });
  }

  addGap({ evidence, ...gap }: GapDraft): Edit[] {
    return this.append(this.at(this.audit), "critical_findings", { ...gap, evidence: evidence.map(evidenceData) });
  }

  addLogEntry(entry: LevelChange): Edit[] {
    return this.append(this.at(this.audit), "reaudit_log", { ...levelChangeData(entry), reason: entry.text });
  }

  addLimitation(text: string): Edit[] {
    const root = this.at(this.audit);
    const last = root.get("limitations").list().at(-1);
    return isScalar(last?.written) && isBlank(last.text()?.value)
      ? [this.splicer.setScalar(last, text)]
      : this.append(root, "limitations", text);
  }
}
