import { scoreAll } from "../../../../rubric/score";
import type { Reading } from "../../audit/editor";
import { scoreInputs } from "../../audit/score";
import { MarkdownEditor } from "./edit";
import { figuresOf } from "./figures";
import type { Section, SectionName } from "./layout";
import { CRITERION_HEADING, readCriterion, reportStrayRating } from "./read-criterion";
import { readHeader } from "./read-header";
import { readScore } from "./read-score";
import {
  readGaps,
  readImprovements,
  readLimitations,
  readLog,
  readRuleOfTwo,
  reportStrayImprovement,
} from "./read-sections";
import { readSetup } from "./read-setup";
import { Reader } from "./reader";
import { type Block, contentOf, parseBlocks } from "./syntax";

type Heading = Block & { type: "heading" };
type SectionReader = (reader: Reader, section: Section, blocks: Block[]) => void;

const TITLE = /^(Defen[sc]e[\s-]in[\s-]depth\s+score)\b[^:]*:\s*(.*)$/di;
/** A heading may go on with a remark. "Score" alone is too common a word for that, so a figure or bracket must follow. */
const SECTIONS: [SectionName, RegExp, SectionReader][] = [
  ["score", /^score\s*(?:$|[:([]|[—–-]\s*\d)/di, readScore],
  ["setup", /^safest\s+set-?up\b/di, readSetup],
  ["gaps", /^critical\s+gaps\b/di, readGaps],
  ["details", /^criterion\s+details\b/di, readDetails],
  ["ruleOfTwo", /^rule[\s-]of[\s-]two(?:\s+check)?\b/di, readRuleOfTwo],
  ["improvements", /^highest[\s-]impact\s+improvements\b/di, readImprovements],
  ["log", /^re-?audit\s+log\b/di, readLog],
  ["limitations", /^limitations\b/di, readLimitations],
];

/** The blocks before the first heading that passes the test, then each such heading with the blocks under it. */
function splitAt(blocks: Block[], starts: (heading: Heading) => boolean): [Block[], [Heading, Block[]][]] {
  const before: Block[] = [];
  const parts: [Heading, Block[]][] = [];
  for (const block of blocks) {
    if (block.type === "heading" && starts(block)) parts.push([block, []]);
    else (parts.at(-1)?.[1] ?? before).push(block);
  }
  return [before, parts];
}

function readExtras(reader: Reader, blocks: Block[]): void {
  for (const block of blocks) {
    if (block.type !== "example") reportStrayRating(reader, block);
    if (block.type === "list") reportStrayImprovement(reader, block);
    reader.extra(block);
  }
}

function readDetails(reader: Reader, _: Section, blocks: Block[]): void {
  const isCriterion = (heading: Heading): boolean => CRITERION_HEADING.test(reader.source(heading.line));
  const [before, criteria] = splitAt(blocks, (heading) => heading.level <= 3 || isCriterion(heading));
  readExtras(reader, before);
  for (const [heading, content] of criteria) {
    if (isCriterion(heading)) readCriterion(reader, heading, content);
    else readExtras(reader, [heading, ...content]);
  }
}

function readTop(reader: Reader, blocks: Block[]): void {
  const { audit } = reader;
  for (const block of blocks) {
    const title = block.type === "heading" ? reader.match(TITLE, block.line) : undefined;
    if (block.type === "heading" && title && !audit.name) {
      audit.name = reader.claim(title.span(2));
      reader.remarksAround(block.line, [title.span(1), title.span(2)]);
      audit.span = block.line;
    } else if (block.type !== "paragraph" || !readHeader(reader, block.line)) readExtras(reader, [block]);
  }
}

function readReport(reader: Reader): void {
  const sectionOf = (heading: Heading) => SECTIONS.find(([, pattern]) => pattern.test(reader.source(heading.line)));
  const [top, sections] = splitAt(parseBlocks(reader.text), (heading) => {
    const title = reader.source(heading.line);
    return heading.level <= 2 && !CRITERION_HEADING.test(title);
  });
  readTop(reader, top);
  for (const [heading, blocks] of sections) {
    const [name, pattern, read] = sectionOf(heading) ?? [];
    if (name && pattern && read && !reader.layout.sections[name]) {
      const section = { heading: heading.line, end: blocks.at(-1)?.end ?? heading.end };
      reader.layout.sections[name] = section;
      const title = reader.match(pattern, heading.line);
      if (title && name !== "score") reader.remarksAround(heading.line, [title.span(0)]);
      read(reader, section, blocks);
    } else if (read) {
      reader.unreadable(
        heading.line,
        "a section, since the report already has one of that name",
        "one section with all the items",
      );
      readExtras(reader, [heading, ...blocks]);
    } else if (reader.layout.sections.details) readExtras(reader, [heading, ...blocks]);
    else readTop(reader, [heading, ...blocks]);
  }
}

export function readMarkdown(text: string): Reading {
  const reader = new Reader(contentOf(text));
  readReport(reader);
  const { audit, layout, problems } = reader;
  audit.extras.sort((a, b) => a.span.start - b.span.start);
  const score = scoreAll(scoreInputs(audit));
  const report = { text, audit, layout };
  return { text, audit, score, problems, figures: figuresOf(report, score), editor: new MarkdownEditor(report) };
}
