// Spells a finding or a gap so that no end of it is read as its evidence.
import { entity } from "./prose";
import { readTextAndEvidence } from "./read-evidence";
import { Reader } from "./reader";
import { parseBlocks } from "./syntax";

const BEFORE = "Text ";
const WITH_EVIDENCE = [" — `a.py:1`", " — `a.py:1` (a note)"];
/** The last character of the dash or the `Evidence:` that a text starts with. */
const SEPARATOR_END = /(?<=^\s*(?:Evidence|-)?)[:—–-](?!-)/i;
const MAY_HAVE_SEPARATOR = /[—–-]\s|Evidence:/i;

/** Where the reader would end the text, if that is too early. */
function earlyEnd(written: string, after: string): number | undefined {
  const reader = new Reader(BEFORE + written + after);
  const [block] = parseBlocks(reader.text);
  if (block?.type !== "paragraph") return undefined;
  const end = Math.max(0, readTextAndEvidence(reader, block.line, block).textEnd - BEFORE.length);
  return end < written.length ? end : undefined;
}

/** Takes the result of `writeProse`. Only a separator that the reader does misread is escaped. */
export function withoutEvidenceMarks(written: string, hasEvidence: boolean): string {
  if (!MAY_HAVE_SEPARATOR.test(`${written} `)) return written;
  for (const after of hasEvidence ? WITH_EVIDENCE : ["", ...WITH_EVIDENCE]) {
    const end = earlyEnd(written, after);
    const escaped =
      end === undefined ? written : written.slice(0, end) + written.slice(end).replace(SEPARATOR_END, entity);
    if (escaped !== written) return withoutEvidenceMarks(escaped, hasEvidence);
  }
  return written;
}
