// The sections of a report around "Criterion details".

import type { Claim, CriticalGap, RuleOfTwo, Span, StatedChange } from "../../audit/model";
import { groupSpan, trim } from "../../audit/text";
import { PLACEHOLDER, parseLevel } from "../../audit/values";
import { GAIN } from "./figure-parts";
import type { Section } from "./layout";
import { readItemMark } from "./marks";
import { findParts, IN_PARENTHESES } from "./parts";
import { ARROW, DASH, NONE_BECAUSE, NOTHING } from "./patterns";
import { NO_GAPS, SECTION_TITLES } from "./print";
import { unwrap } from "./prose";
import { readTextAndEvidence } from "./read-evidence";
import { type Match, matchOf, type Reader } from "./reader";
import { type Block, type Item, itemsOf } from "./syntax";

const LEVEL = String.raw`(L?\d|SA)`;
const GAP_TAGS = /\((?:([^();]{0,400});\s*)?([A-Z]\d+)\)\.?$/di;
const CHANGE = String.raw`([A-Z]\d+)\s+([A-Z]):?\s+${LEVEL}\s*${ARROW}\s*${LEVEL}`;
/** `— C9 S L1→L2` or `(C9 S L1→L2`, where a gain follows. */
const IMPROVEMENT = new RegExp(String.raw`(?:(?<!\S)${DASH}\s+|\()${CHANGE}(?=.{1,400}?before\s+caps)`, "dgis");
/** `(Playbook 1)` after the gain. Its parentheses may not pair up. */
const PLAYBOOK = new RegExp(String.raw`^\s+\((${IN_PARENTHESES}(?=\)(?![^(]*\)))|.*)\)`, "ds");
/** `; Playbook 1)`, in the second dialect. */
const PLAYBOOK_INSIDE = new RegExp(String.raw`^;\s*(${IN_PARENTHESES}(?=\)(?![^(]*\)))|.*)\)`, "ds");
const STRAY_GAIN = new RegExp(String.raw`${CHANGE},\s*[+−-]{0,2}[\d.,]+\s+before\s+caps`, "di");
const LOG_ENTRY = new RegExp(String.raw`^${CHANGE}\b[.:,]?\s*`, "di");
const RULE_OF_TWO =
  /\\?\[([ABC])\\?\]\s+(?:untrusted\s+input|sensitive\s+data\s*\/\s*systems|state\s+change\s*\/\s*egress):|Same\s+default\s+session\?\s*(?:(yes|no)\b)?/dgi;

/** Reads each item of a section's list, and notes where a new one would go. */
export function readList(
  reader: Reader,
  section: Section | undefined,
  blocks: Block[],
  read: (item: Item) => void,
): void {
  const isNothing = (span: Span): boolean =>
    NOTHING.test(reader.source(span)) ||
    (section !== reader.layout.sections.limitations && NONE_BECAUSE.test(reader.source(span)));
  const readPlaceholder = (within: Section, whole: Span, line: Span): void => {
    within.placeholder = whole;
    const none = reader.match(NONE_BECAUSE, line);
    if (none && unwrap(reader.source(line)) !== NO_GAPS) reader.remarksAround(line, [none.span(0)]);
  };
  for (const block of blocks) {
    if (block.type === "list") continue;
    if (section && block.type === "paragraph" && isNothing(block)) readPlaceholder(section, block, block);
    else reader.extra(block);
  }
  for (const item of itemsOf(blocks)) {
    if (section && isNothing(item.line)) readPlaceholder(section, { start: item.start, end: item.line.end }, item.line);
    else {
      read(item);
      if (section && item.end > (section.lastItem?.end ?? 0)) section.lastItem = item;
    }
    for (const block of item.blocks) if (block.type !== "list") reader.extra(block);
  }
}

function readGap(reader: Reader, item: Item): void {
  const { line } = item;
  const above = reader.audit.gaps.at(-1);
  if (above && readItemMark(reader, above, item)) return;
  const { evidence, textEnd, end } = readTextAndEvidence(reader, line, line);
  const tags = reader.match(GAP_TAGS, { start: line.start, end: textEnd });
  const summary = trim(reader.text, { start: line.start, end: tags ? tags.span(0).start : textEnd });
  const owasp = [...(tags?.groups[1] ?? "").matchAll(/[^\s,]+/dg)].map(
    (id): Claim => ({ value: id[0].toUpperCase(), span: groupSpan(id, 0, tags?.span(1).start ?? 0) }),
  );
  const criterion = tags && { value: reader.source(tags.span(2)).toUpperCase(), span: tags.span(2) };
  const gap: CriticalGap = { span: summary, extent: line, summary: reader.prose(summary), criterion, owasp, evidence };
  reader.layout.claimItems.set(gap, item);
  reader.audit.gaps.push(gap);
  reader.layout.lists.set(gap, { textEnd, end, brackets: "gap" });
}

export function readGaps(reader: Reader, section: Section, blocks: Block[]): void {
  readList(reader, section, blocks, (item) => readGap(reader, item));
}

function statedChange(match: Match | undefined): StatedChange | undefined {
  const [, criterion, parameter, fromText = "", toText = ""] = match?.groups ?? [];
  const [from, to] = [parseLevel(fromText), parseLevel(toText)];
  if (!match || !criterion || !parameter || from === undefined || to === undefined) return undefined;
  const span = { start: match.span(1).start, end: match.span(4).end };
  return { criterion: criterion.toUpperCase(), parameter: parameter.toUpperCase(), from, to, span };
}

function readImprovement(reader: Reader, { line }: Item): void {
  // The summary may speak of another change.
  const last = [...reader.source(line).matchAll(IMPROVEMENT)].at(-1);
  const match = last && matchOf(last, line.start);
  const change = statedChange(match);
  const tail = { start: match?.end ?? line.end, end: line.end };
  const { gain, words } = findParts(reader.text, tail, GAIN).parts;
  if (!match || !change || !gain.text || !words.text) {
    reader.unreadable(line, "an improvement", "1. The change. — CRITERION PARAMETER L1→L2, +0.075 before caps");
    reader.unread(line);
    return;
  }
  change.text = reader.prose({ start: line.start, end: match.span(0).start });
  const rest = { start: words.whole.end, end: line.end };
  const playbook = reader.match(match.groups[0]?.startsWith("(") ? PLAYBOOK_INSIDE : PLAYBOOK, rest);
  if (playbook?.groups[1]) change.playbook = reader.prose(playbook.span(1));
  reader.remarksAround(tail, [gain.whole, words.whole, ...(playbook ? [playbook.span(0)] : [])]);
  reader.audit.improvements.push(change);
  reader.layout.gains.set(change, gain.value);
}

/** Under a heading with another name, its gain would go unchecked. */
export function reportStrayImprovement(reader: Reader, span: Span): void {
  const match = reader.match(STRAY_GAIN, span);
  if (match)
    reader.unreadable(match.span(0), "an improvement here", `an item under "## ${SECTION_TITLES.improvements}"`);
}

export function readImprovements(reader: Reader, section: Section, blocks: Block[]): void {
  readList(reader, section, blocks, (item) => readImprovement(reader, item));
}

export function readLog(reader: Reader, section: Section, blocks: Block[]): void {
  readList(reader, section, blocks, (item) => {
    if (readItemMark(reader, reader.audit, item)) return;
    const { line } = item;
    const match = reader.match(LOG_ENTRY, line);
    const change = statedChange(match);
    if (match && change)
      reader.audit.reauditLog.push({ ...change, text: reader.prose({ start: match.end, end: line.end }) });
    else {
      reader.unreadable(line, "a re-audit log entry", "- CRITERION PARAMETER: L2 → L1. The reason.");
      reader.unread(line);
    }
  });
}

export function readLimitations(reader: Reader, section: Section, blocks: Block[]): void {
  readList(reader, section, blocks, ({ line }) => reader.audit.limitations.push(reader.prose(line)));
}

export function readRuleOfTwo(reader: Reader, section: Section, blocks: Block[]): void {
  const rule: RuleOfTwo = { span: section.heading };
  const fields = { A: "untrustedInput", B: "sensitiveData", C: "stateChange" } as const;
  const lines: Span[] = [
    ...blocks.filter((block) => block.type === "paragraph"),
    ...itemsOf(blocks).map((item) => item.line),
  ];
  for (const line of lines) {
    const labels = [...reader.source(line).matchAll(RULE_OF_TWO)];
    if (labels.length === 0) reportStrayImprovement(reader, line);
    reader.remark({ start: line.start, end: labels[0] ? line.start + labels[0].index : line.end });
    labels.forEach((label, index) => {
      const next = labels[index + 1];
      const whole = trim(reader.text, {
        start: line.start + label.index,
        end: next ? line.start + next.index : line.end,
      });
      const end = reader.text[whole.end - 1] === "·" ? whole.end - 1 : whole.end;
      const span = trim(reader.text, { start: Math.min(end, groupSpan(label, 0, line.start).end), end });
      const [, letter, answer] = label;
      const key = letter ? fields[letter.toUpperCase() as keyof typeof fields] : "sameSession";
      if (rule[key] !== undefined) reader.remark({ start: whole.start, end });
      else if (key !== "sameSession") rule[key] = reader.prose(span);
      else {
        if (answer) rule.sameSession = answer.toLowerCase() === "yes";
        if (reader.source(span) !== PLACEHOLDER) reader.remark(span);
      }
    });
  }
  const nested = itemsOf(blocks).flatMap((item) => item.blocks);
  for (const block of [...blocks.filter(({ type }) => type !== "paragraph"), ...nested])
    if (block.type !== "list") reader.extra(block);
  reader.audit.ruleOfTwo = rule;
}
