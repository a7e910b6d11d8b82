// The "Safest setup" section: an intro, a table of steps, and two lists of advice.

import type { SafeSetup, SetupStep, Span } from "../../audit/model";
import type { Section } from "./layout";
import { readRowMark } from "./marks";
import { FOOTNOTES } from "./patterns";
import { SETUP_COLUMNS } from "./print";
import { readCell } from "./prose";
import { readCellEvidence } from "./read-evidence";
import { readList } from "./read-sections";
import { readColumns, readOtherCells } from "./read-table";
import type { Reader } from "./reader";
import type { Block, Inline } from "./syntax";

const CRITERION_TAG = new RegExp(String.raw`\(([A-Z]\d+)\)(\.?${FOOTNOTES}\.?)$`, "di");
const ADVICE_TITLE = /^(?:(approving)(?:\s+with\s+confidence)?|handling(?:\s+data)?)\b/di;

function readStep(reader: Reader, row: Span & { cells: Inline[] }, columns: number[]): SetupStep[] {
  const [setup, how, gives] = columns.map((index) => row.cells[index]);
  if (!setup || !how || !gives) {
    reader.unreadable(row, "a step of the safest setup", "| Setup | How (citations) | What it gives you (CRITERION) |");
    reader.unread(row);
    return [];
  }
  readOtherCells(reader, row.cells, columns);
  const { evidence, textEnd, end } = readCellEvidence(reader, how, readCell);
  const tag = reader.match(CRITERION_TAG, gives);
  if (tag) reader.remark(tag.span(2));
  const step: SetupStep = {
    span: setup,
    extent: { start: row.start, end: row.end },
    setup: reader.prose(setup, readCell),
    how: reader.prose({ start: how.start, end: textEnd }, readCell),
    givesYou: reader.prose({ start: gives.start, end: tag?.span(0).start ?? gives.end }, readCell),
    criterion: tag && { value: reader.source(tag.span(1)).toUpperCase(), span: tag.span(1) },
    evidence,
  };
  reader.layout.lists.set(step, { textEnd, end, brackets: "cell" });
  reader.layout.stepRows.set(step, { span: row, width: row.cells.length });
  return [step];
}

function readSteps(reader: Reader, { header, rows }: Block & { type: "table" }): SetupStep[] {
  const named = readColumns(reader, header, SETUP_COLUMNS);
  // A column under another title is the first that is left.
  const left = [...header.keys()].filter((index) => !named.includes(index));
  const columns = named.map((index) => (index < 0 ? (left.shift() ?? -1) : index));
  const steps: SetupStep[] = [];
  for (const row of rows) {
    const above = steps.at(-1);
    if (!above || !readRowMark(reader, above, row)) steps.push(...readStep(reader, row, columns));
  }
  return steps;
}

export function readSetup(reader: Reader, section: Section, blocks: Block[]): void {
  const setup: SafeSetup = { span: section.heading, steps: [], approving: [], handling: [] };
  const intro: Block[] = [];
  let list: string[] | undefined;
  for (const block of blocks) {
    const title = block.type === "heading" && reader.match(ADVICE_TITLE, block.line);
    const target = list;
    if (title) {
      list = title.groups[1] ? setup.approving : setup.handling;
      reader.remarksAround(block.line, [title.span(0)]);
    } else if (block.type === "table") setup.steps = setup.steps.concat(readSteps(reader, block));
    else if (target) readList(reader, undefined, [block], ({ line }) => target.push(reader.prose(line)));
    else intro.push(block);
  }
  reader.audit.safeSetup = { ...setup, intro: reader.paragraphs(intro)?.value };
}
