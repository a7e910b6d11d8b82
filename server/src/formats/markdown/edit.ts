import { parameterIds } from "../../../../rubric";
import { printLevel } from "../../../../rubric/print";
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
  Cap,
  Citation,
  Criterion,
  Evidence,
  LevelChange,
  Markable,
  Mechanism,
  Rating,
  Search,
  Span,
  Supported,
} from "../../audit/model";
import { linkerOf } from "../../audit/owners";
import { Linker } from "../../audit/permalink";
import { Refusal } from "../../audit/refusal";
import { ratingOf } from "../../audit/score";
import { insert, lineEnd, lineStart, removeLines, replace, slice } from "../../audit/text";
import { changedTail } from "../changed-tail";
import { reprintMention } from "../references";
import { criterionItem, itemAfter, keepRemark, nestedCapLine } from "./cap-lines";
import type { CriterionLayout, Report } from "./layout";
import { markEdits } from "./marks";
import {
  attach,
  COUNTED_MARK,
  DEFAULT_LABEL,
  printCapValue,
  printEvidence,
  printFinding,
  printGap,
  printLeads,
  printLogEntry,
  printNextLevel,
  printNote,
  printRating,
} from "./print";
import { escapePipes, readProse, writeCode, writeInline, writeNote, writeProse } from "./prose";
import { addListItem } from "./sections";

function known<T>(value: T | undefined): T {
  if (value === undefined)
    throw new Refusal("That part of the report cannot be read. Fix the problems shown there first.");
  return value;
}

export class MarkdownEditor implements Editor {
  constructor(private readonly report: Report) {}

  private get linker(): Linker {
    return linkerOf(this.report.audit);
  }

  private placeOf(criterion: Criterion): CriterionLayout {
    return known(this.report.layout.criteria.get(criterion));
  }

  private criterionOf(mechanism: Mechanism): Criterion {
    return known(this.report.audit.criteria.find((each) => each[mechanism.kind] === mechanism));
  }

  private endOf(item: Evidence): number {
    return known(this.report.layout.itemEnds.get(item));
  }

  /** A span that was empty may have no space on either side. */
  private spaced(span: Span, content: string): Edit {
    const { text } = this.report;
    const before = /\s/.test(text.charAt(span.start - 1)) ? "" : " ";
    return replace(span, before + content + (/\S/.test(text.charAt(span.end)) ? " " : ""));
  }

  setPin(commit: string, date: string): Edit[] {
    const { audit } = this.report;
    return [replace(known(audit.commit).span, commit), ...(audit.date ? [this.spaced(audit.date.span, date)] : [])];
  }

  addEvidence(owner: Supported, draft: EvidenceDraft): Edit[] {
    const { text, layout } = this.report;
    const list = known(layout.lists.get(owner));
    const printed = printEvidence(draft, this.linker);
    const item = list.brackets === "cell" ? escapePipes(printed) : printed;
    if (list.end !== undefined) return [insert(list.end, `; ${item}`)];
    // A separator may be left from a list that was emptied by hand.
    const leftover =
      /^ (?:—|Evidence:)(?= \(|\s*$)/.exec(text.slice(list.textEnd, lineEnd(text, list.textEnd)))?.[0] ?? "";
    const brackets = list.brackets === "gap" && text[list.textEnd - 1] === "." ? "rating" : list.brackets;
    const span = { start: list.textEnd, end: list.textEnd + leftover.length };
    const joined = attach(item, brackets, layout.dialect);
    return [joined.startsWith(" ") ? this.spaced(span, joined.slice(1)) : replace(span, joined)];
  }

  removeEvidence(owner: Supported, item: Evidence): Edit[] {
    const list = known(this.report.layout.lists.get(owner));
    const index = owner.evidence.indexOf(item);
    const [previous, next] = [owner.evidence[index - 1], owner.evidence[index + 1]];
    const end = this.endOf(item);
    if (previous) return [replace({ start: this.endOf(previous), end }, "")];
    if (next || end !== list.end) return [replace({ start: item.span.start, end: next?.span.start ?? end }, "")];
    const start =
      list.brackets === "gap" && this.report.text[list.textEnd - 1] === "." ? list.textEnd - 1 : list.textEnd;
    return [replace({ start, end: list.brackets === "cell" ? end + 1 : end }, "")];
  }

  rewriteCitation(citation: Citation, draft: CitationDraft): Edit[] {
    const { text } = this.report;
    const { span, form, kind } = citation;
    const print = (linker: Linker): Edit[] => [replace(span, printEvidence({ ...draft, note: undefined }, linker))];
    if (form === "code") return print(draft.asLink ? this.linker : new Linker(undefined));
    const linkable = this.linker.link(draft.commit, draft.place) !== undefined;
    if (kind === "evidence" && form !== "link") return print(this.linker);
    if (kind === "evidence" && !linkable && !this.linker.relink(citation.link?.value ?? "", draft.commit, draft.place))
      return print(this.linker);
    // Inside a code span, or as the address of another link, a link would be only text.
    const ticks = text.slice(lineStart(text, span.start), span.start).match(/(?<!\\)`+/g) ?? [];
    const enclosed = ticks.length % 2 === 1 || text.startsWith("](", span.start - 2);
    if (draft.asLink && linkable && form !== "link" && !enclosed) return print(this.linker);
    return [replace(span, reprintMention(text, citation, draft, this.linker))];
  }

  rewriteSearch(search: Search, draft: Omit<SearchDraft, "type">): Edit[] {
    return [
      ...(["command", "scope"] as const).flatMap((key) =>
        draft[key] === search[key].value ? [] : replace(search[key].span, writeCode(draft[key])),
      ),
      replace(search.hits.span, String(draft.hits)),
      ...(draft.note === search.note ? [] : [this.rewriteNote(search, draft.note)]),
    ];
  }

  private rewriteNote(item: Evidence, note: string | undefined): Edit {
    const span = { start: item.span.end, end: this.endOf(item) };
    const [, opening = "", written = ""] = /^(\s+\()(.*)\)$/s.exec(slice(this.report.text, span)) ?? [];
    const tail = changedTail(written, item.note ?? "", note ?? "");
    const added = tail?.added.replace(/\S.*/s, writeNote) ?? "";
    if (!tail || readProse(tail.kept + added) !== note) return replace(span, printNote(note));
    return replace({ start: span.start + opening.length + tail.kept.length, end: span.end - 1 }, added);
  }

  setRating(mechanism: Mechanism, parameter: string, draft: RatingDraft): Edit[] {
    const rating = ratingOf(mechanism, parameter);
    return rating ? this.changeRating(rating, draft) : [this.addRating(mechanism, parameter, draft)];
  }

  private changeRating(rating: Rating, { level, status, finding, gap }: RatingDraft): Edit[] {
    const place = known(this.report.layout.ratings.get(rating));
    const edits: Edit[] = [];
    if (level !== undefined) edits.push(replace(rating.levelSpan, printLevel(level)));
    if (finding !== undefined)
      edits.push(this.spaced(place.finding, printFinding(finding, rating.evidence.length > 0)));
    if (status)
      edits.push(rating.status ? replace(rating.status.span, status) : insert(place.line.end, ` (${status})`));
    if (gap)
      edits.push(
        place.gap
          ? this.spaced(place.gap, writeInline(gap))
          : itemAfter(this.report, place.item, printNextLevel(gap), 1, place.line.end),
      );
    else if (gap === "" && place.gapItem) edits.push(removeLines(this.report.text, place.gapItem));
    return edits;
  }

  private addRating(mechanism: Mechanism, parameter: string, draft: RatingDraft): Edit {
    const { report } = this;
    const { text, layout } = report;
    const line = printRating(parameter, draft);
    const itemOf = (id: string): Span | undefined => {
      const rating = ratingOf(mechanism, id);
      return rating && layout.ratings.get(rating)?.item;
    };
    const withGap = (edit: Edit): Edit => {
      const indent = /\n( *)[^\n]*$/.exec(edit.text)?.[1] ?? "";
      return draft.gap
        ? { ...edit, text: `${edit.text}\n${indent}  ${layout.bullet} ${printNextLevel(draft.gap)}` }
        : edit;
    };
    const previous = parameterIds.slice(0, parameterIds.indexOf(parameter)).map(itemOf).findLast(Boolean);
    if (previous) return withGap(itemAfter(report, previous, line));
    const heading = layout.mechanisms.get(mechanism)?.heading;
    if (heading) return withGap(itemAfter(report, heading.item, line, 1, heading.line.end));
    const criterion = this.criterionOf(mechanism);
    const first = this.placeOf(criterion).items[0];
    return withGap(
      first
        ? itemAfter(report, first, line, 0, removeLines(text, first).start)
        : criterionItem(report, criterion, line),
    );
  }

  addCap(criterion: Criterion, mechanism: Mechanism, id: string, reason: string): Edit[] {
    const { report } = this;
    const { dialect } = report.layout;
    const value = printCapValue(id, reason, dialect);
    // Under its mechanism the line cannot be taken for the other's. Fixing the figures then puts it in its place.
    const kept = mechanism.caps
      .filter((cap) => cap.headingOnly)
      .map((cap) => printCapValue(cap.id.value, undefined, dialect));
    const nested = [...kept, value].flatMap((each) => nestedCapLine(report, mechanism, each));
    if (nested.length > 0) return nested;
    const none = this.placeOf(criterion).capLines.find((line) => !line.cap || !mechanism.caps.includes(line.cap));
    return none
      ? [this.spaced(none.value, value), ...keepRemark(report, none)]
      : [criterionItem(report, criterion, `**Cap:** ${value}`)];
  }

  removeCap(mechanism: Mechanism, cap: Cap): Edit[] {
    const { text, layout } = this.report;
    const lines = this.placeOf(this.criterionOf(mechanism)).capLines;
    const line = lines.find((each) => each.cap === cap);
    const heading = layout.mechanisms.get(mechanism)?.heading;
    const edits = heading?.cap === cap.id.value ? [replace(heading.parts.cap.whole, "")] : [];
    if (!line) return edits;
    const isOnly = !line.nested && lines.filter((each) => !each.nested).length === 1;
    return [...edits, isOnly ? replace(line.value, "none") : removeLines(text, line.item)];
  }

  private unrated(indent: string): string[] {
    return parameterIds.map((parameter) => `${indent}${this.report.layout.bullet} ${printRating(parameter, {})}`);
  }

  addAlt(criterion: Criterion, label: string): Edit[] {
    const { text, layout } = this.report;
    const alt = [
      `${layout.bullet} **${writeProse(label).replaceAll("**", "\\*\\*")}** (alt)`,
      ...this.unrated("  "),
    ].join("\n");
    const heading = layout.mechanisms.get(criterion.default)?.heading;
    if (heading) return [insert(lineEnd(text, heading.item.end), `\n${alt}`)];

    const place = this.placeOf(criterion);
    const ratings = place.items.filter((item) => !place.capLines.some((line) => line.item === item));
    const block = { start: lineStart(text, known(ratings[0]).start), end: lineEnd(text, known(ratings.at(-1)).end) };
    const indented = slice(text, block).replace(/^(?=.)/gm, "  ");
    return [replace(block, `${layout.bullet} **${DEFAULT_LABEL}** (default)${COUNTED_MARK}\n${indented}\n${alt}`)];
  }

  markAbsent(criterion: Criterion, search: SearchDraft): Edit[] {
    const [first, ...others] = this.placeOf(criterion).items;
    const content = `**Structural absence:** ${printEvidence(search, this.linker)}`;
    if (!first) return [criterionItem(this.report, criterion, content)];
    return [
      replace(first, `${this.report.layout.bullet} ${content}`),
      ...others.map((item) => removeLines(this.report.text, item)),
    ];
  }

  markPresent(criterion: Criterion): Edit[] {
    const item = known(this.placeOf(criterion).absence);
    if (criterion.default.ratings.length > 0) return [removeLines(this.report.text, item)];
    return [replace(item, [...this.unrated(""), `${this.report.layout.bullet} **Cap:** none`].join("\n"))];
  }

  setLeads(criterion: Criterion, drafts: LeadsDraft[]): Edit[] {
    const { report, linker } = this;
    const { text, layout } = report;
    const print = ({ title, citations }: LeadsDraft): string =>
      printLeads(
        title,
        citations.map((each) => printEvidence(each, linker)),
        layout.dialect,
      );
    const unplaced = new Map(drafts.map((draft) => [draft.title, print(draft)]));
    const edits = [...this.placeOf(criterion).leads].flatMap(([{ title }, { item, line }]) => {
      const printed = unplaced.get(title);
      unplaced.delete(title);
      if (printed === undefined) return removeLines(text, item);
      return printed === slice(text, line) ? [] : replace(line, printed);
    });
    return [...[...unplaced.values()].map((printed) => criterionItem(report, criterion, printed)), ...edits];
  }

  setMark(node: Markable, draft: MarkDraft | undefined): Edit[] {
    return known(markEdits(this.report, node, draft));
  }

  addGap(draft: GapDraft): Edit[] {
    const evidence = draft.evidence.map((each) => printEvidence(each, this.linker)).join("; ");
    return [addListItem(this.report, "gaps", printGap(draft, attach(evidence, "gap", this.report.layout.dialect)))];
  }

  addLogEntry(entry: LevelChange): Edit[] {
    return [addListItem(this.report, "log", printLogEntry(entry))];
  }

  addLimitation(text: string): Edit[] {
    return [addListItem(this.report, "limitations", writeProse(text))];
  }
}
