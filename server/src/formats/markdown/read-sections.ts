// The sections of a report around "Criterion details".
import type { Claim, CriticalGap, RuleOfTwo, SafeSetup, SetupStep, Span, StatedChange } from "../../audit/model";
import { groupSpan, trim } from "../../audit/text";
import { parseLevel } from "../../audit/values";
import type { Section } from "./layout";
import { ARROW, DASH, NOTHING } from "./patterns";
import { SECTION_TITLES } from "./print";
import { readCell, unwrap } from "./prose";
import { readCellEvidence, readTextAndEvidence } from "./read-evidence";
import type { Match, Reader } from "./reader";
import { type Block, type Inline, type Item, itemsOf } from "./syntax";

/** The sentence alone, since the headline may follow it in the same paragraph. */
const APPLICABLE =
  /^Controls\s+where\s[^:]{0,60}:\s+[\d*](?:[\s\S]{0,120}?\(surface\s+absent\)\.?|.{0,120}?(?:\.(?= )|$))/di;
/** "None:" may go on to say why, but not with evidence, levels or a criterion. */
const NONE_BECAUSE = /^none:(?!.*(?:[[`→]|->|\b[A-Z]\d+\)))/is;
const LEVEL = String.raw`(L?\d|SA)`;
const GAP_TAGS = /\((?:([^();]{0,400});\s*)?([A-Z]\d+)\)\.?$/di;
const CHANGE = String.raw`([A-Z]\d+)\s+([A-Z]):?\s+${LEVEL}\s*${ARROW}\s*${LEVEL}`;
const GAIN = String.raw`${CHANGE},\s*([+−-]{0,2}[\d.,]+)\s+before\s+caps`;
const IMPROVEMENTS = [
  new RegExp(String.raw`(?<!\S)${DASH}\s+${GAIN}(?:\s+\((.*)\))?\.?$`, "dis"),
  new RegExp(String.raw`\(${GAIN}(?:;\s*(.*))?\)\.?$`, "dis"),
];
const STRAY_GAIN = new RegExp(GAIN, "di");
const LOG_ENTRY = new RegExp(String.raw`^${CHANGE}\b[.:,]?\s*`, "di");
const RULE_OF_TWO =
  /\\?\[([ABC])\\?\]\s+(?:untrusted\s+input|sensitive\s+data\s*\/\s*systems|state\s+change\s*\/\s*egress):|Same\s+default\s+session\?\s*(yes|no)?/dgi;

/** Reads each item of a section's list, and notes where a new one would go. */
function readList(reader: Reader, section: Section | undefined, blocks: Block[], read: (item: Item) => void): void {
  const isNothing = (span: Span): boolean =>
    NOTHING.test(reader.source(span)) ||
    (section !== reader.layout.sections.limitations && NONE_BECAUSE.test(reader.source(span)));
  for (const block of blocks) {
    if (block.type === "list") continue;
    if (section && block.type === "paragraph" && isNothing(block)) section.placeholder = block;
    else reader.extra(block);
  }
  for (const item of itemsOf(blocks)) {
    if (section && isNothing(item.line)) section.placeholder = item;
    else {
      read(item);
      if (section && item.end > (section.lastItem?.end ?? 0)) section.lastItem = item;
    }
    for (const block of item.blocks) if (block.type !== "list") reader.extra(block);
  }
}

function isScoreTable(reader: Reader, { header, rows }: Block & { type: "table" }): boolean {
  const starts = ([first]: Inline[], pattern: RegExp): boolean =>
    first !== undefined && pattern.test(reader.source(first));
  return rows.some(({ cells }) => starts(cells, /^\W*[A-Z]\d+\W*$/i)) || (rows.length === 0 && starts(header, /#/));
}

export function readScore(reader: Reader, _: Section, blocks: Block[]): void {
  const { layout } = reader;
  const rest = blocks.flatMap((block): Block[] => {
    if (block.type === "table" && !layout.table && isScoreTable(reader, block)) {
      layout.table = block;
      return [];
    }
    const sentence = block.type === "paragraph" && !layout.applicable && reader.match(APPLICABLE, block);
    if (!sentence) return [block];
    layout.applicable = sentence.span(0);
    const after = trim(reader.text, { start: sentence.end, end: block.end });
    return after.end > after.start ? [{ ...block, ...after }] : [];
  });
  reader.audit.headline = reader.paragraphs(rest);
}

function readGap(reader: Reader, { line }: Item): void {
  const { evidence, textEnd, end } = readTextAndEvidence(reader, line, line);
  const tags = reader.match(GAP_TAGS, { start: line.start, end: textEnd });
  const summary = trim(reader.text, { start: line.start, end: tags ? tags.span(0).start : textEnd });
  const owasp = [...(tags?.groups[1] ?? "").matchAll(/[^\s,]+/dg)].map(
    (id): Claim => ({ value: id[0].toUpperCase(), span: groupSpan(id, 0, tags?.span(1).start ?? 0) }),
  );
  const criterion = tags && { value: reader.source(tags.span(2)).toUpperCase(), span: tags.span(2) };
  const gap: CriticalGap = { span: summary, summary: reader.prose(summary), criterion, owasp, evidence };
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
  const match = IMPROVEMENTS.map((pattern) => reader.match(pattern, line)).find(Boolean);
  const change = statedChange(match);
  if (!match || !change) {
    reader.unreadable(line, "an improvement", "1. The change. — CRITERION PARAMETER L1→L2, +0.075 before caps");
    return;
  }
  change.text = reader.prose({ start: line.start, end: match.span(0).start });
  if (match.groups[6]) change.playbook = reader.prose(match.span(6));
  reader.audit.improvements.push(change);
  reader.layout.gains.set(change, match.span(5));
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
  readList(reader, section, blocks, ({ line }) => {
    const match = reader.match(LOG_ENTRY, line);
    const change = statedChange(match);
    if (match && change)
      reader.audit.reauditLog.push({ ...change, text: reader.prose({ start: match.end, end: line.end }) });
    else reader.unreadable(line, "a re-audit log entry", "- CRITERION PARAMETER: L2 → L1. The reason.");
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
    if (labels.length === 0) {
      reportStrayImprovement(reader, line);
      reader.audit.extras.push(reader.claim(line));
    }
    labels.forEach((label, index) => {
      const next = labels[index + 1];
      const span = trim(reader.text, {
        start: groupSpan(label, 0, line.start).end,
        end: next ? line.start + next.index : line.end,
      });
      const text = reader.prose({ ...span, end: reader.text[span.end - 1] === "·" ? span.end - 1 : span.end });
      if (label[1]) rule[fields[label[1].toUpperCase() as keyof typeof fields]] = text;
      else if (label[2]) {
        rule.sameSession = label[2].toLowerCase() === "yes";
        if (/\w/.test(text)) reader.audit.extras.push({ value: text, span });
      }
    });
  }
  for (const block of blocks) if (block.type !== "paragraph" && block.type !== "list") reader.extra(block);
  reader.audit.ruleOfTwo = rule;
}

function readStep(reader: Reader, row: Span, [setup, how, gives]: Inline[]): SetupStep[] {
  if (!setup || !how || !gives) {
    reader.unreadable(row, "a step of the safest setup", "| Setup | How (citations) | What it gives you (CRITERION) |");
    return [];
  }
  const { evidence, textEnd, end } = readCellEvidence(reader, how, readCell);
  const tag = reader.match(/\(([A-Z]\d+)\)\.?$/di, gives);
  const step: SetupStep = {
    span: setup,
    setup: reader.prose(setup, readCell),
    how: reader.prose({ start: how.start, end: textEnd }, readCell),
    givesYou: reader.prose({ start: gives.start, end: tag?.span(0).start ?? gives.end }, readCell),
    criterion: tag && { value: reader.source(tag.span(1)).toUpperCase(), span: tag.span(1) },
    evidence,
  };
  reader.layout.lists.set(step, { textEnd, end, brackets: "cell" });
  return [step];
}

export function readSetup(reader: Reader, section: Section, blocks: Block[]): void {
  const setup: SafeSetup = { span: section.heading, steps: [], approving: [], handling: [] };
  const intro: Block[] = [];
  let list: string[] | undefined;
  for (const block of blocks) {
    const title = block.type === "heading" ? unwrap(reader.source(block.line)) : "";
    const target = list;
    if (/^approving\b/i.test(title)) list = setup.approving;
    else if (/^handling\b/i.test(title)) list = setup.handling;
    else if (block.type === "table")
      setup.steps = setup.steps.concat(block.rows.flatMap((row) => readStep(reader, row, row.cells)));
    else if (target) readList(reader, undefined, [block], ({ line }) => target.push(reader.prose(line)));
    else intro.push(block);
  }
  reader.audit.safeSetup = { ...setup, intro: reader.paragraphs(intro)?.value };
}
